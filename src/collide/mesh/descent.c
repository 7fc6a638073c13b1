#include "collide/mesh/descent.h"

/* An entry of a body's BVH, where it lies. */
typedef struct {
    uint32_t entry;
    Box3 box;
} Entry;

static inline Entry entry_of(const Body *body, uint32_t entry)
{
    Box3 box = bvh_entry_box(body->bvh, entry);
    return (Entry){entry, body->placed ? affine3_box(&body->placement, box) : box};
}

static inline double size_of(Box3 box)
{
    Vec3 size = sub3(box.high, box.low);
    return size.x + size.y + size.z;
}

/* A long or slanted triangle fills little of its box, so it is held against smaller boxes by its own axes:
 * Akenine-Moller, "Fast 3D Triangle-Box Overlap Testing". */
typedef struct {
    Vec3 origin, axes[10];
    Shadow shadows[10];
    int count;
} BoxAxes;

static void add_box_axis(BoxAxes *own, const Triangle *triangle, Vec3 axis)
{
    double length = length3(axis);
    if (length == 0)
        return;
    axis = scale3(axis, 1 / length);
    Shadow shadow = triangle_shadow(triangle, own->origin, axis);
    own->axes[own->count] = axis;
    own->shadows[own->count++] = (Shadow){shadow.low - triangle->radius, shadow.high + triangle->radius};
}

static void set_box_axes(BoxAxes *own, const Triangle *triangle)
{
    const Vec3 *at = triangle->at;
    own->origin = at[0];
    own->count = 0;
    add_box_axis(own, triangle, area_normal(at[0], at[1], at[2]));
    for (int k = 0; k < 3; k++) {
        Vec3 edge = sub3(at[(k + 1) % 3], at[k]);
        add_box_axis(own, triangle, (Vec3){0, -edge.z, edge.y});
        add_box_axis(own, triangle, (Vec3){edge.z, 0, -edge.x});
        add_box_axis(own, triangle, (Vec3){-edge.y, edge.x, 0});
    }
}

static double gap_to_box(const BoxAxes *own, Box3 box, double limit)
{
    Vec3 half = scale3(sub3(box.high, box.low), 0.5), center = add3(sub3(box.low, own->origin), half);
    double widest = 0;
    for (int i = 0; i < own->count && widest <= limit; i++) {
        double middle = dot3(center, own->axes[i]), reach = dot3(half, abs3(own->axes[i]));
        widest = greater(widest, greater(middle - own->shadows[i].high, own->shadows[i].low - middle) - reach);
    }
    return widest;
}

typedef struct {
    const Body *bodies[2];
    double limit;
    VisitPair visit;
    void *context;
} Descent;

static inline bool is_triangle(const Body *body, uint32_t entry)
{
    return entry < body->bvh->item_count;
}

/* How far the triangles of a node at the bottom reach along an axis. */
static double leaf_reach(const Body *body, uint32_t node, Vec3 axis)
{
    const Bvh *bvh = body->bvh;
    Vec3 local = affine3_pull_back(&body->placement, axis);
    double reach = -INFINITY;
    for (uint32_t i = bvh->links[node], end = i + bvh->fans[node - bvh->item_count]; i < end; i++)
        for (int k = 0; k < 3; k++)
            reach = greater(reach, dot3(body->mesh->vertices[body->mesh->triangles[bvh->links[i]].at[k]], local));
    return reach + dot3(body->placement.origin, axis);
}

/* Between curved surfaces, boxes understate a gap by their own size. The line between them shows far more of it. */
static bool leaves_are_far(const Descent *descent, const Entry pair[2])
{
    for (int side = 0; side < 2; side++) {
        const Body *body = descent->bodies[side];
        if (is_triangle(body, pair[side].entry) || !is_triangle(body, body->bvh->links[pair[side].entry]) ||
            body->mesh->radii)
            return false;
    }
    Vec3 axis = unit3(add3(sub3(pair[1].box.low, pair[0].box.low), sub3(pair[1].box.high, pair[0].box.high)));
    return -leaf_reach(descent->bodies[1], pair[1].entry, scale3(axis, -1)) -
               leaf_reach(descent->bodies[0], pair[0].entry, axis) >
           descent->limit;
}

static void descend(Descent *descent, const Entry pair[2], const BoxAxes *axes)
{
    bool ends[2] = {is_triangle(descent->bodies[0], pair[0].entry), is_triangle(descent->bodies[1], pair[1].entry)};
    if (ends[0] && ends[1]) {
        descent->limit = descent->visit(descent->context, descent->bodies[0]->bvh->links[pair[0].entry],
                                        descent->bodies[1]->bvh->links[pair[1].entry]);
        return;
    }
    double sizes[2] = {size_of(pair[0].box), size_of(pair[1].box)};
    int side = ends[0] || (!ends[1] && sizes[1] > sizes[0]);
    const Body *body = descent->bodies[side], *other = descent->bodies[!side];
    BoxAxes own;
    if (!axes && ends[!side] && sizes[!side] > sizes[side]) {
        Triangle triangle = body_triangle(other, other->bvh->links[pair[!side].entry]);
        set_box_axes(&own, &triangle);
        axes = &own;
    }
    struct {
        double distance;
        Entry child;
    } near[SIMD_BOXES];
    size_t count = 0;
    uint32_t first = body->bvh->links[pair[side].entry];
    for (uint32_t i = 0; i < body->bvh->fans[pair[side].entry - body->bvh->item_count]; i++) {
        Entry child = entry_of(body, first + i);
        double distance = box3_distance(child.box, pair[!side].box);
        if (axes && distance <= descent->limit)
            distance = greater(distance, gap_to_box(axes, child.box, descent->limit));
        if (distance > descent->limit)
            continue;
        size_t at = count++;
        for (; at && near[at - 1].distance > distance; at--)
            near[at] = near[at - 1];
        near[at].distance = distance;
        near[at].child = child;
    }
    Entry next[2] = {pair[0], pair[1]};
    for (size_t i = 0; i < count && near[i].distance <= descent->limit; i++) {
        next[side] = near[i].child;
        if (near[i].distance == 0 || !leaves_are_far(descent, next))
            descend(descent, next, axes);
    }
}

void descend_both(const Body *a, const Body *b, double limit, VisitPair visit, void *context)
{
    if (box3_distance(a->box, b->box) <= limit)
        descend(&(Descent){{a, b}, limit, visit, context},
                (Entry[]){{a->bvh->entry_count - 1, a->box}, {b->bvh->entry_count - 1, b->box}}, NULL);
}

typedef struct {
    const Body *body;
    const Triangle *triangle;
    Box3 box;
    double reach;
    BoxAxes axes; /* its count is negative until they are needed */
    Indices *found;
} Gathering;

static void gather(Gathering *gathering, uint32_t node)
{
    const Bvh *bvh = gathering->body->bvh;
    for (uint32_t i = bvh->links[node], end = i + bvh->fans[node - bvh->item_count]; i < end; i++) {
        Box3 box = entry_of(gathering->body, i).box;
        if (!box3_meets(box, gathering->box))
            continue;
        if (2 * size_of(box) < size_of(gathering->box)) {
            if (gathering->axes.count < 0)
                set_box_axes(&gathering->axes, gathering->triangle);
            if (gap_to_box(&gathering->axes, box, gathering->reach) > gathering->reach)
                continue;
        }
        if (i < bvh->item_count)
            PUSH_IN(&gathering->body->narrow->scratch, *gathering->found, bvh->links[i]);
        else
            gather(gathering, i);
    }
}

void descend_to_triangle(const Body *body, const Triangle *triangle, double reach, Indices *found)
{
    Gathering gathering = {body, triangle, box3_grown(triangle_bounds(triangle), reach), reach, {.count = -1}, found};
    gather(&gathering, body->bvh->entry_count - 1);
}

typedef struct {
    const Body *a, *b;
    double noise;
    bool (*counts)(const void *context, const NearestPair *pair);
    const void *context;
    NearestPair best;
} NearestSearch;

static double try_nearer(void *context, uint32_t of_a, uint32_t of_b)
{
    NearestSearch *search = context;
    Triangle a = body_triangle(search->a, of_a), b = body_triangle(search->b, of_b);
    double radii = a.radius + b.radius;
    Vec3 between = sub3(triangle_centroid(&b), triangle_centroid(&a));
    double apart = triangle_shadow(&b, a.at[0], between).low - triangle_shadow(&a, a.at[0], between).high;
    if (apart <= 0 || apart < (search->best.gap + radii) * length3(between)) {
        NearestPair pair = {0, {of_a, of_b}, triangles_closest(&a, &b, search->noise)};
        pair.gap = pair.closest.distance - radii;
        if (pair.gap < search->best.gap && (!search->counts || search->counts(search->context, &pair)))
            search->best = pair;
    }
    return greater(search->best.gap, search->noise);
}

NearestPair bodies_nearest(const Body *a, const Body *b, double limit, double noise,
                           bool (*counts)(const void *context, const NearestPair *pair), const void *context)
{
    NearestSearch search = {a, b, noise, counts, context, {limit}};
    descend_both(a, b, greater(limit, noise), try_nearer, &search);
    return search.best;
}
