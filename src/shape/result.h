/* What a test finds, for the reporters. */
#pragma once
#include "shape/shape.h"

typedef enum {
    STATUS_SEPARATE,
    STATUS_NEAR,
    STATUS_TOUCH,
    STATUS_OVERLAP,
    STATUS_OUTSIDE,
    STATUS_DETACHED,
    STATUS_ERROR,
} Status;

#define STATUS_COUNT (STATUS_ERROR + 1)

static inline const char *status_name(Status status)
{
    switch (status) {
    case STATUS_SEPARATE:
        return "separate";
    case STATUS_NEAR:
        return "near";
    case STATUS_TOUCH:
        return "touch";
    case STATUS_OVERLAP:
        return "overlap";
    case STATUS_OUTSIDE:
        return "outside";
    case STATUS_DETACHED:
        return "detached";
    case STATUS_ERROR:
        return "error";
    }
    UNREACHABLE();
}

/* Whether there is a gap, so that the length is a distance and there are closest points. */
static inline bool status_is_apart(Status status)
{
    switch (status) {
    case STATUS_SEPARATE:
    case STATUS_NEAR:
    case STATUS_DETACHED:
        return true;
    case STATUS_TOUCH:
    case STATUS_OVERLAP:
    case STATUS_OUTSIDE:
    case STATUS_ERROR:
        return false;
    }
    UNREACHABLE();
}

typedef struct {
    Shadow shadows[2];
    double area;          /* NAN unless a 2D overlap */
    double areas[2];      /* each shape's own; NAN in 3D, for a ray, or if there is no such shape */
    const char *relation; /* or NULL */
} Detail;

typedef struct {
    Vec3 axis;
    const char *from;
    Shadow shadows[2];
    bool separates, degenerate;
} CandidateAxis;

/* With vertices that repeat, it is a segment or a point; only those may have a radius. */
typedef struct {
    Vec3 at[3];
    double radius;
} Triangle;

typedef struct {
    LIST(CandidateAxis) axes;
    size_t omitted;
    Convex2 pieces[2];         /* the two that decided, for non-convex shapes; otherwise they have no vertices */
    const Triangle *triangles; /* the same for meshes and 3D multis; otherwise NULL */
} Explanation;

typedef struct {
    const Shape *a, *b;     /* `b` is NULL, and nothing is measured, where there was none to test against */
    const char *id, *scene; /* may be NULL */
    Status status;
    bool collides, is_warning, is_duplicate;
    bool is_fallback; /* it is sent only if the baseline has excused the result before it */
    bool at_boundary; /* b is a boundary */
    bool measured;    /* the axis, length and points are set, as far as the status has them */
    bool axis_fails, depth_is_bound, has_hit;
    Vec3 axis, point, closest[2];
    double length; /* the depth, the distance, or how far `a` is outside */
    double hit_distance, guard;
    double clearance; /* what a near pair should have kept */
    const Detail *detail;
    const Explanation *explanation;
    const Diagnostic *error; /* for STATUS_ERROR, which has no shapes */
} Result;

static inline bool result_is_finding(const Result *result)
{
    return result->collides || result->status == STATUS_NEAR || result->status == STATUS_OUTSIDE ||
           result->status == STATUS_DETACHED;
}

static inline bool result_has_point(const Result *result)
{
    return result->measured && result->status != STATUS_SEPARATE;
}

/* A point of both shapes, the farthest outside, or the middle of the gap. */
static inline Vec3 result_point(const Result *result)
{
    return status_is_apart(result->status) ? mix3(result->closest[0], result->closest[1], 0.5) : result->point;
}

static inline bool result_has_axis(const Result *result)
{
    return result->measured && result->status != STATUS_OUTSIDE;
}

typedef struct {
    uint64_t shapes_read; /* before the filters */
    uint64_t shapes, pairs, statuses[STATUS_COUNT];
    uint64_t contained;         /* tests at a boundary */
    uint64_t findings, failing; /* `failing` leaves out the findings that are warnings */
    uint64_t errors, warnings;
    bool fails_on_warnings, has_baseline, has_requirements;
    uint64_t known, resolved; /* the baseline's lines that excused a finding, and those that did not */
} Tally;

/* Adds the counts that a job keeps; diagnostics and the baseline are counted in order, elsewhere. */
static inline void tally_add(Tally *total, const Tally *part)
{
    total->shapes_read += part->shapes_read;
    total->shapes += part->shapes;
    total->contained += part->contained;
    total->pairs += part->pairs;
    for (int i = 0; i < STATUS_COUNT; i++)
        total->statuses[i] += part->statuses[i];
    total->findings += part->findings;
    total->failing += part->failing;
}

/* Whether the run ends with status 2. */
static inline bool tally_has_trouble(const Tally *tally)
{
    return tally->errors || (tally->fails_on_warnings && tally->warnings);
}
