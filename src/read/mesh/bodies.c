#include "read/mesh/bodies.h"
#include "base/union_find.h"

typedef struct {
    Vec3 at;
    uint32_t shell;
    bool is_solid;
} Corner;

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/* By place; at one place, those of solids first. */
static int compare_corners(const void *first, const void *second)
{
    const Corner *a = first, *b = second;
    int orders[] = {compare_numbers(a->at.x, b->at.x), compare_numbers(a->at.y, b->at.y),
                    compare_numbers(a->at.z, b->at.z), b->is_solid - a->is_solid, compare_numbers(a->shell, b->shell)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Returns union-find sets of the shells. */
static uint32_t *sets_of(Meshes shells, Arena *scratch)
{
    size_t count = 0;
    for (size_t i = 0; i < shells.count; i++)
        count += shells.items[i]->vertex_count;
    Corner *corners = NEW(scratch, Corner, count), *next = corners;
    for (uint32_t i = 0; i < shells.count; i++)
        for (uint32_t k = 0; k < shells.items[i]->vertex_count; k++)
            *next++ = (Corner){shells.items[i]->vertices[k], i, shells.items[i]->solid_count > 0};
    qsort(corners, count, sizeof *corners, compare_corners);

    uint32_t *sets = union_find_new(scratch, shells.count), *hosts = NEW(scratch, uint32_t, shells.count);
    uint32_t *hosted = NEW_ZEROED(scratch, uint32_t, shells.count);
    for (size_t i = 0, first = 0; i < count; i++) {
        first = same3(corners[first].at, corners[i].at) ? first : i;
        uint32_t shell = corners[i].shell, host = corners[first].shell;
        if (!corners[i].is_solid && corners[first].is_solid && (!hosted[shell] || hosts[shell] == host)) {
            hosts[shell] = host;
            hosted[shell]++;
        }
    }
    const Corner *loose = NULL;
    for (const Corner *corner = corners; corner < corners + count; corner++) {
        if (hosted[corner->shell] == shells.items[corner->shell]->vertex_count)
            union_find_join(sets, corner->shell, hosts[corner->shell]);
        else if (!corner->is_solid && loose && same3(loose->at, corner->at))
            union_find_join(sets, corner->shell, loose->shell);
        else if (!corner->is_solid)
            loose = corner;
    }
    return sets;
}

static const Mesh *joined(Meshes shells, Arena *arena, Arena *scratch)
{
    if (shells.count == 1)
        return shells.items[0];
    ArenaMark mark = arena_mark(scratch);
    LIST(Vec3) vertices = {0};
    MeshFaces triangles = {0};
    for (size_t i = 0; i < shells.count; i++) {
        const Mesh *shell = shells.items[i];
        uint32_t before = (uint32_t)vertices.count;
        for (uint32_t k = 0; k < shell->vertex_count; k++)
            PUSH_IN(scratch, vertices, shell->vertices[k]);
        for (const MeshFace *face = shell->triangles; face < shell->triangles + shell->triangle_count; face++)
            PUSH_IN(scratch, triangles, (MeshFace){{before + face->at[0], before + face->at[1], before + face->at[2]}});
    }
    const Mesh *mesh =
        mesh_make(&(TriangleSoup){vertices.items, triangles.items, vertices.count, triangles.count}, arena, scratch);
    arena_rewind(scratch, mark);
    return mesh;
}

Meshes mesh_bodies(const Mesh *mesh, Arena *arena, Arena *scratch)
{
    Meshes shells = mesh_split(mesh, arena, scratch), bodies = {0};
    if (shells.count == 1 || mesh->solid_count == mesh->triangle_count)
        return shells;
    ArenaMark mark = arena_mark(scratch);
    uint32_t *sets = sets_of(shells, scratch);
    Meshes *members = NEW_ZEROED(scratch, Meshes, shells.count);
    for (uint32_t i = 0; i < shells.count; i++) {
        Meshes *set = &members[union_find_root(sets, i)];
        PUSH_IN(scratch, *set, shells.items[i]);
    }
    for (size_t i = 0; i < shells.count; i++)
        if (members[i].count) {
            const Mesh *body = members[i].count == shells.count ? mesh : joined(members[i], arena, scratch);
            PUSH_IN(arena, bodies, body);
        }
    arena_rewind(scratch, mark);
    return bodies;
}
