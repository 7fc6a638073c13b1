#include "shape/make3d.h"
#include "shape/make_mesh.h"

/* Files round their numbers, often to four or six decimals. */
#define AXES_SLACK 2e-3

static bool axes_of_quaternion(ShapeBuilder *builder, const double *given, Vec3 axes[3])
{
    if (largest3((Vec3){given[0], given[1], given[2]}) == 0 && given[3] == 0)
        return refuse(builder, "the quaternion is zero; give [0,0,0,1] for no turn");
    Affine3 turn = affine3_of_quaternion(given);
    memcpy(axes, &turn, 3 * sizeof *axes);
    return true;
}

static bool axes_as_given(ShapeBuilder *builder, const double *given, Vec3 axes[3])
{
    memcpy(axes, given, 3 * sizeof *axes);
    for (int i = 0; i < 3; i++) {
        if (largest3(axes[i]) == 0)
            return refuse(builder, "an axis is zero; give three directions at right angles");
        axes[i] = unit3(axes[i]);
    }
    for (int i = 0; i < 3; i++)
        if (fabs(dot3(axes[i], axes[(i + 1) % 3])) > AXES_SLACK)
            return refuse(builder,
                          "the axes are not at right angles; give more digits, or list a sheared box as a polyhedron");
    /* Gram-Schmidt, keeping the handedness that was given. */
    axes[1] = unit3(along3(axes[1], axes[0], -dot3(axes[0], axes[1])));
    Vec3 third = cross3(axes[0], axes[1]);
    axes[2] = scale3(third, dot3(third, axes[2]) < 0 ? -1 : 1);
    return true;
}

static inline bool axes_of_rotation(ShapeBuilder *builder, const Rotation *rotation, Vec3 axes[3])
{
    if (rotation->kind == ROTATION_QUATERNION)
        return axes_of_quaternion(builder, rotation->values, axes);
    if (rotation->kind == ROTATION_AXES)
        return axes_as_given(builder, rotation->values, axes);
    Vec2 turn = rotation_in_plane(rotation);
    axes[0] = (Vec3){turn.x, turn.y, 0};
    axes[1] = (Vec3){-turn.y, turn.x, 0};
    axes[2] = (Vec3){0, 0, 1};
    return true;
}

static Shape *make_box(ShapeBuilder *builder, const ShapeDef *def)
{
    const ShapeParams *params = &def->params;
    static_assert(offsetof(ShapeParams, second) == offsetof(Box3, high), "the params begin as a Box3 does");
    size_t kept = def->type == SHAPE_AABB ? sizeof(Box3) : 0;
    kept = builder->keep_params ? sizeof *params : kept;
    Shape *shape = shape_new(builder, FORM_BOX, def->type, 3, sizeof(OrientedBox) + kept);
    OrientedBox *box = (void *)(shape + 1);
    box->center = params->first;
    box->half = params->second;
    if (def->type == SHAPE_AABB) {
        box->center = scale3(add3(params->first, params->second), 0.5);
        box->half = scale3(sub3(params->second, params->first), 0.5);
    }
    if (!axes_of_rotation(builder, &params->rotation, box->axes))
        return NULL;
    memcpy(box + 1, params, kept);
    return shape_finish(builder, shape, shape_box(shape));
}

static Shape *make_segment(ShapeBuilder *builder, ShapeType type, Vec3 from, Vec3 to, double radius)
{
    Shape *shape = shape_new(builder, FORM_SEGMENT3, type, 3, 2 * sizeof(Vec3) + sizeof radius);
    const double data[7] = {from.x, from.y, from.z, to.x, to.y, to.z, radius};
    memcpy(shape + 1, data, sizeof data);
    shape->round = radius > 0;
    return shape_finish(builder, shape, shape_box(shape));
}

static Shape *make_cylinder(ShapeBuilder *builder, Cylinder cylinder)
{
    Shape *shape = shape_new(builder, FORM_CYLINDER, SHAPE_CYLINDER, 3, sizeof cylinder);
    memcpy(shape + 1, &cylinder, sizeof cylinder);
    shape->faceted = true;
    return shape_finish(builder, shape, shape_box(shape));
}

/* A cylinder or a capsule. */
static Shape *make_along_axis(ShapeBuilder *builder, const ShapeDef *def)
{
    const ShapeParams *params = &def->params;
    Vec3 from = params->first, to = params->second, axis = sub3(to, from);
    if (def->span != SPAN_OF_ENDS) {
        Vec3 axes[3] = {{0}};
        if (!axes_of_rotation(builder, &params->rotation, axes))
            return NULL;
        axis = affine3_direction(&(Affine3){axes[0], axes[1], axes[2]}, params->second);
        from = along3(params->first, axis, def->span == SPAN_OF_DISC ? 0 : -1);
        to = along3(params->first, axis, def->span == SPAN_OF_DISC ? 0 : 1);
    }
    if (def->type == SHAPE_CAPSULE)
        return make_segment(builder, def->type, from, to, params->radius);
    if (largest3(axis) == 0)
        return refuse(builder, "its ends are the same point, so it has no axis; give it a height");
    return make_cylinder(builder, (Cylinder){from, to, params->radius, unit3(axis)});
}

Shape *make3d(ShapeBuilder *builder, const ShapeDef *def)
{
    assert(def->dims == 3);
    const ShapeParams *params = &def->params;
    switch (def->type) {
    case SHAPE_OBB:
    case SHAPE_AABB:
        return make_box(builder, def);
    case SHAPE_POLYHEDRON:
    case SHAPE_MESH:
        return make_from_faces(builder, def);
    case SHAPE_SPHERE:
    case SHAPE_POINT:
        return make_segment(builder, def->type, params->first, params->first, params->radius);
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
        return make_along_axis(builder, def);
    case SHAPE_SEGMENT:
        return make_segment(builder, def->type, params->first, params->second, params->radius);
    case SHAPE_POLYGON:
    case SHAPE_CIRCLE:
    case SHAPE_POLYLINE:
        return refuse(builder, "a %s is 2D, but its coordinates are 3D; drop the third, or use the type \"%s\"",
                      shape_type_names[def->type], def->type == SHAPE_CIRCLE ? "sphere" : "polyhedron");
    case SHAPE_RAY:
    case SHAPE_MULTI:
    case SHAPE_TYPE_COUNT:
        break;
    }
    UNREACHABLE();
}
