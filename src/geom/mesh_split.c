#include "base/sort.h"
#include "base/union_find.h"
#include "geom/mesh_convex.h"
#include "geom/mesh_make.h"

#define NONE UINT32_MAX

static uint32_t vertex_at(const Mesh *mesh, MeshShell shell, uint32_t corner)
{
    return mesh->triangles[shell.first + corner / 3].at[corner % 3];
}

/* Returns, for each shell, the one that leads its part. Surfaces that share a vertex are one part. If all their
 * vertices are one solid's, as with a repeated face or an inner wall, they go with that. */
static uint32_t *find_leaders(const Mesh *mesh, uint32_t closed, Arena *scratch)
{
    uint32_t *leaders = union_find_new(scratch, mesh->shell_count);
    for (uint32_t s = 0; s < closed; s++)
        leaders[s] = mesh->shells[s].outer;
    if (closed == mesh->shell_count)
        return leaders;
    uint32_t *solid_at = NEW(scratch, uint32_t, mesh->vertex_count);
    uint32_t *surface_at = NEW(scratch, uint32_t, mesh->vertex_count);
    memset(solid_at, 0xff, mesh->vertex_count * sizeof *solid_at);
    memset(surface_at, 0xff, mesh->vertex_count * sizeof *surface_at);
    for (uint32_t s = 0; s < mesh->shell_count; s++)
        for (uint32_t corner = 0; corner < 3 * mesh->shells[s].count; corner++) {
            uint32_t vertex = vertex_at(mesh, mesh->shells[s], corner);
            if (s < closed)
                solid_at[vertex] = MIN(solid_at[vertex], leaders[s]);
            else if (surface_at[vertex] == NONE)
                surface_at[vertex] = s;
            else
                union_find_join(leaders, s, surface_at[vertex]);
        }
    uint32_t *hosts = NEW(scratch, uint32_t, mesh->shell_count);
    for (uint32_t s = closed; s < mesh->shell_count; s++) {
        leaders[s] = union_find_root(leaders, s);
        hosts[s] = solid_at[vertex_at(mesh, mesh->shells[s], 0)];
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (surface_at[vertex] != NONE && hosts[leaders[surface_at[vertex]]] != solid_at[vertex])
            hosts[leaders[surface_at[vertex]]] = NONE;
    for (uint32_t s = closed; s < mesh->shell_count; s++)
        if (hosts[leaders[s]] != NONE)
            leaders[s] = hosts[leaders[s]];
    return leaders;
}

static bool is_convex_part(const Mesh *part, Arena *scratch)
{
    if (part->shell_count > 1 || !part->solid_count)
        return false;
    ArenaMark mark = arena_mark(scratch);
    Topology topology =
        topology_of(part->vertices, part->vertex_count, part->triangles, part->triangle_count, part->rounding, scratch);
    topology_link(&topology);
    bool convex = is_convex_shell(part, &topology);
    arena_rewind(scratch, mark);
    return convex;
}

typedef struct {
    const Mesh *whole;
    uint32_t *names; /* by vertex of the whole: its number in the part at hand, or NONE */
    uint32_t *used;  /* the other way round */
    Arena *arena, *scratch;
} Splitter;

/* `members` are pairs of the leader and a shell, ascending. */
static const Mesh *make_part(const Splitter *splitter, const uint64_t *members, uint32_t count)
{
    const Mesh *whole = splitter->whole;
    Mesh *part = NEW(splitter->arena, Mesh, 1);
    MeshShell *shells = NEW(splitter->arena, MeshShell, count);
    *part = (Mesh){.shells = shells, .shell_count = count, .rounding = whole->rounding};
    uint32_t leader = 0;
    while (pair_second(members[leader]) != pair_first(members[leader]))
        leader++;
    for (uint32_t s = 0; s < count; s++) {
        MeshShell shell = whole->shells[pair_second(members[s])];
        bool closed = shell.first < whole->solid_count;
        shells[s] = (MeshShell){part->triangle_count, shell.count, closed ? leader : s};
        part->triangle_count += shell.count;
        part->solid_count += closed ? shell.count : 0;
    }
    MeshFace *triangles = NEW(splitter->arena, MeshFace, part->triangle_count);
    for (uint32_t s = 0; s < count; s++)
        for (uint32_t corner = 0; corner < 3 * shells[s].count; corner++) {
            uint32_t vertex = vertex_at(whole, whole->shells[pair_second(members[s])], corner);
            if (splitter->names[vertex] == NONE) {
                splitter->used[part->vertex_count] = vertex;
                splitter->names[vertex] = part->vertex_count++;
            }
            triangles[shells[s].first + corner / 3].at[corner % 3] = splitter->names[vertex];
        }
    Vec3 *vertices = NEW(splitter->arena, Vec3, part->vertex_count);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        vertices[i] = whole->vertices[splitter->used[i]];
        splitter->names[splitter->used[i]] = NONE;
    }
    part->vertices = vertices;
    part->triangles = triangles;
    mesh_finish(part, splitter->arena);
    part->convex = is_convex_part(part, splitter->scratch);
    return part;
}

/* Vertices are numbered as the soup first used them, so this places a surface among the solids. */
static uint32_t last_vertex(const Mesh *mesh, uint32_t shell)
{
    uint32_t last = 0;
    for (uint32_t corner = 0; corner < 3 * mesh->shells[shell].count; corner++)
        last = MAX(last, vertex_at(mesh, mesh->shells[shell], corner));
    return last;
}

Meshes mesh_split(const Mesh *mesh, Arena *arena, Arena *scratch)
{
    assert(!mesh->radii && arena != scratch);
    ArenaMark mark = arena_mark(scratch);
    uint32_t count = mesh->shell_count, closed = 0;
    while (closed < count && mesh->shells[closed].first < mesh->solid_count)
        closed++;
    const uint32_t *leaders = find_leaders(mesh, closed, scratch);
    uint64_t *members = NEW(scratch, uint64_t, 2 * (size_t)count);
    for (uint32_t s = 0; s < count; s++)
        members[s] = pair_of(leaders[s], s);
    sort_by_upper_half(members, members + count, count, 1);
    Meshes meshes = {0};
    if (pair_first(members[0]) == pair_first(members[count - 1])) {
        PUSH_IN(arena, meshes, mesh);
        arena_rewind(scratch, mark);
        return meshes;
    }
    Splitter splitter = {mesh, NEW(scratch, uint32_t, mesh->vertex_count), NEW(scratch, uint32_t, mesh->vertex_count),
                         arena, scratch};
    memset(splitter.names, 0xff, mesh->vertex_count * sizeof *splitter.names);
    const Mesh **parts = NEW(scratch, const Mesh *, count);
    Ranked *order = NEW(scratch, Ranked, count);
    uint32_t part_count = 0, latest[2] = {0, 0}; /* among the solids, and among the surfaces */
    for (uint32_t start = 0, end = 0; start < count; start = end, part_count++) {
        uint32_t leader = pair_first(members[start]), last = last_vertex(mesh, leader), open = leader >= closed;
        while (end < count && pair_first(members[end]) == leader)
            end++;
        latest[open] = MAX(latest[open], last);
        parts[part_count] = make_part(&splitter, members + start, end - start);
        order[part_count] = (Ranked){latest[open], 0, part_count};
    }
    sort_ranked(order, part_count, scratch);
    RESERVE_IN(arena, meshes, part_count);
    for (uint32_t i = 0; i < part_count; i++)
        PUSH_IN(arena, meshes, parts[order[i].index]);
    arena_rewind(scratch, mark);
    return meshes;
}
