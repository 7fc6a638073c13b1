/* Shells that a file holds but that add nothing to its solids. */
#pragma once
#include "geom/mesh.h"
#include "geom/topology.h"

/* Sets `surplus` for each surface that has no area, and for each closed shell that is only the back of another.
 * Returns whether there is any. The first `closed` shells, one or more, are the closed ones, and `found` describes
 * them. The mesh has its cavities, but need not be finished. */
bool find_surplus(const Mesh *mesh, const FoundShell *found, uint32_t closed, bool *surplus, Arena *scratch);
