/* The verdict on one pair of shapes. */
#pragma once
#include "collide/collider.h"

/* Both shapes have the same number of dimensions. Sets `a`, `b` and all that the test finds. Unless `always`, a pair
 * that is no finding gets only its status. Details live in `arena`. */
void pair_test(Collider *collider, const Shape *a, const Shape *b, const Policy *policy, bool always, Arena *arena,
               Result *result);
