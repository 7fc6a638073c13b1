/* A mesh as the picture keeps it, with the edges that may show as lines. */
#pragma once
#include "geom/mesh.h"

typedef struct {
    uint32_t ends[2];
    uint32_t wings[2]; /* the third corners of its two triangles */
    bool is_crease;    /* or a border; any other is drawn only where the surface turns away from the eye */
} MeshEdge;

typedef struct {
    const Vec3 *vertices;
    const MeshFace *triangles;
    uint32_t vertex_count, triangle_count, solid_count;
    LIST(MeshEdge) edges; /* see mesh_copy_find_edges() */
    Arena *arena;
} MeshCopy;

/* Returns a copy in `arena`, which must stay where it is. */
MeshCopy *mesh_copy_new(const Mesh *mesh, Arena *arena);

/* Whether it has the same vertices and triangles. */
bool mesh_copy_equals(const MeshCopy *copy, const Mesh *mesh);

/* Sets the edges, unless they are set. Those within a flat face are left out. */
void mesh_copy_find_edges(MeshCopy *copy, Arena *scratch);
