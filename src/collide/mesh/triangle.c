#include "collide/mesh/triangle.h"
#include "geom/exact.h"

static const Vec3 zero = {0, 0, 0};

static inline Vec3 unit_or_zero(Vec3 vector)
{
    double length = length3(vector);
    return length > 0 ? (Vec3){vector.x / length, vector.y / length, vector.z / length} : zero;
}

static inline Vec3 edge_of(const Triangle *triangle, int index)
{
    return sub3(triangle->at[index == 2 ? 0 : index + 1], triangle->at[index]);
}

Vec3 triangle_unit_normal(const Triangle *triangle)
{
    return unit_or_zero(cross3_precise(sub3(triangle->at[1], triangle->at[0]), sub3(triangle->at[2], triangle->at[0])));
}

Vec3 triangles_axis(const Triangle *a, const Triangle *b, int number)
{
    assert(number >= 0 && number < TRIANGLE_AXES);
    if (number < FIRST_CROSS_AXIS)
        return triangle_unit_normal(number ? b : a);
    if (number < FIRST_COPLANAR_AXIS) {
        number -= FIRST_CROSS_AXIS;
        return unit_or_zero(cross3_precise(edge_of(a, number / 3), edge_of(b, number % 3)));
    }
    number -= FIRST_COPLANAR_AXIS;
    const Triangle *own = number < 3 ? a : b;
    return unit_or_zero(cross3(edge_of(own, number % 3), cross3(edge_of(own, 0), edge_of(own, 1))));
}

double triangles_gap(const Triangle *a, const Triangle *b, double enough)
{
    double widest = -INFINITY;
    bool has_area = false;
    for (int number = 0; number < TRIANGLE_AXES && widest <= enough; number++) {
        Vec3 axis = triangles_axis(a, b, number);
        if (largest3(axis) == 0)
            continue;
        has_area |= number < FIRST_CROSS_AXIS;
        Shadow of_a = triangle_shadow(a, a->at[0], axis), of_b = triangle_shadow(b, a->at[0], axis);
        widest = greater(widest, greater(of_b.low - of_a.high, of_a.low - of_b.high));
    }
    return has_area ? widest : greater(widest, 0); /* two segments have no depth */
}

double triangles_exit(const Triangle *a, const Triangle *b, Vec3 direction)
{
    double exit = INFINITY;
    for (int number = 0; number < FIRST_COPLANAR_AXIS; number++) {
        Vec3 axis = triangles_axis(a, b, number);
        double rate = dot3(axis, direction);
        if (rate == 0)
            continue;
        Shadow of_a = triangle_shadow(a, a->at[0], axis), of_b = triangle_shadow(b, a->at[0], axis);
        exit = lesser(exit, (rate > 0 ? of_a.high - of_b.low : of_a.low - of_b.high) / rate);
    }
    return greater(exit, 0);
}

static inline double nearest_t3(Vec3 from, Vec3 step, Vec3 point)
{
    double square = dot3(step, step);
    return square > 0 ? clamp(dot3(sub3(point, from), step) / square, 0, 1) : 0;
}

/* Whether the point is over the face. The normal is zero if there is none. */
static bool is_over(const Triangle *triangle, Vec3 normal, Vec3 point)
{
    for (int k = 0; k < 3; k++)
        if (!(dot3(cross3(edge_of(triangle, k), sub3(point, triangle->at[k])), normal) > 0))
            return false;
    return true;
}

static Vec3 onto_plane(const Triangle *triangle, Vec3 normal, Vec3 point)
{
    return along3(point, normal, dot3(sub3(triangle->at[0], point), normal));
}

Vec3 triangle_nearest(const Triangle *triangle, Vec3 point)
{
    Vec3 normal = triangle_unit_normal(triangle), best = triangle->at[0];
    if (is_over(triangle, normal, point))
        return onto_plane(triangle, normal, point);
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        Vec3 edge = edge_of(triangle, k), on = along3(triangle->at[k], edge, nearest_t3(triangle->at[k], edge, point));
        double square = dot3(sub3(on, point), sub3(on, point));
        best = square < least ? on : best;
        least = lesser(least, square);
    }
    return best;
}

typedef struct {
    Closest best;
    double least, noise; /* squares */
    Vec3 sum;            /* of the points that both share */
    int shared;
} Candidates;

static inline void consider(Candidates *candidates, Vec3 on_a, Vec3 on_b)
{
    double square = dot3(sub3(on_b, on_a), sub3(on_b, on_a));
    if (square <= candidates->noise) {
        candidates->sum = add3(candidates->sum, on_a);
        candidates->shared++;
    }
    if (square < candidates->least) {
        candidates->least = square;
        candidates->best.on_a = on_a;
        candidates->best.on_b = on_b;
    }
}

/* Ericson, "Real-Time Collision Detection", 5.1.9; but by cross products, which stay precise on nearly parallel edges.
 */
static void consider_edges(Candidates *candidates, Vec3 p, Vec3 u, Vec3 q, Vec3 v)
{
    Vec3 normal = cross3(u, v);
    double square = dot3(normal, normal);
    double s = square > 0 ? clamp(dot3(cross3(sub3(q, p), v), normal) / square, 0, 1) : 0;
    Vec3 on_b = along3(q, v, nearest_t3(q, v, along3(p, u, s)));
    consider(candidates, along3(p, u, nearest_t3(p, u, on_b)), on_b);
}

/* The vertices of `other`, and where its edges cross the plane of `face`. */
static void consider_face(Candidates *candidates, const Triangle *face, const Triangle *other, bool face_is_a)
{
    Vec3 normal = triangle_unit_normal(face), points[6];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        Vec3 from = other->at[k], to = other->at[(k + 1) % 3];
        double before = dot3(sub3(from, face->at[0]), normal), after = dot3(sub3(to, face->at[0]), normal);
        points[count++] = from;
        if ((before < 0 && after > 0) || (before > 0 && after < 0))
            points[count++] = mix3(from, to, before / (before - after));
    }
    for (int i = 0; i < count; i++) {
        if (!is_over(face, normal, points[i]))
            continue;
        Vec3 on = onto_plane(face, normal, points[i]);
        consider(candidates, face_is_a ? on : points[i], face_is_a ? points[i] : on);
    }
}

Closest triangles_closest(const Triangle *a, const Triangle *b, double noise)
{
    Candidates candidates = {.least = INFINITY, .noise = noise * noise};
    consider_face(&candidates, a, b, true);
    consider_face(&candidates, b, a, false);
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            consider_edges(&candidates, a->at[i], edge_of(a, i), b->at[k], edge_of(b, k));
    if (!candidates.shared) {
        candidates.best.distance = sqrt(candidates.least);
        return candidates.best;
    }
    Vec3 sum = candidates.sum,
         middle = {sum.x / candidates.shared, sum.y / candidates.shared, sum.z / candidates.shared};
    return (Closest){0, middle, middle};
}
