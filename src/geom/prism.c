#include "geom/prism.h"
#include "geom/affine.h"

#include <pthread.h>

static Vec2 half_steps[2 * PRISM_SIDES]; /* the unit circle, at the vertices and the middles of the sides */
static pthread_once_t circle_made = PTHREAD_ONCE_INIT;

static void make_circle(void)
{
    for (int i = 0; i < 2 * PRISM_SIDES; i++)
        half_steps[i] = rotation2_of_degrees(180.0 / PRISM_SIDES * i);
}

/* Vertex 2i is on the rim at `from`, and 2i + 1 above it. A cap is cut into strips, which have small boxes. */
static const MeshFace *prism_triangles(uint32_t sides, Arena *arena)
{
    MeshFace *triangles = NEW(arena, MeshFace, 4 * sides - 4), *next = triangles;
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t here = 2 * i, after = 2 * ((i + 1) % sides);
        *next++ = (MeshFace){{here, after, after + 1}};
        *next++ = (MeshFace){{here, after + 1, here + 1}};
    }
    for (uint32_t step = 1; step < sides / 2; step *= 2)
        for (uint32_t i = 0; i < sides; i += 2 * step) {
            uint32_t here = 2 * i, middle = 2 * (i + step), after = 2 * ((i + 2 * step) % sides);
            *next++ = (MeshFace){{here, after, middle}};
            *next++ = (MeshFace){{here + 1, middle + 1, after + 1}};
        }
    assert(next == triangles + 4 * (size_t)sides - 4);
    return triangles;
}

Hull hull_of_cylinder(const Cylinder *cylinder, uint32_t sides, Arena *arena)
{
    assert(sides >= 4 && PRISM_SIDES % sides == 0);
    pthread_once(&circle_made, make_circle);
    Vec3 up = cylinder->axis, down = scale3(up, -1), first = across3(up), second = cross3(up, first);
    Vec3 *vertices = NEW(arena, Vec3, 2 * sides);
    HullFace *faces = NEW(arena, HullFace, sides + 2);
    HullEdge *edges = NEW(arena, HullEdge, 3 * sides), *edge = edges;
    size_t stride = PRISM_SIDES / sides;
    for (uint32_t i = 0; i < sides; i++) {
        Vec2 between = half_steps[(2 * i + 1) * stride];
        faces[i] = (HullFace){along3(scale3(first, between.x), second, between.y), 2 * i};
    }
    faces[sides] = (HullFace){down, 0};
    faces[sides + 1] = (HullFace){up, 1};
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t here = 2 * i, after = 2 * ((i + 1) % sides);
        Vec2 at = half_steps[here * stride];
        Vec3 outward = along3(scale3(first, at.x), second, at.y), side = faces[i].normal;
        vertices[here] = along3(cylinder->from, outward, cylinder->radius);
        vertices[here + 1] = along3(cylinder->to, outward, cylinder->radius);
        *edge++ = (HullEdge){here, here + 1, {faces[(i + sides - 1) % sides].normal, outward, side}};
        *edge++ = (HullEdge){here, after, {down, scale3(add3(down, side), M_SQRT1_2), side}};
        *edge++ = (HullEdge){here + 1, after + 1, {up, scale3(add3(up, side), M_SQRT1_2), side}};
    }
    Hull hull = {.vertices = vertices,
                 .faces = faces,
                 .edges = edges,
                 .triangles = prism_triangles(sides, arena),
                 .vertex_count = 2 * sides,
                 .face_count = sides + 2,
                 .edge_count = 3 * sides,
                 .triangle_count = 4 * sides - 4};
    hull_link_neighbours(&hull, arena);
    return hull;
}

Vec3 cylinder_support(const Cylinder *cylinder, Vec3 direction)
{
    Vec3 end = dot3(direction, cylinder->axis) > 0 ? cylinder->to : cylinder->from;
    Vec3 first = across3(cylinder->axis), second = cross3(cylinder->axis, first);
    Vec2 outward = scale2(unit2((Vec2){dot3(direction, first), dot3(direction, second)}), cylinder->radius);
    return along3(along3(end, first, outward.x), second, outward.y);
}
