#include "collide/mesh/thin.h"
#include "collide/mesh/carve.h"
#include "collide/mesh/descent.h"

/* In depths. */
#define THIN_WALL 3    /* a thicker one, even a triangular rod, has points that are deep within it */
#define PATCH_RADIUS 5 /* enough to follow a crossing at 20 degrees as it is moved */

/* Sets `*middle` to the triangle, moved halfway through the wall behind it. False if that wall is not thin. A wall may
 * be several shells thick, and a face between two shells is none. */
static bool middle_of(const Body *body, uint32_t index, const Leeway *leeway, Triangle *middle)
{
    *middle = body_triangle(body, index);
    if (!body_bounds_solid(body, index))
        return true;
    Vec3 inward = scale3(triangle_unit_normal(middle), -1), centroid = triangle_centroid(middle);
    if (largest3(inward) == 0)
        return false;
    double most = THIN_WALL * leeway->depth, wall = body_exit(body, centroid, inward, most, leeway->noise);
    if (isinf(wall) || body_holds(body, along3(centroid, inward, -leeway->seam)))
        return false;
    while (wall < most && body_holds(body, along3(centroid, inward, wall + leeway->seam)))
        wall +=
            leeway->seam + body_exit(body, along3(centroid, inward, wall + leeway->seam), inward, most, leeway->noise);
    if (wall > most)
        return false;
    *middle = triangle_moved(*middle, scale3(inward, wall / 2));
    return true;
}

typedef LIST(Triangle) Triangles;

/* The middles of both bodies around one point where they meet. */
typedef struct {
    const Leeway *leeway;
    Triangles middles, obstacles;
} Patch;

static bool meet_within(const Triangle *a, const Triangle *b, double reach, double noise, Vec3 *on_a)
{
    if (!box3_meets(box3_grown(triangle_bounds(a), reach), triangle_bounds(b)) || triangles_gap(a, b, reach) > reach)
        return false;
    Closest closest = triangles_closest(a, b, noise);
    *on_a = closest.on_a;
    return closest.distance <= reach;
}

/* A pair that blocks one move is likely to block the next, so it goes to the front. */
static bool is_freed_by(const Patch *patch, Vec3 move)
{
    const Leeway *leeway = patch->leeway;
    for (Triangle *middle = patch->middles.items; middle != END(patch->middles); middle++) {
        Triangle moved = triangle_moved(*middle, move);
        for (Triangle *obstacle = patch->obstacles.items; obstacle != END(patch->obstacles); obstacle++) {
            Vec3 point;
            if (!meet_within(&moved, obstacle, leeway->seam + moved.radius + obstacle->radius, leeway->noise, &point))
                continue;
            SWAP(Triangle, *middle, *patch->middles.items);
            SWAP(Triangle, *obstacle, *patch->obstacles.items);
            return false;
        }
    }
    return true;
}

/* The normal, of those triangles, that is most nearly at right angles to `first`; or else zero. */
static Vec3 steepest_normal(const Triangles *triangles, Vec3 first)
{
    Vec3 best = {0, 0, 0};
    double most = 1e-3;
    for (const Triangle *triangle = triangles->items; triangle != END(*triangles); triangle++) {
        Vec3 normal = triangle_unit_normal(triangle);
        double sine = length3(cross3(first, normal));
        best = sine > most ? normal : best;
        most = greater(most, sine);
    }
    return best;
}

/* Tries the 26 ways out of a cube that is squared up with the obstacle, and those out of a groove. */
static bool can_be_freed(const Patch *patch, const Triangle *middle, const Triangle *obstacle)
{
    double length = patch->leeway->depth + patch->leeway->seam;
    Vec3 first = {0, 0, 0};
    for (int number = 1; number <= FIRST_COPLANAR_AXIS && largest3(first) == 0; number++)
        first = triangles_axis(middle, obstacle, number % FIRST_COPLANAR_AXIS);
    if (largest3(first) == 0)
        return true; /* two points, or parallel wires */
    if (is_freed_by(patch, scale3(first, length)) || is_freed_by(patch, scale3(first, -length)))
        return true;
    Vec3 bend = steepest_normal(&patch->obstacles, first);
    Vec3 second = cross3(first, largest3(bend) > 0 ? bend : steepest_normal(&patch->middles, first));
    second = largest3(second) > 0 ? unit3(second) : across3(first);
    Affine3 frame = {first, second, cross3(first, second)};
    for (int way = 0; way < 27; way++) {
        int steps[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
        if ((steps[1] || steps[2]) &&
            is_freed_by(patch, scale3(affine3_direction(&frame, (Vec3){steps[0], steps[1], steps[2]}), length)))
            return true;
    }
    for (int way = 0; way < 4 && largest3(bend) > 0; way++)
        if (is_freed_by(patch, scale3(unit3(along3(first, bend, way & 1 ? 1 : -1)), (way & 2 ? 2 : -2) * length)))
            return true;
    return false;
}

static Triangles middles_around(const Body *body, Vec3 point, const Leeway *leeway)
{
    Indices near = {0};
    Triangles middles = {0};
    body_gather_around(body, point, PATCH_RADIUS * leeway->depth, &near);
    for (size_t i = 0; i < near.count; i++) {
        Triangle middle;
        if (middle_of(body, near.items[i], leeway, &middle))
            PUSH_IN(&body->narrow->scratch, middles, middle);
    }
    return middles;
}

/* Whether every face near the point is covered by another shell. */
static bool is_in_seam(const Body *body, Vec3 point, const Leeway *leeway)
{
    Indices near = {0};
    body_gather_around(body, point, leeway->depth, &near);
    bool is_covered = false;
    for (size_t i = 0; i < near.count; i++) {
        if (!body_bounds_solid(body, near.items[i]))
            continue;
        Triangle face = body_triangle(body, near.items[i]);
        if (body_is_exposed(body, &face, triangle_nearest(&face, point), leeway->depth / 2, leeway->seam))
            return false;
        is_covered = true;
    }
    return is_covered || body_holds(body, point);
}

typedef struct {
    const Body *own, *other;
    const Leeway *leeway;
    Triangle middle;
    Vec3 freed, exposed; /* the last points that were found so, since those near them would be too */
} Probe;

static bool passes_through(Probe *probe, uint32_t index, Vec3 *point)
{
    const Leeway *leeway = probe->leeway;
    Triangle obstacle;
    if (!middle_of(probe->other, index, leeway, &obstacle) ||
        !meet_within(&probe->middle, &obstacle, leeway->seam, leeway->noise, point) ||
        distance3(*point, probe->freed) < leeway->depth / 2)
        return false;
    probe->freed = *point;
    Patch patch = {leeway, middles_around(probe->own, *point, leeway), middles_around(probe->other, *point, leeway)};
    return !can_be_freed(&patch, &probe->middle, &obstacle);
}

/* Carving takes away all that is near a face, even one that lies between two shells. */
static bool lies_in_seam(Probe *probe, uint32_t index, Vec3 *point)
{
    const Leeway *leeway = probe->leeway;
    Triangle face = body_triangle(probe->other, index);
    if (probe->other->mesh->shell_count == 1 || !body_bounds_solid(probe->other, index) ||
        !meet_within(&probe->middle, &face, CARVE_SLACK * leeway->depth, leeway->noise, point) ||
        distance3(*point, probe->exposed) < leeway->depth / 2)
        return false;
    probe->exposed = *point;
    return is_in_seam(probe->other, *point, leeway);
}

bool thin_overlaps(const Body *own, uint32_t triangle, const Body *other, const Leeway *leeway, Vec3 *point)
{
    Probe probe = {own, other, leeway, .freed = {INFINITY}, .exposed = {INFINITY}};
    if (!middle_of(own, triangle, leeway, &probe.middle))
        return false;
    Side deep = {other, greater(leeway->depth - probe.middle.radius, leeway->noise), true};
    if (other->mesh->solid_count && carve(&probe.middle, &deep, 1, point))
        return true;
    Arena *scratch = &own->narrow->scratch;
    ArenaMark start = arena_mark(scratch);
    Indices near = {0};
    descend_to_triangle(other, &probe.middle, CARVE_SLACK * leeway->depth, &near);
    ArenaMark mark = arena_mark(scratch);
    bool found = false;
    for (size_t i = 0; i < near.count && !found; i++) {
        found = passes_through(&probe, near.items[i], point) || lies_in_seam(&probe, near.items[i], point);
        arena_rewind(scratch, mark);
    }
    arena_rewind(scratch, start);
    return found;
}
