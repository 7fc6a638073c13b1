/* Any 3D shape but a ray, as triangles. */
#pragma once
#include "shape/shape.h"

/* Returns shape_hull(), or for a cylinder a prism of so many sides, with its radius times `growth`. It may point into
 * `arena`. */
Hull shape_faceted_hull(const Shape *shape, uint32_t sides, double growth, Arena *arena);

/* Returns the shape's own mesh, or one made in `arena`. A cylinder gets so many sides, a power of two from 4 to
 * PRISM_SIDES. The core of a sphere or a capsule is a triangle with no area, which has a radius. A multi's parts are
 * copied into one mesh; to keep their instances shared, ask for each part. */
PlacedMesh shape_surface(const Shape *shape, uint32_t sides, Arena *arena);

/* The same, but a multi's mesh is made only once, by any thread, and lasts as the shape does. */
PlacedMesh shape_surface_shared(const Shape *shape, uint32_t sides, Arena *arena);

/* Returns the room for that. */
SharedSurface *shared_surface_new(Arena *arena);
