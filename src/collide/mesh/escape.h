/* A short move that frees two bodies which overlap. The shortest is out of reach for shapes that are not convex. */
#pragma once
#include "collide/mesh/verdict.h"
#include "collide/narrow3d/epa.h"

/* Returns a move of b that frees the bodies: `known`, which does, or a shorter one along a likely direction. */
Move shorter_escape(const Body *a, const Body *b, const Thresholds *thresholds, const Verdict *verdict, Move known);
