#include "shape/surface.h"
#include "base/lock.h"

#include <stdatomic.h>

enum { PRISM_KINDS = 9 };
static_assert(4 << (PRISM_KINDS - 1) == PRISM_SIDES, "one for each power of two");

struct SharedSurface {
    pthread_mutex_t lock;
    Arena arena;
    _Atomic(const Mesh *) meshes[PRISM_KINDS]; /* by their cylinders' sides */
};

static void destroy_shared(void *shared)
{
    arena_release(&((SharedSurface *)shared)->arena);
}

SharedSurface *shared_surface_new(Arena *arena)
{
    SharedSurface *shared = arena_alloc_owner(arena, sizeof *shared, destroy_shared);
    shared->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return shared;
}

static const Mesh *finished(Mesh made, Arena *arena)
{
    Mesh *mesh = arena_copy(arena, &made, sizeof made);
    mesh_finish(mesh, arena);
    return mesh;
}

static bool has_volume(const Shape *shape, const Hull *hull)
{
    if (shape_is_box3d(shape)) {
        Vec3 half = ((const OrientedBox *)shape_data(shape))->half;
        return half.x > 0 && half.y > 0 && half.z > 0;
    }
    if (shape_is_cylinder(shape))
        return shape_cylinder(shape)->radius > 0 && !same3(shape_cylinder(shape)->from, shape_cylinder(shape)->to);
    return hull->face_count > 2;
}

Hull shape_faceted_hull(const Shape *shape, uint32_t sides, double growth, Arena *arena)
{
    SmallHull *storage = NEW(arena, SmallHull, 1);
    if (!shape_is_cylinder(shape))
        return shape_hull(shape, storage);
    Cylinder cylinder = *shape_cylinder(shape);
    cylinder.radius *= growth;
    return cylinder.radius > 0 ? hull_of_cylinder(&cylinder, sides, arena)
                               : hull_of_segment(cylinder.from, cylinder.to, storage);
}

static const Mesh *mesh_of_convex(const Shape *shape, uint32_t sides, Arena *arena)
{
    Hull hull = shape_faceted_hull(shape, sides, 1, arena);
    double radius = shape_radius(shape);
    assert(radius == 0 || hull.triangle_count == 1);
    bool solid = has_volume(shape, &hull);
    return finished((Mesh){.vertices = hull.vertices,
                           .triangles = hull.triangles,
                           .radii = radius > 0 ? arena_copy(arena, &radius, sizeof radius) : NULL,
                           .shells = arena_copy(arena, &(MeshShell){0, hull.triangle_count, 0}, sizeof(MeshShell)),
                           .vertex_count = hull.vertex_count,
                           .triangle_count = hull.triangle_count,
                           .shell_count = 1,
                           .solid_count = solid ? hull.triangle_count : 0,
                           .convex = solid},
                    arena);
}

typedef struct {
    Vec3 *vertices;
    MeshFace *triangles;
    double *radii;
    MeshShell *shells;
    uint32_t triangle_count, shell_count;
} Joined;

/* Adds the closed shells of the part, or else the others. Its vertices are in place from `base` on. */
static void add_shells(Joined *joined, PlacedMesh part, uint32_t base, bool closed)
{
    const Mesh *mesh = part.mesh;
    bool mirrors = placed_mirrors(part);
    for (uint32_t i = 0; i < mesh->shell_count; i++) {
        MeshShell shell = mesh->shells[i];
        if ((shell.first < mesh->solid_count) != closed)
            continue;
        joined->shells[joined->shell_count] =
            (MeshShell){joined->triangle_count, shell.count, joined->shell_count + shell.outer - i};
        joined->shell_count++;
        for (uint32_t k = shell.first; k < shell.first + shell.count; k++) {
            const uint32_t *at = mesh->triangles[k].at;
            if (joined->radii)
                joined->radii[joined->triangle_count] = mesh->radii ? mesh->radii[k] : 0;
            joined->triangles[joined->triangle_count++] =
                (MeshFace){{base + at[0], base + at[1 + mirrors], base + at[2 - mirrors]}};
        }
    }
}

static const Mesh *mesh_of_parts(const Shape *shape, uint32_t sides, Arena *arena)
{
    Arena *scratch = arena_child(arena);
    PlacedMesh *parts = NEW(scratch, PlacedMesh, shape->count);
    uint32_t *bases = NEW(scratch, uint32_t, shape->count);
    Mesh all = {0};
    bool round = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        parts[i] = shape_surface(shape_part(shape, i), sides, scratch);
        bases[i] = all.vertex_count;
        all.vertex_count += parts[i].mesh->vertex_count;
        all.triangle_count += parts[i].mesh->triangle_count;
        all.solid_count += parts[i].mesh->solid_count;
        all.shell_count += parts[i].mesh->shell_count;
        round |= parts[i].mesh->radii != NULL;
    }
    Joined joined = {NEW(arena, Vec3, all.vertex_count), NEW(arena, MeshFace, all.triangle_count),
                     round ? NEW(arena, double, all.triangle_count) : NULL, NEW(arena, MeshShell, all.shell_count)};
    for (uint32_t i = 0; i < shape->count; i++) {
        for (uint32_t k = 0; k < parts[i].mesh->vertex_count; k++)
            joined.vertices[bases[i] + k] = placed_vertex(parts[i], k);
        add_shells(&joined, parts[i], bases[i], true);
    }
    for (uint32_t i = 0; i < shape->count; i++)
        add_shells(&joined, parts[i], bases[i], false);
    arena_release(scratch);
    all.vertices = joined.vertices;
    all.triangles = joined.triangles;
    all.radii = joined.radii;
    all.shells = joined.shells;
    return finished(all, arena);
}

PlacedMesh shape_surface(const Shape *shape, uint32_t sides, Arena *arena)
{
    assert(shape->dims == 3 && !shape_is_ray(shape));
    if (shape_is_mesh(shape))
        return shape_mesh(shape)->placed;
    return (PlacedMesh){shape_is_multi3(shape) ? mesh_of_parts(shape, sides, arena)
                                               : mesh_of_convex(shape, sides, arena)};
}

static _Atomic(const Mesh *) *slot_of(SharedSurface *shared, uint32_t sides)
{
    assert(sides >= 4 && PRISM_SIDES % sides == 0);
    return &shared->meshes[__builtin_ctz(sides / 4)];
}

typedef struct {
    const Shape *shape;
    uint32_t sides;
} Wanted;

static void make_shared(void *context)
{
    const Wanted *wanted = context;
    SharedSurface *shared = shape_multi3(wanted->shape)->shared;
    if (!*slot_of(shared, wanted->sides))
        *slot_of(shared, wanted->sides) = mesh_of_parts(wanted->shape, wanted->sides, &shared->arena);
}

PlacedMesh shape_surface_shared(const Shape *shape, uint32_t sides, Arena *arena)
{
    if (!shape_is_multi3(shape))
        return shape_surface(shape, sides, arena);
    SharedSurface *shared = shape_multi3(shape)->shared;
    _Atomic(const Mesh *) *mesh = slot_of(shared, sides);
    if (!*mesh)
        run_locked(&shared->lock, make_shared, &(Wanted){shape, sides});
    return (PlacedMesh){*mesh};
}
