#include "shape/shape.h"
#include "geom/hull_tree.h"

const char *const shape_type_names[SHAPE_TYPE_COUNT] = {"polygon",  "obb",     "aabb",    "polyhedron", "circle",
                                                        "sphere",   "capsule", "segment", "ray",        "point",
                                                        "polyline", "multi",   "mesh",    "cylinder"};

Hull shape_hull(const Shape *shape, SmallHull *storage)
{
    const Vec3 *ends = shape_data(shape);
    switch (shape_form(shape)) {
    case FORM_SEGMENT3:
        return hull_of_segment(ends[0], ends[1], storage);
    case FORM_BOX:
        return hull_of_box(shape_data(shape), storage);
    case FORM_HULL:
        return *(const Hull *)shape_data(shape);
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        break;
    }
    UNREACHABLE();
}

static Box3 oriented_box_bounds(const OrientedBox *box)
{
    Vec3 reach = scale3(abs3(box->axes[0]), box->half.x);
    reach = along3(along3(reach, abs3(box->axes[1]), box->half.y), abs3(box->axes[2]), box->half.z);
    return (Box3){sub3(box->center, reach), add3(box->center, reach)};
}

__attribute__((noinline)) static Box3 hull_bounds(const Shape *shape)
{
    SmallHull storage;
    Hull hull = shape_hull(shape, &storage);
    if (hull.tree)
        return hull_tree_box(&hull);
    Box3 box = EMPTY_BOX3;
    for (uint32_t i = 0; i < hull.vertex_count; i++)
        box = box3_with(box, hull.vertices[i]);
    return box3_grown(box, shape_radius(shape));
}

static Box3 cylinder_bounds(const Cylinder *cylinder)
{
    Vec3 square = {cylinder->axis.x * cylinder->axis.x, cylinder->axis.y * cylinder->axis.y,
                   cylinder->axis.z * cylinder->axis.z};
    Vec3 reach = scale3((Vec3){sqrt(square.y + square.z), sqrt(square.z + square.x), sqrt(square.x + square.y)},
                        cylinder->radius);
    Box3 box = box3_with((Box3){cylinder->from, cylinder->from}, cylinder->to);
    return (Box3){sub3(box.low, reach), add3(box.high, reach)};
}

Box3 shape_box(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
        return box_lift(box2_grown(points_box(shape_vertices(shape), shape->count), shape_radius(shape)));
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
        return box_lift(shape_compound(shape)->box);
    case FORM_RAY:
        return (Box3){shape_ray(shape)->origin, shape_ray(shape)->origin};
    case FORM_BOX:
        return shape->type == SHAPE_AABB ? *(const Box3 *)((const OrientedBox *)shape_data(shape) + 1)
                                         : oriented_box_bounds(shape_data(shape));
    case FORM_SEGMENT3:
    case FORM_HULL:
        return hull_bounds(shape);
    case FORM_CYLINDER:
        return cylinder_bounds(shape_cylinder(shape));
    case FORM_MESH:
        return shape_mesh(shape)->box;
    case FORM_MULTI3:
        return shape_multi3(shape)->box;
    }
    UNREACHABLE();
}

static Vec3 part_support(const Shape *part, Vec3 direction)
{
    if (shape_is_mesh(part))
        return placed_support(shape_mesh(part)->placed, direction);
    if (shape_is_cylinder(part))
        return cylinder_support(shape_cylinder(part), direction);
    SmallHull storage;
    Hull hull = hull_without_neighbours(shape_hull(part, &storage));
    return along3(hull.vertices[hull_support(&hull, direction, 0)], direction, shape_radius(part));
}

Vec3 shape_support(const Shape *shape, Vec3 direction)
{
    Vec3 best = part_support(shape_part(shape, 0), direction);
    for (size_t i = 1; i < shape_part_count(shape); i++) {
        Vec3 point = part_support(shape_part(shape, i), direction);
        best = dot3(sub3(point, best), direction) > 0 ? point : best;
    }
    return best;
}

bool shape_has_open_mesh(const Shape *shape)
{
    for (size_t i = 0; shape_needs_triangles(shape) && i < shape_part_count(shape); i++) {
        const Shape *part = shape_part(shape, i);
        const Mesh *mesh = shape_is_mesh(part) ? shape_mesh(part)->placed.mesh : NULL;
        if (mesh && mesh->solid_count < mesh->triangle_count)
            return true;
    }
    return false;
}

static Shadow widened(Shadow shadow, double at, double radius)
{
    return (Shadow){lesser(shadow.low, at - radius), greater(shadow.high, at + radius)};
}

Shadow convex_shadow(Convex2 convex, Vec2 axis)
{
    Shadow shadow = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < convex.count; i++)
        shadow = widened(shadow, dot2(convex.vertices[i], axis), convex.radius);
    return shadow;
}

static Shadow ray_shadow(const Ray *ray, Vec3 axis)
{
    double start = dot3(ray->origin, axis), slope = dot3(ray->unit, axis);
    return (Shadow){slope < -1e-12 ? -INFINITY : start, slope > 1e-12 ? INFINITY : start};
}

static Shadow outline_shadow(const Shape *shape, Vec2 axis)
{
    Shadow shadow = {INFINITY, -INFINITY};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        Shadow part = convex_shadow(shape_convex(shape_part(shape, i)), axis);
        shadow = widened(widened(shadow, part.low, 0), part.high, 0);
    }
    return shadow;
}

static Shadow hull_shadow(const Shape *shape, Vec3 axis)
{
    Shadow shadow = {INFINITY, -INFINITY};
    SmallHull storage;
    Hull hull = shape_hull(shape, &storage);
    if (hull.tree)
        return (Shadow){dot3(hull.vertices[hull_tree_support(&hull, scale3(axis, -1), 0)], axis),
                        dot3(hull.vertices[hull_tree_support(&hull, axis, 0)], axis)};
    for (uint32_t i = 0; i < hull.vertex_count; i++)
        shadow = widened(shadow, dot3(hull.vertices[i], axis), shape_radius(shape));
    return shadow;
}

Shadow shape_shadow(const Shape *shape, Vec3 axis)
{
    switch (shape_form(shape)) {
    case FORM_RAY:
        return ray_shadow(shape_ray(shape), axis);
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
        return outline_shadow(shape, flat(axis));
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
        return hull_shadow(shape, axis);
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return (Shadow){dot3(shape_support(shape, scale3(axis, -1)), axis), dot3(shape_support(shape, axis), axis)};
    }
    UNREACHABLE();
}

const Shape *ray_clip(const Shape *ray, double length, ClippedRay *storage)
{
    assert(length > 0);
    Vec3 from = shape_ray(ray)->origin, direction = shape_ray(ray)->direction;
    /* Scaling by a power of two keeps the direction exactly as it was given. */
    int exponent = 0;
    frexp(length / largest3(direction), &exponent);
    Vec3 to = along3(from, direction, ldexp(1, exponent));
    storage->shape = *ray;
    storage->shape.form = ray->dims == 2 ? FORM_CONVEX : FORM_SEGMENT3;
    storage->shape.count = 2;
    storage->shape.magnitude = (float)greater(largest3(from), largest3(to));
    memcpy(storage->ends, &from, sizeof from);
    memcpy(storage->ends + ray->dims, &to, sizeof to);
    return &storage->shape;
}
