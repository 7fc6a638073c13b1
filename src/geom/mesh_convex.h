/* Whether a mesh is convex. */
#pragma once
#include "geom/mesh.h"
#include "geom/topology.h"

/* Whether the finished mesh is one closed shell with no dent beyond rounding; false if in doubt. The topology is the
 * one that it was made from, still linked. */
bool is_convex_shell(const Mesh *mesh, const Topology *topology);
