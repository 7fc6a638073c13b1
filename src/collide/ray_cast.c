#include "collide/ray_cast.h"
#include "collide/mesh/descent.h"
#include "collide/narrow2d/convex.h"

double ray_reach(const Shape *ray, const Shape *other)
{
    const Ray *own = shape_ray(ray);
    Box3 box = shape_box(other);
    double reach = 2 * (distance3(own->origin, box.low) + 2 * distance3(box.low, box.high));
    if (shape_is_ray(other)) {
        /* Two rays come closest no farther out than either origin is from the other's line, over the sine of their
         * angle. Any more length would only add rounding. */
        const Ray *second = shape_ray(other);
        Vec3 between = sub3(second->origin, own->origin);
        double sine = length3(cross3(own->unit, second->unit)),
               aside = greater(length3(cross3(between, own->unit)), length3(cross3(between, second->unit)));
        reach += sine > 1e-14 ? 4 * aside / sine : 0;
    }
    reach = greater(reach, greater(ray->magnitude, other->magnitude));
    return reach > 0 ? lesser(reach, 1e36) : 1;
}

typedef struct {
    Vec3 from, direction;
    double length, slack; /* passing within the slack is grazing */
} RayCast;

/* For the round of a ball, or with `axis` taken out of both vectors, of a cylinder. */
static double enter_round(Vec3 offset, Vec3 direction, double radius, double slack)
{
    double speed = length3(direction);
    if (length3(offset) <= radius)
        return 0;
    if (speed < 1e-14)
        return length3(offset) <= radius + slack ? 0 : INFINITY;
    double nearest = -dot3(offset, direction) / (speed * speed), miss = length3(along3(offset, direction, nearest));
    if (nearest < 0)
        return length3(offset) <= radius + slack ? 0 : INFINITY;
    if (miss > radius + slack)
        return INFINITY;
    bool grazes = miss >= radius - slack * (NOISE_EPSILON / GUARD_EPSILON);
    return greater(nearest - (grazes ? 0 : sqrt((radius - miss) * (radius + miss)) / speed), 0);
}

static double enter_capsule(const RayCast *cast, Vec3 from, Vec3 to, double radius)
{
    Vec3 offset = sub3(cast->from, from), axis = unit3(sub3(to, from));
    double first = lesser(enter_round(offset, cast->direction, radius, cast->slack),
                          enter_round(sub3(cast->from, to), cast->direction, radius, cast->slack));
    double start = dot3(offset, axis), rate = dot3(cast->direction, axis);
    double side = enter_round(along3(offset, axis, -start), along3(cast->direction, axis, -rate), radius, cast->slack);
    bool beside = isfinite(side) && start + side * rate >= 0 && start + side * rate <= distance3(from, to);
    return beside ? lesser(first, side) : first;
}

/* A ray enters a convex shape at the last of the planes that it starts beyond: Cyrus and Beck, "Generalized two- and
 * three-dimensional clipping". A plane that it only grazes is no bar. */
static double enter_plane(const RayCast *cast, Vec3 normal, Vec3 on, double so_far)
{
    double height = dot3(normal, sub3(cast->from, on)), rate = dot3(normal, cast->direction);
    bool along = fabs(height) <= cast->slack && fabs(height + rate * cast->length) <= cast->slack;
    return height > 0 && rate < 0 && !along ? greater(so_far, height / -rate) : so_far;
}

/* The planes of a flat or sharp shape may all be grazed long before the shape is reached. But no shape is entered
 * before its foremost vertex. */
static double foremost(const RayCast *cast, Vec3 vertex, double so_far)
{
    return lesser(so_far, dot3(sub3(vertex, cast->from), cast->direction));
}

static double enter_convex(const RayCast *cast, Convex2 convex)
{
    if (convex.count < 3)
        return enter_capsule(cast, lift(convex.vertices[0]), lift(convex.vertices[convex.count - 1]), convex.radius);
    double enter = 0, front = INFINITY;
    for (uint32_t i = 0; i < convex.count; i++) {
        Vec2 edge = sub2(convex.vertices[next_vertex(i, convex.count)], convex.vertices[i]);
        enter = enter_plane(cast, lift(unit2(right_of(edge))), lift(convex.vertices[i]), enter);
        front = foremost(cast, lift(convex.vertices[i]), front);
    }
    return greater(enter, front);
}

static double enter_hull(const RayCast *cast, const Shape *target)
{
    SmallHull storage;
    Hull hull = shape_hull(target, &storage);
    if (hull.vertex_count < 3)
        return enter_capsule(cast, hull.vertices[0], hull.vertices[hull.vertex_count - 1], shape_radius(target));
    double front = INFINITY;
    for (uint32_t i = 0; i < hull.vertex_count; i++)
        front = foremost(cast, hull.vertices[i], front);
    double enter = greater(front, 0);
    for (uint32_t i = 0; i < hull.face_count; i++)
        enter = enter_plane(cast, hull.faces[i].normal, hull.vertices[hull.faces[i].vertex], enter);
    /* A flat hull has no faces to bar a ray in its own plane, but the middles of its edges' arcs do. */
    for (uint32_t i = 0; i < hull.edge_count && shape_is_polyhedron(target); i++)
        enter = enter_plane(cast, hull.edges[i].arc[1], hull.vertices[hull.edges[i].from], enter);
    return enter;
}

static double enter_cylinder(const RayCast *cast, const Cylinder *cylinder)
{
    Vec3 offset = sub3(cast->from, cylinder->from), axis = cylinder->axis;
    double enter =
        enter_round(along3(offset, axis, -dot3(offset, axis)),
                    along3(cast->direction, axis, -dot3(cast->direction, axis)), cylinder->radius, cast->slack);
    return enter_plane(cast, axis, cylinder->to, enter_plane(cast, scale3(axis, -1), cylinder->from, enter));
}

/* `met` is how far along the ray is known to touch it. */
static double enter_triangle(const RayCast *cast, const Triangle *triangle, double met)
{
    const Vec3 *at = triangle->at;
    Vec3 normal = triangle_unit_normal(triangle);
    if (largest3(normal) == 0)
        return lesser(met, lesser(enter_capsule(cast, at[0], at[1], triangle->radius),
                                  enter_capsule(cast, at[1], at[2], triangle->radius)));
    double enter = enter_plane(cast, normal, at[0], enter_plane(cast, scale3(normal, -1), at[0], 0)), front = INFINITY;
    for (int k = 0; k < 3; k++) {
        enter = enter_plane(cast, unit3(cross3(sub3(at[(k + 1) % 3], at[k]), normal)), at[k], enter);
        front = foremost(cast, at[k], front);
    }
    return lesser(met, greater(enter, front));
}

static double enter_mesh(NarrowPhase *narrow, const RayCast *cast, const Shape *target, double noise)
{
    ArenaMark mark = arena_mark(&narrow->scratch);
    Body body = body_of(narrow, target);
    Vec3 to = along3(cast->from, cast->direction, cast->length);
    const Triangle path = {{cast->from, to, to}};
    double first = body_holds(&body, cast->from) ? 0 : INFINITY;
    Indices near = {0};
    descend_to_triangle(&body, &path, cast->slack, &near);
    for (size_t i = 0; i < near.count && first > 0; i++) {
        Triangle triangle = body_triangle(&body, near.items[i]);
        Closest closest = triangles_closest(&path, &triangle, noise);
        if (closest.distance <= triangle.radius + cast->slack)
            first = lesser(first, enter_triangle(cast, &triangle, distance3(cast->from, closest.on_a)));
    }
    arena_rewind(&narrow->scratch, mark);
    return first;
}

static double enter_pieces(NarrowPhase *narrow, const RayCast *cast, const Shape *segment, const Shape *target,
                           const Thresholds *thresholds)
{
    const ConvexDecomposition *decomposition = decomposition_of(target, &narrow->decompositions, &narrow->scratch);
    const Piece *path = decomposition_of(segment, &narrow->decompositions, &narrow->scratch)->pieces;
    double first = INFINITY;
    decomposition_query(decomposition, path, (Vec2){0, 0}, cast->slack, &narrow->found);
    for (size_t i = 0; i < narrow->found.count; i++) {
        Convex2 piece = decomposition->pieces[narrow->found.items[i]].convex;
        Gap2 gap = convex_gap(path->convex, piece, thresholds->noise, cast->slack);
        if (gap.gap > cast->slack)
            continue;
        double met = distance3(cast->from, lift(convex_common_point(path->convex, piece, &gap)));
        first = lesser(first, lesser(enter_convex(cast, piece), met));
    }
    return first;
}

static double enter_shape(NarrowPhase *narrow, const RayCast *cast, const Shape *segment, const Shape *target,
                          const Thresholds *thresholds)
{
    switch (shape_form(target)) {
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
        return target->convex ? enter_convex(cast, shape_convex(target))
                              : enter_pieces(narrow, cast, segment, target, thresholds);
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
        return enter_hull(cast, target);
    case FORM_CYLINDER:
        return enter_cylinder(cast, shape_cylinder(target));
    case FORM_MESH:
    case FORM_MULTI3:
        return enter_mesh(narrow, cast, target, thresholds->noise);
    case FORM_RAY:
        break;
    }
    UNREACHABLE();
}

double ray_cast(NarrowPhase *narrow, const Shape *segment, const Shape *target, const Thresholds *thresholds,
                Vec3 *known)
{
    assert(segment->dims == target->dims && !shape_is_ray(segment));
    const Vec3 *ends = shape_data(segment);
    Vec3 from = target->dims == 3 ? ends[0] : lift(shape_vertices(segment)[0]);
    Vec3 to = target->dims == 3 ? ends[1] : lift(shape_vertices(segment)[segment->count - 1]);
    RayCast cast = {from, unit3(sub3(to, from)), distance3(from, to), greater(thresholds->guard, thresholds->noise)};
    double enter = enter_shape(narrow, &cast, segment, target, thresholds);
    enter = clamp(lesser(enter, dot3(sub3(*known, from), cast.direction) + thresholds->noise), 0, cast.length);
    *known = along3(from, cast.direction, enter);
    return enter;
}
