#include "collide/convex2.h"
#include "base/simd.h"
#include "geom/exact.h"

enum { WALK_FROM_CORNERS = 24 };

/* Goes round one shape's edges, keeping the other's corner that lies deepest behind the current edge. */
typedef struct {
    Convex2 own, other;
    uint32_t deepest;
    Vec2 normal; /* not of unit length */
} Walk;

static inline uint32_t deepest_corner(Convex2 shape, Vec2 base, Vec2 normal)
{
    uint32_t deepest = 0;
    double least = INFINITY;
    for (uint32_t j = 0; j < shape.count; j++) {
        double height = dot2(normal, sub2(shape.corners[j], base));
        deepest ^= (deepest ^ j) & -(uint32_t)(height < least);
        least = lesser(height, least);
    }
    return deepest;
}

/* How far beyond the edge the other shape lies. Edges must be taken in order. */
static inline double walk_to_edge(Walk *walk, uint32_t edge)
{
    const Vec2 *other = walk->other.corners;
    Vec2 base = walk->own.corners[edge];
    Vec2 normal = right_of(sub2(walk->own.corners[next_corner(edge, walk->own.count)], base));
    double least = INFINITY;
    if (walk->other.count < WALK_FROM_CORNERS) {
        for (uint32_t j = 0; j < walk->other.count; j++)
            least = lesser(dot2(normal, sub2(other[j], base)), least);
    } else {
        /* After a sharp turn, of which a ring has at most three, the old corner may be on the far side. */
        if (edge == 0 || dot2(normal, walk->normal) < 0)
            walk->deepest = deepest_corner(walk->other, base, normal);
        for (uint32_t steps = 0; steps < walk->other.count; steps++) {
            uint32_t next = (uint32_t)next_corner(walk->deepest, walk->other.count);
            if (dot2(normal, sub2(other[next], other[walk->deepest])) > 0)
                break;
            walk->deepest = next;
        }
        least = dot2(normal, sub2(other[walk->deepest], base));
    }
    walk->normal = normal;
    double length = length2(normal);
    return length > 0 ? least / length : -INFINITY;
}

typedef struct {
    double gap;
    uint32_t edge;
} BestEdge;

static inline BestEdge best_edge(Convex2 own, Convex2 other)
{
    BestEdge best = {-INFINITY, 0};
    Walk walk = {.own = own, .other = other};
    for (uint32_t edge = 0; edge < own.count; edge++) {
        double gap = walk_to_edge(&walk, edge);
        best.edge = gap > best.gap ? edge : best.edge;
        best.gap = greater(gap, best.gap);
    }
    return best;
}

/* The first of the widest gaps, found without a branch. A gap that is not a number, from an edge too short to
 * measure, never wins. */
static inline BestEdge best_of_gaps(const double gaps[SIMD_CORNERS])
{
    double widest = -INFINITY;
    unsigned winners = 0;
    for (int i = 0; i < SIMD_CORNERS; i++)
        widest = greater(gaps[i], widest);
    for (int i = 0; i < SIMD_CORNERS; i++)
        winners |= (unsigned)(gaps[i] >= widest) << i;
    return (BestEdge){widest, (uint32_t)__builtin_ctz(winners | 1U << SIMD_CORNERS) % SIMD_CORNERS};
}

typedef struct {
    double square;
    Vec2 on_own, on_other, direction; /* the direction is from own to other, of any length */
    bool own_is_b;
} Closest;

static inline void try_corner(Closest *closest, Vec2 from, Vec2 to, Vec2 corner, bool own_is_b)
{
    Vec2 edge = sub2(to, from);
    double share = nearest_share(from, to, corner);
    Vec2 offset = share < 1 ? along2(sub2(corner, from), edge, -share) : sub2(corner, to);
    if (dot2(offset, offset) >= closest->square)
        return;
    /* Beside the edge, its normal is far more precise than the small offset. */
    Vec2 direction =
        share > 0 && share < 1 ? scale2(right_of(edge), dot2(right_of(edge), offset) < 0 ? -1 : 1) : offset;
    *closest = (Closest){dot2(offset, offset), share < 1 ? along2(from, edge, share) : to, corner, direction, own_is_b};
}

/* The closest points lie on an edge that faces the other shape. */
static void try_facing_edges(Closest *closest, Convex2 own, Convex2 other, double noise, bool own_is_b)
{
    Walk walk = {.own = own, .other = other};
    for (uint32_t edge = 0; edge < own.count; edge++) {
        if (walk_to_edge(&walk, edge) < -noise)
            continue;
        bool all = other.count < WALK_FROM_CORNERS;
        size_t corner = all ? 0 : previous_corner(walk.deepest, other.count);
        for (uint32_t left = all ? other.count : 3; left; left--, corner = next_corner(corner, other.count))
            try_corner(closest, own.corners[edge], own.corners[next_corner(edge, own.count)], other.corners[corner],
                       own_is_b);
    }
}

Gap2 convex_gap(Convex2 a, Convex2 b, double noise, double limit)
{
    double radii = a.radius + b.radius;
    BestEdge of[2] = {{-INFINITY, 0}, {-INFINITY, 0}};
    if (a.count <= SIMD_CORNERS && b.count <= SIMD_CORNERS && a.count > 1 && b.count > 1) {
        double gaps[2][SIMD_CORNERS];
        simd.edge_gaps(&a.corners->x, a.count, &b.corners->x, b.count, gaps);
        of[0] = best_of_gaps(gaps[0]);
        of[1] = best_of_gaps(gaps[1]);
    } else {
        of[0] = best_edge(a, b);
        of[1] = of[0].gap - radii > limit ? of[1] : best_edge(b, a);
    }
    Gap2 gap = {.gap = greater(of[0].gap, of[1].gap) - radii, .edge_of_b = of[1].gap > of[0].gap};
    if (gap.gap > limit)
        return gap;
    BestEdge best = of[gap.edge_of_b];
    if (isinf(best.gap)) {
        Vec2 offset = sub2(b.corners[0], a.corners[0]);
        return (Gap2){length2(offset) - radii, unit2(offset), false, a.corners[0], b.corners[0], false};
    }
    const Convex2 sides[2] = {a, b}; /* indexed, since a branch on the side would be a toss of a coin */
    Convex2 own = sides[gap.edge_of_b], other = sides[!gap.edge_of_b];
    Vec2 from = own.corners[best.edge], to = own.corners[next_corner(best.edge, own.count)];
    gap.axis = unit2(scale2(right_of(sub2(to, from)), 1 - 2 * gap.edge_of_b));
    gap.cores_overlap = best.gap < -noise;
    if (gap.cores_overlap)
        return gap;

    Closest closest = {.square = INFINITY};
    try_corner(&closest, from, to, other.corners[deepest_corner(other, from, right_of(sub2(to, from)))], gap.edge_of_b);
    double enough = greater(best.gap, 0) + noise / 8;
    if (closest.square > enough * enough) {
        try_facing_edges(&closest, a, b, noise, false);
        try_facing_edges(&closest, b, a, noise, true);
    }
    gap.on_a = closest.own_is_b ? closest.on_other : closest.on_own;
    gap.on_b = closest.own_is_b ? closest.on_own : closest.on_other;
    if (closest.square > enough * enough && closest.square > noise * noise) {
        gap.gap = sqrt(closest.square) - radii;
        gap.axis = unit2(scale2(closest.direction, closest.own_is_b ? -1 : 1));
    }
    return gap;
}

static inline bool clip_segment(Convex2 ring, Vec2 from, Vec2 to, double slack, double shares[2])
{
    double enter = 0, leave = 1;
    bool outside = false;
    Vec2 base = ring.corners[ring.count - 1];
    for (uint32_t i = 0; i < ring.count; base = ring.corners[i++]) {
        Vec2 normal = right_of(sub2(ring.corners[i], base));
        double allowed = slack > 0 ? slack * length2(normal) : 0;
        double before = dot2(normal, sub2(from, base)) - allowed, after = dot2(normal, sub2(to, base)) - allowed;
        /* Selections, not branches: both quotients are harmless where their end is inside. */
        double ahead = greater(before, 0), behind = greater(after, 0), span = fabs(before - after) + 1e-300;
        enter = greater(enter, ahead / span);
        leave = lesser(leave, 1 - behind / span);
        outside |= (before > 0) & (after > 0);
    }
    shares[0] = enter;
    shares[1] = leave;
    return !outside & (enter <= leave);
}

bool convex_clip_segment(Convex2 ring, Vec2 from, Vec2 to, double slack, double shares[2])
{
    return clip_segment(ring, from, to, slack, shares);
}

/* Looks along the shape's edges, beginning with the two at the corner that reaches farthest against `normal`. */
static bool edge_point_inside(Convex2 shape, Convex2 ring, Vec2 normal, Vec2 *point)
{
    size_t corner = deepest_corner(shape, shape.corners[0], normal);
    for (uint32_t tried = 0; tried < shape.count; tried++) {
        size_t edge = tried == 1 ? corner + shape.count - 1 : corner + tried - (tried > 0);
        edge -= edge >= shape.count ? shape.count : 0;
        Vec2 from = shape.corners[edge], to = shape.corners[next_corner(edge, shape.count)];
        double shares[2];
        if (clip_segment(ring, from, to, 0, shares)) {
            *point = mix2(from, to, (shares[0] + shares[1]) / 2);
            return true;
        }
    }
    return false;
}

Vec2 convex_common_point(Convex2 a, Convex2 b, const Gap2 *gap)
{
    if (!gap->cores_overlap) {
        double apart = distance2(gap->on_a, gap->on_b);
        if (a.radius + b.radius == 0)
            return mix2(gap->on_a, gap->on_b, 0.5);
        return along2(gap->on_a, gap->axis, (greater(apart - b.radius, 0) + lesser(a.radius, apart)) / 2);
    }
    if (a.count == 2 && b.count == 2)
        return crossing_point(a.corners[0], a.corners[1], b.corners[0], b.corners[1]);
    bool b_holds = (a.count < 3) | ((b.count >= 3) & gap->edge_of_b);
    const Convex2 sides[2] = {a, b};
    Convex2 ring = sides[b_holds], shape = sides[!b_holds];
    Vec2 normal = scale2(gap->axis, 1 - 2 * b_holds), point = shape.corners[0];
    if (!edge_point_inside(shape, ring, normal, &point) && shape.count >= 3)
        edge_point_inside(ring, shape, scale2(normal, -1), &point);
    return point;
}

/* +1 if an edge has all the other's corners strictly beyond it, 0 if one has them beyond or on it, else -1. */
static int exact_edges(Convex2 own, Convex2 other, double *depth)
{
    int best = -1;
    for (uint32_t i = 0; i < own.count && own.count > 1; i++) {
        Vec2 from = own.corners[i], to = own.corners[next_corner(i, own.count)];
        double most = -INFINITY;
        for (uint32_t j = 0; j < other.count; j++)
            most = greater(most, orient2_precise(from, to, other.corners[j]));
        best = MAX(best, (most < 0) - (most > 0));
        *depth = lesser(*depth, most / distance2(from, to));
    }
    return best;
}

int convex_exact_sign(Convex2 a, Convex2 b, double *depth)
{
    /* The boxes part what lies on one line, where no edge can. */
    if (!box2_meets(points_box(a.corners, a.count), points_box(b.corners, b.count)))
        return 1;
    if (a.count == 1 && b.count == 1)
        return 0;
    *depth = INFINITY;
    int of_a = exact_edges(a, b, depth), of_b = exact_edges(b, a, depth);
    return MAX(of_a, of_b);
}
