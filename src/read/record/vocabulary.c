#include "read/record/vocabulary.h"
#include "base/text.h"
#include "geom/affine.h"

static const char *shape_type_words(ShapeType type)
{
    static const char *const words[SHAPE_TYPE_COUNT] = {
        [SHAPE_POLYGON] = "polygon poly triangle quad convex concave",
        [SHAPE_OBB] = "obb box rect rectangle square cuboid cube orientedbox rotatedrect",
        [SHAPE_AABB] = "aabb bbox boundingbox",
        [SHAPE_POLYHEDRON] = "polyhedron hull convexhull tetrahedron",
        [SHAPE_CIRCLE] = "circle disc disk",
        [SHAPE_SPHERE] = "sphere ball",
        [SHAPE_CAPSULE] = "capsule pill stadium",
        [SHAPE_SEGMENT] = "segment line linesegment edge",
        [SHAPE_RAY] = "ray",
        [SHAPE_POINT] = "point",
        [SHAPE_POLYLINE] = "polyline linestring linestrip path chain",
        [SHAPE_MULTI] = "multi compound union",
        [SHAPE_MESH] = "mesh",
        [SHAPE_CYLINDER] = "cylinder",
    };
    return words[type];
}

ShapeType shape_type_named(const char *folded)
{
    ShapeType type = 0;
    while (type < SHAPE_TYPE_COUNT && !word_in(folded, shape_type_words(type)))
        type++;
    return type;
}

ShapeType shape_type_of_text(Span text)
{
    char folded[FOLDED_ROOM];
    fold_name(text, folded);
    return shape_type_named(folded);
}

static Vec3 rotated_by_quaternion(const double *q, Vec3 v)
{
    Vec3 axis = {q[0], q[1], q[2]}, once = cross3(axis, v);
    double square = dot3(axis, axis) + q[3] * q[3];
    return square > 0 ? along3(v, along3(cross3(axis, once), once, q[3]), 2 / square) : v;
}

void box_from_corner(ShapeDef *def, Vec3 corner, Vec3 size)
{
    ShapeParams *m = &def->params;
    const double *values = m->rotation.values;
    Vec3 half = scale3(size, 0.5), offset = {0, 0, 0};
    bool unturned = m->rotation.kind == ROTATION_NONE ||
                    ((m->rotation.kind == ROTATION_DEGREES || m->rotation.kind == ROTATION_RADIANS) && values[0] == 0);
    if (unturned && size.x >= 0 && size.y >= 0 && size.z >= 0) { /* this keeps the corner exact */
        def->type = SHAPE_AABB;
        *m = (ShapeParams){.first = corner, .second = add3(corner, size)};
        return;
    }
    if (m->rotation.kind == ROTATION_QUATERNION) {
        offset = rotated_by_quaternion(values, half);
    } else if (m->rotation.kind == ROTATION_AXES) {
        for (size_t i = 0; i < 3; i++)
            offset =
                along3(offset, unit3((Vec3){values[3 * i], values[3 * i + 1], values[3 * i + 2]}), part3(half, (int)i));
    } else {
        offset = lift(rotate2(flat(half), m->rotation.kind == ROTATION_RADIANS ? rotation2_of_radians(values[0])
                                                                               : rotation2_of_degrees(values[0])));
        offset.z = half.z;
    }
    def->type = SHAPE_OBB;
    m->first = add3(corner, offset);
    m->second = half;
}
