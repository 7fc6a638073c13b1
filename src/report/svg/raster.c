#include "report/svg/raster.h"

#define SAMPLES_IN_PIXEL 3.0
#define RING_SLACK (1 / SAMPLES_IN_PIXEL)
/* An edge at the foot of a groove lies a little behind the samples around it. */
#define DEPTH_SLACK 1.0

Raster raster_new(Box2 box, double cut, Arena *arena)
{
    Raster raster = {box.low, (int)((box.high.x - box.low.x) * SAMPLES_IN_PIXEL) + 1,
                     (int)((box.high.y - box.low.y) * SAMPLES_IN_PIXEL) + 1, cut};
    raster.steps = (uint64_t)raster.width * (uint64_t)raster.height;
    raster.samples = NEW(arena, RasterSample, raster.steps);
    for (uint64_t i = 0; i < raster.steps; i++)
        raster.samples[i] = (RasterSample){INFINITY};
    return raster;
}

/* The middle of each sample comes to lie on whole numbers. */
static Vec3 in_samples(const Raster *raster, Vec3 point)
{
    return (Vec3){(point.x - raster->origin.x) * SAMPLES_IN_PIXEL - 0.5,
                  (point.y - raster->origin.y) * SAMPLES_IN_PIXEL - 0.5, point.z};
}

static int first_from(double position, int count)
{
    return (int)ceil(clamp(position, 0, count));
}

static RasterSample *sample_at(const Raster *raster, int x, int y)
{
    return &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
}

static Vec3 at_row(Vec3 top, Vec3 bottom, int y)
{
    return mix3(top, bottom, (y - top.y) / (bottom.y - top.y));
}

/* Rows and spans are half open, and each edge is walked from its top, so a sample is in just one of two neighbours. */
void raster_add_triangle(Raster *raster, Vec3 a, Vec3 b, Vec3 c, bool is_closed)
{
    Vec3 corners[3] = {in_samples(raster, a), in_samples(raster, b), in_samples(raster, c)};
    int winding = is_closed;
    for (int i = 0; i < 3; i++)
        if (corners[i % 2].y > corners[i % 2 + 1].y) {
            SWAP(Vec3, corners[i % 2], corners[i % 2 + 1]);
            winding = -winding;
        }
    for (int y = first_from(corners[0].y, raster->height), end = first_from(corners[2].y, raster->height); y < end;
         y++) {
        int half = y >= corners[1].y, sign = winding;
        Vec3 left = at_row(corners[0], corners[2], y), right = at_row(corners[half], corners[half + 1], y);
        if (left.x > right.x) {
            SWAP(Vec3, left, right);
            sign = -sign;
        }
        int first = first_from(left.x, raster->width), last = first_from(right.x, raster->width);
        double slope = first < last ? (right.z - left.z) / (right.x - left.x) : 0;
        raster->steps += (uint64_t)(last - first) + 4;
        for (int x = first; x < last; x++) {
            RasterSample *sample = sample_at(raster, x, y);
            double depth = left.z + slope * (x - left.x);
            if (depth < raster->cut - CUT_SLACK)
                continue;
            sample->depth = (float)lesser(sample->depth, depth);
            sample->inside[0] = (int16_t)(sample->inside[0] + sign);
            sample->inside[1] = (int16_t)(sample->inside[1] + (depth > raster->cut + CUT_SLACK ? sign : 0));
        }
    }
}

static bool is_in(const Raster *raster, RasterRegion region, int x, int y)
{
    if (x < 0 || y < 0 || x >= raster->width || y >= raster->height)
        return false;
    const RasterSample *sample = sample_at(raster, x, y);
    return region == REGION_COVERED ? sample->depth < INFINITY : sample->inside[0] || sample->inside[1];
}

/* An edge borders on what it hides, so one sample around it that is no nearer is enough. */
static bool can_be_seen(const Raster *raster, Vec3 point)
{
    Vec3 at = in_samples(raster, point);
    int left = first_from(at.x, raster->width) - 1, top = first_from(at.y, raster->height) - 1;
    double nearest = point.z - DEPTH_SLACK - 1e-6 * fabs(point.z);
    for (int y = top; y <= top + 1; y++)
        for (int x = left; x <= left + 1; x++)
            if (!is_in(raster, REGION_COVERED, x, y) ||
                (!is_in(raster, REGION_CUT, x, y) && sample_at(raster, x, y)->depth >= nearest))
                return true;
    return false;
}

/* Narrows the range of t in which start + t * (end - start) is at least `least`. */
static void clip_range(double start, double end, double least, double range[2])
{
    if (start < least && end < least)
        range[1] = -1;
    else if (start < least)
        range[0] = greater(range[0], (least - start) / (end - start));
    else if (end < least)
        range[1] = lesser(range[1], (least - start) / (end - start));
}

void raster_split_edge(Raster *raster, Vec3 from, Vec3 to, Strokes *seen, Strokes *hidden, Arena *arena)
{
    double range[2] = {0, 1};
    clip_range(from.x, to.x, raster->origin.x, range);
    clip_range(from.y, to.y, raster->origin.y, range);
    clip_range(-from.x, -to.x, -raster->origin.x - raster->width / SAMPLES_IN_PIXEL, range);
    clip_range(-from.y, -to.y, -raster->origin.y - raster->height / SAMPLES_IN_PIXEL, range);
    clip_range(from.z, to.z, raster->cut - CUT_SLACK, range);
    if (!(range[0] < range[1]))
        return;
    Vec3 first = mix3(from, to, range[0]), last = mix3(from, to, range[1]), start = first;
    int count = first_from(distance2(flat(first), flat(last)), raster->width + raster->height);
    raster->steps += 8 * (uint64_t)count;
    bool was_seen = count && can_be_seen(raster, mix3(first, last, 0.5 / count));
    for (int i = 1; i <= count; i++) {
        if (i < count && can_be_seen(raster, mix3(first, last, (i + 0.5) / count)) == was_seen)
            continue;
        Vec3 end = mix3(first, last, (double)i / count);
        strokes_add(was_seen ? seen : hidden, flat(start), flat(end), arena);
        start = end;
        was_seen = !was_seen;
    }
}

/* Walks round from the top side of a sample, along the sides that face out of the region. */
static void trace_ring(const Raster *raster, RasterRegion region, int x, int y, bool *traced, Points *ring,
                       Arena *scratch)
{
    for (int dx = 1, dy = 0;;) {
        Vec2 corner = {x + 0.5 * (1 + dy - dx), y + 0.5 * (1 - dx - dy)};
        PUSH_IN(scratch, *ring, along2(raster->origin, corner, 1 / SAMPLES_IN_PIXEL));
        bool *top = dx == 1 ? &traced[sample_at(raster, x, y) - raster->samples] : NULL;
        if (top && *top)
            return;
        if (top)
            *top = true;
        int out_x = dy, out_y = -dx;
        if (!is_in(raster, region, x + dx, y + dy)) {
            dx = -out_x, dy = -out_y;
            continue;
        }
        x += dx, y += dy;
        if (is_in(raster, region, x + out_x, y + out_y))
            x += dx = out_x, y += dy = out_y;
    }
}

double raster_trace(const Raster *raster, RasterRegion region, Buffer *out, Arena *scratch)
{
    bool *traced = NEW_ZEROED(scratch, bool, (size_t)raster->width *(size_t)raster->height);
    Points ring = {0};
    double area = 0;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            if (!is_in(raster, region, x, y))
                continue;
            area++;
            if (is_in(raster, region, x, y - 1) || traced[sample_at(raster, x, y) - raster->samples])
                continue;
            ring.count = 0;
            trace_ring(raster, region, x, y, traced, &ring, scratch);
            path_add_line(out, ring.items, ring.count, RING_SLACK);
            buffer_add_char(out, 'Z');
        }
    return area / (SAMPLES_IN_PIXEL * SAMPLES_IN_PIXEL);
}
