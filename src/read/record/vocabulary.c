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

static Vec3 turned_by(const Rotation *rotation, Vec3 v)
{
    const double *values = rotation->values;
    Vec3 turned = {0, 0, 0};
    switch (rotation->kind) {
    case ROTATION_NONE:
        return v;
    case ROTATION_DEGREES:
    case ROTATION_RADIANS:
        turned = lift(rotate2(flat(v), rotation->kind == ROTATION_RADIANS ? rotation2_of_radians(values[0])
                                                                          : rotation2_of_degrees(values[0])));
        turned.z = v.z;
        return turned;
    case ROTATION_QUATERNION:
        return rotated_by_quaternion(values, v);
    case ROTATION_AXES:
        for (size_t i = 0; i < 3; i++)
            turned =
                along3(turned, unit3((Vec3){values[3 * i], values[3 * i + 1], values[3 * i + 2]}), part3(v, (int)i));
        return turned;
    }
    UNREACHABLE();
}

void box_from_corner(ShapeDef *def, Vec3 corner, Vec3 size)
{
    ShapeParams *m = &def->params;
    bool unturned =
        m->rotation.kind == ROTATION_NONE || (rotation_is_planar(&m->rotation) && m->rotation.values[0] == 0);
    if (unturned && size.x >= 0 && size.y >= 0 && size.z >= 0) { /* this keeps the corner exact */
        def->type = SHAPE_AABB;
        *m = (ShapeParams){.first = corner, .second = add3(corner, size)};
        return;
    }
    def->type = SHAPE_OBB;
    m->second = scale3(size, 0.5);
    m->first = add3(corner, turned_by(&m->rotation, m->second));
}

bool upright_from_height(Record *record, ShapeDef *def, double height, UprightPlace place)
{
    assert(type_has_axis(def->type));
    const ReadOptions *options = record->parsed->options;
    ShapeParams *m = &def->params;
    double half = def->type == SHAPE_CAPSULE ? height / 2 - m->radius : height / 2;
    if (height < 0)
        return record_fail(record, "the height is negative; give one of 0 or more");
    if (half < 0)
        return record_fail(
            record, "its height of %g is less than twice its radius; give the overall height, with both caps", height);
    if (def->dims == 2 && !rotation_is_planar(&m->rotation))
        return record_fail(record, "a quaternion or axes cannot turn a 2D shape; give an angle");
    Vec3 up = def->dims == 2 || options->up == UP_Y ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    if (place != PLACED_BY_CENTER && options->anchor == ANCHOR_CORNER)
        m->first = along3(m->first, turned_by(&m->rotation, up), height / 2);
    else if (place == PLACED_BY_COORDINATES && options->anchor == ANCHOR_UNSET && height > 0)
        account_doubt(record->parsed, WARN_DOUBTFUL_READING, "base", record->line,
                      "the position of a %s is read as its centre, but may be its base; pass --anchor center, or "
                      "--anchor corner for the base",
                      shape_type_names[def->type]);
    bool is_disc = def->type == SHAPE_CYLINDER && half == 0;
    m->second = is_disc ? up : scale3(up, half);
    if (def->dims == 3) {
        def->span = is_disc ? SPAN_OF_DISC : SPAN_FROM_CENTER;
        return true;
    }
    Vec3 reach = turned_by(&m->rotation, m->second);
    *m = (ShapeParams){sub3(m->first, reach), add3(m->first, reach), m->radius};
    return true;
}
