/* Making 2D shapes. */
#pragma once
#include "shape/builder.h"

/* As shape_make(), for a 2D definition, other than a ray or a multi, whose numbers are checked. */
Shape *make2d(ShapeBuilder *builder, const ShapeDef *def);

/* The fast paths for a 2D obb, and for a convex polygon given where it lies. They do their own checks, and return
 * NULL, with no problem set, for any that is wrong or near to it. */
Shape *make_box_fast(ShapeBuilder *builder, const ShapeParams *params);
Shape *make_polygon_fast(ShapeBuilder *builder, const Vec2 *vertices, size_t count);

/* The same for a multi of 2D shapes other than rays. */
Shape *make_multi2(ShapeBuilder *builder, const Shape *const *parts, size_t count);
