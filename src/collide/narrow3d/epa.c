#include "collide/narrow3d/epa.h"
#include "geom/exact.h"

enum { MOST_POINTS = 1500 };

typedef struct {
    Vec3 normal;
    double height; /* of its plane above zero */
    uint32_t at[3];
} Facet;

/* It grows within the Minkowski difference of the hulls, a - b. */
typedef struct {
    const Shape *a, *b;
    Arena *scratch;
    double noise;
    Move best;
    LIST(Vec3) points;
    LIST(Facet) facets;
    Pairs horizon;
} Polytope;

/* The difference's farthest point along an axis. How far that is, b must move to be free. */
static Vec3 try_axis(Polytope *polytope, Vec3 axis)
{
    Vec3 point = sub3(shape_support(polytope->a, axis), shape_support(polytope->b, scale3(axis, -1)));
    if (dot3(point, axis) < polytope->best.length - polytope->noise)
        polytope->best = (Move){axis, dot3(point, axis)};
    return point;
}

static void add_facet(Polytope *polytope, uint32_t first, uint32_t second, uint32_t third)
{
    const Vec3 *points = polytope->points.items;
    Vec3 normal = unit3(triangle_normal(points[first], points[second], points[third]));
    PUSH_IN(polytope->scratch, polytope->facets, (Facet){normal, dot3(normal, points[first]), {first, second, third}});
}

/* Adds the farther of the two extreme points along an axis, as seen from the first point. */
static void add_extreme(Polytope *polytope, Vec3 axis)
{
    Vec3 ahead = try_axis(polytope, axis), behind = try_axis(polytope, scale3(axis, -1)),
         first = polytope->points.items[0];
    PUSH_IN(polytope->scratch, polytope->points,
            dot3(sub3(ahead, first), axis) > dot3(sub3(first, behind), axis) ? ahead : behind);
}

/* False if the difference is flat, and so has no depth. */
static bool make_tetrahedron(Polytope *polytope, Vec3 hint)
{
    Vec3 first = try_axis(polytope, hint);
    PUSH_IN(polytope->scratch, polytope->points, first);
    add_extreme(polytope, hint);
    add_extreme(polytope, across3(sub3(polytope->points.items[1], first)));
    add_extreme(polytope, unit3(triangle_normal(first, polytope->points.items[1], polytope->points.items[2])));
    Vec3 *points = polytope->points.items;
    double volume = orient3(points[0], points[1], points[2], points[3]);
    if (volume == 0)
        return false;
    if (volume > 0)
        SWAP(Vec3, points[1], points[2]);
    add_facet(polytope, 0, 1, 2);
    add_facet(polytope, 1, 0, 3);
    add_facet(polytope, 2, 1, 3);
    add_facet(polytope, 0, 2, 3);
    return true;
}

/* An edge that two removed facets share is no part of the horizon. */
static void toggle_edge(Polytope *polytope, uint32_t from, uint32_t to)
{
    Pairs *horizon = &polytope->horizon;
    for (size_t i = 0; i < horizon->count; i++)
        if (horizon->items[i] == pair_of(to, from)) {
            horizon->items[i] = horizon->items[--horizon->count];
            return;
        }
    PUSH_IN(polytope->scratch, *horizon, pair_of(from, to));
}

/* Exact signs keep the polytope convex, however flat its facets meet. */
static void expand(Polytope *polytope, Vec3 point)
{
    PUSH_IN(polytope->scratch, polytope->points, point);
    const Vec3 *points = polytope->points.items;
    polytope->horizon.count = 0;
    for (size_t i = polytope->facets.count; i--;) {
        Facet *facet = &polytope->facets.items[i];
        if (dot3(facet->normal, point) - facet->height < -16 * polytope->noise ||
            orient3(points[facet->at[0]], points[facet->at[1]], points[facet->at[2]], point) <= 0)
            continue;
        for (int k = 0; k < 3; k++)
            toggle_edge(polytope, facet->at[k], facet->at[(k + 1) % 3]);
        *facet = polytope->facets.items[--polytope->facets.count];
    }
    for (size_t i = 0; i < polytope->horizon.count; i++)
        add_facet(polytope, pair_first(polytope->horizon.items[i]), pair_second(polytope->horizon.items[i]),
                  (uint32_t)polytope->points.count - 1);
}

Move hulls_escape(const Shape *a, const Shape *b, Vec3 hint, double noise, Arena *scratch, bool *is_shortest)
{
    ArenaMark mark = arena_mark(scratch);
    Polytope polytope = {a, b, scratch, noise, {hint, INFINITY}};
    *is_shortest = !make_tetrahedron(&polytope, hint);
    while (!*is_shortest && polytope.points.count < MOST_POINTS) {
        const Facet *nearest = polytope.facets.items;
        for (const Facet *facet = nearest; facet != END(polytope.facets); facet++)
            nearest = facet->height < nearest->height ? facet : nearest;
        Vec3 point = try_axis(&polytope, nearest->normal);
        *is_shortest = polytope.best.length <= greater(nearest->height, 0) + 8 * noise;
        if (!*is_shortest)
            expand(&polytope, point);
    }
    arena_rewind(scratch, mark);
    return (Move){polytope.best.axis, greater(polytope.best.length, 0)};
}
