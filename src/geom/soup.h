/* Triangles as a file gives them. */
#pragma once
#include "base/arena.h"
#include "geom/face.h"
#include "geom/vec.h"

typedef LIST(MeshFace) MeshFaces;

/* Vertices may repeat or be unused; those in use are finite. */
typedef struct {
    const Vec3 *vertices;
    const MeshFace *triangles;
    size_t vertex_count, triangle_count;
    double rounding; /* how far a vertex may lie from where it was meant to be */
} TriangleSoup;
