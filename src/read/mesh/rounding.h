/* How far a vertex may lie from where it was meant to be, judged by how its coordinates were stored. */
#pragma once
#include "geom/affine3.h"

#include <stddef.h>

/* Of finite vertices that were stored as floats. */
double rounding_of_floats(const Vec3 *vertices, size_t count);

/* Of finite vertices that were read from decimal text. Whole and short numbers are taken as exact. */
double rounding_of_text(const Vec3 *vertices, size_t count);

/* The rounding, but no more than a small share of the part's size, so that it cannot hide a real clash. */
double rounding_capped(double rounding, Box3 part);
