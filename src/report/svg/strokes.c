#include "report/svg/strokes.h"
#include "base/number.h"
#include "base/sort.h"

/* Ends are snapped to a grid, so that edges which lie behind each other become one. */
#define STEPS_IN_PIXEL 5.0
#define STROKE_SLACK 0.25
#define SPECK 1.5

void path_add_point(Buffer *out, char command, Vec2 point)
{
    buffer_add_char(out, command);
    buffer_add_number(out, round(point.x * 10) / 10);
    buffer_add_char(out, ' ');
    buffer_add_number(out, round(point.y * 10) / 10);
}

/* Douglas and Peucker, "Algorithms for the reduction of the number of points required to represent a digitized line or
 * its caricature". It adds the points after `first`. */
static void add_simplified(Buffer *out, const Vec2 *points, size_t first, size_t last, double slack)
{
    enum { LONGEST_SEARCH = 1024 }; /* since the search may be quadratic */
    size_t farthest = last - first > LONGEST_SEARCH ? (first + last) / 2 : first;
    double most = slack;
    for (size_t i = first + 1; i < last && last - first <= LONGEST_SEARCH; i++) {
        double distance = segment_distance(points[first], points[last], points[i]);
        farthest = distance > most ? i : farthest;
        most = greater(most, distance);
    }
    if (farthest == first) {
        path_add_point(out, 'L', points[last]);
        return;
    }
    add_simplified(out, points, first, farthest, slack);
    add_simplified(out, points, farthest, last, slack);
}

void path_add_line(Buffer *out, const Vec2 *points, size_t count, double slack)
{
    assert(count >= 1);
    path_add_point(out, 'M', points[0]);
    add_simplified(out, points, 0, count - 1, slack);
}

static uint32_t snapped(Vec2 point)
{
    double x = clamp((point.x + BLEED) * STEPS_IN_PIXEL + 0.5, 0, UINT16_MAX),
           y = clamp((point.y + BLEED) * STEPS_IN_PIXEL + 0.5, 0, UINT16_MAX);
    return (uint32_t)x << 16 | (uint32_t)y;
}

static Vec2 point_of(uint32_t cell)
{
    return (Vec2){(cell >> 16) / STEPS_IN_PIXEL - BLEED, (cell & UINT16_MAX) / STEPS_IN_PIXEL - BLEED};
}

static uint64_t stroke_of(uint32_t from, uint32_t to)
{
    return (uint64_t)from << 32 | to;
}

void strokes_add(Strokes *strokes, Vec2 from, Vec2 to, Arena *arena)
{
    uint32_t first = snapped(from), second = snapped(to);
    if (first == second)
        return;
    PUSH_IN(arena, *strokes, stroke_of(first, second));
    PUSH_IN(arena, *strokes, stroke_of(second, first));
}

static size_t first_not_below(const Strokes *strokes, uint64_t stroke)
{
    size_t low = 0, high = strokes->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strokes->items[middle] < stroke)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Appends the points that strokes not yet drawn lead to from this one. */
static void follow(const Strokes *strokes, bool *drawn, uint32_t at, Points *line, Arena *scratch)
{
    for (size_t i = first_not_below(strokes, stroke_of(at, 0)); i < strokes->count && strokes->items[i] >> 32 == at;) {
        if (drawn[i]) {
            i++;
            continue;
        }
        uint32_t to = (uint32_t)strokes->items[i];
        drawn[i] = drawn[first_not_below(strokes, stroke_of(to, at))] = true;
        PUSH_IN(scratch, *line, point_of(to));
        at = to;
        i = first_not_below(strokes, stroke_of(at, 0));
    }
}

double strokes_write(Strokes *strokes, Buffer *out, Arena *scratch)
{
    if (!strokes->count)
        return 0;
    sort_by_bits(strokes->items, NEW(scratch, uint64_t, strokes->count), strokes->count, UINT64_MAX, 1);
    size_t kept = 1;
    for (size_t i = 1; i < strokes->count; i++)
        if (strokes->items[i] != strokes->items[kept - 1])
            strokes->items[kept++] = strokes->items[i];
    strokes->count = kept;
    bool *drawn = NEW_ZEROED(scratch, bool, kept);
    Points line = {0};
    double total = 0;
    for (size_t i = 0; i < kept; i++) {
        if (drawn[i])
            continue;
        uint32_t start = (uint32_t)(strokes->items[i] >> 32);
        line.count = 0;
        follow(strokes, drawn, start, &line, scratch);
        for (size_t k = 0; k < line.count / 2; k++)
            SWAP(Vec2, line.items[k], line.items[line.count - 1 - k]);
        PUSH_IN(scratch, line, point_of(start));
        follow(strokes, drawn, start, &line, scratch);
        Box2 box = points_box(line.items, line.count);
        if (distance2(box.low, box.high) < SPECK)
            continue;
        path_add_line(out, line.items, line.count, STROKE_SLACK);
        for (size_t k = 1; k < line.count; k++)
            total += distance2(line.items[k - 1], line.items[k]);
    }
    return total;
}
