/* The prism that stands for a cylinder. */
#pragma once
#include "geom/hull.h"

typedef struct {
    Vec3 from, to;
    double radius;
    Vec3 axis; /* a unit vector, which a disc has too */
} Cylinder;

/* With so many sides, the prism lies within PRISM_ERROR of the radius from the cylinder. */
enum { PRISM_SIDES = 1024 };
#define PRISM_ERROR 4.8e-6

/* Returns the prism, in `arena`, whose vertices lie on the cylinder's rims. `sides` is a power of two, from 4 to
 * PRISM_SIDES. */
Hull hull_of_cylinder(const Cylinder *cylinder, uint32_t sides, Arena *arena);

/* The point of the cylinder itself that lies farthest in the direction. */
Vec3 cylinder_support(const Cylinder *cylinder, Vec3 direction);
