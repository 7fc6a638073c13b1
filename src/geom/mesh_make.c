#include "geom/mesh_make.h"

const Mesh *mesh_make(const TriangleSoup *soup, Arena *arena, Arena *scratch)
{
    Mesh *mesh = NEW(arena, Mesh, 1);
    Vec3 *vertices = NEW(arena, Vec3, 3 * soup->triangle_count);
    MeshFace *triangles = NEW(arena, MeshFace, soup->triangle_count);
    uint32_t count = (uint32_t)soup->triangle_count;
    for (uint32_t i = 0; i < 3 * count; i++) {
        vertices[i] = soup->vertices[soup->triangles[i / 3].at[i % 3]];
        triangles[i / 3].at[i % 3] = i;
    }
    *mesh = (Mesh){vertices,  triangles, NULL, arena_copy(arena, &(MeshShell){0, count, 0}, sizeof(MeshShell)),
                   3 * count, count,     1,    count};
    mesh_finish(mesh, arena);
    return mesh;
}

Meshes mesh_split(const Mesh *mesh, Arena *arena, Arena *scratch)
{
    Meshes meshes = {0};
    PUSH_IN(arena, meshes, mesh);
    return meshes;
}

void face_triangulate(const Vec3 *vertices, const uint32_t *face, size_t count, MeshFaces *triangles, Arena *arena)
{
    for (size_t i = 2; i < count; i++)
        PUSH_IN(arena, *triangles, (MeshFace){{face[0], face[i - 1], face[i]}});
}
