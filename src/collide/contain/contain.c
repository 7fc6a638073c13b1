#include "collide/contain/contain.h"
#include "collide/contain/exact_cover.h"
#include "collide/contain/farthest.h"
#include "collide/contain/solid.h"
#include "collide/narrow2d/convex.h"
#include "collide/ray_cast.h"

#include <float.h>

/* The signed distance from a convex shape is a convex function, so it is greatest at a vertex. */
static Fit fit_in_convex(const Shape *container, const Shape *shape, double noise)
{
    assert(container->convex && shape->dims == 2);
    Fit fit = {.excess = -INFINITY};
    for (size_t part = 0; part < shape_part_count(shape); part++) {
        Convex2 own = shape_convex(shape_part(shape, part));
        for (uint32_t i = 0; i < own.count; i++) {
            Gap2 gap = convex_gap(shape_convex(container), (Convex2){&own.vertices[i], 1, 0}, noise, INFINITY);
            fit_keep_worse(&fit, gap.gap + own.radius, lift(along2(own.vertices[i], gap.axis, own.radius)),
                           lift(gap.axis));
        }
    }
    return fit;
}

static Fit fit_in_pieces(NarrowPhase *narrow, const Container *container, const Shape *shape,
                         const FarthestQuery *query, double margin)
{
    assert(margin == 0 || container->rim);
    const ConvexDecomposition *own = decomposition_of(shape, &narrow->decompositions, &narrow->scratch);
    Fit fit = {.excess = -INFINITY};
    for (size_t i = 0; i < own->count && (query->measure || fit.excess <= 0); i++)
        farthest_point(query, &own->pieces[i], &fit);
    for (size_t i = 0; i < own->count && margin > 0 && fit.excess < 0; i++)
        rim_approach(container->rim, &own->pieces[i], query->noise, query->allowed, lesser(margin, -fit.excess), &fit);
    return fit;
}

/* Whether there are exact signs for the pair: the shapes have straight edges and corners as they were given. */
static bool suits_exact_signs(NarrowPhase *narrow, const Container *container, const Shape *shape)
{
    if (shape->dims == 3)
        return container->shape->type == SHAPE_AABB && !shape->round && shape->type != SHAPE_OBB &&
               shape_has_hull(shape);
    return !shape_is_ray(container->shape) && !container->shape->round &&
           !(container->area && container->area->round) &&
           !decomposition_of(shape, &narrow->decompositions, &narrow->scratch)->round;
}

/* If not, `*point` may move to where it is outside. */
static bool is_exactly_inside(NarrowPhase *narrow, const Container *container, const Shape *shape, Vec3 *point)
{
    if (shape->dims == 3)
        return box3_holds(shape_box(container->shape), shape_box(shape));
    const ConvexDecomposition *area = container->area,
                              *own = decomposition_of(shape, &narrow->decompositions, &narrow->scratch);
    if (!area)
        area = decomposition_of(container->shape, &narrow->decompositions, &narrow->scratch);
    for (size_t i = 0; i < own->count; i++) {
        Vec2 uncovered;
        if (!exactly_covered(narrow, area, &own->pieces[i], &uncovered)) {
            *point = lift(uncovered);
            return false;
        }
    }
    return true;
}

/* Settles a fit that rounding may have put on the wrong side. */
static void make_exact(NarrowPhase *narrow, const Container *container, const Shape *shape, double noise, Fit *fit)
{
    bool close = fit->excess <= 4 * noise && (container->area || fit->excess >= -4 * noise);
    if (!close || !suits_exact_signs(narrow, container, shape))
        return;
    if (is_exactly_inside(narrow, container, shape, &fit->point))
        fit->excess = lesser(fit->excess, 0);
    else if (fit->excess <= 0) /* too little to measure */
        fit->excess = noise / NOISE_EPSILON * DBL_EPSILON / 2;
}

/* Unless `measure`, an excess over `allowed` may be any such. */
static Fit fit_of(NarrowPhase *narrow, const Container *container, const Shape *shape, double allowed, double margin,
                  bool measure)
{
    assert(shape->dims == container->shape->dims);
    const Shape *outer = container->shape;
    ClippedRay clipped[2];
    if (shape_is_ray(shape))
        shape = ray_clip(shape, ray_reach(shape, outer) + 2 * allowed, &clipped[0]);
    if (shape_is_ray(outer))
        outer = ray_clip(outer, ray_reach(outer, shape), &clipped[1]);
    double noise = NOISE_EPSILON * greater(shape->magnitude, outer->magnitude);
    FarthestQuery query = {container->area, noise, greater(allowed, noise), measure, &narrow->scratch};
    Fit fit;
    if (shape->dims == 3)
        fit = solid_fit(narrow, outer, shape, &(FitQuery){noise, allowed, margin, measure});
    else
        fit = container->area ? fit_in_pieces(narrow, container, shape, &query, margin)
                              : fit_in_convex(outer, shape, noise);
    if (narrow->options.exact && allowed == 0)
        make_exact(narrow, container, shape, noise, &fit);
    return fit;
}

Fit container_fit(NarrowPhase *narrow, const Container *container, const Shape *shape, double allowed, double margin)
{
    return fit_of(narrow, container, shape, allowed, margin, true);
}

bool shape_contains(NarrowPhase *narrow, const Shape *outer, const Shape *inner, double slack)
{
    if (!shape_is_ray(outer) &&
        (shape_is_ray(inner) || !box3_holds(box3_grown(shape_box(outer), slack), shape_box(inner))))
        return false;
    Container container = {.shape = outer};
    if (shape_is_compound(outer))
        container.area = decomposition_of(outer, &narrow->decompositions, &narrow->scratch);
    return fit_of(narrow, &container, inner, slack, 0, false).excess <= slack;
}
