/* Two triangles in space: the Separating Axis Theorem, and their closest points. */
#pragma once
#include "shape/result.h"

/* A unit vector, or zero if the triangle has no area. */
Vec3 triangle_unit_normal(const Triangle *triangle);

static inline Vec3 triangle_centroid(const Triangle *triangle)
{
    const Vec3 *at = triangle->at;
    return along3(at[0], add3(sub3(at[1], at[0]), sub3(at[2], at[0])), 1.0 / 3);
}

static inline Box3 triangle_bounds(const Triangle *triangle)
{
    const Vec3 *at = triangle->at;
    return box3_grown(box3_with(box3_with((Box3){at[0], at[0]}, at[1]), at[2]), triangle->radius);
}

static inline Triangle triangle_moved(Triangle triangle, Vec3 by)
{
    for (int k = 0; k < 3; k++)
        triangle.at[k] = add3(triangle.at[k], by);
    return triangle;
}

/* The shadow on an axis, measured from `origin`, radius aside. */
static inline Shadow triangle_shadow(const Triangle *triangle, Vec3 origin, Vec3 axis)
{
    double first = dot3(sub3(triangle->at[0], origin), axis), second = dot3(sub3(triangle->at[1], origin), axis),
           third = dot3(sub3(triangle->at[2], origin), axis);
    return (Shadow){lesser(lesser(first, second), third), greater(greater(first, second), third)};
}

/* The candidate axes are numbered: the two normals, the nine cross products of an edge from each, and then, for
 * triangles in one plane, the normals of a's edges and of b's within it. */
enum { FIRST_CROSS_AXIS = 2, FIRST_COPLANAR_AXIS = 11, TRIANGLE_AXES = 17 };

/* Returns that axis as a unit vector, or zero if there is none. */
Vec3 triangles_axis(const Triangle *a, const Triangle *b, int number);

/* Returns the widest gap between the shadows, radii aside, or the first that is over `enough`. It is never more than
 * the distance; if negative, it is minus the depth. */
double triangles_gap(const Triangle *a, const Triangle *b, double enough);

/* How far b must move along a unit vector to leave a. */
double triangles_exit(const Triangle *a, const Triangle *b, Vec3 direction);

typedef struct {
    double distance; /* radii aside */
    Vec3 on_a, on_b; /* if the triangles meet, well within what they share */
} Closest;

/* `noise` is the rounding error to expect in a length. */
Closest triangles_closest(const Triangle *a, const Triangle *b, double noise);

/* The point of the triangle that is nearest to this one. */
Vec3 triangle_nearest(const Triangle *triangle, Vec3 point);
