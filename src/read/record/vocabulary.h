/* What JSON and CSV share: the words for shape types, and shapes that are given by a corner or a height. */
#pragma once
#include "base/text.h"
#include "read/record/record.h"
#include "shape/def.h"

/* The type that a folded word names, or SHAPE_TYPE_COUNT. */
ShapeType shape_type_named(const char *folded);

/* The same for a word as it was written. */
ShapeType shape_type_of_text(Span text);

/* Whether it is given by corners in space, with or without faces. */
static inline bool type_has_faces(ShapeType type)
{
    return type == SHAPE_POLYHEDRON || type == SHAPE_MESH;
}

/* Whether it is given by a radius, and by two ends or a height. */
static inline bool type_has_axis(ShapeType type)
{
    return type == SHAPE_CAPSULE || type == SHAPE_CYLINDER;
}

/* Whether a size that is written beside a shape's numbers only repeats one that follows from them. */
static inline bool size_repeats(double written, double size)
{
    return fabs(size - written) <= 1e-3 * fabs(written);
}

/* Folded words for shapes that must not pass for boxes. */
#define ROUND_TYPES "ellipse oval ellipsoid cylinder cone arc"
#define OTHER_TYPES " pentagon hexagon octagon trapezoid trapezium parallelogram rhombus pyramid prism wedge"

/* Makes `def` the box with this corner, which is also its pivot, and these full sizes. Its rotation must be set. */
void box_from_corner(ShapeDef *def, Vec3 corner, Vec3 size);

/* Only a centre surely is one. An engine's "position" nearly always is, and a survey's x, y and z are as often the
 * base. */
typedef enum { PLACED_BY_CENTER, PLACED_BY_POSITION, PLACED_BY_COORDINATES } UprightPlace;

/* Completes a cylinder or a capsule whose position, radius and rotation are set. Before it is turned, it stands along
 * the axis of --up, or in 2D along y. False sets the record's problem. */
bool upright_from_height(Record *record, ShapeDef *def, double height, UprightPlace place);

#define ANCHOR_PROBLEM \
    "it is not clear whether its position is the box's centre or its corner; pass --anchor center or --anchor corner"
