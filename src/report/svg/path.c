#include "report/svg/path.h"

/* The address may be that of an earlier mesh, since listed pairs are freed one by one. */
static MeshCopy *stored_copy(MeshStore *store, const Mesh *mesh, uint64_t most_triangles, Arena *arena)
{
    size_t *number = address_map_add(&store->numbers, mesh);
    if (*number && mesh_copy_equals(store->copies.items[*number - 1], mesh))
        return store->copies.items[*number - 1];
    if (store->triangle_count + mesh->triangle_count > most_triangles)
        return NULL;
    store->triangle_count += mesh->triangle_count;
    PUSH_IN(arena, store->copies, mesh_copy_new(mesh, arena));
    *number = store->copies.count;
    return LAST(store->copies);
}

static Path path_of_mesh(const MeshInstance *instance, MeshCopy *copy, Arena *arena)
{
    Box3 box = instance->box;
    Vec3 *corners = NEW(arena, Vec3, 8);
    for (int i = 0; i < 8; i++)
        corners[i] =
            (Vec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y, i & 4 ? box.high.z : box.low.z};
    DrawnMesh drawn = {copy, instance->placed.placement ? *instance->placed.placement : AFFINE3_IDENTITY};
    return (Path){PATH_MESH, corners, .instance = arena_copy(arena, &drawn, sizeof drawn), .count = 8};
}

static Path path_of_outline(const Shape *shape, Arena *arena)
{
    Rings rings = shape_rings(shape);
    Vec3 *points = NEW(arena, Vec3, shape->count);
    for (uint32_t i = 0; i < shape->count; i++)
        points[i] = lift(rings.vertices[i]);
    PathKind closed = shape->count < 3 ? PATH_HULL : PATH_RINGS;
    return (Path){shape_form(shape) == FORM_CHAIN ? PATH_OPEN : closed,
                  points,
                  {arena_copy(arena, rings.ends, rings.ring_count * sizeof *rings.ends)},
                  shape->count,
                  rings.ring_count,
                  shape_radius(shape)};
}

Path path_of(const Shape *shape, MeshStore *store, uint64_t most_triangles, Arena *arena)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
        return path_of_outline(shape, arena);
    case FORM_RAY:
        return (Path){PATH_RAY,
                      arena_copy(arena, (Vec3[]){shape_ray(shape)->origin, shape_ray(shape)->unit}, 2 * sizeof(Vec3)),
                      .count = 2};
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL: {
        SmallHull storage;
        Hull hull = shape_hull(shape, &storage);
        return (Path){PATH_HULL, arena_copy(arena, hull.vertices, hull.vertex_count * sizeof(Vec3)),
                      .count = hull.vertex_count, .radius = shape_radius(shape)};
    }
    case FORM_CYLINDER: {
        const Cylinder *cylinder = shape_cylinder(shape);
        return (Path){PATH_CYLINDER,
                      arena_copy(arena, (Vec3[]){cylinder->from, cylinder->to, cylinder->axis}, 3 * sizeof(Vec3)),
                      .count = 2, .radius = cylinder->radius};
    }
    case FORM_MESH:
        return path_of_mesh(shape_mesh(shape),
                            stored_copy(store, shape_mesh(shape)->placed.mesh, most_triangles, arena), arena);
    case FORM_MULTI:
    case FORM_MULTI3:
        break;
    }
    UNREACHABLE();
}

static Vec3 farthest_of(const Vec3 *points, uint32_t count, Vec3 direction)
{
    Vec3 best = points[0];
    for (uint32_t i = 1; i < count; i++)
        best = dot3(sub3(points[i], best), direction) > 0 ? points[i] : best;
    return best;
}

Vec3 path_support(const Path *path, Vec3 direction)
{
    const Vec3 *points = path->points;
    if (path->kind == PATH_RAY)
        return points[0];
    if (path->kind == PATH_CYLINDER)
        return cylinder_support(&(Cylinder){points[0], points[1], path->radius, points[2]}, direction);
    if (path->kind != PATH_MESH || !path->instance->mesh)
        return along3(farthest_of(points, path->count, direction), direction, path->radius);
    const MeshCopy *mesh = path->instance->mesh;
    const Affine3 *placement = &path->instance->placement;
    return affine3_apply(placement,
                         farthest_of(mesh->vertices, mesh->vertex_count, affine3_pull_back(placement, direction)));
}
