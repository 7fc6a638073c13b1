/* Points, directions and axis-aligned boxes. */
#pragma once
#include <math.h>
#include <stdbool.h>

#define TAU (2 * M_PI)

typedef struct {
    double x, y;
} Vec2;

typedef struct {
    double x, y, z;
} Vec3;

typedef struct {
    Vec2 low, high;
} Box2;

typedef struct {
    Vec3 low, high;
} Box3;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}
static inline double greater(double a, double b)
{
    return a > b ? a : b;
}
static inline double clamp(double x, double low, double high)
{
    return lesser(greater(x, low), high);
}

static inline Vec2 add2(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 sub2(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 scale2(Vec2 a, double by)
{
    return (Vec2){a.x * by, a.y * by};
}

/* from + t * step */
static inline Vec2 along2(Vec2 from, Vec2 step, double t)
{
    return (Vec2){from.x + step.x * t, from.y + step.y * t};
}

/* a at t = 0, and b at t = 1. */
static inline Vec2 mix2(Vec2 a, Vec2 b, double t)
{
    return along2(a, sub2(b, a), t);
}
static inline double dot2(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}
static inline double cross2(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}
static inline double length2(Vec2 a)
{
    return sqrt(dot2(a, a));
}
static inline double distance2(Vec2 a, Vec2 b)
{
    return length2(sub2(a, b));
}
static inline bool same2(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Lexicographic order: by x, then y. */
static inline bool precedes2(Vec2 a, Vec2 b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Outward, for an edge of a counter-clockwise ring. */
static inline Vec2 right_of(Vec2 a)
{
    return (Vec2){a.y, -a.x};
}

/* `rotation` is the cosine and sine. */
static inline Vec2 rotate2(Vec2 a, Vec2 rotation)
{
    return (Vec2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

/* Dividing, unlike multiplying by the inverse, keeps (3, 0) exactly (1, 0). A zero vector gives +x. */
static inline Vec2 unit2(Vec2 a)
{
    double length = length2(a);
    if (length < 1e-140) {
        a = scale2(a, 0x1p600);
        length = length2(a);
    }
    return length > 0 ? (Vec2){a.x / length, a.y / length} : (Vec2){1, 0};
}

/* Where, from 0 to 1, a segment comes nearest to the point. */
static inline double nearest_t(Vec2 from, Vec2 to, Vec2 point)
{
    Vec2 edge = sub2(to, from);
    double square = dot2(edge, edge);
    return square > 0 ? clamp(dot2(sub2(point, from), edge) / square, 0, 1) : 0;
}

static inline double segment_distance(Vec2 from, Vec2 to, Vec2 point)
{
    return length2(along2(sub2(from, point), sub2(to, from), nearest_t(from, to, point)));
}

static inline Vec3 add3(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 sub3(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 scale3(Vec3 a, double by)
{
    return (Vec3){a.x * by, a.y * by, a.z * by};
}
static inline Vec3 along3(Vec3 from, Vec3 step, double t)
{
    return add3(from, scale3(step, t));
}
static inline Vec3 mix3(Vec3 a, Vec3 b, double t)
{
    return along3(a, sub3(b, a), t);
}
static inline double dot3(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 cross3(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A triangle's normal, as long as twice its area. For a sliver's direction, use triangle_normal() of exact.h. */
static inline Vec3 area_normal(Vec3 a, Vec3 b, Vec3 c)
{
    return cross3(sub3(b, a), sub3(c, a));
}
static inline double length3(Vec3 a)
{
    return sqrt(dot3(a, a));
}
static inline double distance3(Vec3 a, Vec3 b)
{
    return length3(sub3(a, b));
}
static inline bool same3(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline Vec3 abs3(Vec3 a)
{
    return (Vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

/* The largest coordinate, without its sign. */
static inline double largest3(Vec3 a)
{
    return greater(greater(fabs(a.x), fabs(a.y)), fabs(a.z));
}

/* The coordinate on axis 0, 1 or 2. */
static inline double part3(Vec3 a, int axis)
{
    if (axis == 0)
        return a.x;
    return axis == 1 ? a.y : a.z;
}

/* A 2D point at z = 0, and back. */
static inline Vec3 lift(Vec2 a)
{
    return (Vec3){a.x, a.y, 0};
}
static inline Vec2 flat(Vec3 a)
{
    return (Vec2){a.x, a.y};
}

static inline Vec3 unit3(Vec3 a)
{
    double length = length3(a);
    if (length < 1e-140) {
        a = scale3(a, 0x1p600);
        length = length3(a);
    }
    return length > 0 ? (Vec3){a.x / length, a.y / length, a.z / length} : (Vec3){1, 0, 0};
}

/* Some unit vector at right angles to `a`. */
static inline Vec3 across3(Vec3 a)
{
    return unit3(fabs(a.x) > fabs(a.z) ? (Vec3){-a.y, a.x, 0} : (Vec3){0, -a.z, a.y});
}

#define EMPTY_BOX2 ((Box2){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define EMPTY_BOX3 ((Box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Box2 box2_join(Box2 a, Box2 b)
{
    return (Box2){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Box2 box2_with(Box2 box, Vec2 point)
{
    return box2_join(box, (Box2){point, point});
}
static inline Box2 box2_of_segment(Vec2 from, Vec2 to)
{
    return box2_with((Box2){from, from}, to);
}
static inline Box2 box2_grown(Box2 box, double by)
{
    return (Box2){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}
static inline Box2 box2_moved(Box2 box, Vec2 by)
{
    return (Box2){add2(box.low, by), add2(box.high, by)};
}

/* Touching counts. */
static inline bool box2_meets(Box2 a, Box2 b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y);
}

static inline bool box2_holds(Box2 box, Vec2 point)
{
    return box2_meets(box, (Box2){point, point});
}

static inline double box2_distance(Box2 a, Box2 b)
{
    return length2((Vec2){greater(greater(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                          greater(greater(a.low.y - b.high.y, b.low.y - a.high.y), 0)});
}

static inline Box3 box3_join(Box3 a, Box3 b)
{
    return (Box3){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Box3 box3_with(Box3 box, Vec3 point)
{
    return box3_join(box, (Box3){point, point});
}
static inline Box3 box3_grown(Box3 box, double by)
{
    return (Box3){sub3(box.low, (Vec3){by, by, by}), add3(box.high, (Vec3){by, by, by})};
}
static inline bool box3_meets(Box3 a, Box3 b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y) &
           (a.low.z <= b.high.z) & (b.low.z <= a.high.z);
}
static inline double box3_distance(Box3 a, Box3 b)
{
    return length3((Vec3){greater(greater(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                          greater(greater(a.low.y - b.high.y, b.low.y - a.high.y), 0),
                          greater(greater(a.low.z - b.high.z, b.low.z - a.high.z), 0)});
}
static inline bool box3_holds(Box3 outer, Box3 inner)
{
    return (outer.low.x <= inner.low.x) & (outer.low.y <= inner.low.y) & (outer.low.z <= inner.low.z) &
           (inner.high.x <= outer.high.x) & (inner.high.y <= outer.high.y) & (inner.high.z <= outer.high.z);
}
static inline Box3 box_lift(Box2 box)
{
    return (Box3){lift(box.low), lift(box.high)};
}
static inline Box2 box_flat(Box3 box)
{
    return (Box2){flat(box.low), flat(box.high)};
}
