/* Whether two bodies overlap, touch or are apart. */
#pragma once
#include "collide/mesh/thin.h"

typedef struct {
    Status status;
    uint32_t triangles[2]; /* that decided, unless the bodies are apart */
    bool crossed;          /* they do cross, and are not only the nearest to `point` */
    Vec3 point;            /* of both, unless they are apart */
    size_t work;           /* how many pairs of triangles were tested */
} Verdict;

Leeway leeway_of(const Thresholds *thresholds);

Verdict bodies_verdict(const Body *a, const Body *b, const Thresholds *thresholds);

/* The same, sooner, for bodies that are known to reach into each other by far less than the tolerance, if at all. */
Verdict bodies_shallow_verdict(const Body *a, const Body *b, const Thresholds *thresholds);
