/* How a 3D shape lies within another. */
#pragma once
#include "collide/contain/fit.h"
#include "collide/narrow_phase.h"

/* As container_fit(), for two 3D shapes other than rays. */
Fit solid_fit(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query);
