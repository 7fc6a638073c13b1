/* Which closed shells are cavities in others. */
#pragma once
#include "geom/mesh.h"
#include "geom/topology.h"

/* Sets `outer` for the cavities among the first `count` shells, which are the mesh's closed ones and are all wound
 * outward so far. `found` describes them. The mesh need not be finished.
 *
 * A shell is a cavity if the smallest shell that it lies wholly within is material, and the file did not wind both the
 * same way. */
void find_cavities(const Mesh *mesh, MeshShell *shells, const FoundShell *found, uint32_t count, double rounding,
                   Arena *scratch);
