/* What is too thin to have its surface moved inward: open surfaces, wires, points, and walls about as thin as the
 * tolerance. Each is taken by its middle, and overlaps where no short move would get that out of the other shape. */
#pragma once
#include "collide/mesh/body.h"

typedef struct {
    double depth; /* the tolerance and the guard, and well above noise */
    double seam;  /* a narrower gap than this is no way out */
    double noise;
} Leeway;

/* How far a solid's surface is moved inward to look for an overlap, as a part of the depth. */
#define INSET 0.9

/* Whether that triangle of `own` is thin, and is sunk in `other` or passes through it. If so it sets `*point`. */
bool thin_overlaps(const Body *own, uint32_t triangle, const Body *other, const Leeway *leeway, Vec3 *point);
