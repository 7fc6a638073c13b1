#include "geom/hull.h"
#include "geom/exact.h"
#include "geom/hull_tree.h"
#include "geom/quickhull.h"
#include "geom/ring.h"

enum { CLIMB_FROM_VERTICES = 24, TREE_FROM_VERTICES = 256, SAMPLED_NEIGHBOURS = 12 };

Hull hull_of_segment(Vec3 from, Vec3 to, SmallHull *storage)
{
    storage->vertices[0] = from;
    storage->vertices[1] = to;
    static const MeshFace point = {{0, 0, 0}}, segment = {{0, 1, 1}};
    if (same3(from, to))
        return (Hull){.vertices = storage->vertices, .triangles = &point, .vertex_count = 1, .triangle_count = 1};
    Vec3 along = unit3(sub3(to, from)), side = across3(along), up = cross3(along, side);
    storage->edges[0] = (HullEdge){0, 1, {side, up, scale3(side, -1)}};
    storage->edges[1] = (HullEdge){0, 1, {scale3(side, -1), scale3(up, -1), side}};
    return (Hull){.vertices = storage->vertices,
                  .edges = storage->edges,
                  .triangles = &segment,
                  .vertex_count = 2,
                  .edge_count = 2,
                  .triangle_count = 1};
}

/* For axes that are right-handed, and then for the others. */
static const MeshFace box_triangles[2][12] = {
    {{{0, 4, 6}},
     {{0, 6, 2}},
     {{1, 3, 7}},
     {{1, 7, 5}},
     {{0, 1, 5}},
     {{0, 5, 4}},
     {{2, 6, 7}},
     {{2, 7, 3}},
     {{0, 2, 3}},
     {{0, 3, 1}},
     {{4, 5, 7}},
     {{4, 7, 6}}},
    {{{0, 6, 4}},
     {{0, 2, 6}},
     {{1, 7, 3}},
     {{1, 5, 7}},
     {{0, 5, 1}},
     {{0, 4, 5}},
     {{2, 7, 6}},
     {{2, 3, 7}},
     {{0, 3, 2}},
     {{0, 1, 3}},
     {{4, 7, 5}},
     {{4, 6, 7}}},
};

/* Bit i of a vertex's number says on which side of axis i it lies. */
Hull hull_of_box(const OrientedBox *box, SmallHull *storage)
{
    uint32_t edges = 0;
    for (uint32_t vertex = 0; vertex < 8; vertex++) {
        Vec3 outward[3], offset = {0, 0, 0};
        for (int axis = 0; axis < 3; axis++) {
            outward[axis] = scale3(box->axes[axis], vertex >> axis & 1 ? 1 : -1);
            offset = along3(offset, outward[axis], part3(box->half, axis));
        }
        storage->vertices[vertex] = add3(box->center, offset);
        for (int axis = 0; axis < 3; axis++) {
            Vec3 one = outward[(axis + 1) % 3], other = outward[(axis + 2) % 3];
            storage->faces[2 * axis + (int)(vertex >> axis & 1)] = (HullFace){outward[axis], vertex};
            if (!(vertex >> axis & 1))
                storage->edges[edges++] =
                    (HullEdge){vertex, vertex | 1U << axis, {one, scale3(add3(one, other), M_SQRT1_2), other}};
        }
    }
    return (Hull){.vertices = storage->vertices,
                  .faces = storage->faces,
                  .edges = storage->edges,
                  .triangles = box_triangles[dot3(cross3(box->axes[0], box->axes[1]), box->axes[2]) < 0],
                  .vertex_count = 8,
                  .face_count = 6,
                  .edge_count = 12,
                  .triangle_count = 12};
}

void hull_link_neighbours(Hull *hull, Arena *arena)
{
    if (hull->vertex_count < CLIMB_FROM_VERTICES)
        return;
    uint32_t *first = NEW_ZEROED(arena, uint32_t, hull->vertex_count + 2);
    uint32_t *neighbours = NEW(arena, uint32_t, 2 * (size_t)hull->edge_count);
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        first[hull->edges[i].from + 2]++;
        first[hull->edges[i].to + 2]++;
    }
    for (uint32_t i = 2; i < hull->vertex_count + 2; i++)
        first[i] += first[i - 1];
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        neighbours[first[hull->edges[i].from + 1]++] = hull->edges[i].to;
        neighbours[first[hull->edges[i].to + 1]++] = hull->edges[i].from;
    }
    hull->first_neighbour = first;
    hull->neighbours = neighbours;
}

static Hull planar_hull(const Vec3 *points, size_t count, Vec3 normal, Arena *arena, Arena *scratch)
{
    int dropped = 0;
    while (dropped < 2 && fabs(part3(normal, dropped)) != largest3(normal))
        dropped++;
    normal = unit3(scale3(normal, part3(normal, dropped) < 0 ? -1 : 1));
    Vec2 *shadow = NEW(scratch, Vec2, count);
    uint32_t *ring = NEW(scratch, uint32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        shadow[i] = (Vec2){part3(points[i], (dropped + 1) % 3), part3(points[i], (dropped + 2) % 3)};
    uint32_t size = (uint32_t)convex_hull2(shadow, count, ring, scratch);
    Vec3 *vertices = NEW(arena, Vec3, size);
    HullEdge *edges = NEW(arena, HullEdge, size);
    for (uint32_t i = 0; i < size; i++) {
        uint32_t next = (uint32_t)next_vertex(i, size);
        vertices[i] = points[ring[i]];
        edges[i] = (HullEdge){
            i, next, {normal, unit3(cross3(sub3(points[ring[next]], vertices[i]), normal)), scale3(normal, -1)}};
    }
    MeshFace *triangles = NEW(arena, MeshFace, size - 2);
    for (uint32_t i = 2; i < size; i++)
        triangles[i - 2] = (MeshFace){{0, i - 1, i}};
    const HullFace faces[2] = {{normal, 0}, {scale3(normal, -1), 0}};
    return (Hull){.vertices = vertices,
                  .faces = arena_copy(arena, faces, sizeof faces),
                  .edges = edges,
                  .triangles = triangles,
                  .vertex_count = size,
                  .face_count = 2,
                  .edge_count = size,
                  .triangle_count = size - 2};
}

static Hull spatial_hull(const Vec3 *points, size_t count, const uint32_t seed[4], Arena *arena, Arena *scratch)
{
    Facets facets = quickhull(points, count, seed, scratch);
    uint32_t *number = NEW_ZEROED(scratch, uint32_t, count), vertex_count = 0, face_count = 0, edge_count = 0;
    Vec3 *normals = NEW(scratch, Vec3, facets.count);
    for (size_t i = 0; i < facets.count; i++) {
        const uint32_t *at = facets.items[i].vertices;
        if (facets.items[i].gone)
            continue;
        normals[i] = unit3(triangle_normal(points[at[0]], points[at[1]], points[at[2]]));
        number[at[0]] = number[at[1]] = number[at[2]] = 1;
        face_count++;
    }
    Vec3 *vertices = NEW(arena, Vec3, face_count / 2 + 2);
    for (size_t i = 0; i < count; i++)
        if (number[i]) {
            number[i] = vertex_count;
            vertices[vertex_count++] = points[i];
        }
    HullFace *faces = NEW(arena, HullFace, face_count), *face = faces;
    MeshFace *triangles = NEW(arena, MeshFace, face_count);
    HullEdge *edges = NEW(arena, HullEdge, 3 * face_count / 2);
    for (size_t i = 0; i < facets.count; i++) {
        const Facet *facet = &facets.items[i];
        if (facet->gone)
            continue;
        triangles[face - faces] =
            (MeshFace){{number[facet->vertices[0]], number[facet->vertices[1]], number[facet->vertices[2]]}};
        *face++ = (HullFace){normals[i], number[facet->vertices[0]]};
        for (int k = 0; k < 3; k++) {
            if (facet->across[k] < i)
                continue;
            uint32_t from = number[facet->vertices[k]], to = number[facet->vertices[(k + 1) % 3]];
            Vec3 left = normals[i], right = normals[facet->across[k]],
                 along = unit3(sub3(vertices[to], vertices[from]));
            /* The first term vanishes at a knife edge and the second on a flat one. */
            Vec3 middle = unit3(add3(add3(left, right), cross3(along, sub3(left, right))));
            edges[edge_count++] = (HullEdge){from, to, {left, middle, right}};
        }
    }
    return (Hull){.vertices = vertices,
                  .faces = faces,
                  .edges = edges,
                  .triangles = triangles,
                  .vertex_count = vertex_count,
                  .face_count = face_count,
                  .edge_count = edge_count,
                  .triangle_count = face_count};
}

static bool precedes3(Vec3 a, Vec3 b)
{
    if (a.x != b.x)
        return a.x < b.x;
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* Finds up to four points that span as many dimensions as the cloud does, and returns that number. */
static int find_seed(const Vec3 *points, size_t count, uint32_t seed[4])
{
    for (uint32_t i = 0; i < count; i++) {
        seed[0] = precedes3(points[i], points[seed[0]]) ? i : seed[0];
        seed[1] = precedes3(points[seed[1]], points[i]) ? i : seed[1];
    }
    for (int dims = 2; dims <= 3; dims++) {
        double most = 0;
        for (uint32_t i = 0; i < count; i++) {
            Vec3 a = points[seed[0]], b = points[seed[1]];
            double size = dims == 2 ? largest3(triangle_normal(a, b, points[i]))
                                    : fabs(orient3(a, b, points[seed[2]], points[i]));
            seed[dims] = size > most ? i : seed[dims];
            most = greater(most, size);
        }
        if (most == 0)
            return dims - 1;
    }
    return 3;
}

Hull hull_of_points(const Vec3 *points, size_t count, Arena *arena, Arena *scratch)
{
    assert(count >= 1);
    uint32_t seed[4] = {0};
    int dims = find_seed(points, count, seed);
    if (dims == 1)
        return hull_of_segment(points[seed[0]], points[seed[1]], NEW(arena, SmallHull, 1));
    ArenaMark mark = arena_mark(scratch);
    Hull hull = dims == 3
                    ? spatial_hull(points, count, seed, arena, scratch)
                    : planar_hull(points, count, triangle_normal(points[seed[0]], points[seed[1]], points[seed[2]]),
                                  arena, scratch);
    arena_rewind(scratch, mark);
    hull_link_neighbours(&hull, arena);
    if (hull.vertex_count >= TREE_FROM_VERTICES && dims == 3)
        hull.tree = hull_tree_new(&hull, arena, scratch);
    return hull;
}

/* Of every `stride`th neighbour, the one that lies farthest beyond the vertex; or else the vertex. */
static inline uint32_t best_neighbour(const Hull *hull, Vec3 direction, uint32_t start, uint32_t stride)
{
    uint32_t best = start;
    uint32_t from = hull->neighbours ? hull->first_neighbour[start] : 0;
    uint32_t to = hull->neighbours ? hull->first_neighbour[start + 1] : hull->vertex_count;
    double most = 0;
    for (uint32_t i = from; i < to; i += stride) {
        uint32_t vertex = hull->neighbours ? hull->neighbours[i] : i;
        double gain = dot3(sub3(hull->vertices[vertex], hull->vertices[start]), direction);
        best = gain > most ? vertex : best;
        most = greater(most, gain);
    }
    return best;
}

uint32_t hull_support(const Hull *hull, Vec3 direction, uint32_t start)
{
    assert(start < hull->vertex_count);
    if (hull->tree && !hull->neighbours)
        return hull_tree_support(hull, direction, start);
    for (uint32_t steps = 0; steps < hull->vertex_count; steps++) {
        /* At the tip of a cone, a few of the neighbours usually show a way on. */
        uint32_t degree = hull->neighbours ? hull->first_neighbour[start + 1] - hull->first_neighbour[start] : 0;
        uint32_t best = degree >= 2 * SAMPLED_NEIGHBOURS
                            ? best_neighbour(hull, direction, start, degree / SAMPLED_NEIGHBOURS)
                            : start;
        if (best == start)
            best = best_neighbour(hull, direction, start, 1);
        if (best == start || !hull->neighbours)
            return best;
        start = best;
    }
    return start;
}
