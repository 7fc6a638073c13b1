#include "collide/narrow2d/outline.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "collide/narrow2d/penetration.h"
#include "geom/exact.h"
#include "shape/decomposition.h"

enum { QUICK_VERTICES = 128 };

typedef struct {
    Vec2 ends[2];
    Box2 box;
} Edge;

bool outline_is_open(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
    case FORM_RINGS:
        return shape->count < 3;
    case FORM_CHAIN:
        return true;
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        break;
    }
    UNREACHABLE();
}

/* Writes the edges of one part that meet the box. `edges` has room for one to a vertex. */
static size_t edges_within(const Shape *part, Box2 within, Edge *edges)
{
    Rings rings = shape_rings(part);
    bool open = outline_is_open(part) && part->count > 1; /* a point has one edge, of no length */
    size_t count = 0;
    for (uint32_t ring = 0; ring < rings.ring_count; ring++) {
        uint32_t start = ring_start(&rings, ring);
        Vec2 from = rings.vertices[open ? start : rings.ends[ring] - 1];
        for (uint32_t i = start + open; i < rings.ends[ring]; from = rings.vertices[i++]) {
            edges[count] = (Edge){{from, rings.vertices[i]}, box2_of_segment(from, rings.vertices[i])};
            count += box2_meets(edges[count].box, within);
        }
    }
    return count;
}

/* 1 if both ends of `other` lie more than `reach` to one side of the edge, -1 if one to each side, else 0. */
static inline int sides(const Edge *edge, const Edge *other, double reach)
{
    Vec2 along = sub2(edge->ends[1], edge->ends[0]);
    double first = cross2(along, sub2(other->ends[0], edge->ends[0])),
           second = cross2(along, sub2(other->ends[1], edge->ends[0]));
    if (lesser(fabs(first), fabs(second)) <= reach * (fabs(along.x) + fabs(along.y)))
        return 0;
    return (first < 0) == (second < 0) ? 1 : -1;
}

static Edge edge_from(const Rings *rings, uint32_t vertex)
{
    uint32_t ring = rings_ring_of(rings, vertex);
    Vec2 from = rings->vertices[vertex],
         to = rings->vertices[vertex + 1 < rings->ends[ring] ? vertex + 1 : ring_start(rings, ring)];
    return (Edge){{from, to}, box2_of_segment(from, to)};
}

/* As edges_within(), for a shape of any size. Writes nothing if they are over QUICK_VERTICES. */
static inline size_t quick_edges(const Shape *shape, Box2 within, Indices *found, Edge edges[QUICK_VERTICES])
{
    if (shape->count <= QUICK_VERTICES)
        return edges_within(shape, within, edges);
    bvh_query(edge_bvh_of(shape), box_lift(within), found);
    for (size_t i = 0; i < found->count && found->count <= QUICK_VERTICES; i++)
        edges[i] = edge_from(&shape_compound(shape)->rings, found->items[i]);
    return found->count;
}

/* The vertex is on no edge. */
static bool holds_vertex(const Shape *shape, Vec2 vertex, Indices *found)
{
    Rings rings = shape_rings(shape);
    Box2 box = box_flat(shape_box(shape));
    if (outline_is_open(shape) || !box2_holds(box, vertex))
        return false;
    if (shape->count <= QUICK_VERTICES)
        return rings_side(&rings, vertex) > 0;
    bvh_query(edge_bvh_of(shape), box_lift((Box2){vertex, {box.high.x, vertex.y}}), found);
    bool inside = false;
    for (size_t i = 0; i < found->count; i++) {
        Edge edge = edge_from(&rings, found->items[i]);
        bool rises = edge.ends[1].y > vertex.y;
        if ((edge.ends[0].y > vertex.y) != rises)
            inside ^= (orient2(edge.ends[0], edge.ends[1], vertex) > 0) == rises;
    }
    return inside;
}

static bool suits_quick_test(const Shape *a, const Shape *b)
{
    if (!shape_has_outline(a) || !shape_has_outline(b) || a->round || b->round)
        return false;
    const Shape *large = a->count > b->count ? a : b;
    return MIN(a->count, b->count) <= QUICK_VERTICES && (large->count <= QUICK_VERTICES || edge_bvh_of(large));
}

OutlineVerdict outlines_test(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds,
                             Vec2 *point)
{
    if (!suits_quick_test(a, b))
        return OUTLINES_UNSURE;
    /* A segment or polyline can cross an edge just where the polygon is pinched to a point, and so only touch it. */
    if ((shape_is_rings(a) && outline_is_open(b)) || (shape_is_rings(b) && outline_is_open(a)))
        return OUTLINES_UNSURE;
    double deep = thresholds->overlap + 2 * thresholds->noise;
    double reach = greater(deep, isinf(thresholds->wanted) ? 0 : thresholds->wanted + 2 * thresholds->noise);
    Edge of_a[QUICK_VERTICES], of_b[QUICK_VERTICES];
    size_t a_count = quick_edges(a, box2_grown(box_flat(shape_box(b)), reach), &narrow->found, of_a);
    size_t b_count = a_count ? quick_edges(b, box2_grown(box_flat(shape_box(a)), reach), &narrow->found, of_b) : 0;
    if (MAX(a_count, b_count) > QUICK_VERTICES)
        return OUTLINES_UNSURE;
    bool near = false;
    for (size_t i = 0; i < a_count; i++) {
        Box2 box = box2_grown(of_a[i].box, reach);
        for (size_t j = 0; j < b_count; j++) {
            if (!box2_meets(box, of_b[j].box) || sides(&of_a[i], &of_b[j], reach) > 0 ||
                sides(&of_b[j], &of_a[i], reach) > 0)
                continue;
            if (sides(&of_a[i], &of_b[j], deep) < 0 && sides(&of_b[j], &of_a[i], deep) < 0) {
                *point = crossing_point(of_a[i].ends[0], of_a[i].ends[1], of_b[j].ends[0], of_b[j].ends[1]);
                return OUTLINES_OVERLAP;
            }
            near = true;
        }
    }
    if (near)
        return OUTLINES_UNSURE;
    *point = shape_vertices(a)[0];
    if (holds_vertex(b, *point, &narrow->found))
        return OUTLINES_OVERLAP;
    *point = shape_vertices(b)[0];
    if (holds_vertex(a, *point, &narrow->found))
        return OUTLINES_OVERLAP;
    return isinf(thresholds->wanted) ? OUTLINES_UNSURE : OUTLINES_APART;
}

static bool edges_apart(const Edge *moving, size_t moving_count, Vec2 move, const Edge *fixed, size_t fixed_count,
                        double reach)
{
    for (size_t i = 0; i < moving_count; i++) {
        Edge edge = {{add2(moving[i].ends[0], move), add2(moving[i].ends[1], move)}};
        for (size_t j = 0; j < fixed_count; j++)
            if (sides(&edge, &fixed[j], reach) <= 0 && sides(&fixed[j], &edge, reach) <= 0 &&
                box2_meets(box2_grown(box2_of_segment(edge.ends[0], edge.ends[1]), reach), fixed[j].box))
                return false;
    }
    return true;
}

/* Whether the first vertex of any ring of the shape, moved, is in the other. The outlines do not meet. */
static bool has_ring_in(const Shape *shape, Vec2 move, const Shape *other, Indices *found)
{
    Rings rings = shape_rings(shape);
    for (uint32_t ring = 0; ring < rings.ring_count; ring++)
        if (holds_vertex(other, add2(rings.vertices[ring_start(&rings, ring)], move), found))
            return true;
    return false;
}

bool outlines_freed_by(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds, Vec2 move)
{
    if (!suits_quick_test(a, b) || MAX(a->count, b->count) <= QUICK_VERTICES)
        return false;
    bool b_is_small = b->count < a->count;
    const Shape *small = b_is_small ? b : a, *large = b_is_small ? a : b;
    double slack = slack_of(thresholds);
    move = scale2(move, b_is_small ? 1 : -1);
    Box2 box = box_flat(shape_box(small)), moved = {add2(box.low, move), add2(box.high, move)};
    Edge of_small[QUICK_VERTICES], of_large[QUICK_VERTICES];
    size_t small_count = edges_within(small, box2_grown(box, slack), of_small),
           large_count = quick_edges(large, box2_grown(moved, 4 * slack), &narrow->found, of_large);
    for (int i = 0; i < EXTENT_DIRECTIONS && large_count <= QUICK_VERTICES; i++) {
        Vec2 nudged = along2(move, extent_direction(i), slack / 2);
        if (edges_apart(of_small, small_count, nudged, of_large, large_count, thresholds->noise))
            return !has_ring_in(small, nudged, large, &narrow->found) &&
                   !has_ring_in(large, scale2(nudged, -1), small, &narrow->found);
    }
    return false;
}

/* Pairs of edges that come within reach of each other are joined, through the vertices that do, into runs of contact.
 * While the vertices shift, crossings can only appear in twos or leave by a loose end. So a run with no loose end and
 * an odd number of crossings cannot be cleared. */
typedef struct {
    Vec2 vertex;
    uint32_t edge_key; /* the other outline's edge, and which outline that is */
    uint32_t pair;
} Joint;

typedef struct {
    Vec2 point;
    bool odd, loose;
} EdgePair;

typedef struct {
    Arena *arena;
    double reach;
    LIST(Joint) joints;
    LIST(EdgePair) pairs;
} Contacts;

/* As if b were moved by (e, e * e) for a tiny e, so that nothing is ever in line: Edelsbrunner and Muecke,
 * "Simulation of Simplicity". */
static bool is_left(const Edge *edge, Vec2 point, bool edge_of_b)
{
    double side = orient2(edge->ends[0], edge->ends[1], point);
    Vec2 along = sub2(edge->ends[1], edge->ends[0]);
    if (side != 0)
        return side > 0;
    return (along.y != 0 ? along.y < 0 : along.x > 0) != edge_of_b;
}

static void add_pair(Contacts *contacts, const Edge *edges[2], const uint32_t numbers[2])
{
    EdgePair pair = {.point = edges[0]->ends[0], .odd = true};
    size_t joints = contacts->joints.count;
    for (uint32_t side = 0; side < 2; side++) {
        const Edge *edge = edges[side], *other = edges[!side];
        pair.odd &= is_left(edge, other->ends[0], side) != is_left(edge, other->ends[1], side);
        for (int end = 0; end < 2; end++)
            if (segment_distance(edge->ends[0], edge->ends[1], other->ends[end]) <= contacts->reach) {
                PUSH_IN(contacts->arena, contacts->joints,
                        (Joint){other->ends[end], 2 * numbers[side] + side, (uint32_t)contacts->pairs.count});
                pair.point = other->ends[end];
            }
    }
    if (segments_cross(edges[0]->ends[0], edges[0]->ends[1], edges[1]->ends[0], edges[1]->ends[1]))
        pair.point = crossing_point(edges[0]->ends[0], edges[0]->ends[1], edges[1]->ends[0], edges[1]->ends[1]);
    if (pair.odd || contacts->joints.count > joints)
        PUSH_IN(contacts->arena, contacts->pairs, pair);
}

static int compare_joints(const void *left, const void *right)
{
    const Joint *a = left, *b = right;
    if (a->edge_key != b->edge_key)
        return a->edge_key < b->edge_key ? -1 : 1;
    return precedes2(b->vertex, a->vertex) - precedes2(a->vertex, b->vertex);
}

static bool has_odd_run(Contacts *contacts, Vec2 *point)
{
    uint32_t *sets = union_find_new(contacts->arena, contacts->pairs.count);
    EdgePair *pairs = contacts->pairs.items, *totals = NEW_ZEROED(contacts->arena, EdgePair, contacts->pairs.count);
    Joint *joints = contacts->joints.items;
    if (joints)
        qsort(joints, contacts->joints.count, sizeof *joints, compare_joints);
    for (size_t first = 0, end = 1; joints && first < contacts->joints.count; first = end++) {
        for (; end < contacts->joints.count && compare_joints(&joints[first], &joints[end]) == 0; end++)
            union_find_join(sets, joints[first].pair, joints[end].pair);
        pairs[joints[first].pair].loose |= (end - first) % 2;
    }
    for (uint32_t i = 0; i < contacts->pairs.count; i++) {
        EdgePair *total = &totals[union_find_root(sets, i)];
        *total = (EdgePair){pairs[i].odd ? pairs[i].point : total->point, total->odd != pairs[i].odd,
                            total->loose || pairs[i].loose};
    }
    for (size_t i = 0; i < contacts->pairs.count; i++)
        if (totals[i].odd && !totals[i].loose) {
            *point = totals[i].point;
            return true;
        }
    return false;
}

static Edge *edges_near(const Shape *shape, const Shape *other, double reach, Arena *scratch, size_t *count)
{
    Box2 within = box2_grown(box_flat(shape_box(other)), reach);
    LIST(Edge) edges = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const Shape *part = shape_part(shape, i);
        RESERVE_IN(scratch, edges, part->count);
        edges.count += part->count > 1 ? edges_within(part, within, edges.items + edges.count) : 0;
    }
    *count = edges.count;
    return edges.items;
}

static Box3 edge_box(const void *edges, size_t index)
{
    return box_lift(((const Edge *)edges)[index].box);
}

bool outlines_pass_through(const Shape *a, const Shape *b, double reach, Arena *scratch, Vec2 *point)
{
    ArenaMark mark = arena_mark(scratch);
    size_t a_count = 0, b_count = 0;
    const Edge *of_a = edges_near(a, b, reach, scratch, &a_count), *of_b = edges_near(b, a, reach, scratch, &b_count);
    Contacts contacts = {.arena = scratch, .reach = reach};
    Bvh bvh = bvh_build(2, b_count, edge_box, of_b, 1);
    Indices near = {0};
    for (uint32_t i = 0; i < a_count; i++) {
        bvh_query(&bvh, box_lift(box2_grown(of_a[i].box, 2 * reach)), &near);
        for (size_t k = 0; k < near.count; k++)
            add_pair(&contacts, (const Edge *[]){&of_a[i], &of_b[near.items[k]]}, (uint32_t[]){i, near.items[k]});
    }
    RELEASE(near);
    bvh_release(&bvh);
    bool passes = has_odd_run(&contacts, point);
    arena_rewind(scratch, mark);
    return passes;
}
