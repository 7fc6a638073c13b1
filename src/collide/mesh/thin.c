#include "collide/mesh/thin.h"
#include "collide/mesh/carve.h"
#include "collide/mesh/descent.h"

#define PATCH_RADIUS 5 /* in depths: enough to follow a crossing at 20 degrees as it is moved */

/* Sets `*middle` to the triangle, moved halfway through the wall behind it. False if that wall is not thin. */
static bool middle_of(const Body *body, uint32_t index, const Leeway *leeway, Triangle *middle)
{
    *middle = body_triangle(body, index);
    if (!body_bounds_solid(body, index))
        return true;
    Vec3 inward = scale3(triangle_unit_normal(middle), -1);
    if (largest3(inward) == 0)
        return false;
    double wall = body_exit(body, triangle_centroid(middle), inward, 2 * INSET * leeway->depth, leeway->noise);
    if (isinf(wall))
        return false;
    *middle = triangle_moved(*middle, scale3(inward, wall / 2));
    return true;
}

typedef LIST(Triangle) Triangles;

/* What lies around one point of a thin part. */
typedef struct {
    const Body *other;
    const Leeway *leeway;
    Vec3 point;
    Triangles middles, obstacles;
} Patch;

static bool is_freed_by(const Patch *patch, Vec3 move)
{
    const Leeway *leeway = patch->leeway;
    if (body_holds(patch->other, add3(patch->point, move)))
        return false;
    for (const Triangle *middle = patch->middles.items; middle != END(patch->middles); middle++) {
        Triangle moved = triangle_moved(*middle, move);
        Box3 box = box3_grown(triangle_bounds(&moved), leeway->seam);
        for (const Triangle *obstacle = patch->obstacles.items; obstacle != END(patch->obstacles); obstacle++) {
            double reach = leeway->seam + moved.radius + obstacle->radius;
            if (box3_meets(box, triangle_bounds(obstacle)) && triangles_gap(&moved, obstacle, reach) <= reach &&
                triangles_closest(&moved, obstacle, leeway->noise).distance <= reach)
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

static bool is_stuck(const Body *own, const Triangle *middle, const Triangle *obstacle, Patch patch)
{
    Arena *scratch = &own->narrow->scratch;
    double radius = PATCH_RADIUS * patch.leeway->depth;
    Indices near = {0};
    body_gather_around(own, patch.point, radius, &near);
    for (size_t i = 0; i < near.count; i++) {
        Triangle thin;
        if (middle_of(own, near.items[i], patch.leeway, &thin))
            PUSH_IN(scratch, patch.middles, thin);
    }
    near.count = 0;
    body_gather_around(patch.other, patch.point, radius, &near);
    for (size_t i = 0; i < near.count; i++)
        PUSH_IN(scratch, patch.obstacles, body_triangle(patch.other, near.items[i]));
    return !can_be_freed(&patch, middle, obstacle);
}

/* Carving cannot see a crossing with another thin part, nor what lies in a seam between shells. */
static bool is_stuck_anywhere(const Body *own, const Triangle *middle, const Body *other, const Leeway *leeway,
                              Vec3 *point)
{
    Arena *scratch = &own->narrow->scratch;
    double reach = CARVE_SLACK * leeway->depth;
    Indices near = {0};
    descend_to_triangle(other, middle, reach, &near);
    Vec3 last_freed = {INFINITY, 0, 0};
    for (size_t i = 0; i < near.count; i++) {
        Triangle obstacle = body_triangle(other, near.items[i]);
        if (triangles_gap(middle, &obstacle, reach) > reach)
            continue;
        Closest closest = triangles_closest(middle, &obstacle, leeway->noise);
        *point = closest.on_a;
        if (closest.distance > reach || distance3(*point, last_freed) < leeway->depth / 2 ||
            (closest.distance > leeway->seam && !body_holds(other, *point)))
            continue;
        ArenaMark mark = arena_mark(scratch);
        bool stuck = is_stuck(own, middle, &obstacle, (Patch){other, leeway, *point});
        arena_rewind(scratch, mark);
        if (stuck)
            return true;
        last_freed = *point;
    }
    return false;
}

bool thin_overlaps(const Body *own, uint32_t triangle, const Body *other, const Leeway *leeway, Vec3 *point)
{
    Triangle middle;
    if (!middle_of(own, triangle, leeway, &middle))
        return false;
    Side deep = {other, greater(leeway->depth - middle.radius, leeway->noise), true};
    if (other->mesh->solid_count && carve(&middle, &deep, 1, point))
        return true;
    ArenaMark mark = arena_mark(&own->narrow->scratch);
    bool stuck = is_stuck_anywhere(own, &middle, other, leeway, point);
    arena_rewind(&own->narrow->scratch, mark);
    return stuck;
}
