#include "geom/mesh_weld.h"
#include "base/sort.h"
#include "geom/bvh.h"

/* A search ends once it has met so many vertices for each that it has, so that a heap of them is not quadratic. */
enum { MET_PER_VERTEX = 64, MET_ANYWAY = 1 << 20 };

/* More half-edges on the border than this are no seam, but foliage or the like. */
enum { LONGEST_MENDED_BORDER = 1 << 18 };

static void rename_vertices(Topology *topology, const uint32_t *names)
{
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        if (topology->shell_of[t] != LOOSE)
            continue;
        uint32_t *at = topology->corners + 3 * t;
        for (int k = 0; k < 3; k++)
            at[k] = names[at[k]];
        if (corners_collapse(at)) {
            topology->shell_of[t] = LEFT_OUT;
            topology->loose_count--;
        }
    }
}

uint32_t hash_point(Vec3 point)
{
    const double parts[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; /* -0 becomes 0 */
    uint64_t hash = 0, bits[3];
    memcpy(bits, parts, sizeof bits);
    for (int k = 0; k < 3; k++) {
        hash ^= bits[k];
        hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
    }
    return (uint32_t)(hash >> 32);
}

/* Names each of these vertices after the first that equals it, however many different ones share their hash. */
static void name_by_sorting(const Topology *topology, const uint64_t *keys, size_t count, uint32_t *names)
{
    const Vec3 *vertices = topology->vertices;
    ArenaMark mark = arena_mark(topology->scratch);
    Ranked *order = NEW(topology->scratch, Ranked, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (Ranked){vertices[pair_second(keys[i])].z, 0, pair_second(keys[i])};
    sort_ranked(order, count, topology->scratch);
    for (size_t i = 0; i < count; i++)
        order[i] = (Ranked){vertices[order[i].index].x, vertices[order[i].index].y, order[i].index};
    sort_ranked(order, count, topology->scratch);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (!same3(vertices[order[i].index], vertices[order[first].index]))
            first = i;
        names[order[i].index] = order[first].index;
    }
    arena_rewind(topology->scratch, mark);
}

static void weld_equal(Topology *topology)
{
    const Vec3 *vertices = topology->vertices;
    ArenaMark mark = arena_mark(topology->scratch);
    uint32_t *names = NEW_ZEROED(topology->scratch, uint32_t, topology->vertex_count);
    uint64_t *keys = NEW(topology->scratch, uint64_t, 2 * (size_t)topology->vertex_count);
    for (uint32_t corner = 0; corner < 3 * topology->triangle_count; corner++)
        names[topology->corners[corner]] |= topology->shell_of[corner / 3] == LOOSE;
    size_t count = 0;
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        if (names[vertex])
            keys[count++] = pair_of(hash_point(vertices[vertex]), vertex);
    sort_by_upper_half(keys, keys + count, count, 1);
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint32_t first = pair_second(keys[start]);
        bool all_equal = true;
        for (; end < count && pair_first(keys[end]) == pair_first(keys[start]); end++) {
            __builtin_prefetch(vertices + pair_second(keys[MIN(end + 16, count - 1)]));
            all_equal &= same3(vertices[pair_second(keys[end])], vertices[first]);
            names[pair_second(keys[end])] = first;
        }
        if (!all_equal)
            name_by_sorting(topology, keys + start, end - start, names);
    }
    rename_vertices(topology, names);
    arena_rewind(topology->scratch, mark);
}

/* The edges that have an odd number of triangles. */
typedef struct {
    const Topology *topology;
    Indices half_edges, vertices; /* both ascending */
    Bvh bvh;                      /* of `vertices` */
    Indices found;
    size_t patience;
} Border;

static Box3 border_vertex_box(const void *context, size_t index)
{
    const Border *border = context;
    Vec3 point = border->topology->vertices[border->vertices.items[index]];
    return (Box3){point, point};
}

static Border border_of(const Topology *topology)
{
    Arena *scratch = topology->scratch;
    Border border = {topology};
    uint32_t count = 3 * topology->triangle_count;
    bool *seen = NEW_ZEROED(scratch, bool, count), *odd = NEW_ZEROED(scratch, bool, count);
    bool *on_border = NEW_ZEROED(scratch, bool, topology->vertex_count);
    Indices ring = {0};
    for (uint32_t half_edge = 0; half_edge < count; half_edge++) {
        uint32_t other = topology->around[half_edge];
        if (topology->shell_of[half_edge / 3] != LOOSE || (other != half_edge && topology->around[other] == half_edge))
            continue;
        ring.count = 0;
        topology_ring(topology, half_edge, seen, &ring);
        for (size_t i = 0; i < ring.count; i++)
            odd[ring.items[i]] = ring.count % 2;
        if (odd[half_edge]) {
            PUSH_IN(scratch, border.half_edges, half_edge);
            on_border[topology->corners[half_edge]] = on_border[topology->corners[next_corner(half_edge)]] = true;
        }
    }
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        if (on_border[vertex])
            PUSH_IN(scratch, border.vertices, vertex);
    border.bvh = bvh_build(3, border.vertices.count, border_vertex_box, &border, 1);
    border.patience = MET_PER_VERTEX * border.vertices.count + MET_ANYWAY;
    return border;
}

static void border_release(Border *border)
{
    bvh_release(&border->bvh);
    RELEASE(border->found);
}

/* Each vertex that has not moved draws the later ones within reach to itself, so none moves twice. Returns whether
 * any did. */
static bool weld_near(Topology *topology, Border *border, double reach)
{
    uint32_t *names = NEW(topology->scratch, uint32_t, topology->vertex_count);
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        names[vertex] = vertex;
    bool moved = false;
    for (size_t i = 0, met = 0; i < border->vertices.count && met < border->patience; i++) {
        uint32_t vertex = border->vertices.items[i];
        if (names[vertex] != vertex)
            continue;
        bvh_query(&border->bvh, box3_grown(border_vertex_box(border, i), reach), &border->found);
        met += border->found.count;
        for (size_t k = 0; k < border->found.count; k++) {
            uint32_t other = border->vertices.items[border->found.items[k]];
            if (other > vertex && names[other] == other &&
                distance3(topology->vertices[vertex], topology->vertices[other]) <= reach) {
                names[other] = vertex;
                moved = true;
            }
        }
    }
    if (moved)
        rename_vertices(topology, names);
    return moved;
}

/* Vertices that lie within half-edges: `major` is the half-edge, and `minor` how far along it. */
typedef LIST(Ranked) Junctions;

static Junctions find_junctions(const Topology *topology, Border *border, double reach)
{
    Junctions junctions = {0};
    for (size_t i = 0, met = 0; i < border->half_edges.count && met < border->patience; i++) {
        uint32_t half_edge = border->half_edges.items[i];
        Vec3 from = corner_point(topology, half_edge), to = corner_point(topology, next_corner(half_edge));
        Vec3 step = sub3(to, from);
        bvh_query_ray(&border->bvh, from, step, 1, reach, &border->found);
        met += border->found.count;
        for (size_t k = 0; k < border->found.count; k++) {
            uint32_t vertex = border->vertices.items[border->found.items[k]];
            Vec3 offset = sub3(topology->vertices[vertex], from);
            double along = dot3(offset, step) / dot3(step, step);
            if (along > 0 && along < 1 && distance3(offset, scale3(step, along)) <= reach &&
                vertex != topology->corners[previous_corner(half_edge)])
                PUSH_IN(topology->scratch, junctions, (Ranked){half_edge, along, vertex});
        }
    }
    sort_ranked(junctions.items, junctions.count, topology->scratch);
    return junctions;
}

/* A triangle's corner, with the junctions on the way to the next. */
typedef struct {
    uint32_t vertex;
    const Ranked *junctions;
    size_t count;
} Side;

static void add_pieces(Topology *mended, Side a, Side b, Side c, uint32_t shell, bool flipped)
{
    if (a.count) {
        size_t half = a.count / 2;
        uint32_t middle = a.junctions[half].index;
        add_pieces(mended, (Side){a.vertex, a.junctions, half}, (Side){middle}, c, shell, flipped);
        add_pieces(mended, (Side){middle, a.junctions + half + 1, a.count - half - 1}, b, (Side){c.vertex}, shell,
                   flipped);
    } else if (b.count || c.count) {
        add_pieces(mended, b, c, a, shell, flipped);
    } else {
        const uint32_t at[3] = {a.vertex, b.vertex, c.vertex}, t = mended->triangle_count++;
        memcpy(mended->corners + 3 * t, at, sizeof at);
        mended->shell_of[t] = corners_collapse(at) ? LEFT_OUT : shell;
        mended->flipped[t] = flipped;
        mended->loose_count += mended->shell_of[t] == LOOSE;
    }
}

static void split_at_junctions(Topology *topology, Junctions junctions)
{
    size_t room = topology->triangle_count + junctions.count, next = 0;
    Topology mended = *topology;
    mended.corners = NEW(topology->scratch, uint32_t, 3 * room);
    mended.shell_of = NEW(topology->scratch, uint32_t, room);
    mended.flipped = NEW(topology->scratch, bool, room);
    mended.around = NULL;
    mended.triangle_count = mended.loose_count = 0;
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        Side sides[3];
        for (uint32_t k = 0; k < 3; k++) {
            sides[k] = (Side){topology->corners[3 * t + k], junctions.items + next};
            for (; next < junctions.count && junctions.items[next].major == 3 * t + k; next++)
                sides[k].count++;
        }
        add_pieces(&mended, sides[0], sides[1], sides[2], topology->shell_of[t], topology->flipped[t]);
    }
    *topology = mended;
}

void weld_loose_triangles(Topology *topology)
{
    double reach = 2 * topology->rounding;
    weld_equal(topology);
    topology_link(topology);
    Border border = border_of(topology);
    if (border.vertices.count && weld_near(topology, &border, reach)) {
        topology_link(topology);
        border_release(&border);
        border = border_of(topology);
    }
    Junctions junctions = {0};
    if (border.vertices.count && border.half_edges.count <= LONGEST_MENDED_BORDER)
        junctions = find_junctions(topology, &border, reach);
    border_release(&border);
    if (junctions.count && junctions.count <= MET_ANYWAY) {
        split_at_junctions(topology, junctions);
        topology_link(topology);
    }
}
