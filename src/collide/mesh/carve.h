/* Finding a point of a triangle that keeps clear of some surfaces, and is on the wanted side of each. */
#pragma once
#include "collide/mesh/body.h"

typedef struct {
    const Body *body;
    double clearance; /* from its closed shells */
    bool inside;      /* the side of them that is wanted */
} Side;

/* A point that is clear by this many times the clearance is sure to be found. */
#define CARVE_SLACK 1.7321

/* Whether the triangle, which may be a segment or a point, has a point on each of the sides. If so it sets `*point`. */
bool carve(const Triangle *triangle, const Side *sides, int count, Vec3 *point);
