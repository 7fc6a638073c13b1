/* The separate things in one mesh. */
#pragma once
#include "geom/mesh_make.h"

/* As mesh_split(), but open shells that share a vertex stay together, since they are scraps of one surface. A scrap
 * whose vertices are all a solid's stays with that solid. */
Meshes mesh_bodies(const Mesh *mesh, Arena *arena, Arena *scratch);
