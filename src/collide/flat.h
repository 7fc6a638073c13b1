/* The test for any two 2D shapes other than rays. */
#pragma once
#include "collide/collider.h"

void flat_test(Collider *collider, const Shape *a, const Shape *b, const Thresholds *limits, Contact *contact);
