/* The picture's copy of a shape that is no multi. */
#pragma once
#include "base/address_map.h"
#include "report/svg/mesh_copy.h"
#include "shape/shape.h"

typedef enum { PATH_RINGS, PATH_OPEN, PATH_RAY, PATH_HULL, PATH_CYLINDER, PATH_MESH } PathKind;

typedef struct {
    MeshCopy *mesh; /* NULL if there was no room for it */
    Affine3 placement;
} DrawnMesh;

typedef struct {
    PathKind kind;
    /* A ray's are its origin and its direction, a cylinder's its ends and its axis, a mesh's the corners of its box. */
    const Vec3 *points;
    union {
        const uint32_t *ends; /* of the rings */
        const DrawnMesh *instance;
    };
    uint32_t count, ring_count;
    double radius;
} Path;

/* The copies that instances share. A zeroed store is empty. */
typedef struct {
    AddressMap numbers; /* from 1, by the address of the original */
    LIST(MeshCopy *) copies;
    uint64_t triangle_count;
} MeshStore;

/* Returns the path, in `arena`. A mesh is copied only if that leaves the store with at most `most_triangles`. */
Path path_of(const Shape *shape, MeshStore *store, uint64_t most_triangles, Arena *arena);

/* Returns a point of the path that lies farthest along a unit vector; of a ray, its origin. */
Vec3 path_support(const Path *path, Vec3 direction);
