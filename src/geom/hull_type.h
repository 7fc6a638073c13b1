/* A convex hull in 3D, described for the separating axis test: by its vertices and its directions. */
#pragma once
#include "geom/face.h"
#include "geom/vec.h"

typedef struct {
    Vec3 normal;
    uint32_t vertex;
} HullFace;

/* The directions in which an edge is outermost form an arc on the Gauss map, from one face's normal to the other's. The
 * middle is kept too, since on a flat hull the ends are opposite. */
typedef struct {
    uint32_t from, to;
    Vec3 arc[3];
} HullEdge;

typedef struct HullTree HullTree;

/* It may be flat, a segment (whose one edge is listed twice, for the full circle of normals) or a point. */
typedef struct {
    const Vec3 *vertices;
    const HullFace *faces;
    const HullEdge *edges;
    const uint32_t *first_neighbour, *neighbours; /* vertices joined to each vertex; NULL on small hulls */
    const HullTree *tree;                         /* NULL unless it is large and not flat; see hull_tree.h */
    const MeshFace *triangles; /* its surface, facing out; a segment or a point has one without area */
    uint32_t vertex_count, face_count, edge_count, triangle_count;
} Hull;
