#include "geom/affine3.h"

#include <assert.h>

Affine3 affine3_inverse(const Affine3 *map)
{
    double determinant = affine3_determinant(map);
    assert(determinant != 0);
    Vec3 first = scale3(cross3(map->y, map->z), 1 / determinant),
         second = scale3(cross3(map->z, map->x), 1 / determinant),
         third = scale3(cross3(map->x, map->y), 1 / determinant);
    Affine3 inverse = {{first.x, second.x, third.x}, {first.y, second.y, third.y}, {first.z, second.z, third.z}};
    inverse.origin = scale3(affine3_direction(&inverse, map->origin), -1);
    return inverse;
}

Affine3 affine3_of_quaternion(const double given[4])
{
    double size = greater(largest3((Vec3){given[0], given[1], given[2]}), fabs(given[3]));
    assert(size != 0);
    double by = size < 1e-100 ? 0x1p600 : 1, x = given[0] * by, y = given[1] * by, z = given[2] * by, w = given[3] * by;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (Affine3){{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                     {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                     {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}
