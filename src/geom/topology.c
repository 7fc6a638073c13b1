#include "geom/topology.h"

#define NONE UINT32_MAX

Topology topology_of(const Vec3 *vertices, size_t vertex_count, const MeshFace *triangles, size_t triangle_count,
                     double rounding, Arena *scratch)
{
    assert(vertex_count < UINT32_MAX && triangle_count <= UINT32_MAX / 4 && rounding >= 0);
    Topology topology = {
        .scratch = scratch,
        .vertices = vertices,
        .vertex_count = (uint32_t)vertex_count,
        .triangle_count = (uint32_t)triangle_count,
        .rounding = rounding,
        .corners = arena_copy(scratch, triangles, triangle_count * sizeof *triangles),
        .shell_of = NEW(scratch, uint32_t, triangle_count),
        .flipped = NEW_ZEROED(scratch, bool, triangle_count),
    };
    uint32_t loose_count = 0;
    for (size_t t = 0; t < triangle_count; t++) {
        const uint32_t *at = triangles[t].at;
        assert(MAX(MAX(at[0], at[1]), at[2]) < vertex_count);
        bool collapsed = corners_collapse(at);
        topology.shell_of[t] = collapsed ? LEFT_OUT : LOOSE;
        loose_count += !collapsed;
    }
    topology.loose_count = loose_count;
    return topology;
}

/* Half-edges are chained by their lower vertex. Within a chain, the higher vertex then names the edge. */
void topology_link(Topology *topology)
{
    typedef struct {
        uint32_t next, high;
    } Link;
    typedef struct {
        uint32_t low, half_edge;
    } Met;
    Arena *scratch = topology->scratch;
    if (!topology->around)
        topology->around = NEW(scratch, uint32_t, 3 * (size_t)topology->triangle_count);
    ArenaMark mark = arena_mark(scratch);
    const uint32_t vertex_count = topology->vertex_count, triangle_count = topology->triangle_count;
    uint32_t *around = topology->around, *heads = NEW(scratch, uint32_t, vertex_count);
    Link *links = NEW(scratch, Link, 3 * (size_t)triangle_count);
    Met *met = NEW(scratch, Met, vertex_count);
    memset(heads, 0xff, vertex_count * sizeof *heads);
    memset(met, 0xff, vertex_count * sizeof *met);
    for (uint32_t t = 0; t < triangle_count; t++) {
        const uint32_t *at = topology->corners + 3 * t, ends[4] = {at[0], at[1], at[2], at[0]};
        bool loose = topology->shell_of[t] == LOOSE;
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t half_edge = 3 * t + k, low = MIN(ends[k], ends[k + 1]);
            around[half_edge] = half_edge;
            if (loose) {
                links[half_edge] = (Link){heads[low], MAX(ends[k], ends[k + 1])};
                heads[low] = half_edge;
            }
        }
    }
    bool branched = false;
    for (uint32_t low = 0; low < vertex_count; low++)
        for (uint32_t half_edge = heads[low]; half_edge != NONE; half_edge = links[half_edge].next) {
            Met *edge = &met[links[half_edge].high];
            uint32_t other = edge->low == low ? edge->half_edge : half_edge, onward = around[other];
            branched |= onward != other;
            around[half_edge] = onward;
            around[other] = half_edge;
            *edge = (Met){low, half_edge};
        }
    topology->branched = branched;
    arena_rewind(scratch, mark);
}

void topology_ring(const Topology *topology, uint32_t half_edge, bool *seen, Indices *ring)
{
    for (; !seen[half_edge]; half_edge = topology->around[half_edge]) {
        seen[half_edge] = true;
        PUSH_IN(topology->scratch, *ring, half_edge);
    }
}
