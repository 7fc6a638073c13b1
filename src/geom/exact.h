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

/* A directed line, through two points. */
typedef struct {
    Vec2 from, to;
} Line2;

/* Where two lines cross, precise however nearly parallel they are. */
Vec2 lines_crossing(Line2 first, Line2 second);

/* Positive if the crossing of two lines lies to the left of `line`. `first` must cross `second` from its left to its
 * right, as an edge of a counter-clockwise ring crosses the next. */
double orient_crossing(Line2 line, Line2 first, Line2 second);

/* (b - a) x (c - a), precise however thin the triangle is. */
Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c);

/* u x v, right to nearly every digit of its length however nearly parallel they are. */
Vec3 cross3_precise(Vec3 u, Vec3 v);

/* Positive if d lies on the side that the triangle's normal points to. */
double orient3(Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/* The same, six times the tetrahedron's volume, and right to nearly every digit however flat that is. */
double orient3_precise(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
