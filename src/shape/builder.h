/* What the files behind shape_make() have in common. */
#pragma once
#include "shape/def.h"

/* Sets the builder's problem, and returns NULL. */
Shape *refuse(ShapeBuilder *builder, const char *format, ...) PRINTF_LIKE(2);

/* Turns the builder's problem into a loss: the shape goes on without `what`. */
void lose(ShapeBuilder *builder, const char *what);

/* Returns the point as "(x, y)" or "(x, y, z)", for a message. */
const char *point_text(ShapeBuilder *builder, Vec3 point, int dims);

/* Returns a shape, marked convex, with `extra` bytes after it for the caller to fill. */
Shape *shape_new(ShapeBuilder *builder, ShapeForm form, ShapeType type, int dims, size_t extra);

/* Records the magnitude of the shape's box. Returns the shape, or refuses one too small to compute with. */
Shape *shape_finish(ShapeBuilder *builder, Shape *shape, Box3 box);

/* The cosine and sine of an angle; (1, 0) for any other kind of rotation. */
Vec2 rotation_in_plane(const Rotation *rotation);
