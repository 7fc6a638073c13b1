/* A triangle mesh, and the queries that need only one. mesh_make.h makes one of a file's triangles. */
#pragma once
#include "base/arena.h"
#include "geom/affine3.h"
#include "geom/bvh.h"
#include "geom/face.h"

/* Triangles that are joined by their edges. They lie together in the mesh. */
typedef struct {
    uint32_t first, count;
    uint32_t outer; /* the shell that this is a cavity in, or else its own number */
} MeshShell;

typedef struct MeshIndex MeshIndex;

/* The solid is where the closed shells' winding number is positive. Their triangles are counter-clockwise as seen from
 * outside the material. The other triangles are only surfaces, and may have no area. Every vertex is in use. */
typedef struct {
    const Vec3 *vertices;
    const MeshFace *triangles; /* those of closed shells first */
    const double *radii;       /* NULL, or by how much each triangle is grown */
    const MeshShell *shells;
    uint32_t vertex_count, triangle_count, shell_count;
    uint32_t solid_count; /* of triangles in closed shells */
    bool convex;          /* it is one closed shell with no dent beyond rounding */
    bool had_surplus;     /* its soup had backs of faces, or strays with no area, which were left out */
    Box3 box;
    MeshIndex *index; /* for mesh_bvh() */
    double rounding;  /* that of its soup */
} Mesh;

/* Sets the box and the index of a mesh, of one triangle or more, whose other members are set. The index lasts as
 * `arena` does. */
void mesh_finish(Mesh *mesh, Arena *arena);

/* Returns the BVH of the triangles. It is built when first asked for, by any thread. */
const Bvh *mesh_bvh(const Mesh *mesh);

/* Whether a line up from the point along z leaves the material through the triangle (1), enters it (-1), or misses it
 * (0). Signs are exact, and a line through an edge or a vertex counts as if it were moved aside. */
int mesh_crossing_above(const Mesh *mesh, uint32_t triangle, Vec3 point);

/* Replaces `found`, a list on the heap, with the triangles that such a line may cross. */
void mesh_query_above(const Mesh *mesh, Vec3 point, Indices *found);

/* Whether the point is in the solid. On the surface it may go either way. `found` is scratch, on the heap. */
bool mesh_holds(const Mesh *mesh, Vec3 point, Indices *found);

/* A vertex that lies farthest in the direction, radii aside. */
Vec3 mesh_support(const Mesh *mesh, Vec3 direction);

/* One instance of a mesh. */
typedef struct {
    const Mesh *mesh;
    const Affine3 *placement; /* NULL if it lies where its vertices do; it does not flatten */
} PlacedMesh;

static inline Vec3 placed_vertex(PlacedMesh placed, uint32_t index)
{
    Vec3 vertex = placed.mesh->vertices[index];
    return placed.placement ? affine3_apply(placed.placement, vertex) : vertex;
}

/* Whether its triangles have become clockwise. */
static inline bool placed_mirrors(PlacedMesh placed)
{
    return placed.placement && affine3_determinant(placed.placement) < 0;
}

static inline Vec3 placed_support(PlacedMesh placed, Vec3 direction)
{
    if (!placed.placement)
        return mesh_support(placed.mesh, direction);
    return affine3_apply(placed.placement, mesh_support(placed.mesh, affine3_pull_back(placed.placement, direction)));
}
