#include "collide/pair.h"
#include "collide/detail.h"
#include "collide/flat.h"
#include "collide/hit.h"
#include "collide/solid.h"

void collider_release(Collider *collider)
{
    arena_release(&collider->scratch);
    arena_release(&collider->cuts.arena);
    RELEASE(collider->found);
    RELEASE(collider->found_inner);
}

/* Whether some point of the shape reaches `line` along the axis. A spread of parts usually settles it early. */
static bool reaches(const Shape *shape, Vec3 axis, double line)
{
    size_t count = shape_part_count(shape);
    for (size_t stride = count > 256 ? count / 64 : 1;; stride = 1) {
        for (size_t i = 0; i < count; i += stride)
            if (shape_shadow(shape_part(shape, i), axis).high >= line)
                return true;
        if (stride == 1)
            return false;
    }
}

static bool shadows_meet(const Shape *a, const Shape *b, Vec3 axis, double guard)
{
    if (shape_corner_count(a) > shape_corner_count(b))
        return reaches(a, axis, shape_shadow(b, axis).low - guard);
    return reaches(b, scale3(axis, -1), -shape_shadow(a, axis).high - guard);
}

static bool is_shot(const Shape *shape)
{
    return shape->type == SHAPE_RAY || shape->type == SHAPE_SEGMENT;
}

static void fill_measures(Collider *collider, const Shape *const tested[2], const Thresholds *limits,
                          const Contact *contact, Result *result)
{
    result->measured = true;
    result->axis = contact->axis;
    result->axis_fails = result->has_hit = false;
    result->depth_is_bound = contact->depth_is_bound;
    if (contact->status == STATUS_SEPARATE) {
        result->length = contact->gap;
        result->closest[0] = contact->closest[0];
        result->closest[1] = contact->closest[1];
        result->axis_fails = (!tested[0]->convex || !tested[1]->convex) &&
                             shadows_meet(result->a, result->b, contact->axis, limits->guard);
        return;
    }
    result->length = contact->status == STATUS_OVERLAP ? -contact->gap : 0;
    result->point = contact->point;
    result->has_hit = is_shot(result->a) || is_shot(result->b);
    if (result->has_hit)
        result->hit_distance =
            first_hit(collider, tested[!is_shot(result->a)], tested[is_shot(result->a)], limits, &result->point);
}

void pair_test(Collider *collider, const Shape *a, const Shape *b, const Policy *policy, bool always, Arena *arena,
               Result *result)
{
    const Method *method = &collider->method;
    RayStub stubs[2];
    const Shape *const tested[2] = {a->form == FORM_RAY ? ray_stub(a, ray_reach(a, b), &stubs[0]) : a,
                                    b->form == FORM_RAY ? ray_stub(b, ray_reach(b, a), &stubs[1]) : b};
    double guard = guard_of(collider, a, b);
    Thresholds limits = {.noise = NOISE_SHARE * greater(tested[0]->magnitude, tested[1]->magnitude),
                         .guard = guard,
                         .overlap = guard + policy->tolerance,
                         .wanted = always && !method->brief ? INFINITY : greater(guard, policy->clearance),
                         .exact = method->exact && guard + policy->tolerance == 0,
                         .measure = !method->brief};
    Contact contact;
    contact.depth_is_bound = false;
    contact.pieces[0].count = contact.pieces[1].count = 0;
    if (a->dims == 2)
        flat_test(collider, tested[0], tested[1], &limits, &contact);
    else
        solid_test(tested[0], tested[1], &limits, &contact);

    result->a = a;
    result->b = b;
    result->status =
        contact.status == STATUS_SEPARATE && contact.gap < policy->clearance - guard ? STATUS_NEAR : contact.status;
    result->collides = contact.status == STATUS_OVERLAP ? policy->allow != ALLOW_OVERLAP
                                                        : contact.status == STATUS_TOUCH && policy->allow == ALLOW_NONE;
    result->measured = result->at_boundary = result->is_warning = false;
    if (!always && !result_is_finding(result))
        return;
    result->is_warning =
        result->status == STATUS_NEAR ? policy->near_warns : result->collides && policy->collision_warns;
    result->guard = guard;
    result->clearance = policy->clearance;
    if (!method->brief)
        fill_measures(collider, tested, &limits, &contact, result);
    result->explanation = method->explain ? explanation_of(result, tested, &contact, arena) : NULL;
    result->detail = method->detail ? detail_of(collider, result, arena) : NULL;
}
