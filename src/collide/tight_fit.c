/* A shallow meeting of pieces can hide an overlap in two ways: the pieces are thin, or the meeting is on a seam, deep
 * inside the shapes; or one outline passes through the other just at a corner. */
#include "collide/tight_fit.h"
#include "collide/escape.h"
#include "collide/outline.h"

enum { STEPS_PER_MEETING = 64, STEPS_AT_LEAST = 100000 };

static bool is_thin(const Piece *piece)
{
    return piece->convex.count < 3 && piece->convex.radius == 0;
}

/* Two areas that meet only within rounding have nothing of each other inside. */
static bool could_hide_overlap(const Meeting *meeting, const Thresholds *limits)
{
    return is_thin(meeting->a) || is_thin(meeting->b) || meeting->gap.gap < -limits->noise;
}

/* How far the point is from the shape's outside, or infinity if farther than the limit. */
static double depth_of_point(Collider *collider, const Cut *cut, Vec2 point, double noise, double limit)
{
    const Vec2 normal = {1, 0};
    const Piece piece = {{&point, 1, 0}, {point, point}, &normal};
    Escape escape =
        escape_find(collider, cut, &(Cut){.pieces = &piece, .count = 1, .box = piece.box}, noise, limit, SIZE_MAX);
    return escape.found ? escape.length : INFINITY;
}

enum { SAMPLE_ROOM = 8 * PIECE_CORNERS };

/* The corners of the region that the two pieces share, its middle, and for a wire two more points along it. */
static size_t sample_meeting(const Meeting *meeting, double noise, Vec2 samples[SAMPLE_ROOM])
{
    bool a_holds = meeting->a->convex.count >= meeting->b->convex.count;
    const Piece *holder = a_holds ? meeting->a : meeting->b, *held = a_holds ? meeting->b : meeting->a;
    size_t count = holder->convex.count >= 3 ? held->convex.count : 0;
    memcpy(samples, held->convex.corners, count * sizeof *samples);
    for (uint32_t i = 0; i < holder->convex.count && count && count < SAMPLE_ROOM / 4; i++) {
        Vec2 kept[SAMPLE_ROOM];
        count = ring_clip(samples, count, along2(holder->convex.corners[i], holder->normals[i], noise),
                          holder->normals[i], kept);
        memcpy(samples, kept, count * sizeof *samples);
    }
    Vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++)
        sum = add2(sum, samples[i]);
    samples[count] = count ? scale2(sum, 1 / (double)count)
                           : convex_common_point(meeting->a->convex, meeting->b->convex, &meeting->gap);
    if (count != 2)
        return count + 1;
    samples[3] = mix2(samples[0], samples[1], 0.25);
    samples[4] = mix2(samples[0], samples[1], 0.75);
    return 5;
}

static bool corner_exactly_inside(const Piece *piece, const Shape *shape, Vec2 *point)
{
    for (uint32_t i = 0; i < piece->convex.count && is_thin(piece) && shape->form == FORM_RINGS; i++)
        if (rings_side(&shape_compound(shape)->rings, piece->convex.corners[i]) > 0) {
            *point = piece->convex.corners[i];
            return true;
        }
    return false;
}

bool meetings_overlap(Collider *collider, const Shape *const shapes[2], const Cut *const cuts[2],
                      const Meetings *meetings, const Thresholds *limits, Vec2 *point)
{
    bool doubtful = false;
    for (size_t i = 0; i < meetings->count; i++) {
        const Meeting *meeting = &meetings->items[i];
        doubtful |= could_hide_overlap(meeting, limits);
        if (limits->exact && (corner_exactly_inside(meeting->a, shapes[1], point) ||
                              corner_exactly_inside(meeting->b, shapes[0], point)))
            return true;
    }
    /* The searches work to within noise, so they cannot resolve less than the usual guard. */
    double noise = limits->noise, deep = greater(limits->overlap, noise * (GUARD_SHARE / NOISE_SHARE));
    if (!doubtful || (!limits->exact && escape_find(collider, cuts[0], cuts[1], noise, deep,
                                                    STEPS_AT_LEAST + STEPS_PER_MEETING * meetings->count)
                                            .found))
        return false;

    for (size_t i = 0; i < meetings->count; i++) {
        Vec2 samples[SAMPLE_ROOM];
        size_t count =
            could_hide_overlap(&meetings->items[i], limits) ? sample_meeting(&meetings->items[i], noise, samples) : 0;
        while (count--) {
            *point = samples[count];
            if (depth_of_point(collider, cuts[0], *point, noise, deep) +
                    depth_of_point(collider, cuts[1], *point, noise, deep) >
                deep)
                return true;
        }
    }
    return outlines_pass_through(shapes[0], shapes[1], greater(limits->overlap, noise), &collider->scratch, point);
}
