/* How near things are to the findings of a scene. */
#pragma once
#include "base/sort.h"
#include "geom/bvh.h"

typedef LIST(Vec3) Places;

/* Returns, in the arena, the indices 0 to count - 1 by the distance from their boxes to the nearest of the places, of
 * which there is one at least. */
Ranked *by_nearness(const Places *places, size_t count, BoxOf box_of, const void *context, Arena *arena);
