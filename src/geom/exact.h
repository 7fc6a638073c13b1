/* Orientation tests whose sign is exact for the doubles given. */
#pragma once
#include "geom/vec.h"

/* Twice the signed area of the triangle, positive if counter-clockwise, correct to nearly every digit. */
double orient2_precise(Vec2 a, Vec2 b, Vec2 c);

/* The same, but only the sign can be relied on. */
static inline double orient2(Vec2 a, Vec2 b, Vec2 c)
{
    double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    double area = left - right;
    return fabs(area) >= 4e-16 * (fabs(left) + fabs(right)) ? area : orient2_precise(a, b, c);
}

/* Whether each segment has its ends strictly on both sides of the other. */
static inline bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    double first = orient2(a, b, c), second = orient2(a, b, d);
    if (!((first < 0 && second > 0) || (first > 0 && second < 0)))
        return false;
    first = orient2(c, d, a);
    second = orient2(c, d, b);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

/* Where two such segments cross. */
Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

/* (b - a) x (c - a), precise however thin the triangle is. */
Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c);

/* Positive if d lies on the side that the triangle's normal points to. */
double orient3(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
