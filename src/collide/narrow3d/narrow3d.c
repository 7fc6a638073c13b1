#include "collide/narrow3d/narrow3d.h"
#include "collide/narrow3d/boxes.h"
#include "collide/narrow3d/gjk.h"
#include "geom/hull_tree.h"
#include "geom/trig.h"

enum { TREE_FROM_RATIO = 30 }; /* of the counts of vertices; a hull's tree pays only against a much smaller one */

typedef struct {
    BestAxis best;
    double noise, margin; /* a further axis must win by the margin */
    bool careful;         /* no axis wins on a climb alone */
} AxisSearch;

static bool would_win(const AxisSearch *search, double gap)
{
    return gap > search->best.gap + search->margin;
}

/* Tries an axis on which one hull reaches as far as `front`. Returns the other's hindmost vertex, found from `start`.
 * `sign` is -1 if that other is a. */
static uint32_t try_axis(AxisSearch *search, Vec3 axis, double sign, Vec3 front, const Hull *other, uint32_t start)
{
    uint32_t vertex = hull_support(other, scale3(axis, -1), start);
    if (search->careful && would_win(search, dot3(axis, sub3(other->vertices[vertex], front)))) {
        Hull all = hull_without_neighbours(*other);
        vertex = hull_support(&all, scale3(axis, -1), vertex);
    }
    double gap = dot3(axis, sub3(other->vertices[vertex], front));
    if (would_win(search, gap))
        search->best = (BestAxis){gap, scale3(axis, sign)};
    return vertex;
}

typedef struct {
    AxisSearch *search;
    const Hull *own, *other;
    double sign, limit;
    uint32_t vertex;
} FaceTrial;

static double try_face(void *context, uint32_t index)
{
    FaceTrial *trial = context;
    const HullFace *face = &trial->own->faces[index];
    trial->vertex = try_axis(trial->search, face->normal, trial->sign, trial->own->vertices[face->vertex], trial->other,
                             trial->vertex);
    return trial->search->best.gap > trial->limit ? INFINITY : trial->search->best.gap;
}

static void try_faces(AxisSearch *search, const Hull *own, const Hull *other, double sign, double limit)
{
    if (own->tree && other->vertex_count <= own->vertex_count / TREE_FROM_RATIO && !other->tree &&
        search->best.gap <= limit) {
        hull_tree_visit_faces(own, other, search->best.gap, try_face, &(FaceTrial){search, own, other, sign, limit, 0});
        return;
    }
    uint32_t vertex = 0;
    for (uint32_t i = 0; i < own->face_count && search->best.gap <= limit; i++) {
        Vec3 normal = own->faces[i].normal, front = own->vertices[own->faces[i].vertex];
        /* Any vertex bounds the gap, and the last one found usually rules the face out. */
        if (would_win(search, dot3(normal, sub3(other->vertices[vertex], front))))
            vertex = try_axis(search, normal, sign, front, other, vertex);
    }
}

/* An axis that has been tried, and b's hindmost vertex on it. */
typedef struct {
    Vec3 axis;
    uint32_t vertex;
} ArcEnd;

/* Searches part of an edge's arc on the Gauss map. Wherever b's hindmost vertex changes, the arc crosses one of b's,
 * and the axis is at right angles to an edge of each hull. Only these cross products can be best (Gregorius, "The
 * Separating Axis Test between Convex Polyhedra"). Two crossed prisms have as many as the product of their sides, so
 * the arc is divided, and a part is dropped once the vertices at its ends show that it holds no better axis. */
static void search_arc(AxisSearch *search, Vec3 on_a, const Hull *b, ArcEnd from, ArcEnd to)
{
    while (from.vertex != to.vertex) {
        Vec3 start = b->vertices[from.vertex], chord = sub3(b->vertices[to.vertex], start);
        double before = dot3(from.axis, chord), after = dot3(to.axis, chord);
        if (before <= 0 || after >= 0)
            return;
        ArcEnd middle = {.axis = unit3(mix3(from.axis, to.axis, before / (before - after)))};
        if (!would_win(search, dot3(middle.axis, sub3(start, on_a))))
            return;
        middle.vertex = try_axis(search, middle.axis, 1, on_a, b, from.vertex);
        Vec3 found = b->vertices[middle.vertex];
        if (greater(dot3(middle.axis, sub3(found, start)), dot3(middle.axis, sub3(found, b->vertices[to.vertex]))) >=
            -search->noise / 16)
            return;
        search_arc(search, on_a, b, from, middle);
        from = middle;
    }
}

static BestAxis search_axes(const Hull *a, const Hull *b, double noise, double limit, bool careful)
{
    AxisSearch search = {.best = {-INFINITY, {1, 0, 0}}, .noise = noise, .careful = careful};
    try_faces(&search, a, b, 1, limit);
    try_faces(&search, b, a, -1, limit);
    if (b->vertex_count == 1 && a->face_count && search.best.gap < -noise)
        return search.best;    /* a point inside leaves soonest through a face */
    search.margin = noise / 4; /* on a tie, a face's normal is the tidier answer */
    uint32_t vertex = 0;
    for (uint32_t i = 0; i < a->edge_count && search.best.gap <= limit; i++) {
        const HullEdge *edge = &a->edges[i];
        Vec3 on_a = a->vertices[edge->from], offset = sub3(b->vertices[vertex], on_a);
        if (!would_win(&search, greater(dot3(edge->arc[1], offset),
                                        greater(dot3(edge->arc[0], offset), dot3(edge->arc[2], offset)))))
            continue;
        ArcEnd ends[3];
        for (int k = 0; k < 3; k++) {
            vertex = try_axis(&search, edge->arc[k], 1, on_a, b, vertex);
            ends[k] = (ArcEnd){edge->arc[k], vertex};
        }
        search_arc(&search, on_a, b, ends[0], ends[1]);
        search_arc(&search, on_a, b, ends[1], ends[2]);
    }
    return search.best;
}

static BestAxis best_axis(const Hull *a, const Hull *b, double noise, double limit)
{
    if (a->vertex_count == 1 && b->vertex_count == 1)
        return (BestAxis){distance3(a->vertices[0], b->vertices[0]), unit3(sub3(b->vertices[0], a->vertices[0]))};
    /* The arcs followed are those of the hull with fewer, unless it is a point, which has none. */
    if (!a->edge_count || (b->edge_count && b->edge_count < a->edge_count)) {
        BestAxis best = best_axis(b, a, noise, limit);
        return (BestAxis){best.gap, scale3(best.axis, -1)};
    }
    if (!a->neighbours && !b->neighbours)
        return search_axes(a, b, noise, limit, false);
    limit = lesser(limit, 1000 * noise); /* once they are clearly apart, GJK finds the distance sooner */
    BestAxis best = search_axes(a, b, noise, limit, false);
    /* A climb that stopped short can only have made a gap look too wide, so it is enough to check the widest. */
    Hull all_of_a = hull_without_neighbours(*a), all_of_b = hull_without_neighbours(*b);
    Vec3 on_a = a->vertices[hull_support(&all_of_a, best.axis, 0)],
         on_b = b->vertices[hull_support(&all_of_b, scale3(best.axis, -1), 0)];
    return dot3(best.axis, sub3(on_b, on_a)) >= best.gap - noise ? best : search_axes(a, b, noise, limit, true);
}

/* Turns the best axis of the cores into a contact. */
static void finish(const Hull hulls[2], const double radii[2], BestAxis best, const Thresholds *thresholds,
                   Contact *contact)
{
    double noise = thresholds->noise, both = radii[0] + radii[1];
    ClosestPoints closest = {0};
    if (best.gap >= -noise || thresholds->measure)
        closest = gjk_closest(&hulls[0], &hulls[1], noise);
    double apart = length3(closest.offset);
    /* Shapes count as apart only where some axis proves it. */
    if (best.gap >= -noise && apart > greater(best.gap, 0) + noise / 2 && greater(best.gap, closest.proven) > noise)
        best = (BestAxis){apart, unit3(closest.offset)};
    contact->gap = best.gap - both;
    contact->status = status_of_gap(contact->gap, thresholds);
    contact->axis = best.axis;
    contact->closest[0] = along3(closest.on_a, best.axis, radii[0]);
    contact->closest[1] = along3(closest.on_b, best.axis, -radii[1]);
    contact->point = along3(closest.on_a, best.axis, (greater(apart - radii[1], 0) + lesser(radii[0], apart)) / 2);
}

static bool is_far(double gap, const Thresholds *thresholds, Contact *contact)
{
    contact->gap = gap;
    contact->status = STATUS_SEPARATE;
    return gap > thresholds->wanted;
}

void hulls_test(const Hull hulls[2], const double radii[2], const Thresholds *thresholds, Contact *contact)
{
    assert(radii[0] >= 0 && radii[1] >= 0);
    BestAxis best = best_axis(&hulls[0], &hulls[1], thresholds->noise,
                              thresholds->wanted + radii[0] + radii[1] + thresholds->noise);
    if (!is_far(best.gap - radii[0] - radii[1], thresholds, contact))
        finish(hulls, radii, best, thresholds, contact);
}

static bool equals_its_box(const Shape *shape)
{
    return shape->type == SHAPE_AABB || shape->type == SHAPE_POINT;
}

/* A difference of two doubles has the right sign, so this is exact. */
static void aabbs_test(Box3 a, Box3 b, const Thresholds *thresholds, Contact *contact)
{
    double widest = -INFINITY, on_a[3], on_b[3], apart[3];
    for (int k = 0; k < 3; k++) {
        double a_low = part3(a.low, k), a_high = part3(a.high, k), b_low = part3(b.low, k), b_high = part3(b.high, k);
        double gap = greater(b_low - a_high, a_low - b_high), sign = b_low - a_high == gap ? 1 : -1;
        if (gap > widest)
            contact->axis = (Vec3){k == 0 ? sign : 0, k == 1 ? sign : 0, k == 2 ? sign : 0};
        widest = greater(widest, gap);
        double middle = (greater(a_low, b_low) + lesser(a_high, b_high)) / 2;
        on_a[k] = clamp(middle, a_low, a_high);
        on_b[k] = clamp(middle, b_low, b_high);
        apart[k] = on_b[k] - on_a[k];
    }
    contact->point = contact->closest[0] = (Vec3){on_a[0], on_a[1], on_a[2]};
    contact->closest[1] = (Vec3){on_b[0], on_b[1], on_b[2]};
    contact->gap = widest > 0 ? trig_hypot(trig_hypot(apart[0], apart[1]), apart[2]) : widest;
    contact->status = status_of_gap(contact->gap, thresholds);
    if (widest > 0)
        contact->axis = (Vec3){apart[0] / contact->gap, apart[1] / contact->gap, apart[2] / contact->gap};
}

void narrow3d_test(const Shape *a, const Shape *b, const Thresholds *thresholds, Contact *contact)
{
    assert(shape_has_hull(a) && shape_has_hull(b));
    if (thresholds->guard == 0 && equals_its_box(a) && equals_its_box(b)) {
        aabbs_test(shape_box(a), shape_box(b), thresholds, contact);
        return;
    }
    bool boxes = shape_is_box3d(a) && shape_is_box3d(b);
    BestAxis best = {0};
    if (boxes) {
        best = boxes_best_axis(shape_data(a), shape_data(b), thresholds->noise, thresholds->wanted);
        if (is_far(best.gap, thresholds, contact))
            return;
        contact->status = status_of_gap(best.gap, thresholds);
        contact->axis = best.axis;
        if (best.gap < -thresholds->noise &&
            (!thresholds->measure || boxes_common_point(shape_data(a), shape_data(b), best.axis, &contact->point)))
            return;
    }
    SmallHull storage[2];
    const Hull hulls[2] = {shape_hull(a, &storage[0]), shape_hull(b, &storage[1])};
    const double radii[2] = {shape_radius(a), shape_radius(b)};
    if (boxes)
        finish(hulls, radii, best, thresholds, contact);
    else
        hulls_test(hulls, radii, thresholds, contact);
}
