#include "shape/make2d.h"
#include "base/fast_path.h"
#include "base/limits.h"
#include "base/number.h"
#include "geom/repair.h"
#include "geom/sweep.h"
#include "geom/weld.h"
#include "shape/decomposition.h"

static Shape *make_convex(ShapeBuilder *builder, ShapeType type, const Vec2 *vertices, size_t count, double radius,
                          const ShapeParams *kept)
{
    assert(count >= 1 && count <= SMALL_VERTICES);
    assert(radius == 0 || (count <= 2 && !kept));
    size_t size = count * sizeof *vertices;
    if (count == 1 && radius == 0 && type != SHAPE_SEGMENT)
        type = SHAPE_POINT;
    else if (count == 2 && radius == 0 && type != SHAPE_POLYLINE)
        type = SHAPE_SEGMENT;
    Shape *shape =
        shape_new(builder, FORM_CONVEX, type, 2, size + (radius > 0 ? sizeof radius : 0) + (kept ? sizeof *kept : 0));
    shape->count = (uint32_t)count;
    shape->round = radius > 0;
    Vec2 *stored = (void *)(shape + 1);
    Box2 box = EMPTY_BOX2;
    for (size_t i = 0; i < count; i++) {
        stored[i] = vertices[i];
        box = box2_with(box, vertices[i]);
    }
    if (radius > 0)
        memcpy(stored + count, &radius, sizeof radius);
    else if (kept)
        memcpy(stored + count, kept, sizeof *kept);
    return shape_finish(builder, shape, box_lift(box2_grown(box, radius)));
}

static Shape *finish_compound(ShapeBuilder *builder, Shape *shape, Compound compound)
{
    compound.shared =
        shared_decomposition_new(builder->arena, shape_is_multi(shape) ? compound.vertex_count : shape->count);
    *(Compound *)(shape + 1) = compound;
    return shape_finish(builder, shape, box_lift(compound.box));
}

static Shape *make_outline(ShapeBuilder *builder, ShapeForm form, Rings rings, bool convex)
{
    assert(form == FORM_RINGS || form == FORM_CHAIN);
    size_t count = rings_vertex_count(&rings), size = count * sizeof(Vec2),
           ends_size = rings.ring_count > 1 ? rings.ring_count * sizeof *rings.ends : 0;
    Shape *shape = shape_new(builder, form, form == FORM_CHAIN ? SHAPE_POLYLINE : SHAPE_POLYGON, 2,
                             sizeof(Compound) + size + ends_size);
    shape->count = (uint32_t)count;
    shape->convex = convex;
    char *stored = (char *)(shape + 1) + sizeof(Compound);
    Rings kept = {memcpy(stored, rings.vertices, size),
                  ends_size ? memcpy(stored + size, rings.ends, ends_size) : &shape->count, rings.ring_count};
    return finish_compound(builder, shape, (Compound){.box = points_box(rings.vertices, count), .rings = kept});
}

/* Of vertices that went through rounding, or that have no area. */
static Shape *make_hull(ShapeBuilder *builder, const Vec2 *points, size_t count)
{
    assert(count <= 4);
    uint32_t order[5];
    Vec2 vertices[4];
    count = convex_hull2(points, count, order, builder->scratch);
    for (size_t i = 0; i < count; i++)
        vertices[i] = points[order[i]];
    return make_convex(builder, SHAPE_POLYGON, vertices, count, 0, NULL);
}

static inline void rotate_vertices(Vec2 center, Vec2 half, const Rotation *given, Vec2 vertices[4])
{
    Vec2 rotation = rotation_in_plane(given), diagonal = rotate2(half, rotation),
         other = rotate2((Vec2){half.x, -half.y}, rotation);
    vertices[0] = sub2(center, diagonal);
    vertices[1] = add2(center, other);
    vertices[2] = add2(center, diagonal);
    vertices[3] = sub2(center, other);
}

static inline double box_magnitude(Box2 box)
{
    return greater(greater(-box.low.x, -box.low.y), greater(box.high.x, box.high.y));
}

static Shape *make_box(ShapeBuilder *builder, const ShapeDef *def)
{
    const ShapeParams *params = &def->params;
    Vec2 low = flat(params->first), high = flat(params->second);
    Vec2 vertices[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    bool has_area = low.x < high.x && low.y < high.y;
    if (def->type == SHAPE_OBB) {
        rotate_vertices(flat(params->first), flat(params->second), &params->rotation, vertices);
        has_area =
            lesser(params->second.x, params->second.y) > 1e-14 * (largest3(params->first) + largest3(params->second));
    }
    if (!has_area)
        return make_hull(builder, vertices, 4);
    return make_convex(builder, def->type, vertices, 4, 0, builder->keep_params ? params : NULL);
}

Shape *make_box_fast(ShapeBuilder *builder, const ShapeParams *params)
{
    assert(rotation_is_planar(&params->rotation));
    Vec2 center = flat(params->first), half = flat(params->second);
    double size = greater(fabs(center.x), fabs(center.y)) + greater(half.x, half.y);
    /* Any number that is not finite spoils the sum. */
    double all = fabs(center.x) + fabs(center.y) + half.x + half.y + fabs(params->rotation.values[0]);
    if (!(all < LIMIT_MAGNITUDE && lesser(half.x, half.y) > 1e-14 * size + LIMIT_SMALLEST_EXTENT))
        return NULL;
    Shape *shape = shape_new(builder, FORM_CONVEX, SHAPE_OBB, 2, 4 * sizeof(Vec2));
    Vec2 *vertices = (void *)(shape + 1);
    rotate_vertices(center, half, &params->rotation, vertices);
    Box2 box = box2_join(box2_of_segment(vertices[0], vertices[2]), box2_of_segment(vertices[1], vertices[3]));
    shape->count = 4;
    shape->magnitude = (float)box_magnitude(box);
    return shape;
}

Shape *make_polygon_fast(ShapeBuilder *builder, const Vec2 *given, size_t count)
{
    assert(count >= 3 && count <= SMALL_VERTICES);
    Box2 box;
    int direction = ring_convexity_fast(given, count, &box);
    double magnitude = box_magnitude(box);
    if (!direction || magnitude > LIMIT_MAGNITUDE || box.high.x - box.low.x < LIMIT_SMALLEST_EXTENT)
        return NULL;
    Shape *shape = shape_new(builder, FORM_CONVEX, SHAPE_POLYGON, 2, count * sizeof *given);
    memcpy(shape + 1, given, count * sizeof *given);
    if (direction < 0)
        ring_reverse((void *)(shape + 1), count);
    shape->count = (uint32_t)count;
    shape->magnitude = (float)magnitude;
    return shape;
}

static Vec2 *placed_vertices(ShapeBuilder *builder, const ShapeDef *def)
{
    const ShapeParams *params = &def->params;
    Vec2 *vertices = arena_copy(builder->scratch, def->coordinates, def->vertex_count * sizeof(Vec2));
    if (params->rotation.kind == ROTATION_NONE && params->first.x == 0 && params->first.y == 0)
        return vertices;
    Vec2 rotation = rotation_in_plane(&params->rotation);
    for (size_t i = 0; i < def->vertex_count; i++)
        vertices[i] = add2(rotate2(vertices[i], rotation), flat(params->first));
    return vertices;
}

/* NULL unless all the vertices lie on one line. */
static Shape *make_straight(ShapeBuilder *builder, ShapeType type, const Vec2 *vertices, size_t count)
{
    uint32_t *order = NEW(builder->scratch, uint32_t, count + 1);
    size_t size = convex_hull2(vertices, count, order, builder->scratch);
    if (size > 2)
        return NULL;
    const Vec2 ends[2] = {vertices[MIN(order[0], order[size - 1])], vertices[MAX(order[0], order[size - 1])]};
    return make_convex(builder, type, ends, size, 0, NULL);
}

static Shape *refuse_rings(ShapeBuilder *builder, RingsFault fault)
{
    const char *at = point_text(builder, lift(fault.at), 2), *ends[2][2];
    for (int i = 0; i < 4; i++)
        ends[i / 2][i % 2] = point_text(builder, lift(fault.edges[i / 2][i % 2]), 2);
    switch (fault.verdict) {
    case RINGS_EDGES_CROSS:
        return refuse(builder,
                      "the edges %s-%s and %s-%s cross at %s; put the corners in order around each ring, and keep "
                      "holes inside and apart",
                      ends[0][0], ends[0][1], ends[1][0], ends[1][1], at);
    case RINGS_HOLE_OUTSIDE:
        return refuse(builder,
                      "a hole lies outside its polygon, or in another hole, along the edge %s-%s; move it inside, or "
                      "make it a shape of its own",
                      ends[0][0], ends[0][1]);
    case RINGS_CROSS_AT_VERTEX:
        return refuse(
            builder,
            "the outline crosses itself at the corner %s, on the edge %s-%s; put the corners in order around each ring",
            at, ends[0][0], ends[0][1]);
    case RINGS_VALID:
        break;
    }
    UNREACHABLE();
}

static void orient_rings(Vec2 *vertices, const Rings *rings)
{
    for (uint32_t ring = 0; ring < rings->ring_count; ring++)
        ring_orient(vertices + ring_start(rings, ring), rings->ends[ring] - ring_start(rings, ring), ring ? -1 : 1);
}

/* A ring that only runs out and back. A bow tie may have no net area either, but it is a fault. */
static bool encloses_nothing(ShapeBuilder *builder, const Vec2 *ring, uint32_t count)
{
    Triangulation triangulation = {0};
    Box2 box = points_box(ring, count);
    return fabs(ring_area(ring, count)) <= 1e-9 * dot2(sub2(box.high, box.low), sub2(box.high, box.low)) &&
           sweep_rings(&(Rings){ring, &count, 1}, &triangulation, builder->scratch).verdict == RINGS_VALID &&
           !triangulation.edges.count;
}

/* Tidies each ring and closes up the space between them. */
static Rings tidy_rings(ShapeBuilder *builder, Vec2 *vertices, const uint32_t *given_ends, size_t ring_count)
{
    uint32_t *ends = NEW(builder->scratch, uint32_t, ring_count), kept = 0, total = 0;
    for (size_t ring = 0, start = 0; ring < ring_count; start = given_ends[ring++]) {
        size_t count = ring_tidy(vertices + start, given_ends[ring] - start);
        if (ring > 0 && (count < 3 || encloses_nothing(builder, vertices + start, (uint32_t)count)))
            continue; /* such a hole takes nothing away */
        memmove(vertices + total, vertices + start, count * sizeof *vertices);
        total += (uint32_t)count;
        ends[kept++] = total;
    }
    return (Rings){vertices, ends, kept};
}

static Shape *make_convex_ring(ShapeBuilder *builder, Vec2 *vertices, uint32_t count, int direction)
{
    if (direction < 0)
        ring_reverse(vertices, count);
    if (count <= SMALL_VERTICES)
        return make_convex(builder, SHAPE_POLYGON, vertices, count, 0, NULL);
    return make_outline(builder, FORM_RINGS, (Rings){vertices, &count, 1}, true);
}

/* The fault that a lost hole has among the rings that stay; or else `fault`. */
static RingsFault fault_of_hole(ShapeBuilder *builder, const Rings *given, const Repair *repair, RingsFault fault)
{
    uint32_t hole = repair->lost_holes.items[0], start = ring_start(given, hole), size = given->ends[hole] - start;
    uint32_t kept = rings_vertex_count(&repair->rings), ring_count = repair->rings.ring_count;
    Vec2 *vertices = NEW(builder->scratch, Vec2, kept + size);
    uint32_t *ends = NEW(builder->scratch, uint32_t, ring_count + 1);
    memcpy(vertices, repair->rings.vertices, kept * sizeof *vertices);
    memcpy(vertices + kept, given->vertices + start, size * sizeof *vertices);
    memcpy(ends, repair->rings.ends, ring_count * sizeof *ends);
    ends[ring_count] = kept + size;
    RingsFault own = sweep_rings(&(Rings){vertices, ends, ring_count + 1}, NULL, builder->scratch);
    return own.verdict == RINGS_VALID ? fault : own;
}

static Shape *make_repaired(ShapeBuilder *builder, const Rings *given, RingsFault fault, double curve_error)
{
    Repair repair = rings_repair(given, builder->scratch);
    Rings rings = repair.rings;
    Loops loops = repair.loops;
    if (!rings.ring_count) {
        RingsFault own = sweep_rings(&(Rings){given->vertices, given->ends, 1}, NULL, builder->scratch);
        fault = own.verdict == RINGS_VALID ? fault : own;
        refuse_rings(builder, fault);
        if (loops.count > 1 && distance2(loops.at, fault.at) > 1e-9 * loops.extent)
            refuse(builder, "%s (the largest loop is at %s)", builder->problem, point_text(builder, lift(loops.at), 2));
        return NULL;
    }
    if (repair.lost_holes.count) {
        refuse_rings(builder, fault_of_hole(builder, given, &repair, fault));
        lose(builder, repair.lost_holes.count == 1
                          ? "that hole"
                          : arena_format(builder->scratch, "%zu of its holes", repair.lost_holes.count));
    }
    /* Arcs that only touch may cross once they are flattened, which is no fault of the file. */
    bool from_flattening = loops.area < curve_error * loops.extent;
    if (loops.count && !from_flattening && !builder->repair)
        builder->repair = arena_format(
            builder->arena,
            "the outline crosses itself at %s, in a loop of area %s%s, and is taken as all that it encloses; put the "
            "corners in order there",
            point_text(builder, lift(loops.at), 2), number_rounded(loops.area, 3).text,
            loops.count > 1 ? arena_format(builder->scratch, ", the largest of %zu", loops.count) : "");
    if (rings.ring_count == 1 && ring_convexity(rings.vertices, rings.ends[0]))
        return make_convex_ring(builder, (Vec2 *)rings.vertices, rings.ends[0], 1);
    Shape *straight = make_straight(builder, SHAPE_POLYGON, rings.vertices, rings.ends[0]);
    return straight ? straight : make_outline(builder, FORM_RINGS, rings, false);
}

static Shape *make_polygon(ShapeBuilder *builder, const ShapeDef *def)
{
    uint32_t count = (uint32_t)def->vertex_count;
    size_t ring_count = def->ends ? def->end_count : 1;
    if (!count || (def->ends && !def->ends[0]))
        return refuse(builder, "it has no corners; list them, or leave the shape out");
    Vec2 *vertices = placed_vertices(builder, def);
    int direction = ring_count == 1 ? ring_convexity(vertices, count) : 0;
    if (direction)
        return make_convex_ring(builder, vertices, count, direction);

    Rings rings = tidy_rings(builder, vertices, def->ends ? def->ends : &count, ring_count);
    count = rings_vertex_count(&rings);
    orient_rings(vertices, &rings);
    if (rings.ring_count == 1) {
        if (ring_convexity(vertices, count))
            return make_convex_ring(builder, vertices, count, 1);
        /* Fast path (48% of parts-brief): a star-shaped ring is simple, and needs no sweep. */
        if (fast_path(FAST_STAR_POLYGON) && ring_is_star(vertices, count))
            return make_outline(builder, FORM_RINGS, rings, false);
        Shape *straight = ring_area(vertices, count) == 0 || count < 8
                              ? make_straight(builder, SHAPE_POLYGON, vertices, count)
                              : NULL;
        if (straight)
            return straight;
    }
    RingsFault fault = sweep_rings(&rings, NULL, builder->scratch);
    if (fault.verdict != RINGS_VALID) {
        Box3 box = box_lift(points_box(vertices, count));
        Rings welded = rings_weld(&rings, 1e-14 * greater(largest3(box.low), largest3(box.high)), builder->scratch);
        orient_rings((Vec2 *)welded.vertices, &welded);
        if (sweep_rings(&welded, NULL, builder->scratch).verdict != RINGS_VALID)
            return make_repaired(builder, &rings, fault, def->curve_error);
        rings = welded;
    }
    return make_outline(builder, FORM_RINGS, rings, false);
}

static Shape *make_polyline(ShapeBuilder *builder, const ShapeDef *def)
{
    if (!def->vertex_count)
        return refuse(builder, "it has no corners; list them, or leave the shape out");
    Vec2 *vertices = placed_vertices(builder, def);
    uint32_t count = (uint32_t)path_tidy(vertices, def->vertex_count);
    if (count <= 2)
        return make_convex(builder, SHAPE_POLYLINE, vertices, count, 0, NULL);
    return make_outline(builder, FORM_CHAIN, (Rings){vertices, &count, 1}, false);
}

Shape *make_multi2(ShapeBuilder *builder, const Shape *const *parts, size_t count)
{
    Compound compound = {.box = EMPTY_BOX2};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        assert(parts[i]->dims == 2 && !shape_is_ray(parts[i]));
        total += shape_part_count(parts[i]);
    }
    const Shape **flattened = NEW(builder->arena, const Shape *, total);
    total = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < shape_part_count(parts[i]); k++)
            flattened[total++] = shape_part(parts[i], k);
        compound.box = box2_join(compound.box, box_flat(shape_box(parts[i])));
        compound.vertex_count += shape_vertex_count(parts[i]);
    }
    compound.parts = flattened;
    Shape *shape = shape_new(builder, FORM_MULTI, SHAPE_MULTI, 2, sizeof compound);
    shape->count = (uint32_t)total;
    shape->convex = false;
    return finish_compound(builder, shape, compound);
}

Shape *make2d(ShapeBuilder *builder, const ShapeDef *def)
{
    assert(def->dims == 2);
    const ShapeParams *params = &def->params;
    const Vec2 ends[2] = {flat(params->first), flat(params->second)};
    switch (def->type) {
    case SHAPE_POLYGON:
        return make_polygon(builder, def);
    case SHAPE_POLYLINE:
        return make_polyline(builder, def);
    case SHAPE_OBB:
    case SHAPE_AABB:
        if (!rotation_is_planar(&params->rotation))
            return refuse(
                builder, "a quaternion or axes turn a 3D box, but this one is 2D; give an angle, or three coordinates");
        return make_box(builder, def);
    case SHAPE_CIRCLE:
    case SHAPE_POINT:
        return make_convex(builder, def->type, ends, 1, params->radius, NULL);
    case SHAPE_CAPSULE:
    case SHAPE_SEGMENT:
        return make_convex(builder, def->type, ends, same2(ends[0], ends[1]) ? 1 : 2, params->radius, NULL);
    case SHAPE_POLYHEDRON:
    case SHAPE_MESH:
    case SHAPE_SPHERE:
    case SHAPE_CYLINDER:
        return refuse(builder, "a %s is 3D, but its coordinates are 2D; give three, or use a 2D type",
                      shape_type_names[def->type]);
    case SHAPE_RAY:
    case SHAPE_MULTI:
    case SHAPE_TYPE_COUNT:
        break;
    }
    UNREACHABLE();
}
