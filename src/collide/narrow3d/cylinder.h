/* The test for a cylinder and another convex 3D shape. */
#pragma once
#include "collide/narrow_phase.h"

/* As narrow3d_test(), where either shape is a cylinder, or both are. */
void cylinder_test(const Shape *a, const Shape *b, const Thresholds *thresholds, Arena *scratch, Contact *contact);

/* The distance of a point from the cylinder, or minus its depth; and in `*outward`, the way out. */
double cylinder_signed_distance(const Cylinder *cylinder, Vec3 point, Vec3 *outward);
