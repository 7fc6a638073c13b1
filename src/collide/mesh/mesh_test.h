/* The test for two 3D shapes, other than rays, of which one or both is a mesh or a multi. */
#pragma once
#include "collide/narrow_phase.h"

/* Fills `contact` as far as the thresholds ask. Under --explain, that includes the triangles. */
void mesh_test(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds, Contact *contact);
