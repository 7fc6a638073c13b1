/* The test for two 3D shapes that have hulls. */
#pragma once
#include "collide/narrow_phase.h"

/* Fills `contact` as far as the thresholds ask: a gap wider than is wanted gets only a status and a lower bound. */
void narrow3d_test(const Shape *a, const Shape *b, const Thresholds *thresholds, Contact *contact);

/* The same for two hulls, each grown by its radius. */
void hulls_test(const Hull hulls[2], const double radii[2], const Thresholds *thresholds, Contact *contact);
