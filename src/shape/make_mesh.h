/* Making the 3D shapes that are given by vertices and faces, and unions of 3D shapes. */
#pragma once
#include "shape/builder.h"

/* Returns a polyhedron or a mesh, whichever the faces make; or NULL, with the builder's problem set. */
Shape *make_from_faces(ShapeBuilder *builder, const ShapeDef *def);

/* The same for a multi of 3D shapes other than rays. */
Shape *make_multi3(ShapeBuilder *builder, const Shape *const *parts, size_t count);
