/* What is too thin to have its surface moved inward: open surfaces, wires, points, and walls about as thin as the
 * tolerance. Each is taken by its middle, which overlaps where it is deep in the other shape, or crosses the other's
 * middle so that no short move would part them. */
#pragma once
#include "collide/mesh/body.h"

typedef struct {
    double depth; /* the tolerance and the guard, and well above noise */
    double seam;  /* a narrower gap than this is no way out */
    double noise;
} Leeway;

typedef struct {
    const Body *own, *other;
    const Leeway *leeway;
    Triangle middle;
    Vec3 freed, exposed; /* the last points that were found so, since those near them would be too */
} ThinSearch;

static inline ThinSearch thin_search(const Body *own, const Body *other, const Leeway *leeway)
{
    return (ThinSearch){own, other, leeway, .freed = {INFINITY}, .exposed = {INFINITY}};
}

/* Whether that triangle of `own` is thin, and is sunk in `other` or passes through it. If so it sets `*point`. */
bool thin_overlaps(ThinSearch *search, uint32_t triangle, Vec3 *point);
