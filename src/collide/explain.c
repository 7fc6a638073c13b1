#include "collide/explain.h"
#include "collide/mesh/triangle.h"

enum { MOST_AXES = 10000, MOST_PROJECTIONS = 100000000, COMPARED_DIRECTIONS = 256 };

typedef struct {
    Vec3 direction;
    const char *from;
} Direction;

typedef LIST(Direction) Directions;

typedef struct {
    Arena *arena;
    const Result *result;
    Explanation *explanation;
    size_t room;
} Listing;

static Shadow shadow_on(const Listing *listing, int side, Vec3 axis)
{
    const Explanation *explanation = listing->explanation;
    if (explanation->triangles) {
        const Triangle *triangle = &explanation->triangles[side];
        Shadow shadow = triangle_shadow(triangle, (Vec3){0, 0, 0}, axis);
        return (Shadow){shadow.low - triangle->radius, shadow.high + triangle->radius};
    }
    if (explanation->pieces[side].count)
        return convex_shadow(explanation->pieces[side], flat(axis));
    return shape_shadow(side ? listing->result->b : listing->result->a, axis);
}

static void add_axis(Listing *listing, Vec3 axis, const char *from)
{
    Explanation *explanation = listing->explanation;
    CandidateAxis candidate = {.axis = axis, .from = from, .degenerate = largest3(axis) == 0};
    for (int side = 0; side < 2; side++)
        candidate.shadows[side] = shadow_on(listing, side, axis);
    double gap = greater(candidate.shadows[1].low - candidate.shadows[0].high,
                         candidate.shadows[0].low - candidate.shadows[1].high);
    candidate.separates = gap > listing->result->guard;
    PUSH_IN(listing->arena, explanation->axes, candidate);
}

static bool has_room(Listing *listing)
{
    bool room = listing->explanation->axes.count < listing->room;
    listing->explanation->omitted += !room;
    return room;
}

static bool are_parallel(Vec3 a, Vec3 b)
{
    return largest3(cross3(a, b)) <= 1e-15;
}

/* Parallel edges or faces of one shape give one axis. */
static void add_direction(Listing *listing, Directions *directions, Vec3 direction, int side, const char *what,
                          uint32_t index)
{
    for (size_t i = 0; i < MIN(directions->count, COMPARED_DIRECTIONS); i++)
        if (largest3(cross3(directions->items[i].direction, direction)) <= 1e-13)
            return;
    PUSH_IN(listing->arena, *directions,
            (Direction){direction, arena_format(listing->arena, "%c %s %u", "ab"[side], what, index + 1)});
}

static void add_all(Listing *listing, const Directions *directions)
{
    for (size_t i = 0; i < directions->count; i++)
        if (has_room(listing))
            add_axis(listing, directions->items[i].direction, directions->items[i].from);
}

static void list_axes2d(Listing *listing, Convex2 convex, bool is_box, int side)
{
    assert(convex.count >= 1);
    Directions normals = {0};
    uint32_t edges = convex.count > 2 ? convex.count : convex.count - 1;
    for (uint32_t i = 0; i < (is_box ? 2 : edges); i++) {
        Vec2 edge = sub2(convex.vertices[next_vertex(i, convex.count)], convex.vertices[i]);
        add_direction(listing, &normals, lift(unit2(right_of(edge))), side, "edge", i);
    }
    add_all(listing, &normals);
    if (convex.count == 2)
        add_axis(listing, lift(unit2(sub2(convex.vertices[1], convex.vertices[0]))),
                 side ? "b direction" : "a direction");
}

static void add_box_directions(Listing *listing, const OrientedBox *box, int side, Directions *normals,
                               Directions *edges)
{
    for (uint32_t i = 0; i < 3; i++) {
        add_direction(listing, normals, box->axes[i], side, "face", i);
        add_direction(listing, edges, box->axes[i], side, "edge", i);
    }
}

static void add_hull_directions(Listing *listing, Hull hull, int side, Directions *normals, Directions *edges)
{
    for (uint32_t i = 0; i < hull.face_count; i++)
        add_direction(listing, normals, hull.faces[i].normal, side, "face", (uint32_t)normals->count);
    for (uint32_t i = 0; i < hull.edge_count; i++) {
        const HullEdge *edge = &hull.edges[i];
        if (distance3(edge->arc[0], edge->arc[2]) > 1e-13) /* else it only divides a flat face */
            add_direction(listing, edges, unit3(sub3(hull.vertices[edge->to], hull.vertices[edge->from])), side, "edge",
                          (uint32_t)edges->count);
    }
}

/* Lists the face normals, and returns the edge directions. */
static Directions list_axes3d(Listing *listing, const Shape *shape, int side)
{
    Directions normals = {0}, edges = {0};
    SmallHull storage;
    switch (shape_form(shape)) {
    case FORM_BOX:
        add_box_directions(listing, shape_data(shape), side, &normals, &edges);
        break;
    case FORM_SEGMENT3:
    case FORM_HULL:
        add_hull_directions(listing, shape_hull(shape, &storage), side, &normals, &edges);
        break;
    case FORM_CYLINDER:
        add_direction(listing, &normals, shape_cylinder(shape)->axis, side, "face", 0);
        add_direction(listing, &edges, shape_cylinder(shape)->axis, side, "edge", 0);
        break;
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_MESH:
    case FORM_MULTI3:
        UNREACHABLE();
    }
    add_all(listing, &normals);
    return edges;
}

static void list_crossings(Listing *listing, const Directions *of_a, const Directions *of_b)
{
    size_t total = of_a->count * of_b->count, listed = 0;
    for (; listed < total && listing->explanation->axes.count < listing->room; listed++) {
        const Direction *a = &of_a->items[listed / of_b->count], *b = &of_b->items[listed % of_b->count];
        Vec3 axis =
            are_parallel(a->direction, b->direction) ? (Vec3){0, 0, 0} : unit3(cross3(a->direction, b->direction));
        add_axis(listing, axis, arena_format(listing->arena, "%s x %s", a->from, b->from));
    }
    listing->explanation->omitted += total - listed;
}

/* Triangles in one plane have no cross product but their normal, and need the normals of their edges. */
static void list_triangle_axes(Listing *listing, const Triangle pair[2])
{
    bool coplanar =
        largest3(cross3(triangles_axis(&pair[0], &pair[1], 0), triangles_axis(&pair[0], &pair[1], 1))) <= 1e-9;
    for (int number = 0; number < (coplanar ? TRIANGLE_AXES : FIRST_COPLANAR_AXIS); number++) {
        Vec3 axis = triangles_axis(&pair[0], &pair[1], number);
        int cross = number - FIRST_CROSS_AXIS, edge = number - FIRST_COPLANAR_AXIS;
        if (cross < 0)
            add_axis(listing, axis, number ? "b face 1" : "a face 1");
        else if (edge < 0)
            add_axis(listing, axis,
                     arena_format(listing->arena, "a edge %d x b edge %d", cross / 3 + 1, cross % 3 + 1));
        else
            add_axis(listing, axis, arena_format(listing->arena, "%c edge %d", "ab"[edge / 3], edge % 3 + 1));
    }
}

/* Only shapes with full volume and no radius are sure to be parted by a normal or a cross product. */
static bool is_full_polytope(const Shape *shape, Convex2 piece)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
    case FORM_MULTI:
        return piece.count >= 3;
    case FORM_BOX:
        return true;
    case FORM_HULL:
        return ((const Hull *)shape_data(shape))->face_count > 2;
    case FORM_SEGMENT3:
    case FORM_RAY:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return false;
    }
    UNREACHABLE();
}

const Explanation *explanation_of(const Result *result, const Shape *const tested[2], const Contact *contact,
                                  Arena *arena)
{
    Explanation *explanation = NEW_ZEROED(arena, Explanation, 1);
    size_t vertices = 16;
    for (int side = 0; side < 2; side++) {
        Convex2 piece = contact->pieces[side];
        vertices +=
            shape_is_polyhedron(tested[side]) ? ((const Hull *)shape_data(tested[side]))->vertex_count : piece.count;
        if (piece.count && (!tested[0]->convex || !tested[1]->convex))
            explanation->pieces[side] =
                (Convex2){arena_copy(arena, piece.vertices, piece.count * sizeof(Vec2)), piece.count, piece.radius};
    }
    Listing listing = {arena, result, explanation, MIN(MOST_AXES, MOST_PROJECTIONS / vertices)};
    if (tested[0]->dims == 2) {
        for (int side = 0; side < 2; side++)
            list_axes2d(&listing, contact->pieces[side],
                        tested[side]->type == SHAPE_OBB || tested[side]->type == SHAPE_AABB, side);
    } else if (shape_needs_triangles(tested[0]) || shape_needs_triangles(tested[1])) {
        explanation->triangles = arena_copy(arena, contact->triangles, sizeof contact->triangles);
        list_triangle_axes(&listing, explanation->triangles);
    } else {
        Directions of_a = list_axes3d(&listing, tested[0], 0), of_b = list_axes3d(&listing, tested[1], 1);
        list_crossings(&listing, &of_a, &of_b);
    }
    bool parted = false;
    for (size_t i = 0; i < explanation->axes.count; i++)
        parted |= explanation->axes.items[i].separates;
    bool is_full = explanation->triangles ? contact->triangles[0].radius + contact->triangles[1].radius == 0
                                          : is_full_polytope(tested[0], contact->pieces[0]) &&
                                                is_full_polytope(tested[1], contact->pieces[1]);
    if (!is_full || (contact->status == STATUS_SEPARATE && !parted))
        add_axis(&listing, contact->axis, "closest points");
    return explanation;
}
