/* Making convex hulls in 3D, and finding their extreme vertices. */
#pragma once
#include "base/arena.h"
#include "geom/hull_type.h"

typedef struct {
    Vec3 center, half, axes[3];
} OrientedBox;

/* Storage for the hull of a box, a segment or a point. */
typedef struct {
    Vec3 vertices[8];
    HullFace faces[6];
    HullEdge edges[12];
} SmallHull;

/* Returns the convex hull of one point or more, in `arena`. */
Hull hull_of_points(const Vec3 *points, size_t count, Arena *arena, Arena *scratch);

/* These return a hull that points into `storage`. */
Hull hull_of_segment(Vec3 from, Vec3 to, SmallHull *storage);
Hull hull_of_box(const OrientedBox *box, SmallHull *storage);

/* Lists the neighbours of each vertex, in `arena`, if there are enough vertices for a climb to pay. */
void hull_link_neighbours(Hull *hull, Arena *arena);

/* The vertex that lies farthest in a direction. With neighbours it climbs from `start`, and where vertices are level
 * to within rounding it may stop short. */
uint32_t hull_support(const Hull *hull, Vec3 direction, uint32_t start);

/* The same hull, for searches that must not stop short. */
static inline Hull hull_without_neighbours(Hull hull)
{
    hull.first_neighbour = hull.neighbours = NULL;
    return hull;
}
