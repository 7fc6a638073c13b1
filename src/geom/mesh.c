#include "geom/mesh.h"
#include "base/lock.h"
#include "geom/exact.h"

#include <stdatomic.h>

enum { SUPPORT_BY_BVH_FROM = 4096 }; /* vertices */

struct MeshIndex {
    pthread_mutex_t lock;
    atomic_bool ready;
    Bvh bvh;
};

static void destroy_index(void *index)
{
    bvh_release(&((MeshIndex *)index)->bvh);
}

static Box3 triangle_box(const void *context, size_t index)
{
    const Mesh *mesh = context;
    const uint32_t *at = mesh->triangles[index].at;
    Box3 box = box3_with(box3_with((Box3){mesh->vertices[at[0]], mesh->vertices[at[0]]}, mesh->vertices[at[1]]),
                         mesh->vertices[at[2]]);
    return mesh->radii ? box3_grown(box, mesh->radii[index]) : box;
}

void mesh_finish(Mesh *mesh, Arena *arena)
{
    assert(mesh->triangle_count >= 1 && mesh->solid_count <= mesh->triangle_count);
    Box3 box = EMPTY_BOX3;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        box = box3_with(box, mesh->vertices[i]);
    for (uint32_t i = 0; mesh->radii && i < mesh->triangle_count; i++)
        box = box3_join(box, triangle_box(mesh, i));
    mesh->box = box;
    mesh->index = arena_alloc_owner(arena, sizeof *mesh->index, destroy_index);
    mesh->index->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

static void build_index(void *context)
{
    const Mesh *mesh = context;
    if (mesh->index->ready)
        return;
    mesh->index->bvh = bvh_build(3, mesh->triangle_count, triangle_box, mesh, 1);
    mesh->index->ready = true;
}

const Bvh *mesh_bvh(const Mesh *mesh)
{
    if (!mesh->index->ready)
        run_locked(&mesh->index->lock, build_index, (void *)mesh);
    return &mesh->index->bvh;
}

/* Ties are broken as if the point were moved a little along x and far less along y: Edelsbrunner and Mucke,
 * "Simulation of Simplicity". */
static int side_of_edge(Vec3 from, Vec3 to, Vec3 point)
{
    double side = orient2(flat(from), flat(to), flat(point));
    if (side == 0)
        side = from.y != to.y ? from.y - to.y : to.x - from.x;
    return (side > 0) - (side < 0);
}

int mesh_crossing_above(const Mesh *mesh, uint32_t triangle, Vec3 point)
{
    const uint32_t *at = mesh->triangles[triangle].at;
    Vec3 a = mesh->vertices[at[0]], b = mesh->vertices[at[1]], c = mesh->vertices[at[2]];
    int facing = side_of_edge(a, b, point);
    if (!facing || side_of_edge(b, c, point) != facing || side_of_edge(c, a, point) != facing)
        return 0;
    /* A point in the triangle's plane counts as above it, so that coincident faces cancel. */
    return orient3(a, b, c, point) * facing < 0 ? facing : 0;
}

void mesh_query_above(const Mesh *mesh, Vec3 point, Indices *found)
{
    bvh_query(mesh_bvh(mesh), (Box3){point, {point.x, point.y, INFINITY}}, found);
}

bool mesh_holds(const Mesh *mesh, Vec3 point, Indices *found)
{
    if (!mesh->solid_count || !box3_holds(mesh->box, (Box3){point, point}))
        return false;
    mesh_query_above(mesh, point, found);
    int winding = 0;
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i] < mesh->solid_count)
            winding += mesh_crossing_above(mesh, found->items[i], point);
    return winding > 0;
}

typedef struct {
    const Mesh *mesh;
    Vec3 direction, best;
    double reach;
} Support;

static inline void try_vertex(Support *support, Vec3 vertex)
{
    double reach = dot3(vertex, support->direction);
    if (reach > support->reach) {
        support->reach = reach;
        support->best = vertex;
    }
}

static double try_triangle(void *context, uint32_t index)
{
    Support *support = context;
    for (int k = 0; k < 3; k++)
        try_vertex(support, support->mesh->vertices[support->mesh->triangles[index].at[k]]);
    return -support->reach;
}

Vec3 mesh_support(const Mesh *mesh, Vec3 direction)
{
    Support support = {mesh, direction, mesh->vertices[0], -INFINITY};
    if (mesh->vertex_count >= SUPPORT_BY_BVH_FROM) {
        bvh_visit_hindmost(mesh_bvh(mesh), scale3(direction, -1), try_triangle, &support);
        return support.best;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        try_vertex(&support, mesh->vertices[i]);
    return support.best;
}
