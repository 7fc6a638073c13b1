/* Sorting linked triangles into shells. */
#pragma once
#include "geom/topology.h"

/* Makes a shell, wound outward, of each set of loose triangles that is closed and has a volume. The loose triangles
 * are linked, before and after. */
void take_closed_shells(Topology *topology);

/* Makes a shell of each set of loose triangles that edges join. None stays loose. */
void take_surfaces(Topology *topology);
