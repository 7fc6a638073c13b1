#include "collide/contain/solid.h"
#include "collide/contain/crease.h"
#include "collide/mesh/carve.h"
#include "collide/mesh/descent.h"
#include "collide/narrow3d/cylinder.h"
#include "collide/narrow3d/narrow3d.h"
#include "geom/affine.h"
#include "geom/hull_tree.h"
#include "shape/def.h"
#include "shape/surface.h"

enum { MOST_WIDENINGS = 40, MOST_HOLLOWS = 16, BALL_RINGS = 16 };

/* The signed distance from a convex shape is a convex function, so it is greatest at a vertex. */
static void fit_vertex(const Shape *container, Vec3 vertex, double radius, const FitQuery *query, Fit *fit)
{
    Contact contact = {0};
    if (shape_is_cylinder(container)) {
        contact.gap = cylinder_signed_distance(shape_cylinder(container), vertex, &contact.axis);
    } else {
        SmallHull storage;
        const Hull hulls[2] = {shape_hull(container, &storage), {.vertices = &vertex, .vertex_count = 1}};
        if (hulls[0].tree && hull_tree_holds(&hulls[0], vertex, radius + query->margin + query->noise))
            return;
        hulls_test(hulls, (double[]){shape_radius(container), 0},
                   &(Thresholds){.noise = query->noise, .wanted = INFINITY}, &contact);
    }
    fit_keep_worse(fit, contact.gap + radius, along3(vertex, contact.axis, radius), contact.axis);
}

/* The corners of its box spare most shapes of many vertices a look at each. */
static bool box_is_well_inside(const Shape *container, Box3 box, const FitQuery *query)
{
    Fit fit = {.excess = -INFINITY};
    for (int i = 0; i < 8; i++)
        fit_vertex(
            container,
            (Vec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y, i & 4 ? box.high.z : box.low.z}, 0,
            query, &fit);
    return fit.excess <= (query->margin > 0 ? -query->margin : query->allowed) - query->noise;
}

static Fit fit_in_convex(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query)
{
    Fit fit = {.excess = -INFINITY};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const Shape *part = shape_part(shape, i);
        if (shape_has_hull(part)) {
            SmallHull storage;
            Hull own = shape_hull(part, &storage);
            for (uint32_t k = 0; k < own.vertex_count; k++)
                fit_vertex(container, own.vertices[k], shape_radius(part), query, &fit);
        } else if (!box_is_well_inside(container, shape_box(part), query)) {
            ArenaMark mark = arena_mark(&narrow->scratch);
            PlacedMesh own = shape_surface(part, PRISM_SIDES, &narrow->scratch);
            for (uint32_t k = 0; k < own.mesh->vertex_count && (query->measure || fit.excess <= query->allowed); k++)
                fit_vertex(container, placed_vertex(own, k), 0, query, &fit);
            arena_rewind(&narrow->scratch, mark);
        }
    }
    return fit;
}

typedef struct {
    Body container, own;
    const FitQuery *query;
    double clearance; /* what is allowed, and well above noise */
    Marks near[2];    /* the container's triangles, and the shape's */
    Fit fit;
} Fitting;

static bool is_done(const Fitting *fitting)
{
    return !fitting->query->measure && fitting->fit.excess > fitting->query->allowed;
}

static void try_point(Fitting *fitting, Vec3 point, double radius)
{
    if (is_done(fitting) || body_holds(&fitting->container, point))
        return;
    double beaten = fitting->fit.excess - radius;
    if (beaten > 0 && body_nearest(&fitting->container, point, beaten).distance < beaten)
        return;
    NearestTriangle nearest = body_nearest(&fitting->container, point, INFINITY);
    Vec3 outward = unit3(sub3(point, nearest.point));
    if (nearest.distance > fitting->query->noise) /* else it may be in a seam */
        fit_keep_worse(&fitting->fit, nearest.distance + radius, along3(point, outward, radius), outward);
}

static void try_vertices(Fitting *fitting, uint32_t index, Marks *tried)
{
    const Mesh *mesh = fitting->own.mesh;
    for (int k = 0; k < 3; k++)
        if (marks_add(tried, &fitting->own, mesh->triangles[index].at[k], mesh->vertex_count))
            try_point(fitting, body_vertex(&fitting->own, mesh->triangles[index].at[k]),
                      mesh->radii ? mesh->radii[index] : 0);
}

/* A face may span a hollow with all its vertices inside. The clearance is widened for as long as some point keeps it.
 */
static void try_face(Fitting *fitting, uint32_t index)
{
    Triangle triangle = body_triangle(&fitting->own, index);
    double low = greater(fitting->fit.excess - triangle.radius, fitting->clearance), high = INFINITY,
           clearance = low * (1 + 1e-6);
    for (int i = 0; i < MOST_WIDENINGS && !is_done(fitting) && high > low * (1 + 1e-6); i++) {
        Vec3 point;
        if (carve(&triangle, &(Side){&fitting->container, clearance, false}, 1, &point)) {
            try_point(fitting, point, triangle.radius);
            low = greater(clearance, fitting->fit.excess - triangle.radius);
        } else {
            high = clearance;
        }
        clearance = isinf(high) ? 2 * low : (low + high) / 2;
    }
}

/* Follows a point of the shape that is in a hollow of the container, along a direction, toward the middle of that. */
static void climb_hollow(Fitting *fitting, Vec3 point, Vec3 direction)
{
    double room = body_nearest(&fitting->container, point, INFINITY).distance;
    for (double step = distance3(fitting->own.box.low, fitting->own.box.high);
         step > 1e-4 * room + fitting->query->noise && fitting->query->measure; step /= 2)
        for (int sign = 1; sign >= -1; sign -= 2) {
            Vec3 next = along3(point, direction, sign * step);
            if (!body_holds(&fitting->own, next) || body_holds(&fitting->container, next))
                continue;
            double wider = body_nearest(&fitting->container, next, INFINITY).distance;
            point = wider > room ? next : point;
            room = greater(room, wider);
        }
    try_point(fitting, point, 0);
}

/* A solid may fill a cavity with all its surface inside. Returns whether it holds the hollow before this wall. */
static bool try_hollow(Fitting *fitting, uint32_t index)
{
    Triangle triangle = body_triangle(&fitting->container, index);
    Vec3 normal = triangle_unit_normal(&triangle), point;
    triangle = triangle_moved(triangle, scale3(normal, 1.01 * fitting->clearance));
    const Side sides[] = {{&fitting->own, fitting->query->noise, true},
                          {&fitting->container, 1.005 * fitting->clearance, false}};
    if (largest3(normal) == 0 || !carve(&triangle, sides, COUNT_OF(sides), &point))
        return false;
    climb_hollow(fitting, point, normal);
    /* That point may be in a corner. The middle of an edge is often that of a flat face. */
    for (int k = 0; k < 3; k++) {
        Vec3 start = mix3(triangle.at[k], triangle.at[(k + 1) % 3], 0.5);
        if (body_holds(&fitting->own, start) && !body_holds(&fitting->container, start))
            climb_hollow(fitting, start, normal);
    }
    return true;
}

static void try_hollows(Fitting *fitting, const Indices *walls)
{
    int found = 0;
    for (size_t i = 0; i < walls->count && !is_done(fitting); i++) {
        found += try_hollow(fitting, walls->items[i]);
        if (found >= MOST_HOLLOWS && fitting->fit.excess > fitting->query->allowed)
            return;
    }
}

static double note_near(void *context, uint32_t of_container, uint32_t of_own)
{
    Fitting *fitting = context;
    Triangle wall = body_triangle(&fitting->container, of_container), own = body_triangle(&fitting->own, of_own);
    double reach = 2 * fitting->clearance;
    if (triangles_gap(&wall, &own, reach + own.radius) <= reach + own.radius) {
        marks_add(&fitting->near[0], &fitting->container, of_container, fitting->container.mesh->triangle_count);
        marks_add(&fitting->near[1], &fitting->own, of_own, fitting->own.mesh->triangle_count);
    }
    return reach;
}

/* Whether the outside lies just beyond the container's closest point, as it does not at a seam. */
static bool is_on_edge(const void *context, const NearestPair *pair)
{
    const Fitting *fitting = context;
    if (fitting->container.mesh->shell_count == 1 || !body_bounds_solid(&fitting->container, pair->triangles[0]))
        return true;
    Triangle wall = body_triangle(&fitting->container, pair->triangles[0]);
    return body_is_exposed(&fitting->container, &wall, pair->closest.on_a, 4 * fitting->clearance, fitting->clearance);
}

/* For a shape whose core is inside: how near it comes to the edge, or how far its radius takes it beyond. */
static void approach_edge(Fitting *fitting)
{
    const FitQuery *query = fitting->query;
    NearestPair nearest =
        bodies_nearest(&fitting->container, &fitting->own, query->margin, query->noise, is_on_edge, fitting);
    if (nearest.gap >= query->margin)
        return;
    Triangle wall = body_triangle(&fitting->container, nearest.triangles[0]);
    Vec3 axis = nearest.closest.distance > 0 ? unit3(sub3(nearest.closest.on_a, nearest.closest.on_b))
                                             : unit3(triangle_unit_normal(&wall));
    fit_keep_worse(&fitting->fit, -nearest.gap,
                   along3(nearest.closest.on_b, axis, body_triangle(&fitting->own, nearest.triangles[1]).radius), axis);
}

static Fit fit_in_mesh(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query)
{
    Fitting fitting = {body_of(narrow, container), body_of(narrow, shape), query,
                       greater(query->allowed, 64 * query->noise), .fit = {-INFINITY}};
    const Body *own = &fitting.own;
    descend_both(&fitting.container, own, 2 * fitting.clearance, note_near, &fitting);
    Indices shells = {0}, *near = &fitting.near[1].members;
    Marks tried = {0};
    body_gather_shells(own, own->box, &shells);
    for (size_t i = 0; i < shells.count + near->count; i++)
        try_vertices(&fitting, i < shells.count ? shells.items[i] : near->items[i - shells.count], &tried);
    for (size_t i = 0; i < near->count; i++)
        try_face(&fitting, near->items[i]);
    /* Several shells may enclose a hollow that is nowhere near the shape's surface. */
    const Indices *walls =
        fitting.container.mesh->shell_count > 1 ? body_query(&fitting.container, own->box) : &fitting.near[0].members;
    if (own->mesh->solid_count && fitting.fit.excess <= query->allowed)
        try_hollows(&fitting, walls);
    for (uint32_t i = 0; query->measure && fitting.fit.excess > query->allowed && i < own->mesh->triangle_count; i++)
        try_vertices(&fitting, i, &tried);
    if (own->mesh->radii || (query->margin > 0 && fitting.fit.excess < 0))
        approach_edge(&fitting);
    if (query->margin > 0 && fitting.fit.excess < 0 && fitting.container.mesh->shell_count > 1)
        approach_creases(&fitting.container, own, query, fitting.clearance, &fitting.fit);
    return fitting.fit;
}

static const Shape *polyhedron_within(ShapeBuilder *builder, const Shape *round)
{
    const Vec3 *ends = shape_data(round);
    Vec3 *points = NEW(builder->arena, Vec3, 4 * BALL_RINGS * (BALL_RINGS + 1)), *next = points;
    for (int ring = 0; ring <= BALL_RINGS; ring++)
        for (int i = 0; i < 2 * BALL_RINGS; i++) {
            Vec2 tilt = rotation2_of_degrees(180.0 / BALL_RINGS * ring),
                 turn = rotation2_of_degrees(180.0 / BALL_RINGS * i);
            for (int end = 0; end < 2; end++)
                *next++ = along3(ends[end], (Vec3){tilt.y * turn.x, tilt.y * turn.y, tilt.x}, shape_radius(round));
        }
    const Shape *made = shape_make(
        builder, &(ShapeDef){SHAPE_POLYHEDRON, 3, .coordinates = &points->x, .vertex_count = (size_t)(next - points)});
    return made ? made : round;
}

static ShapeBuilder scratch_builder(NarrowPhase *narrow)
{
    return (ShapeBuilder){&narrow->scratch, arena_child(&narrow->scratch)};
}

static bool has_round_part(const Shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++)
        if (shape_part(shape, i)->round)
            return true;
    return false;
}

/* The shape with each sphere and capsule made a polyhedron, which falls short of it by up to 1% of the radius. */
static const Shape *with_round_parts_faceted(NarrowPhase *narrow, const Shape *shape)
{
    if (!has_round_part(shape))
        return shape;
    size_t count = shape_part_count(shape);
    ShapeBuilder builder = scratch_builder(narrow);
    const Shape **parts = NEW(&narrow->scratch, const Shape *, count);
    for (size_t i = 0; i < count; i++)
        parts[i] =
            shape_part(shape, i)->round ? polyhedron_within(&builder, shape_part(shape, i)) : shape_part(shape, i);
    const Shape *made = shape_make_multi(&builder, parts, count);
    return made ? made : shape;
}

static bool fits_in_one_part(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query)
{
    Box3 box = shape_box(shape);
    for (size_t i = 0; shape_is_multi3(container) && i < container->count; i++) {
        const Shape *part = shape_part(container, i);
        if (!shape_is_mesh(part) && box3_holds(box3_grown(shape_box(part), query->allowed), box) &&
            fit_in_convex(narrow, part, shape, query).excess <= (query->margin > 0 ? -query->margin : query->allowed))
            return true;
    }
    return false;
}

/* Returns the parts of the shape that fit in no one part of the container, or NULL if there are none. Only round parts
 * of a container need that search, since they are otherwise taken as smaller than they are. */
static const Shape *parts_left_over(NarrowPhase *narrow, const Shape *container, const Shape *shape,
                                    const FitQuery *query)
{
    if (fits_in_one_part(narrow, container, shape, query))
        return NULL;
    if (!shape_is_multi3(shape) || !has_round_part(container))
        return shape;
    LIST(const Shape *) left = {0};
    for (size_t i = 0; i < shape->count; i++)
        if (!fits_in_one_part(narrow, container, shape_part(shape, i), query))
            PUSH_IN(&narrow->scratch, left, shape_part(shape, i));
    ShapeBuilder builder = scratch_builder(narrow);
    const Shape *made = left.count ? shape_make_multi(&builder, left.items, left.count) : NULL;
    return left.count && !made ? shape : made;
}

static Fit fit_in_shells(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query)
{
    container = with_round_parts_faceted(narrow, container);
    Fit fit = fit_in_mesh(narrow, container, shape, query);
    /* Where shells cross, the edge that they make is no triangle's, and a ball could reach past it unseen. */
    bool may_cross = shape_is_multi3(container) || shape_mesh(container)->placed.mesh->shell_count > 1;
    const Shape *faceted = may_cross && fit.excess <= query->allowed ? with_round_parts_faceted(narrow, shape) : shape;
    if (faceted != shape) {
        Fit again = fit_in_mesh(narrow, container, faceted, query);
        fit_keep_worse(&fit, again.excess, again.point, again.axis);
    }
    return fit;
}

Fit solid_fit(NarrowPhase *narrow, const Shape *container, const Shape *shape, const FitQuery *query)
{
    assert(container->dims == 3 && shape->dims == 3);
    if (!shape_needs_triangles(container))
        return fit_in_convex(narrow, container, shape, query);
    ArenaMark mark = arena_mark(&narrow->scratch);
    shape = parts_left_over(narrow, container, shape, query);
    Fit fit = shape ? fit_in_shells(narrow, container, shape, query) : (Fit){.excess = -INFINITY};
    arena_rewind(&narrow->scratch, mark);
    return fit;
}
