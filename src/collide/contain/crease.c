#include "collide/contain/crease.h"
#include "collide/mesh/descent.h"

enum { MOST_COVERS = 8 };

typedef struct {
    const Body *container, *own;
    double noise, seam;
    double limit; /* the nearest so far */
    Marks walls;
    Fit *fit;
} Approach;

/* Sets the ends of the line in which two triangles cross. False if they do not, or lie in one plane. */
static bool find_crossing(const Triangle *a, const Triangle *b, double noise, Vec3 ends[2])
{
    Vec3 normal = triangle_unit_normal(a);
    int count = 0;
    for (int k = 0; k < 3; k++) {
        Vec3 from = b->at[k], to = b->at[(k + 1) % 3];
        double before = dot3(sub3(from, a->at[0]), normal), after = dot3(sub3(to, a->at[0]), normal);
        if ((before > noise) != (after > noise))
            ends[count++] = mix3(from, to, clamp(before / (before - after), 0, 1));
    }
    for (int k = 0; k < 3 && count; k++) {
        Vec3 outward = cross3(sub3(a->at[(k + 1) % 3], a->at[k]), normal);
        double first = dot3(sub3(ends[0], a->at[k]), outward), second = dot3(sub3(ends[1], a->at[k]), outward);
        if (first > 0 && second > 0)
            return false;
        if (first > 0 || second > 0)
            ends[second > 0] = mix3(ends[0], ends[1], first / (first - second));
    }
    return count && distance3(ends[0], ends[1]) > noise;
}

/* Moves `*point` toward `end`, past any shells that cover the crease. `lift` leads off both faces. */
static bool find_exposed(const Approach *approach, Vec3 *point, Vec3 end, Vec3 lift)
{
    Vec3 direction = unit3(sub3(end, *point));
    for (int i = 0; i < MOST_COVERS; i++) {
        double left = dot3(sub3(end, *point), direction) - approach->seam;
        Vec3 probe = along3(add3(*point, lift), direction, approach->seam);
        if (left <= 0)
            return false;
        if (!body_holds(approach->container, probe))
            return true;
        double exit = body_exit(approach->container, probe, direction, left, approach->noise);
        if (isinf(exit))
            return false;
        *point = along3(*point, direction, approach->seam + exit);
    }
    return false;
}

static void try_crease(Approach *approach, const Vec3 ends[2], Vec3 lift)
{
    const Triangle crease = {{ends[0], ends[1], ends[1]}};
    Indices near = {0};
    descend_to_triangle(approach->own, &crease, approach->limit, &near);
    for (size_t i = 0; i < near.count; i++) {
        Triangle own = body_triangle(approach->own, near.items[i]);
        Closest closest = triangles_closest(&crease, &own, approach->noise);
        for (int k = 0; k < 2 && closest.distance - own.radius < approach->limit; k++) {
            Vec3 point = closest.on_a;
            if (!find_exposed(approach, &point, ends[k], lift))
                continue;
            Vec3 on = triangle_nearest(&own, point), axis = unit3(same3(point, on) ? lift : sub3(point, on));
            double gap = distance3(point, on) - own.radius;
            if (gap < approach->limit)
                fit_keep_worse(approach->fit, -gap, along3(on, axis, own.radius), axis);
            approach->limit = lesser(approach->limit, greater(gap, 0));
        }
    }
}

static double note_wall(void *context, uint32_t of_container, uint32_t of_own)
{
    Approach *approach = context;
    if (body_bounds_solid(approach->container, of_container))
        marks_add(&approach->walls, approach->container, of_container, approach->container->mesh->triangle_count);
    return approach->limit;
}

static void try_wall(Approach *approach, uint32_t index)
{
    const Body *container = approach->container;
    Triangle wall = body_triangle(container, index);
    Indices near = {0};
    descend_to_triangle(container, &wall, approach->noise, &near);
    for (size_t i = 0; i < near.count; i++) {
        if (near.items[i] <= index || !body_bounds_solid(container, near.items[i]))
            continue;
        Triangle other = body_triangle(container, near.items[i]);
        Vec3 ends[2], between = add3(triangle_unit_normal(&wall), triangle_unit_normal(&other));
        double square = dot3(between, between);
        if (square > 1e-6 && find_crossing(&wall, &other, approach->noise, ends))
            try_crease(approach, ends, scale3(between, 2 * approach->seam / square));
    }
}

void approach_creases(const Body *container, const Body *own, const FitQuery *query, double seam, Fit *fit)
{
    Approach approach = {container, own, query->noise, seam, lesser(query->margin, -fit->excess), .fit = fit};
    descend_both(container, own, approach.limit, note_wall, &approach);
    Arena *scratch = &container->narrow->scratch;
    ArenaMark mark = arena_mark(scratch);
    for (size_t i = 0; i < approach.walls.members.count; i++) {
        try_wall(&approach, approach.walls.members.items[i]);
        arena_rewind(scratch, mark);
    }
}
