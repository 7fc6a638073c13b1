/* The geometry of one shape, as the page holds it. viewer/shapes.js says what each kind of part makes of its numbers.
 */
#pragma once
#include "base/buffer.h"
#include "geom/mesh.h"

/* It is freed with the last figure that uses it. */
typedef struct {
    Vec3 *vertices;
    MeshFace *triangles;
    uint32_t vertex_count, triangle_count;
    size_t users;
    bool is_paid;  /* while room is shared out */
    size_t number; /* in the page, from 1 */
} PageMesh;

/* Returns one with no users, whose vertices and triangles are yet to be filled in. */
PageMesh *page_mesh_new(uint32_t vertex_count, uint32_t triangle_count);

typedef struct {
    const char *kind;
    double radius;
    uint32_t ring_count;
    PageMesh *mesh; /* or NULL */
} GeometryPart;

/* Each part takes its share of the ring sizes and of the numbers, in turn. */
typedef struct {
    LIST(GeometryPart) parts;
    Indices ring_sizes;
    Doubles numbers;
} Draft;

/* The same in one block, which starts at `parts`. */
typedef struct {
    GeometryPart *parts;
    const double *numbers;
    const uint32_t *ring_sizes;
    uint32_t part_count, number_count;
    size_t bytes; /* in the page, meshes aside */
} Geometry;

Geometry geometry_new(const Draft *draft);
void geometry_free(const Geometry *geometry);

/* Adds a JSON list that has, for each part, a list of its kind, its radius and its ring sizes. */
void geometry_add_parts(const Geometry *geometry, Buffer *out);
