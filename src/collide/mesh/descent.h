/* Finding the triangles of two bodies that lie near each other, by descending both BVHs at once. */
#pragma once
#include "collide/mesh/body.h"

/* Returns the new limit, which is negative to stop. */
typedef double (*VisitPair)(void *context, uint32_t of_a, uint32_t of_b);

/* Visits each pair of triangles that may be no farther apart than the limit, radii included, roughly the nearest first.
 */
void descend_both(const Body *a, const Body *b, double limit, VisitPair visit, void *context);

/* Appends, to a list in the scratch, the body's triangles that may be within `reach` of this one. */
void descend_to_triangle(const Body *body, const Triangle *triangle, double reach, Indices *found);

typedef struct {
    double gap; /* radii included; the limit, if none is narrower */
    uint32_t triangles[2];
    Closest closest;
} NearestPair;

/* Returns the closest points of the two surfaces. `counts` may be NULL, or says whether a pair is to be taken. */
NearestPair bodies_nearest(const Body *a, const Body *b, double limit, double noise,
                           bool (*counts)(const void *context, const NearestPair *pair), const void *context);
