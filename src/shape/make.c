/* The way in to making a shape: the checks that all types share, then make2d.c or make3d.c. */
#include "base/fast_path.h"
#include "base/limits.h"
#include "shape/make2d.h"
#include "shape/make3d.h"
#include "shape/make_mesh.h"

/* False, with a problem, if any is not finite or is past the limit. */
static bool numbers_usable(ShapeBuilder *builder, const double *numbers, size_t count)
{
    bool usable = true;
    for (size_t i = 0; i < count; i++)
        usable &= fabs(numbers[i]) <= LIMIT_MAGNITUDE;
    for (size_t i = 0; !usable && i < count; i++) {
        if (!isfinite(numbers[i]))
            refuse(builder, "a number is not finite; fix the value where it is made");
        else if (fabs(numbers[i]) > LIMIT_MAGNITUDE)
            refuse(builder, "the number %g is past the magnitude limit of %g; use a larger unit", numbers[i],
                   LIMIT_MAGNITUDE);
    }
    return usable;
}

static size_t rotation_value_count(const Rotation *rotation)
{
    switch (rotation->kind) {
    case ROTATION_NONE:
        return 0;
    case ROTATION_DEGREES:
    case ROTATION_RADIANS:
        return 1;
    case ROTATION_QUATERNION:
        return 4;
    case ROTATION_AXES:
        return 9;
    }
    UNREACHABLE();
}

static bool params_usable(ShapeBuilder *builder, const ShapeDef *def)
{
    const ShapeParams *params = &def->params;
    const double numbers[] = {params->first.x,  params->first.y,  params->first.z, params->second.x,
                              params->second.y, params->second.z, params->radius};
    if (!numbers_usable(builder, numbers, COUNT_OF(numbers)) ||
        !numbers_usable(builder, params->rotation.values, rotation_value_count(&params->rotation)))
        return false;
    if (params->radius < 0)
        return refuse(builder, "the radius is negative; give one of 0 or more");
    if (def->type == SHAPE_OBB && (params->second.x < 0 || params->second.y < 0 || params->second.z < 0))
        return refuse(builder, "a size is negative; give sizes of 0 or more");
    if (def->type == SHAPE_AABB && (params->second.x < params->first.x || params->second.y < params->first.y ||
                                    params->second.z < params->first.z))
        return refuse(builder, "min %s lies beyond max %s, which makes a size negative; swap them",
                      point_text(builder, params->first, def->dims), point_text(builder, params->second, def->dims));
    return true;
}

static Shape *make_ray(ShapeBuilder *builder, const ShapeDef *def)
{
    Vec3 origin = def->params.first, direction = def->params.second;
    if (largest3(direction) == 0)
        return refuse(builder, "the direction is zero; give the way the ray points");
    Shape *shape = shape_new(builder, FORM_RAY, SHAPE_RAY, def->dims, sizeof(Ray));
    *(Ray *)(shape + 1) = (Ray){origin, largest3(direction) < 1e-100 ? unit3(direction) : direction, unit3(direction)};
    shape->count = 2;
    return shape_finish(builder, shape, (Box3){origin, origin});
}

static Shape *make_part(ShapeBuilder *builder, const ShapeDef *part, int dims, size_t number)
{
    if (part->type == SHAPE_RAY)
        return refuse(builder, "part %zu is a ray, which a multi cannot hold; list it as a shape of its own", number);
    if (part->dims != dims)
        return refuse(builder, "part %zu is %dD in a %dD multi; list it as a shape of its own", number, part->dims,
                      dims);
    size_t known = builder->losses.count;
    Shape *shape = shape_make(builder, part);
    for (const char **loss = builder->losses.items; known < builder->losses.count; known++)
        loss[known] = arena_format(builder->arena, "in part %zu, %s", number, loss[known]);
    return shape ? shape : refuse(builder, "in part %zu, %s", number, builder->problem);
}

Shape *shape_make_multi(ShapeBuilder *builder, const Shape *const *parts, size_t count)
{
    assert(count >= 1);
    return parts[0]->dims == 3 ? make_multi3(builder, parts, count) : make_multi2(builder, parts, count);
}

static Shape *make_multi(ShapeBuilder *builder, const ShapeDef *def)
{
    if (!def->part_count)
        return refuse(builder, "it has no parts; list them, or leave the shape out");
    const Shape **parts = NEW(builder->scratch, const Shape *, def->part_count);
    size_t count = 0, known = builder->losses.count;
    const char *first_problem = NULL;
    for (size_t i = 0; i < def->part_count; i++) {
        parts[count] = make_part(builder, &def->parts[i], def->dims, i + 1);
        if (parts[count]) {
            count++;
            continue;
        }
        first_problem = first_problem ? first_problem : builder->problem;
        lose(builder, "that part");
    }
    if (count)
        return shape_make_multi(builder, parts, count);
    builder->losses.count = known;
    builder->problem = first_problem;
    return NULL;
}

__attribute__((noinline)) static Shape *make_any(ShapeBuilder *builder, const ShapeDef *def)
{
    if (def->vertex_count > LIMIT_VERTICES)
        return refuse(builder, "it has %zu corners, past the limit of %d; simplify or split it", def->vertex_count,
                      LIMIT_VERTICES);
    if (!params_usable(builder, def) ||
        !numbers_usable(builder, def->coordinates, def->vertex_count * (size_t)def->dims))
        return NULL;
    if (def->type == SHAPE_RAY)
        return make_ray(builder, def);
    ArenaMark mark = arena_mark(builder->scratch);
    Shape *shape = NULL;
    if (def->type == SHAPE_MULTI)
        shape = make_multi(builder, def);
    else if (def->dims == 3)
        shape = make3d(builder, def);
    else
        shape = make2d(builder, def);
    arena_rewind(builder->scratch, mark);
    return shape;
}

Shape *shape_make(ShapeBuilder *builder, const ShapeDef *def)
{
    assert(def->dims == 2 || def->dims == 3);
    const ShapeParams *params = &def->params;
    Shape *shape = NULL;
    /* Fast path (6% of level): a 2D obb, or a convex polygon given where it lies, checked and measured in one pass. */
    if (def->dims != 2 || params->radius != 0 || params->first.z != 0 || params->second.z != 0 ||
        !fast_path(FAST_MAKE_CONVEX))
        return make_any(builder, def);
    if (def->type == SHAPE_OBB && rotation_is_planar(&params->rotation) && !builder->keep_params && !def->vertex_count)
        shape = make_box_fast(builder, params);
    else if (def->type == SHAPE_POLYGON && def->end_count <= 1 && def->vertex_count >= 3 &&
             def->vertex_count <= SMALL_VERTICES && params->rotation.kind == ROTATION_NONE && params->first.x == 0 &&
             params->first.y == 0)
        shape = make_polygon_fast(builder, (const void *)def->coordinates, def->vertex_count);
    return shape ? shape : make_any(builder, def);
}

double def_curve_error(const ShapeDef *def)
{
    double error = def->curve_error;
    for (size_t i = 0; i < def->part_count; i++)
        error = greater(error, def_curve_error(&def->parts[i]));
    return error;
}

const ShapeParams *shape_params(const Shape *box)
{
    assert(box->type == SHAPE_OBB || box->type == SHAPE_AABB);
    return (const void *)((const char *)shape_data(box) + (box->dims == 2 ? 4 * sizeof(Vec2) : sizeof(OrientedBox)));
}
