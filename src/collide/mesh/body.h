/* A 3D shape as the mesh tests see it: triangles where they lie, under their mesh's BVH. */
#pragma once
#include "collide/mesh/triangle.h"
#include "collide/narrow_phase.h"

typedef struct {
    const Mesh *mesh;
    const Bvh *bvh;
    Box3 box;
    bool placed, mirrors, is_coarse;
    Affine3 placement, inverse;
    double shrink; /* the most by which the inverse stretches a length */
    NarrowPhase *narrow;
} Body;

/* Of any 3D shape but a ray. What it must make is in the narrow phase's scratch. */
Body body_of(NarrowPhase *narrow, const Shape *shape);

/* The same, with as few sides to its cylinders as keep them within `error`. It lies within the other. */
Body coarse_body_of(NarrowPhase *narrow, const Shape *shape, double error);

Body body_moved(const Body *body, Vec3 by);

static inline Vec3 body_vertex(const Body *body, uint32_t index)
{
    Vec3 vertex = body->mesh->vertices[index];
    return body->placed ? affine3_apply(&body->placement, vertex) : vertex;
}

/* It is counter-clockwise from outside, even in a mirrored instance. */
static inline Triangle body_triangle(const Body *body, uint32_t index)
{
    const uint32_t *at = body->mesh->triangles[index].at;
    return (Triangle){
        {body_vertex(body, at[0]), body_vertex(body, at[1 + body->mirrors]), body_vertex(body, at[2 - body->mirrors])},
        body->mesh->radii ? body->mesh->radii[index] : 0};
}

/* Whether the triangle bounds material, and is not only a surface or a core. */
static inline bool body_bounds_solid(const Body *body, uint32_t triangle)
{
    return triangle < body->mesh->solid_count;
}

/* Whether the point is within the closed shells. On them it may go either way. */
bool body_holds(const Body *body, Vec3 point);

/* Whether the outside lies `height` above one of the body's faces, somewhere within `reach` of a point on that. It does
 * not where another shell covers the face. */
bool body_is_exposed(const Body *body, const Triangle *face, Vec3 on, double reach, double height);

/* Whether the point is in the solid, and other shells cover every face within `reach`. A `seam` is no gap. */
bool body_buries(const Body *body, Vec3 point, double reach, double seam);

typedef struct {
    double distance; /* less the triangle's radius; the limit, if none is nearer */
    uint32_t triangle;
    Vec3 point;
} NearestTriangle;

NearestTriangle body_nearest(const Body *body, Vec3 point, double limit);

/* Appends the triangles that lie within `reach` of the point to a list in the scratch. */
void body_gather_around(const Body *body, Vec3 point, double reach, Indices *found);

/* How far along a unit vector a line from the point first leaves a closed shell; infinite if that is past `length`.
 * Starting `noise` outside counts as on it. */
double body_exit(const Body *body, Vec3 from, Vec3 direction, double length, double noise);

/* Returns the triangles that may meet the box. The list lasts until the next such call, or body_gather_shells(). */
const Indices *body_query(const Body *body, Box3 box);

/* Appends, to a list in the scratch, the first triangle of each shell that may lie wholly within the box. */
void body_gather_shells(const Body *body, Box3 box, Indices *found);

/* A set of a body's triangles or vertices, in the order in which they were added. Zeroed is empty. */
typedef struct {
    Indices members;
    uint64_t *bits;
} Marks;

/* Adds one of `count` to the set, in the body's scratch. False if it was there. */
bool marks_add(Marks *marks, const Body *body, uint32_t index, size_t count);
