#include "geom/mesh_make.h"
#include "base/sort.h"
#include "geom/mesh_cavities.h"
#include "geom/mesh_convex.h"
#include "geom/mesh_shells.h"
#include "geom/mesh_sides.h"
#include "geom/mesh_surplus.h"
#include "geom/mesh_weld.h"

#define UNNAMED UINT32_MAX

/* For a soup that uses few of a whole file's vertices: returns the same triangles on only those. */
static TriangleSoup on_own_vertices(const TriangleSoup *soup, Arena *scratch)
{
    size_t count = 3 * soup->triangle_count, used = 0;
    uint64_t *keys = NEW(scratch, uint64_t, 2 * count);
    Vec3 *vertices = NEW(scratch, Vec3, count);
    MeshFace *triangles = NEW(scratch, MeshFace, soup->triangle_count);
    for (uint32_t corner = 0; corner < count; corner++)
        keys[corner] = pair_of(soup->triangles[corner / 3].at[corner % 3], corner);
    sort_by_upper_half(keys, keys + count, count, 1);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || pair_first(keys[i]) != pair_first(keys[i - 1]))
            vertices[used++] = soup->vertices[pair_first(keys[i])];
        triangles[pair_second(keys[i]) / 3].at[pair_second(keys[i]) % 3] = (uint32_t)used - 1;
    }
    return (TriangleSoup){vertices, triangles, used, soup->triangle_count, soup->rounding};
}

/* As in an STL file, where nothing closes before it is welded. */
static bool shares_no_vertex(const Topology *topology)
{
    for (uint32_t corner = 0; corner < 3 * topology->triangle_count; corner++)
        if (topology->corners[corner] != corner)
            return false;
    return true;
}

static void find_shells(Topology *topology)
{
    if (!shares_no_vertex(topology)) {
        topology_link(topology);
        take_closed_shells(topology);
    }
    if (topology->loose_count) {
        weld_loose_triangles(topology);
        take_closed_shells(topology);
    }
    if (topology->loose_count)
        take_surfaces(topology);
    if (!topology->shells.count) {
        topology->shell_of[0] = 0;
        PUSH_IN(topology->scratch, topology->shells, (FoundShell){0});
    }
}

/* Gives the mesh the vertices in use, in the order of their first use. Returns their new numbers. */
static const uint32_t *lay_out_vertices(const Topology *topology, Mesh *mesh, Arena *arena)
{
    uint32_t *names = NEW(topology->scratch, uint32_t, topology->vertex_count), count = 0;
    memset(names, 0xff, topology->vertex_count * sizeof *names);
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        if (topology->shell_of[t] == LEFT_OUT)
            continue;
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++)
            if (names[topology->corners[3 * t + k]] == UNNAMED)
                names[topology->corners[3 * t + k]] = count++;
    }
    Vec3 *vertices = NEW(arena, Vec3, count);
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        if (names[vertex] != UNNAMED)
            vertices[names[vertex]] = topology->vertices[vertex];
    mesh->vertices = vertices;
    mesh->vertex_count = count;
    return names;
}

/* Numbers the closed shells by their first triangles; the surfaces follow them, and are in order already. Returns how
 * many are closed. */
static uint32_t put_shells_in_order(Topology *topology)
{
    size_t count = topology->shells.count;
    FoundShell *shells = topology->shells.items;
    if (count == 1)
        return shells[0].volume > 0;
    const FoundShell *before = arena_copy(topology->scratch, shells, count * sizeof *shells);
    uint32_t *names = NEW(topology->scratch, uint32_t, count), closed = 0;
    memset(names, 0xff, count * sizeof *names);
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        uint32_t shell = topology->shell_of[t];
        if (shell == LEFT_OUT || before[shell].volume == 0)
            continue;
        if (names[shell] == UNNAMED) {
            shells[closed] = before[shell];
            names[shell] = closed++;
        }
        topology->shell_of[t] = names[shell];
    }
    return closed;
}

static MeshShell *lay_out_shells(const Topology *topology, Mesh *mesh, Arena *arena)
{
    MeshShell *shells = NEW_ZEROED(arena, MeshShell, topology->shells.count);
    for (uint32_t start = 0, end = 0; start < topology->triangle_count; start = end) {
        uint32_t shell = topology->shell_of[start];
        while (end < topology->triangle_count && topology->shell_of[end] == shell)
            end++;
        if (shell != LEFT_OUT)
            shells[shell].count += end - start;
    }
    mesh->shells = shells;
    mesh->shell_count = (uint32_t)topology->shells.count;
    for (uint32_t s = 0; s < mesh->shell_count; s++) {
        shells[s].first = mesh->triangle_count;
        shells[s].outer = s;
        mesh->triangle_count += shells[s].count;
        if (topology->shells.items[s].volume > 0)
            mesh->solid_count = mesh->triangle_count;
    }
    return shells;
}

static MeshFace *lay_out_triangles(const Topology *topology, const uint32_t *names, Mesh *mesh, Arena *arena)
{
    MeshFace *triangles = NEW(arena, MeshFace, mesh->triangle_count);
    size_t *next = NEW(topology->scratch, size_t, mesh->shell_count);
    for (uint32_t s = 0; s < mesh->shell_count; s++)
        next[s] = mesh->shells[s].first;
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        const uint32_t *at = topology->corners + 3 * t, shell = topology->shell_of[t], flip = topology->flipped[t];
        if (shell != LEFT_OUT)
            triangles[next[shell]++] = (MeshFace){{names[at[0]], names[at[1 + flip]], names[at[2 - flip]]}};
    }
    mesh->triangles = triangles;
    return triangles;
}

/* The triangles as they are welded, and wound as in the file, less those of some shells. */
static TriangleSoup soup_without(const Topology *topology, const bool *shells)
{
    MeshFace *triangles = NEW(topology->scratch, MeshFace, topology->triangle_count);
    size_t count = 0;
    for (uint32_t t = 0; t < topology->triangle_count; t++)
        if (topology->shell_of[t] != LEFT_OUT && !shells[topology->shell_of[t]])
            memcpy(triangles[count++].at, topology->corners + 3 * t, sizeof triangles->at);
    return (TriangleSoup){topology->vertices, triangles, topology->vertex_count, count, topology->rounding};
}

/* Cavities and convexity depend on all the shells, so where some are surplus it starts again without them. */
static Mesh *mesh_of_soup(const TriangleSoup *soup, bool seeks_surplus, Arena *arena, Arena *scratch)
{
    ArenaMark start = arena_mark(arena);
    TriangleSoup own = soup->vertex_count > 4 * soup->triangle_count ? on_own_vertices(soup, scratch) : *soup;
    Topology topology =
        topology_of(own.vertices, own.vertex_count, own.triangles, own.triangle_count, own.rounding, scratch);
    find_shells(&topology);
    uint32_t closed = put_shells_in_order(&topology);

    Mesh *mesh = NEW_ZEROED(arena, Mesh, 1);
    mesh->rounding = soup->rounding;
    MeshShell *shells = lay_out_shells(&topology, mesh, arena);
    MeshFace *triangles = lay_out_triangles(&topology, lay_out_vertices(&topology, mesh, arena), mesh, arena);
    find_cavities(mesh, shells, topology.shells.items, closed, soup->rounding, scratch);
    bool *surplus = NEW_ZEROED(scratch, bool, mesh->shell_count);
    if (seeks_surplus && closed && find_surplus(mesh, topology.shells.items, closed, surplus, scratch)) {
        TriangleSoup rest = soup_without(&topology, surplus);
        arena_rewind(arena, start);
        mesh = mesh_of_soup(&rest, false, arena, scratch);
        mesh->had_surplus = true;
        return mesh;
    }
    for (uint32_t s = 0; s < closed; s++)
        for (uint32_t i = 0; shells[s].outer != s && i < shells[s].count; i++)
            SWAP(uint32_t, triangles[shells[s].first + i].at[1], triangles[shells[s].first + i].at[2]);
    mesh_finish(mesh, arena);
    mesh->convex = is_convex_shell(mesh, &topology);
    return mesh;
}

const Mesh *mesh_make(const TriangleSoup *soup, Arena *arena, Arena *scratch)
{
    assert(soup->triangle_count >= 1 && arena != scratch);
    ArenaMark mark = arena_mark(scratch);
    TriangleSoup fronts = soup_fronts(soup, scratch);
    Mesh *mesh = mesh_of_soup(&fronts, true, arena, scratch);
    mesh->had_surplus |= fronts.triangle_count < soup->triangle_count;
    arena_rewind(scratch, mark);
    return mesh;
}
