/* A surface is convex if it is so at every edge, and goes just once round a point that lies behind all its faces:
 * Mehlhorn and others, "Checking geometric programs or verification of geometric structures". */
#include "geom/mesh_convex.h"
#include "geom/exact.h"

#define MOST_REFLEX 1e-5 /* radians, at one edge */

/* A dent is no deeper than a quarter of its reflex angles' sum times the diagonal. That product may be so many times
 * the rounding, which allows for all six faces of a box. */
enum { MOST_REFLEX_IN_ALL = 64 };

static Vec3 outward_normal(const Topology *topology, uint32_t t)
{
    Vec3 normal = triangle_normal(corner_point(topology, 3 * t), corner_point(topology, 3 * t + 1),
                                  corner_point(topology, 3 * t + 2));
    return topology->flipped[t] ? scale3(normal, -1) : normal;
}

/* By how many radians the edge is reflex: 0 if it is not, and infinite if rounding does not explain it. */
static double reflex_angle(const Topology *topology, uint32_t half_edge, Vec3 normal, double rounding)
{
    uint32_t twin = topology->around[half_edge];
    Vec3 from = corner_point(topology, half_edge), to = corner_point(topology, next_corner(half_edge));
    double rise = dot3(sub3(corner_point(topology, previous_corner(twin)), from), normal) / length3(normal);
    if (rise < -4 * rounding)
        return 0;
    Vec3 other = outward_normal(topology, twin / 3);
    if (dot3(normal, other) <= 0)
        return INFINITY;
    double length = distance3(from, to), height = length3(normal) / length, other_height = length3(other) / length;
    double angle = greater(rise, 0) / other_height;
    return angle <= lesser(MOST_REFLEX, 2 * rounding * (1 / height + 1 / other_height)) ? angle : INFINITY;
}

bool is_convex_shell(const Mesh *mesh, const Topology *topology)
{
    /* Of closed surfaces, only a sphere has Euler's number of vertices. */
    if (mesh->shell_count > 1 || !mesh->solid_count || topology->branched ||
        mesh->vertex_count != mesh->triangle_count / 2 + 2)
        return false;
    double rounding = topology->rounding + 1e-15 * greater(largest3(mesh->box.low), largest3(mesh->box.high));
    double allowance = MOST_REFLEX_IN_ALL * rounding / distance3(mesh->box.low, mesh->box.high);
    Vec3 offsets = {0, 0, 0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        offsets = add3(offsets, sub3(mesh->vertices[i], mesh->box.low));
    Vec3 center = along3(mesh->box.low, offsets, 1.0 / mesh->vertex_count);
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        if (topology->shell_of[t] == LEFT_OUT)
            continue;
        Vec3 normal = outward_normal(topology, t);
        if (!(dot3(sub3(corner_point(topology, 3 * t), center), normal) > 0))
            return false;
        for (uint32_t half_edge = 3 * t; half_edge < 3 * t + 3; half_edge++) {
            if (topology->around[half_edge] == half_edge)
                return false;
            if (topology->around[half_edge] > half_edge)
                allowance -= reflex_angle(topology, half_edge, normal, rounding);
        }
        if (!(allowance >= 0))
            return false;
    }
    int winding = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        winding += mesh_crossing_above(mesh, t, center);
    return winding == 1;
}
