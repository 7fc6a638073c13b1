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

static bool passes_through(ThinSearch *search, uint32_t index, Vec3 *point)
{
    const Leeway *leeway = search->leeway;
    Triangle obstacle;
    if (!middle_of(search->other, index, leeway, &obstacle) ||
        !meet_within(&search->middle, &obstacle, leeway->seam, leeway->noise, point) ||
        distance3(*point, search->freed) < leeway->depth / 2)
        return false;
    search->freed = *point;
    Patch patch = {leeway, middles_around(search->own, *point, leeway), middles_around(search->other, *point, leeway)};
    return !can_be_freed(&patch, &search->middle, &obstacle);
}

/* Carving takes away all that is near a face, even one that lies between two shells. */
static bool lies_in_seam(ThinSearch *search, uint32_t index, Vec3 *point)
{
    const Leeway *leeway = search->leeway;
    Triangle face = body_triangle(search->other, index);
    if (search->other->mesh->shell_count == 1 || !body_bounds_solid(search->other, index) ||
        !meet_within(&search->middle, &face, CARVE_SLACK * leeway->depth, leeway->noise, point) ||
        distance3(*point, search->exposed) < leeway->depth / 2)
        return false;
    search->exposed = *point;
    return body_buries(search->other, *point, leeway->depth, leeway->seam);
}

bool thin_overlaps(ThinSearch *search, uint32_t triangle, Vec3 *point)
{
    const Body *own = search->own, *other = search->other;
    const Leeway *leeway = search->leeway;
    if (!middle_of(own, triangle, leeway, &search->middle))
        return false;
    Side deep = {other, greater(leeway->depth - search->middle.radius, leeway->noise), true};
    if (other->mesh->solid_count && carve(&search->middle, &deep, 1, point))
        return true;
    Arena *scratch = &own->narrow->scratch;
    ArenaMark start = arena_mark(scratch);
    Indices near = {0};
    descend_to_triangle(other, &search->middle, CARVE_SLACK * leeway->depth, &near);
    ArenaMark mark = arena_mark(scratch);
    bool found = false;
    for (size_t i = 0; i < near.count && !found; i++) {
        found = passes_through(search, near.items[i], point) || lies_in_seam(search, near.items[i], point);
        arena_rewind(scratch, mark);
    }
    arena_rewind(scratch, start);
    return found;
}
