#include "shape/make_mesh.h"
#include "base/limits.h"
#include "geom/hull_tree.h"
#include "geom/mesh_make.h"
#include "shape/surface.h"

#define DENT_SLACK 1e-5  /* of the diagonal, since files round their numbers */
#define WELD_SLACK 1e-14 /* of the largest coordinate */

enum { SAMPLED_FACES = 32 };

/* False for a cloud of points, which has no faces. */
static bool is_deep_in(const Hull *hull, Vec3 point, double depth)
{
    if (hull->tree)
        return hull_tree_holds(hull, point, depth);
    for (uint32_t i = 0; i < hull->face_count; i++)
        if (dot3(hull->faces[i].normal, sub3(hull->vertices[hull->faces[i].vertex], point)) < depth)
            return false;
    return hull->face_count > 2;
}

/* Whether vertices lie on both sides of a face, by more than the slack. On a convex mesh every face lies on the hull.
 */
static bool is_dented(const ShapeDef *def, size_t face, const Hull *hull, double slack, uint32_t farthest[2])
{
    const Vec3 *points = (const void *)def->coordinates;
    size_t start = face ? def->ends[face - 1] : 0, count = def->ends[face] - start;
    const uint32_t *vertices = def->face_vertices + start;
    Vec3 normal = {0, 0, 0}, middle = {0, 0, 0};
    double span = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        Vec3 u = sub3(points[vertices[i]], points[vertices[0]]), v = sub3(points[vertices[i + 1]], points[vertices[0]]);
        normal = add3(normal, cross3(u, v));
        span = greater(span, greater(length3(u), length3(v)));
    }
    if (length3(normal) <= 10 * slack * span) { /* too thin to have a direction, as in a small hole of a large plate */
        for (size_t i = 0; i < count; i++)
            middle = along3(middle, points[vertices[i]], 1.0 / (double)count);
        return count >= 3 && is_deep_in(hull, middle, slack);
    }
    normal = unit3(normal);
    Shadow own = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        own = (Shadow){lesser(own.low, dot3(points[vertices[i]], normal)),
                       greater(own.high, dot3(points[vertices[i]], normal))};
    farthest[0] = hull_support(hull, normal, farthest[0]);
    farthest[1] = hull_support(hull, scale3(normal, -1), farthest[1]);
    return dot3(hull->vertices[farthest[0]], normal) > own.high + slack &&
           dot3(hull->vertices[farthest[1]], normal) < own.low - slack;
}

static bool has_dent(const ShapeDef *def, const Hull *hull, Box3 box, size_t stride)
{
    double slack = DENT_SLACK * distance3(box.low, box.high) + 1e-12 * largest3(box.high);
    uint32_t farthest[2] = {0, 0};
    for (size_t face = 0; face < def->end_count; face += stride)
        if (is_dented(def, face, hull, slack, farthest))
            return true;
    return false;
}

static const Mesh *mesh_of_faces(ShapeBuilder *builder, const ShapeDef *def, Box3 box)
{
    const Vec3 *points = (const void *)def->coordinates;
    MeshFaces triangles = {0};
    for (size_t face = 0, start = 0; face < def->end_count; start = def->ends[face++])
        if (def->ends[face] - start >= 3)
            face_triangulate(points, def->face_vertices + start, def->ends[face] - start, &triangles, builder->scratch);
    TriangleSoup soup = {points, triangles.items, def->vertex_count, triangles.count,
                         WELD_SLACK * greater(largest3(box.low), largest3(box.high))};
    return triangles.count ? mesh_make(&soup, builder->arena, builder->scratch) : NULL;
}

/* Faces that all lie on the hull make a polyhedron. Of the type `mesh`, they must also close it. */
Shape *make_from_faces(ShapeBuilder *builder, const ShapeDef *def)
{
    if (!def->vertex_count)
        return refuse(builder, "it has no corners; list them, or leave the shape out");
    if (def->params.rotation.kind != ROTATION_NONE || largest3(def->params.first) > 0)
        return refuse(builder, "a %s is not turned or moved; give its corners where they lie",
                      shape_type_names[def->type]);
    const Hull cloud = {.vertices = (const void *)def->coordinates, .vertex_count = (uint32_t)def->vertex_count};
    Box3 box = EMPTY_BOX3;
    for (size_t i = 0; def->end_count && i < def->vertex_count; i++)
        box = box3_with(box, cloud.vertices[i]);
    /* A few faces show most dents, and spare the making of the hull. */
    if (def->end_count && has_dent(def, &cloud, box, def->end_count / SAMPLED_FACES + 1))
        return shape_make_instance(builder, mesh_of_faces(builder, def, box), NULL);
    ArenaMark mark = arena_mark(builder->arena);
    const Mesh *mesh = def->type == SHAPE_MESH ? mesh_of_faces(builder, def, box) : NULL;
    if (mesh && (def->keeps_dents || mesh->solid_count < mesh->triangle_count || mesh->shell_count > 1))
        return shape_make_instance(builder, mesh, NULL);
    arena_rewind(builder->arena, mark); /* it is most likely convex, and its hull is then all that is kept */
    Hull hull = hull_of_points(cloud.vertices, def->vertex_count, builder->arena, builder->scratch);
    if (def->end_count && has_dent(def, &hull, box, 1))
        return shape_make_instance(builder, mesh_of_faces(builder, def, box), NULL);
    Shape *shape = shape_new(builder, FORM_HULL, SHAPE_POLYHEDRON, 3, sizeof hull);
    memcpy(shape + 1, &hull, sizeof hull);
    return shape_finish(builder, shape, shape_box(shape));
}

/* A placement that nearly flattens has no usable inverse, so the mesh is made again where it lies. */
static const Mesh *mesh_in_place(ShapeBuilder *builder, PlacedMesh placed)
{
    const Mesh *mesh = placed.mesh;
    ArenaMark mark = arena_mark(builder->scratch);
    Vec3 *vertices = NEW(builder->scratch, Vec3, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vertices[i] = placed_vertex(placed, i);
    mesh = mesh_make(&(TriangleSoup){vertices, mesh->triangles, mesh->vertex_count, mesh->triangle_count},
                     builder->arena, builder->scratch);
    arena_rewind(builder->scratch, mark);
    return mesh;
}

static Box3 placed_box(PlacedMesh placed)
{
    if (!placed.placement)
        return placed.mesh->box;
    Box3 box = EMPTY_BOX3;
    for (int axis = 0; axis < 3; axis++)
        for (int sign = -1; sign <= 1; sign += 2)
            box = box3_with(box,
                            placed_support(placed, (Vec3){sign * (axis == 0), sign * (axis == 1), sign * (axis == 2)}));
    return box;
}

static bool is_within_limit(Box3 box)
{
    Vec3 sum = add3(abs3(box.low), abs3(box.high));
    return !isnan(sum.x + sum.y + sum.z) && greater(largest3(box.low), largest3(box.high)) <= LIMIT_MAGNITUDE;
}

bool instance_is_copied(const Affine3 *placement)
{
    double stretch = affine3_stretch(placement);
    return !(fabs(affine3_determinant(placement)) > 1e-9 * stretch * stretch * stretch) || stretch > LIMIT_MAGNITUDE ||
           stretch < LIMIT_SMALLEST_EXTENT;
}

Shape *shape_make_instance(ShapeBuilder *builder, const Mesh *mesh, const Affine3 *placement)
{
    assert(mesh);
    if (!is_within_limit(mesh->box) || (placement && !is_within_limit(affine3_box(placement, mesh->box))))
        return refuse(builder,
                      "a vertex or its transform is not finite, or past the magnitude limit of %g; fix the value where "
                      "it is made",
                      LIMIT_MAGNITUDE);
    PlacedMesh placed = {mesh};
    if (placement && !affine3_is_identity(placement)) {
        placed.placement = arena_copy(builder->arena, placement, sizeof *placement);
        if (instance_is_copied(placement))
            placed = (PlacedMesh){mesh_in_place(builder, placed)};
    }
    Shape *shape = shape_new(builder, FORM_MESH, SHAPE_MESH, 3, sizeof(MeshInstance));
    *(MeshInstance *)(shape + 1) = (MeshInstance){placed, placed_box(placed)};
    shape->convex = placed.mesh->convex;
    return shape_finish(builder, shape, shape_box(shape));
}

static size_t triangle_count(const Shape *part)
{
    if (shape_is_mesh(part))
        return shape_mesh(part)->placed.mesh->triangle_count;
    SmallHull storage;
    return shape_is_cylinder(part) ? 4 * PRISM_SIDES : shape_hull(part, &storage).triangle_count;
}

Shape *make_multi3(ShapeBuilder *builder, const Shape *const *parts, size_t count)
{
    LIST(const Shape *) all = {0};
    Multi3 multi = {.box = EMPTY_BOX3};
    uint64_t triangles = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < shape_part_count(parts[i]); k++) {
            const Shape *part = shape_part(parts[i], k);
            assert(part->dims == 3 && !shape_is_ray(part));
            PUSH_IN(builder->arena, all, part);
            multi.box = box3_join(multi.box, shape_box(part));
            multi.facet_error = greater(multi.facet_error, shape_facet_error(part));
            triangles += triangle_count(part);
        }
    if (triangles > LIMIT_TRIANGLES)
        return refuse(builder, "its parts have more triangles than the limit of %d, at %d for a cylinder; split it",
                      LIMIT_TRIANGLES, 4 * PRISM_SIDES);
    multi.parts = all.items;
    multi.shared = shared_surface_new(builder->arena);
    Shape *shape = shape_new(builder, FORM_MULTI3, SHAPE_MULTI, 3, sizeof multi);
    memcpy(shape + 1, &multi, sizeof multi);
    shape->count = (uint32_t)all.count;
    shape->convex = false;
    shape->faceted = multi.facet_error > 0;
    return shape_finish(builder, shape, multi.box);
}
