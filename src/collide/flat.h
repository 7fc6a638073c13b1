/* The test for any two 2D shapes other than rays. */
#pragma once
#include "base/simd.h"
#include "collide/collider.h"

void flat_test(Collider *collider, const Shape *a, const Shape *b, const Thresholds *limits, Contact *contact);

/* The same for two small polygons, taking up from simd.widest_gap(). */
void flat_test_close(const Shape *a, const Shape *b, WidestGap widest, const Thresholds *limits, Contact *contact);
