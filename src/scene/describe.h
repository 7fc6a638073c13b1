/* A shape as a file describes it, and the step that checks it and makes it a Shape. */
#pragma once
#include "scene/shape.h"

typedef enum { TURN_NONE, TURN_DEGREES, TURN_RADIANS, TURN_QUATERNION, TURN_AXES } TurnKind;

typedef struct {
    TurnKind kind;
    double values[9]; /* an angle; x, y, z, w; or three axes */
} Turn;

/* The numbers of the shapes that have no list of corners. */
typedef struct {
    Vec3 first;  /* center, min, from, origin or at; for polygons and polylines, the position */
    Vec3 second; /* half extents, max, to or direction */
    double radius;
    Turn turn;
} Measures;

typedef struct Description {
    ShapeType type;
    int dims;
    Measures measures;
    const double *coordinates; /* `dims` to a corner */
    size_t corner_count;
    const uint32_t *ends; /* of a polygon's rings (NULL if it has one), or of a polyhedron's faces in `face_corners` */
    size_t end_count;
    const uint32_t *face_corners;
    const struct Description *parts;
    size_t part_count;
} Description;

typedef struct {
    Arena *arena, *scratch;
    bool keep_measures;  /* for shape_measures() */
    const char *problem; /* why the last shape was refused, and what to do */
} Workshop;

/* NULL if the description is wrong. The caller sets the id, line and labels. */
Shape *shape_make(Workshop *workshop, const Description *description);

/* A multi of parts that are already made. */
Shape *shape_make_multi(Workshop *workshop, const Shape *const *parts, size_t count);

/* The numbers that an obb or aabb was given with, if its workshop kept them. */
const Measures *shape_measures(const Shape *box);
