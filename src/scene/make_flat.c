/* 2D shapes. */
#include "base/limits.h"
#include "geom/sweep.h"
#include "scene/make.h"
#include "scene/pieces.h"

static Shape *make_convex(Workshop *workshop, ShapeType type, const Vec2 *corners, size_t count, double radius,
                          const Measures *kept)
{
    size_t size = count * sizeof *corners;
    if (count == 1 && radius == 0 && type != SHAPE_SEGMENT)
        type = SHAPE_POINT;
    else if (count == 2 && radius == 0 && type != SHAPE_POLYLINE)
        type = SHAPE_SEGMENT;
    Shape *shape =
        shape_new(workshop, FORM_CONVEX, type, 2, size + (radius > 0 ? sizeof radius : 0) + (kept ? sizeof *kept : 0));
    shape->count = (uint32_t)count;
    shape->round = radius > 0;
    Vec2 *stored = (void *)(shape + 1);
    Box2 box = EMPTY_BOX2;
    for (size_t i = 0; i < count; i++) {
        stored[i] = corners[i];
        box = box2_with(box, corners[i]);
    }
    if (radius > 0)
        memcpy(stored + count, &radius, sizeof radius);
    else if (kept)
        memcpy(stored + count, kept, sizeof *kept);
    return shape_finish(workshop, shape, box_lift(box2_grown(box, radius)));
}

static Shape *finish_compound(Workshop *workshop, Shape *shape, Compound compound)
{
    compound.shared = shared_cut_new(workshop->arena, shape->form == FORM_MULTI ? compound.corner_count : shape->count);
    *(Compound *)(shape + 1) = compound;
    return shape_finish(workshop, shape, box_lift(compound.box));
}

static Shape *make_outline(Workshop *workshop, Form form, Rings rings, bool convex)
{
    size_t count = rings_corner_count(&rings), size = count * sizeof(Vec2),
           ends_size = rings.ring_count > 1 ? rings.ring_count * sizeof *rings.ends : 0;
    Shape *shape = shape_new(workshop, form, form == FORM_CHAIN ? SHAPE_POLYLINE : SHAPE_POLYGON, 2,
                             sizeof(Compound) + size + ends_size);
    shape->count = (uint32_t)count;
    shape->convex = convex;
    char *stored = (char *)(shape + 1) + sizeof(Compound);
    Rings kept = {memcpy(stored, rings.corners, size),
                  ends_size ? memcpy(stored + size, rings.ends, ends_size) : &shape->count, rings.ring_count};
    return finish_compound(workshop, shape, (Compound){.box = points_box(rings.corners, count), .rings = kept});
}

/* Of corners that went through rounding, or that have no area. */
static Shape *make_hull(Workshop *workshop, const Vec2 *points, size_t count)
{
    uint32_t order[5];
    Vec2 corners[4];
    count = convex_hull2(points, count, order, workshop->scratch);
    for (size_t i = 0; i < count; i++)
        corners[i] = points[order[i]];
    return make_convex(workshop, SHAPE_POLYGON, corners, count, 0, NULL);
}

static inline void turn_corners(Vec2 center, Vec2 half, const Turn *given, Vec2 corners[4])
{
    Vec2 turn = turn_in_plane(given), diagonal = turn2(half, turn), other = turn2((Vec2){half.x, -half.y}, turn);
    corners[0] = sub2(center, diagonal);
    corners[1] = add2(center, other);
    corners[2] = add2(center, diagonal);
    corners[3] = sub2(center, other);
}

static inline double box_magnitude(Box2 box)
{
    return greater(greater(-box.low.x, -box.low.y), greater(box.high.x, box.high.y));
}

static Shape *make_box(Workshop *workshop, const Description *description)
{
    const Measures *m = &description->measures;
    Vec2 low = flat(m->first), high = flat(m->second);
    Vec2 corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    bool stout = low.x < high.x && low.y < high.y;
    if (description->type == SHAPE_OBB) {
        turn_corners(flat(m->first), flat(m->second), &m->turn, corners);
        stout = lesser(m->second.x, m->second.y) > 1e-14 * (largest3(m->first) + largest3(m->second));
    }
    if (!stout)
        return make_hull(workshop, corners, 4);
    return make_convex(workshop, description->type, corners, 4, 0, workshop->keep_measures ? m : NULL);
}

Shape *make_plain_box(Workshop *workshop, const Measures *m)
{
    Vec2 center = flat(m->first), half = flat(m->second);
    double size = greater(fabs(center.x), fabs(center.y)) + greater(half.x, half.y);
    /* Any number that is not finite spoils the sum. */
    double all = fabs(center.x) + fabs(center.y) + half.x + half.y + fabs(m->turn.values[0]);
    if (!(all < LIMIT_MAGNITUDE && lesser(half.x, half.y) > 1e-14 * size + LIMIT_SMALLEST_EXTENT))
        return NULL;
    Shape *shape = shape_new(workshop, FORM_CONVEX, SHAPE_OBB, 2, 4 * sizeof(Vec2));
    Vec2 *corners = (void *)(shape + 1);
    turn_corners(center, half, &m->turn, corners);
    Box2 box = box2_join(box2_of_segment(corners[0], corners[2]), box2_of_segment(corners[1], corners[3]));
    shape->count = 4;
    shape->magnitude = (float)box_magnitude(box);
    return shape;
}

Shape *make_plain_polygon(Workshop *workshop, const Vec2 *given, size_t count)
{
    Box2 box;
    int direction = ring_plainly_convex(given, count, &box);
    double magnitude = box_magnitude(box);
    if (!direction || magnitude > LIMIT_MAGNITUDE || box.high.x - box.low.x < LIMIT_SMALLEST_EXTENT)
        return NULL;
    Shape *shape = shape_new(workshop, FORM_CONVEX, SHAPE_POLYGON, 2, count * sizeof *given);
    memcpy(shape + 1, given, count * sizeof *given);
    if (direction < 0)
        ring_reverse((void *)(shape + 1), count);
    shape->count = (uint32_t)count;
    shape->magnitude = (float)magnitude;
    return shape;
}

static Vec2 *placed_corners(Workshop *workshop, const Description *description)
{
    const Measures *m = &description->measures;
    Vec2 *corners = arena_copy(workshop->scratch, description->coordinates, description->corner_count * sizeof(Vec2));
    if (m->turn.kind == TURN_NONE && m->first.x == 0 && m->first.y == 0)
        return corners;
    Vec2 turn = turn_in_plane(&m->turn);
    for (size_t i = 0; i < description->corner_count; i++)
        corners[i] = add2(turn2(corners[i], turn), flat(m->first));
    return corners;
}

/* NULL unless all the corners lie on one line. */
static Shape *make_straight(Workshop *workshop, ShapeType type, const Vec2 *corners, size_t count)
{
    uint32_t *order = NEW(workshop->scratch, uint32_t, count + 1);
    size_t size = convex_hull2(corners, count, order, workshop->scratch);
    if (size > 2)
        return NULL;
    const Vec2 ends[2] = {corners[MIN(order[0], order[size - 1])], corners[MAX(order[0], order[size - 1])]};
    return make_convex(workshop, type, ends, size, 0, NULL);
}

static Shape *refuse_rings(Workshop *workshop, RingsFault fault)
{
    const char *at = point_text(workshop, lift(fault.at), 2), *ends[2][2];
    for (int i = 0; i < 4; i++)
        ends[i / 2][i % 2] = point_text(workshop, lift(fault.edges[i / 2][i % 2]), 2);
    if (fault.verdict == RINGS_EDGES_CROSS)
        return refuse(workshop,
                      "the edges %s-%s and %s-%s cross at %s; put the corners in order around each ring, and keep "
                      "holes inside and apart",
                      ends[0][0], ends[0][1], ends[1][0], ends[1][1], at);
    if (fault.verdict == RINGS_HOLE_OUTSIDE)
        return refuse(workshop,
                      "a hole lies outside its polygon, or in another hole, along the edge %s-%s; move it inside, or "
                      "make it a shape of its own",
                      ends[0][0], ends[0][1]);
    return refuse(
        workshop,
        "the outline crosses itself at the corner %s, on the edge %s-%s; put the corners in order around each ring", at,
        ends[0][0], ends[0][1]);
}

static void orient_rings(Vec2 *corners, const Rings *rings)
{
    for (uint32_t ring = 0; ring < rings->ring_count; ring++)
        ring_orient(corners + ring_start(rings, ring), rings->ends[ring] - ring_start(rings, ring), ring ? -1 : 1);
}

/* A ring that only runs out and back. A bow tie may have no net area either, but it is a fault. */
static bool encloses_nothing(Workshop *workshop, const Vec2 *ring, uint32_t count)
{
    Mesh mesh = {0};
    Box2 box = points_box(ring, count);
    return fabs(ring_area(ring, count)) <= 1e-9 * dot2(sub2(box.high, box.low), sub2(box.high, box.low)) &&
           sweep_rings(&(Rings){ring, &count, 1}, &mesh, workshop->scratch).verdict == RINGS_VALID && !mesh.sides.count;
}

/* Tidies each ring and closes up the space between them. */
static Rings tidy_rings(Workshop *workshop, Vec2 *corners, const uint32_t *given_ends, size_t ring_count)
{
    uint32_t *ends = NEW(workshop->scratch, uint32_t, ring_count), kept = 0, total = 0;
    for (size_t ring = 0, start = 0; ring < ring_count; start = given_ends[ring++]) {
        size_t count = ring_tidy(corners + start, given_ends[ring] - start);
        if (ring > 0 && (count < 3 || encloses_nothing(workshop, corners + start, (uint32_t)count)))
            continue; /* such a hole takes nothing away */
        memmove(corners + total, corners + start, count * sizeof *corners);
        total += (uint32_t)count;
        ends[kept++] = total;
    }
    return (Rings){corners, ends, kept};
}

static Shape *make_convex_ring(Workshop *workshop, Vec2 *corners, uint32_t count, int direction)
{
    if (direction < 0)
        ring_reverse(corners, count);
    if (count <= SMALL_CORNERS)
        return make_convex(workshop, SHAPE_POLYGON, corners, count, 0, NULL);
    return make_outline(workshop, FORM_RINGS, (Rings){corners, &count, 1}, true);
}

static Shape *make_polygon(Workshop *workshop, const Description *description)
{
    uint32_t count = (uint32_t)description->corner_count;
    size_t ring_count = description->ends ? description->end_count : 1;
    if (!count || (description->ends && !description->ends[0]))
        return refuse(workshop, "it has no corners; list them, or leave the shape out");
    Vec2 *corners = placed_corners(workshop, description);
    int direction = ring_count == 1 ? ring_convexity(corners, count) : 0;
    if (direction)
        return make_convex_ring(workshop, corners, count, direction);

    Rings rings = tidy_rings(workshop, corners, description->ends ? description->ends : &count, ring_count);
    count = rings_corner_count(&rings);
    orient_rings(corners, &rings);
    if (rings.ring_count == 1) {
        if (ring_convexity(corners, count))
            return make_convex_ring(workshop, corners, count, 1);
        if (ring_is_star(corners, count))
            return make_outline(workshop, FORM_RINGS, rings, false);
        Shape *straight =
            ring_area(corners, count) == 0 || count < 8 ? make_straight(workshop, SHAPE_POLYGON, corners, count) : NULL;
        if (straight)
            return straight;
    }
    RingsFault fault = sweep_rings(&rings, NULL, workshop->scratch);
    if (fault.verdict != RINGS_VALID) {
        Box3 box = box_lift(points_box(corners, count));
        rings = rings_weld(&rings, 1e-14 * greater(largest3(box.low), largest3(box.high)), workshop->scratch);
        orient_rings((Vec2 *)rings.corners, &rings);
        if (sweep_rings(&rings, NULL, workshop->scratch).verdict != RINGS_VALID)
            return refuse_rings(workshop, fault);
    }
    return make_outline(workshop, FORM_RINGS, rings, false);
}

static Shape *make_polyline(Workshop *workshop, const Description *description)
{
    if (!description->corner_count)
        return refuse(workshop, "it has no corners; list them, or leave the shape out");
    Vec2 *corners = placed_corners(workshop, description);
    uint32_t count = (uint32_t)path_tidy(corners, description->corner_count);
    if (count <= 2)
        return make_convex(workshop, SHAPE_POLYLINE, corners, count, 0, NULL);
    return make_outline(workshop, FORM_CHAIN, (Rings){corners, &count, 1}, false);
}

Shape *shape_make_multi(Workshop *workshop, const Shape *const *parts, size_t count)
{
    Compound compound = {.box = EMPTY_BOX2};
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += shape_part_count(parts[i]);
    const Shape **flattened = NEW(workshop->arena, const Shape *, total);
    total = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < shape_part_count(parts[i]); k++)
            flattened[total++] = shape_part(parts[i], k);
        compound.box = box2_join(compound.box, box_flat(shape_box(parts[i])));
        compound.corner_count += shape_corner_count(parts[i]);
    }
    compound.parts = flattened;
    Shape *shape = shape_new(workshop, FORM_MULTI, SHAPE_MULTI, 2, sizeof compound);
    shape->count = (uint32_t)total;
    shape->convex = false;
    return finish_compound(workshop, shape, compound);
}

static Shape *make_multi(Workshop *workshop, const Description *description)
{
    if (!description->part_count)
        return refuse(workshop, "it has no parts; list them, or leave the shape out");
    const Shape **parts = NEW(workshop->scratch, const Shape *, description->part_count);
    for (size_t i = 0; i < description->part_count; i++) {
        if (description->parts[i].dims != 2 || description->parts[i].type == SHAPE_RAY)
            return refuse(workshop,
                          "part %zu is a ray or a 3D shape, which a multi cannot hold; list it as a shape of its own",
                          i + 1);
        parts[i] = shape_make(workshop, &description->parts[i]);
        if (!parts[i])
            return refuse(workshop, "in part %zu, %s", i + 1, workshop->problem);
    }
    return shape_make_multi(workshop, parts, description->part_count);
}

Shape *make_flat(Workshop *workshop, const Description *description)
{
    const Measures *m = &description->measures;
    const Vec2 ends[2] = {flat(m->first), flat(m->second)};
    switch (description->type) {
    case SHAPE_POLYGON:
        return make_polygon(workshop, description);
    case SHAPE_POLYLINE:
        return make_polyline(workshop, description);
    case SHAPE_MULTI:
        return make_multi(workshop, description);
    case SHAPE_OBB:
    case SHAPE_AABB:
        if (m->turn.kind > TURN_RADIANS)
            return refuse(
                workshop,
                "a quaternion or axes turn a 3D box, but this one is 2D; give an angle, or three coordinates");
        return make_box(workshop, description);
    case SHAPE_CIRCLE:
    case SHAPE_POINT:
        return make_convex(workshop, description->type, ends, 1, m->radius, NULL);
    case SHAPE_CAPSULE:
    case SHAPE_SEGMENT:
        return make_convex(workshop, description->type, ends, same2(ends[0], ends[1]) ? 1 : 2, m->radius, NULL);
    default:
        return refuse(workshop, "a %s is 3D, but its coordinates are 2D; give three, or use a 2D type",
                      shape_type_names[description->type]);
    }
}
