/* One thread's state for testing pairs, and the types that the narrow phase's files hand to each other.
 *
 * The folders depend on each other one way, and all of them on this header:
 *
 *     pair.c -> detail.c -> contain/ -> ray_cast.c -> narrow2d/        broad/ needs none of the others
 *                                    -> mesh/ -> narrow3d/
 *
 * contain/boundary.c is, like pair.c, a way in: it uses detail.c, and nothing here uses it. */
#pragma once
#include "policy/policy.h"
#include "shape/decomposition.h"

typedef struct {
    bool exact, brief, detail, explain, duplicates;
} TestOptions;

/* Zeroed, with the options set, it is ready. */
typedef struct {
    TestOptions options;
    Arena scratch;
    DecompositionCache decompositions;
    Indices found, found_inner; /* for decomposition_query() */
} NarrowPhase;

/* Frees what it holds, but not the struct itself. */
void narrow_phase_release(NarrowPhase *narrow);

/* Touching is judged to within this epsilon, relative to a pair's largest coordinate. */
#define GUARD_EPSILON 1e-12

/* What rounding may add to a length, relative to the same. */
#define NOISE_EPSILON 4e-15

typedef struct {
    double noise;   /* the rounding error to expect in a length */
    double guard;   /* a gap or depth up to this is a touch */
    double overlap; /* deeper than this is an overlap */
    double wanted;  /* a wider gap than this need not be measured */
    bool exact;     /* close calls are decided on exact signs */
    bool measure;   /* the depth and point are needed, not just the status */
} Thresholds;

/* By how much a fit may be too tight, or a seam open, through rounding alone. It is a little less than the guard, so
 * that what a search takes to be free is a touch when it is tested again. */
static inline double slack_of(const Thresholds *thresholds)
{
    return clamp(0.9 * thresholds->guard, 2 * thresholds->noise,
                 0.9 * thresholds->noise * (GUARD_EPSILON / NOISE_EPSILON));
}

typedef struct {
    Status status; /* separate, touch or overlap */
    double gap;    /* the distance, or minus the depth */
    Vec3 axis, point, closest[2];
    bool depth_is_bound;
    Convex2 pieces[2];     /* in 2D, those that decided */
    Triangle triangles[2]; /* the same for meshes */
} Contact;

/* Overlap, touch or separate, for a distance or minus a depth. */
static inline Status status_of_gap(double gap, const Thresholds *thresholds)
{
    if (gap < -thresholds->overlap)
        return STATUS_OVERLAP;
    return gap <= thresholds->guard ? STATUS_TOUCH : STATUS_SEPARATE;
}

/* The pair's guard: rounding, unless the test is exact, plus both uncertainties. */
static inline double guard_of(const NarrowPhase *narrow, const Shape *a, const Shape *b)
{
    double rounding = narrow->options.exact ? 0 : GUARD_EPSILON * greater(a->magnitude, b->magnitude);
    return rounding + shape_uncertainty(a) + shape_uncertainty(b);
}

/* How far to grow a shape's box, so that the boxes of shapes within a guard of each other meet. */
static inline double guard_growth(const Shape *shape)
{
    return 2 * GUARD_EPSILON * shape->magnitude + shape_uncertainty(shape);
}
