/* How far a vertex may lie from where it was meant to be, judged by how its coordinates were stored. */
#pragma once
#include "geom/mesh.h"

#include <stddef.h>

/* Of finite vertices that were stored as floats. */
double rounding_of_floats(const Vec3 *vertices, size_t count);

/* Of finite vertices that were read from decimal text. Whole and short numbers are taken as exact. */
double rounding_of_text(const Vec3 *vertices, size_t count);

/* The same for the numbers of a transform that turns by no right angle. Few as they are, they were not typed. */
double rounding_of_turn(const Vec3 *rows, size_t count);

/* Of one shell of a mesh of floats or text that has this rounding, so that a far shell does not blur the near ones. */
double rounding_of_shell(const Mesh *shell, const Mesh *whole, double rounding);

/* The rounding, but no more than a small share of the part's size, so that it cannot hide a real clash. */
double rounding_capped(double rounding, Box3 part);
