#include "collide/pair.h"
#include "collide/contain/contain.h"
#include "collide/detail.h"
#include "collide/duplicate.h"
#include "collide/explain.h"
#include "collide/flattening.h"
#include "collide/mesh/mesh_test.h"
#include "collide/narrow2d/convex.h"
#include "collide/narrow2d/narrow2d.h"
#include "collide/narrow3d/cylinder.h"
#include "collide/narrow3d/narrow3d.h"
#include "collide/ray_cast.h"
#include "collide/shadow.h"

static bool shadows_meet(NarrowPhase *narrow, const Shape *a, const Shape *b, Vec3 axis, double guard)
{
    return shadow_of(narrow, a, axis).high >= shadow_of(narrow, b, axis).low - guard;
}

static bool is_cast(const Shape *shape)
{
    return shape->type == SHAPE_RAY || shape->type == SHAPE_SEGMENT;
}

static void fill_measures(NarrowPhase *narrow, const Shape *const tested[2], const Thresholds *thresholds,
                          const Contact *contact, Result *result)
{
    result->measured = true;
    result->axis = contact->axis;
    result->depth_is_bound = contact->depth_is_bound;
    if (contact->status == STATUS_SEPARATE) {
        result->length = contact->gap;
        result->closest[0] = contact->closest[0];
        result->closest[1] = contact->closest[1];
        result->axis_fails = (!tested[0]->convex || !tested[1]->convex) &&
                             shadows_meet(narrow, result->a, result->b, contact->axis, thresholds->guard);
        return;
    }
    result->length = contact->status == STATUS_OVERLAP ? -contact->gap : 0;
    result->point = contact->point;
    result->has_hit = is_cast(result->a) || is_cast(result->b);
    if (result->has_hit)
        result->hit_distance =
            ray_cast(narrow, tested[!is_cast(result->a)], tested[is_cast(result->a)], thresholds, &result->point);
}

static inline Thresholds thresholds_of(const NarrowPhase *narrow, const Shape *const tested[2], double guard,
                                       const Policy *policy, bool always)
{
    const TestOptions *options = &narrow->options;
    return (Thresholds){.noise = NOISE_EPSILON * greater(tested[0]->magnitude, tested[1]->magnitude),
                        .guard = guard,
                        .overlap = guard + policy->tolerance,
                        .wanted = always && !options->brief ? INFINITY : greater(guard, policy->clearance),
                        .exact = options->exact && guard + policy->tolerance == 0,
                        .measure = !options->brief};
}

/* All of a result but its measures. */
static inline void judge(Status status, double gap, const Policy *policy, double guard, Result *result)
{
    assert(status == STATUS_SEPARATE || status == STATUS_TOUCH || status == STATUS_OVERLAP);
    result->status = status == STATUS_SEPARATE && gap < policy->clearance - guard ? STATUS_NEAR : status;
    result->collides = status == STATUS_OVERLAP ? policy->allow != ALLOW_OVERLAP
                                                : status == STATUS_TOUCH && policy->allow == ALLOW_NONE;
    result->is_warning =
        result->status == STATUS_NEAR ? policy->near_warns : result->collides && policy->collision_warns;
    result->measured = result->at_boundary = result->axis_fails = result->depth_is_bound = result->has_hit =
        result->is_duplicate = false;
    result->guard = guard;
    result->clearance = policy->clearance;
    result->explanation = NULL;
    result->detail = NULL;
}

/* For shapes that meet: what neither the status nor the depth can settle. */
static void judge_relation(NarrowPhase *narrow, const Policy *policy, Result *result)
{
    const Shape *a = result->a, *b = result->b;
    double slack = greater(result->guard, NOISE_EPSILON * greater(a->magnitude, b->magnitude));
    result->is_duplicate = pair_may_be_duplicates(narrow, a, b) && shapes_are_duplicates(narrow, a, b, slack);
    if (result->is_duplicate)
        result->collides = true;
    else if (policy->allow == ALLOW_PARTIAL && result->collides)
        result->collides = shape_contains(narrow, a, b, slack) || shape_contains(narrow, b, a, slack);
    result->is_warning = result->collides && policy->collision_warns;
}

/* Where flattening alone keeps a pair from being near or overlapping, tests it again with the uncertainty that the
 * shapes have where they meet. A touch is never undone, since a curve elsewhere may be as close. */
static void settle_straight_edges(NarrowPhase *narrow, const Shape *const tested[2], const Policy *policy, bool always,
                                  Thresholds *thresholds, Contact *contact)
{
    bool may_be_near = contact->status == STATUS_SEPARATE && contact->gap < policy->clearance &&
                       contact->gap >= policy->clearance - thresholds->guard;
    if (!may_be_near && contact->status != STATUS_TOUCH)
        return;
    double rounding = GUARD_EPSILON * greater(tested[0]->magnitude, tested[1]->magnitude), guard = rounding;
    Thresholds sharp = thresholds_of(narrow, tested, rounding, policy, always);
    sharp.measure = true;
    Contact place = {0};
    narrow2d_test(narrow, tested[0], tested[1], &sharp, &place);
    if (place.status != (may_be_near ? STATUS_SEPARATE : STATUS_OVERLAP))
        return;
    for (int side = 0; side < 2; side++) {
        Vec3 point = may_be_near ? place.closest[side] : place.point;
        guard += uncertainty_at(tested[side], (Vec2){point.x, point.y}, rounding + greater(-place.gap, 0));
    }
    if (guard < thresholds->guard && (may_be_near || -place.gap > guard + policy->tolerance)) {
        *thresholds = thresholds_of(narrow, tested, guard, policy, always);
        *contact = place;
    }
}

/* `widest` is NULL unless the shapes are small polygons. */
__attribute__((noinline)) static void test_fully(NarrowPhase *narrow, const WidestGap *widest, const Policy *policy,
                                                 bool always, Arena *arena, Result *result)
{
    assert(result->a->dims == result->b->dims);
    const TestOptions *options = &narrow->options;
    const Shape *a = result->a, *b = result->b;
    ClippedRay clipped[2];
    const Shape *const tested[2] = {shape_is_ray(a) ? ray_clip(a, ray_reach(a, b), &clipped[0]) : a,
                                    shape_is_ray(b) ? ray_clip(b, ray_reach(b, a), &clipped[1]) : b};
    Thresholds thresholds = thresholds_of(narrow, tested, guard_of(narrow, a, b), policy, always);
    Contact contact;
    contact.depth_is_bound = false;
    contact.pieces[0].count = contact.pieces[1].count = 0;
    if (widest)
        narrow2d_test_close(a, b, *widest, &thresholds, &contact);
    else if (a->dims == 2)
        narrow2d_test(narrow, tested[0], tested[1], &thresholds, &contact);
    else if (shape_needs_triangles(a) || shape_needs_triangles(b))
        mesh_test(narrow, tested[0], tested[1], &thresholds, &contact);
    else if (shape_is_cylinder(a) || shape_is_cylinder(b))
        cylinder_test(tested[0], tested[1], &thresholds, &narrow->scratch, &contact);
    else
        narrow3d_test(tested[0], tested[1], &thresholds, &contact);
    if ((shape_is_flattened(a) || shape_is_flattened(b)) && tested[0] == a && tested[1] == b)
        settle_straight_edges(narrow, tested, policy, always, &thresholds, &contact);
    judge(contact.status, contact.gap, policy, thresholds.guard, result);
    if (contact.status != STATUS_SEPARATE && (options->duplicates || policy->allow == ALLOW_PARTIAL))
        judge_relation(narrow, policy, result);
    if (!always && !result_is_finding(result))
        return;
    if (!options->brief)
        fill_measures(narrow, tested, &thresholds, &contact, result);
    result->explanation = options->explain ? explanation_of(result, tested, &contact, arena) : NULL;
    result->detail = options->detail ? detail_of(narrow, result, arena) : NULL;
}

/* The prepass settles small polygons that are well apart or overlap deeply. Only close calls get the full test. */
void pair_finish(NarrowPhase *narrow, const SatPrepass *prepass, const Policy *policy, bool always, Arena *arena,
                 Result *result)
{
    const TestOptions *options = &narrow->options;
    const Shape *a = result->a = prepass->a, *b = result->b = prepass->b;
    if (!prepass->small || options->explain || options->detail || pair_may_be_duplicates(narrow, a, b)) {
        test_fully(narrow, NULL, policy, always, arena, result);
        return;
    }
    Convex2 first = {shape_data(a), a->count, 0}, second = {shape_data(b), b->count, 0};
    WidestGap widest = prepass->widest;
    Thresholds thresholds = thresholds_of(narrow, (const Shape *[]){a, b}, guard_of(narrow, a, b), policy, always);
    if (widest.gap < -(thresholds.overlap + 2 * thresholds.noise) && !isinf(widest.gap)) {
        judge(STATUS_OVERLAP, widest.gap, policy, thresholds.guard, result);
        if (policy->allow == ALLOW_PARTIAL)
            judge_relation(narrow, policy, result);
        if (!thresholds.measure)
            return;
        convex_overlap_from(first, second, widest, &result->axis, &result->point);
        result->measured = true;
        result->length = -widest.gap;
    } else if (widest.gap > thresholds.wanted + 2 * thresholds.noise) {
        judge(STATUS_SEPARATE, widest.gap, policy, thresholds.guard, result);
    } else {
        test_fully(narrow, &prepass->widest, policy, always, arena, result);
    }
}

void pair_test(NarrowPhase *narrow, const Shape *a, const Shape *b, const Policy *policy, bool always, Arena *arena,
               Result *result)
{
    SatPrepass prepass;
    pair_prepass(a, b, &prepass);
    pair_finish(narrow, &prepass, policy, always, arena, result);
}
