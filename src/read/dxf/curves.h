/* Curves as runs of points. */
#pragma once
#include "geom/ring.h"
#include "read/dxf/groups.h"

/* Gives a spline that has only fit points its control points and knots. */
void spline_interpolate(Groups *groups, Arena *scratch);

/* Adds the points of a path, an arc or a spline whose block is placed by `map`, within the tolerance, and returns how
 * far they may stray. A closed entity's first point is repeated at the end. Past `room` points it stops and returns
 * infinity. */
double entity_flatten(const Entity *entity, const Affine3 *map, double tolerance, size_t room, Points *points);
