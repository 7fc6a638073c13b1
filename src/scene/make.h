/* What the files behind shape_make() share. */
#pragma once
#include "scene/describe.h"

Shape *refuse(Workshop *workshop, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *point_text(Workshop *workshop, Vec3 point, int dims);

/* `extra` bytes follow the shape; the caller fills them. */
Shape *shape_new(Workshop *workshop, Form form, ShapeType type, int dims, size_t extra);

/* Records the magnitude, and refuses a shape that is too large or too small to compute with. */
Shape *shape_finish(Workshop *workshop, Shape *shape, Box3 box);

/* False, with a problem, if any is not finite or is past the limit. */
bool numbers_usable(Workshop *workshop, const double *numbers, size_t count);

Vec2 turn_in_plane(const Turn *turn);

/* Short ways for the commonest shapes: a 2D obb, and a convex polygon given where it lies. They do their own checks,
 * and return NULL, with no problem set, for any that is wrong or near to it. */
Shape *make_plain_box(Workshop *workshop, const Measures *measures);
Shape *make_plain_polygon(Workshop *workshop, const Vec2 *corners, size_t count);

Shape *make_flat(Workshop *workshop, const Description *description);
Shape *make_solid(Workshop *workshop, const Description *description);
