/* From a file's triangles to a Mesh: welding, shells, winding and cavities. */
#pragma once
#include "geom/mesh.h"
#include "geom/soup.h"

/* Returns the mesh, in `arena`, of a soup of one triangle or more. It does not point into the soup. A shell that is
 * open after welding, or that has no volume, is only a surface. Beside a solid, surfaces with no area are left out; so
 * is the back of a double-sided solid. */
const Mesh *mesh_make(const TriangleSoup *soup, Arena *arena, Arena *scratch);

typedef LIST(const Mesh *) Meshes;

/* Returns a mesh, in `arena`, for each shell with its cavities, in the order of the soup; or the mesh itself if it is
 * all one. */
Meshes mesh_split(const Mesh *mesh, Arena *arena, Arena *scratch);

/* Adds the triangles of a face of three vertices or more, which may be concave, to a list in `arena`. */
void face_triangulate(const Vec3 *vertices, const uint32_t *face, size_t count, MeshFaces *triangles, Arena *arena);
