#include "collide/mesh/mesh_test.h"
#include "collide/mesh/descent.h"
#include "collide/mesh/escape.h"

#define COARSENESS 0.04 /* in T */

static void set_triangles(const Body bodies[2], const uint32_t triangles[2], Contact *contact)
{
    for (int side = 0; side < 2; side++)
        contact->triangles[side] = body_triangle(&bodies[side], triangles[side]);
}

static void measure_gap(const Body bodies[2], double wanted, double noise, Contact *contact)
{
    NearestPair nearest = bodies_nearest(&bodies[0], &bodies[1], wanted, noise, NULL, NULL);
    if (nearest.gap >= wanted)
        return;
    set_triangles(bodies, nearest.triangles, contact);
    contact->gap = nearest.gap;
    contact->axis = unit3(sub3(nearest.closest.on_b, nearest.closest.on_a));
    contact->closest[0] = along3(nearest.closest.on_a, contact->axis, contact->triangles[0].radius);
    contact->closest[1] = along3(nearest.closest.on_b, contact->axis, -contact->triangles[1].radius);
}

/* The axis on which the two triangles part soonest, pointing from a to b. */
static Vec3 touch_axis(const Body bodies[2], const Verdict *verdict, const Triangle pair[2], double noise)
{
    Closest closest = triangles_closest(&pair[0], &pair[1], noise);
    if (pair[0].radius + pair[1].radius > 0 && closest.distance > 0)
        return unit3(sub3(closest.on_b, closest.on_a));
    Vec3 best = {1, 0, 0};
    double widest = -INFINITY;
    for (int number = 0; number < 2 * FIRST_COPLANAR_AXIS; number++) {
        int which = number / 2, sign = (number % 2 == (which == 1)) ? 1 : -1;
        Vec3 axis = scale3(triangles_axis(&pair[0], &pair[1], which), sign);
        bool into_material =
            which < FIRST_CROSS_AXIS && number % 2 && body_bounds_solid(&bodies[which], verdict->triangles[which]);
        double gap =
            triangle_shadow(&pair[1], closest.on_a, axis).low - triangle_shadow(&pair[0], closest.on_a, axis).high;
        if (largest3(axis) > 0 && !into_material && gap > widest + 16 * noise) {
            widest = gap;
            best = axis;
        }
    }
    return best;
}

/* Where surfaces cross is the rim of a clash. Its middle lies on from there, between the two. */
static Vec3 point_within(const Body bodies[2], const Verdict *verdict, const Triangle pair[2], double noise)
{
    Vec3 inward = scale3(unit3(add3(triangle_unit_normal(&pair[0]), triangle_unit_normal(&pair[1]))), -1);
    double run = lesser(body_exit(&bodies[0], verdict->point, inward, INFINITY, noise),
                        body_exit(&bodies[1], verdict->point, inward, INFINITY, noise));
    if (isinf(run))
        return verdict->point;
    Vec3 middle = along3(verdict->point, inward, run / 2);
    return body_holds(&bodies[0], middle) && body_holds(&bodies[1], middle) ? middle : verdict->point;
}

/* Sets the bodies that decided. Each near triangle is held against all that lie within T, so a cylinder gets no more
 * sides than T calls for, unless it then misses. */
static Verdict verdict_of_shapes(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds,
                                 Body bodies[2])
{
    for (int side = 0; side < 2; side++)
        bodies[side] = coarse_body_of(narrow, side ? b : a, COARSENESS * leeway_of(thresholds).depth);
    Verdict verdict = bodies_verdict(&bodies[0], &bodies[1], thresholds);
    if (verdict.status != STATUS_SEPARATE || !(bodies[0].is_coarse || bodies[1].is_coarse))
        return verdict;
    for (int side = 0; side < 2; side++)
        bodies[side] = body_of(narrow, side ? b : a);
    return bodies_shallow_verdict(&bodies[0], &bodies[1], thresholds);
}

static void test_shapes(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds,
                        Contact *contact)
{
    const TestOptions *options = &narrow->options;
    Body bodies[2];
    Verdict verdict = verdict_of_shapes(narrow, a, b, thresholds, bodies);
    contact->status = verdict.status;
    if (verdict.status == STATUS_SEPARATE) {
        contact->gap = INFINITY;
        if (options->explain || thresholds->wanted > thresholds->guard)
            measure_gap(bodies, options->explain ? INFINITY : thresholds->wanted, thresholds->noise, contact);
        return;
    }
    contact->gap = 0;
    contact->point = verdict.point;
    set_triangles(bodies, verdict.triangles, contact);
    contact->axis = touch_axis(bodies, &verdict, contact->triangles, thresholds->noise);
    bool convex = a->convex && b->convex;
    if (verdict.status == STATUS_OVERLAP ? !thresholds->measure : !convex)
        return;
    bool is_shortest = false;
    Move move = hulls_escape(a, b, contact->axis, thresholds->noise, &narrow->scratch, &is_shortest);
    /* Convex shapes overlap by their depth, however they are given. */
    if (verdict.status == STATUS_TOUCH && !(is_shortest && move.length > leeway_of(thresholds).depth))
        return;
    if (!convex)
        move = shorter_escape(&bodies[0], &bodies[1], thresholds, &verdict, move);
    if (verdict.crossed)
        contact->point = point_within(bodies, &verdict, contact->triangles, thresholds->noise);
    contact->status = STATUS_OVERLAP;
    contact->gap = -move.length;
    contact->axis = move.axis;
    contact->depth_is_bound = !convex || !is_shortest;
}

void mesh_test(NarrowPhase *narrow, const Shape *a, const Shape *b, const Thresholds *thresholds, Contact *contact)
{
    assert(a->dims == 3 && b->dims == 3);
    contact->status = STATUS_SEPARATE;
    contact->gap = box3_distance(shape_box(a), shape_box(b));
    if (contact->gap > thresholds->wanted + thresholds->noise && !narrow->options.explain)
        return;
    ArenaMark mark = arena_mark(&narrow->scratch);
    test_shapes(narrow, a, b, thresholds, contact);
    arena_rewind(&narrow->scratch, mark);
}
