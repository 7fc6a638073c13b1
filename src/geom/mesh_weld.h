/* Joining triangles that meet in space but not by their indices. */
#pragma once
#include "geom/topology.h"

/* Welds the vertices of the loose triangles, and links those. Equal vertices become one. Where that leaves a border,
 * so do its vertices within twice the rounding, and its edges are split at such vertices (T-junctions). Triangles
 * that collapse are left out. */
void weld_loose_triangles(Topology *topology);

/* The same for points that are equal. */
uint32_t hash_point(Vec3 point);
