#include "read/mesh/placement.h"
#include "base/number.h"
#include "read/mesh/rounding.h"

#include <float.h>

/* No length grows by more, by Gershgorin's circle theorem. It is exact for a turn and a scale, so that it does not
 * build up in a deep tree. */
static double stretch_of(const Affine3 *map)
{
    double xy = fabs(dot3(map->x, map->y)), yz = fabs(dot3(map->y, map->z)), zx = fabs(dot3(map->z, map->x));
    return sqrt(largest3(
        (Vec3){dot3(map->x, map->x) + xy + zx, dot3(map->y, map->y) + xy + yz, dot3(map->z, map->z) + yz + zx}));
}

static bool is_along_axis(Vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z) <= largest3(v) * (1 + 1e-12);
}

static bool is_turned(const Affine3 *map)
{
    return !is_along_axis(map->x) || !is_along_axis(map->y) || !is_along_axis(map->z);
}

/* Floats are allowed a whole last place, since a writer computes with them before it stores them. */
static double turn_of(const Affine3 *map, double angle)
{
    if (is_turned(map))
        return (2 * FLT_EPSILON + angle) * stretch_of(map);
    bool is_scaled = largest3(map->x) != 1 || largest3(map->y) != 1 || largest3(map->z) != 1;
    return is_scaled ? FLT_EPSILON * stretch_of(map) : 0;
}

Placement placement_of_floats(Affine3 map, double angle)
{
    return (Placement){map, turn_of(&map, angle), FLT_EPSILON * length3(map.origin)};
}

/* The value if it may be a rounded float, and 0 if it is whole or has the digits of a double. */
static double if_float(double value)
{
    double shortened = 0;
    if (value == floor(value) || fabs(value) > FLT_MAX)
        return 0;
    bool is_float = (double)(float)value == value ||
                    (number_parse(number_rounded(value, FLT_DECIMAL_DIG).text, &shortened) && shortened == value);
    return is_float ? value : 0;
}

static bool is_finite(Vec3 v)
{
    return isfinite(dot3(v, v));
}

/* `rows` spell the turn. They also show how the writer rounds, which the three numbers of the shift do not. An error in
 * them makes `gain` times that angle. */
static Placement placement_of_text(Affine3 map, const Vec3 rows[3], double gain)
{
    Vec3 to = map.origin;
    if (!is_finite(to))
        return (Placement){map};
    double of_floats = FLT_EPSILON * length3((Vec3){if_float(to.x), if_float(to.y), if_float(to.z)});
    double shift = rounding_of_text((Vec3[]){{0, 0, 0}, to}, 2), angle = 0;
    if (is_turned(&map))
        angle = gain * rounding_of_turn(rows, 3);
    if (angle > 0 && largest3(to) > 0)
        shift = rounding_of_turn((Vec3[]){rows[0], rows[1], rows[2], to}, 4);
    return (Placement){map, turn_of(&map, angle), greater(of_floats, shift)};
}

Placement placement_of_quaternion(Affine3 map, const double turn[4])
{
    /* An error in a quaternion is twice that angle, and it has four numbers to a vertex's three. */
    return placement_of_text(map, (Vec3[3]){{turn[0], turn[1], turn[2]}, {turn[3], 0, 0}}, 2.5);
}

Placement placement_of_matrix(Affine3 map)
{
    double stretch = stretch_of(&map);
    if (!is_finite(map.x) || !is_finite(map.y) || !is_finite(map.z) || stretch == 0)
        return (Placement){map};
    return placement_of_text(map, (Vec3[]){map.x, map.y, map.z}, sqrt(3) / stretch);
}

Placement placement_within(const Placement *inner, const Placement *outer)
{
    double stretch = stretch_of(&outer->map);
    return (Placement){affine3_then(&inner->map, &outer->map),
                       outer->turn * stretch_of(&inner->map) + stretch * inner->turn,
                       outer->shift + outer->turn * length3(inner->map.origin) + stretch * inner->shift};
}

ModelComponent placement_component(const Placement *placement, const Mesh *mesh, double rounding, const char *name)
{
    Vec3 low = abs3(mesh->box.low), high = abs3(mesh->box.high);
    double reach = length3((Vec3){greater(low.x, high.x), greater(low.y, high.y), greater(low.z, high.z)});
    return (ModelComponent){mesh, placement->map, span_of(name), rounding, placement->shift + placement->turn * reach};
}
