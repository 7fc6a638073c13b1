/* Where two shells of a boundary cross, they make an edge that is no triangle's. */
#pragma once
#include "collide/contain/fit.h"
#include "collide/mesh/body.h"

/* For a shape that is inside: makes the fit worse if such a crease is nearer than it says, and within the margin. A gap
 * between shells that is narrower than `seam` is no edge. */
void approach_creases(const Body *container, const Body *own, const FitQuery *query, double seam, Fit *fit);
