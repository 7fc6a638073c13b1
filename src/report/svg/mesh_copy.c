#include "report/svg/mesh_copy.h"
#include "base/sort.h"

/* Of the angle between two normals. At 31 degrees, a hole of twelve sides looks round. */
#define CREASE_COSINE 0.857
#define FLAT_COSINE (1 - 1e-12)

MeshCopy *mesh_copy_new(const Mesh *mesh, Arena *arena)
{
    MeshCopy copy = {arena_copy(arena, mesh->vertices, mesh->vertex_count * sizeof(Vec3)),
                     arena_copy(arena, mesh->triangles, mesh->triangle_count * sizeof(MeshFace)),
                     mesh->vertex_count,
                     mesh->triangle_count,
                     mesh->solid_count,
                     .arena = arena};
    return arena_copy(arena, &copy, sizeof copy);
}

bool mesh_copy_equals(const MeshCopy *copy, const Mesh *mesh)
{
    return copy->vertex_count == mesh->vertex_count && copy->triangle_count == mesh->triangle_count &&
           !memcmp((const char *)copy->vertices, (const char *)mesh->vertices, mesh->vertex_count * sizeof(Vec3)) &&
           !memcmp(copy->triangles, mesh->triangles, mesh->triangle_count * sizeof(MeshFace));
}

/* Side 3t + k of the mesh leads from corner k of triangle t to the next. */
static uint32_t corner_after(const MeshCopy *copy, uint32_t side, uint32_t steps)
{
    return copy->triangles[side / 3].at[(side + steps) % 3];
}

static uint32_t end_of(const MeshCopy *copy, uint32_t side, bool higher)
{
    uint32_t from = corner_after(copy, side, 0), to = corner_after(copy, side, 1);
    return higher ? MAX(from, to) : MIN(from, to);
}

/* The winding plays no part, since that of a surface may be any. A triangle with no area makes no crease. */
static double bend_cosine(const Vec3 *vertices, MeshEdge edge)
{
    Vec3 from = vertices[edge.ends[0]], along = sub3(vertices[edge.ends[1]], from);
    Vec3 first = cross3(along, sub3(vertices[edge.wings[0]], from)),
         second = cross3(sub3(vertices[edge.wings[1]], from), along);
    double lengths = length3(first) * length3(second);
    return lengths > 0 ? dot3(first, second) / lengths : 1;
}

void mesh_copy_find_edges(MeshCopy *copy, Arena *scratch)
{
    if (copy->edges.items)
        return;
    ArenaMark mark = arena_mark(scratch);
    uint32_t count = 3 * copy->triangle_count;
    uint64_t *sides = NEW(scratch, uint64_t, count), *spare = NEW(scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        sides[i] = (uint64_t)end_of(copy, i, true) << 32 | i;
    sort_by_upper_half(sides, spare, count, 1);
    for (uint32_t i = 0; i < count; i++)
        sides[i] = (uint64_t)end_of(copy, (uint32_t)sides[i], false) << 32 | (uint32_t)sides[i];
    sort_by_upper_half(sides, spare, count, 1);
    RESERVE_IN(copy->arena, copy->edges, count / 2);
    for (uint32_t first = 0, next = 0; first < count; first = next) {
        uint32_t side = (uint32_t)sides[first];
        MeshEdge edge = {{end_of(copy, side, false), end_of(copy, side, true)}};
        while (next < count && sides[next] >> 32 == edge.ends[0] &&
               end_of(copy, (uint32_t)sides[next], true) == edge.ends[1])
            next++;
        edge.wings[0] = corner_after(copy, side, 2);
        edge.wings[1] = corner_after(copy, (uint32_t)sides[next - 1], 2);
        double cosine = next - first == 2 ? bend_cosine(copy->vertices, edge) : -1;
        edge.is_crease = cosine < CREASE_COSINE;
        if (cosine < FLAT_COSINE)
            PUSH_IN(copy->arena, copy->edges, edge);
    }
    arena_rewind(scratch, mark);
}
