/* Maps of space that keep lines straight. */
#pragma once
#include "geom/vec.h"

/* The images of the three unit vectors and of the origin. */
typedef struct {
    Vec3 x, y, z, origin;
} Affine3;

#define AFFINE3_IDENTITY ((Affine3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

/* The image of a direction, which the origin does not move, and of a point. */
static inline Vec3 affine3_direction(const Affine3 *map, Vec3 direction)
{
    return along3(along3(scale3(map->x, direction.x), map->y, direction.y), map->z, direction.z);
}
static inline Vec3 affine3_apply(const Affine3 *map, Vec3 point)
{
    return add3(map->origin, affine3_direction(map, point));
}

/* `first`, then `second`. */
static inline Affine3 affine3_then(const Affine3 *first, const Affine3 *second)
{
    return (Affine3){affine3_direction(second, first->x), affine3_direction(second, first->y),
                     affine3_direction(second, first->z), affine3_apply(second, first->origin)};
}

static inline bool affine3_is_identity(const Affine3 *map)
{
    return same3(map->x, (Vec3){1, 0, 0}) && same3(map->y, (Vec3){0, 1, 0}) && same3(map->z, (Vec3){0, 0, 1}) &&
           largest3(map->origin) == 0;
}

/* The length of the longest image of a unit vector along x, y or z. */
static inline double affine3_stretch(const Affine3 *map)
{
    return greater(greater(length3(map->x), length3(map->y)), length3(map->z));
}

/* Negative if it mirrors, and 0 if it flattens. */
static inline double affine3_determinant(const Affine3 *map)
{
    return dot3(map->x, cross3(map->y, map->z));
}

/* The direction along which points lie in the order that their images have along `axis`. */
static inline Vec3 affine3_pull_back(const Affine3 *map, Vec3 axis)
{
    return (Vec3){dot3(map->x, axis), dot3(map->y, axis), dot3(map->z, axis)};
}

/* A box that holds the image of the box. */
static inline Box3 affine3_box(const Affine3 *map, Box3 box)
{
    Vec3 half = scale3(sub3(box.high, box.low), 0.5), center = affine3_apply(map, add3(box.low, half));
    Vec3 reach = along3(along3(scale3(abs3(map->x), half.x), abs3(map->y), half.y), abs3(map->z), half.z);
    return (Box3){sub3(center, reach), add3(center, reach)};
}

/* The inverse of a map that does not flatten. */
Affine3 affine3_inverse(const Affine3 *map);

/* The rotation by the quaternion x, y, z, w, which may have any length but 0. */
Affine3 affine3_of_quaternion(const double given[4]);
