/* The depth of the convex hulls of two shapes, from their support points alone, so that no hull is built: the expanding
 * polytope algorithm of van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game Objects". */
#pragma once
#include "shape/shape.h"

typedef struct {
    Vec3 axis; /* a unit vector */
    double length;
} Move;

/* Returns a move of b that parts the hulls of two 3D shapes which meet. On a tie it is along `hint`, a unit vector.
 * `*is_shortest` says whether the search came to its end, as it does unless very many moves are nearly as short. */
Move hulls_escape(const Shape *a, const Shape *b, Vec3 hint, double noise, Arena *scratch, bool *is_shortest);
