/* A shape as a file describes it, and the step that checks it and makes it a Shape. */
#pragma once
#include "shape/shape.h"

typedef enum { ROTATION_NONE, ROTATION_DEGREES, ROTATION_RADIANS, ROTATION_QUATERNION, ROTATION_AXES } RotationKind;

typedef struct {
    RotationKind kind;
    double values[9]; /* an angle; x, y, z, w; or three axes */
} Rotation;

/* Whether it is none, or one angle: a rotation that a 2D shape can have. */
static inline bool rotation_is_planar(const Rotation *rotation)
{
    switch (rotation->kind) {
    case ROTATION_NONE:
    case ROTATION_DEGREES:
    case ROTATION_RADIANS:
        return true;
    case ROTATION_QUATERNION:
    case ROTATION_AXES:
        return false;
    }
    UNREACHABLE();
}

/* The numbers of the shapes that have no list of vertices. */
typedef struct {
    Vec3 first;  /* center, min, from, origin or at; for polygons and polylines, the position */
    Vec3 second; /* half extents, max, to or direction */
    double radius;
    Rotation rotation;
} ShapeParams;

typedef struct ShapeDef {
    ShapeType type;
    int dims;
    ShapeParams params;
    const double *coordinates; /* `dims` to a vertex */
    size_t vertex_count;
    const uint32_t *ends; /* of a polygon's rings (NULL if it has one), or of the faces in `face_vertices` */
    size_t end_count;
    const uint32_t *face_vertices;
    const struct ShapeDef *parts;
    size_t part_count;
    double curve_error; /* how far the vertices' edges stray from the arcs that they stand for */
    /* A cylinder or a 3D capsule is given by its ends, unless this is set: then `first` is its center, and `second`
     * leads from there to one end of its axis, before the rotation. For a cylinder of no height, `second` is the axis.
     */
    enum { SPAN_OF_ENDS, SPAN_FROM_CENTER, SPAN_OF_DISC } span;
    bool keeps_dents; /* a mesh is not taken as its hull, even if its dents could be rounding */
} ShapeDef;

/* The largest curve error of the shape and its parts. */
double def_curve_error(const ShapeDef *def);

typedef struct {
    Arena *arena, *scratch;
    bool keep_params;    /* for shape_params() */
    const char *problem; /* why the last shape was refused, and what to do */
    /* What befell shapes that were made all the same: the first repair, for a warning, and an error for each part or
     * hole that was lost. The texts are in `arena`. They gather over calls until the caller takes and clears them, as
     * parsed_add_shape(), parsed_add_made() and parsed_refuse_shape() do for the shape that they are given. */
    const char *repair;
    LIST(const char *) losses;
} ShapeBuilder;

/* Checks the definition and returns the shape, in the builder's arena; or NULL, with `problem` set. A ring with tiny
 * loops is repaired, and a bad hole or part is left out; see `repair` and `losses`. The caller sets the id, line and
 * labels. */
Shape *shape_make(ShapeBuilder *builder, const ShapeDef *def);

/* The same for an instance of a mesh that outlives it. The placement may be NULL, and is copied. */
Shape *shape_make_instance(ShapeBuilder *builder, const Mesh *mesh, const Affine3 *placement);

/* Whether such an instance needs triangles of its own, because the placement nearly flattens it. */
bool instance_is_copied(const Affine3 *placement);

/* The same for a multi of shapes that are already made: all 2D or all 3D, and no ray. */
Shape *shape_make_multi(ShapeBuilder *builder, const Shape *const *parts, size_t count);

/* The numbers that an obb or aabb was given with, if its builder kept them. */
const ShapeParams *shape_params(const Shape *box);
