/* An exact value is an expansion: a sum of doubles that do not overlap, least first. Each test tries rounded
 * arithmetic first, and falls back on expansions when the error could change the sign. Shewchuk, "Adaptive Precision
 * Floating-Point Arithmetic and Fast Robust Geometric Predicates". */
#include "geom/exact.h"
#include "base/memory.h"

#include <float.h>

static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16, "each operation must round to a double, once");

typedef struct {
    double value, error;
} Rounded;

typedef struct {
    int count;
    double terms[576]; /* two products of areas, which have 12 terms each */
} Expansion;

static inline Rounded two_sum(double a, double b)
{
    double sum = a + b, b_virtual = sum - a;
    return (Rounded){sum, (a - (sum - b_virtual)) + (b - b_virtual)};
}

static inline Rounded split(double a)
{
    double scaled = (0x1p27 + 1) * a, high = scaled - (scaled - a);
    return (Rounded){high, a - high};
}

static inline Rounded two_product(double a, double b)
{
    Rounded x = split(a), y = split(b);
    double product = a * b;
    return (Rounded){product, x.value * y.value - product + x.value * y.error + x.error * y.value + x.error * y.error};
}

static void grow_expansion(Expansion *sum, double term)
{
    if (term == 0)
        return;
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        Rounded added = two_sum(term, sum->terms[i]);
        if (added.error != 0)
            sum->terms[kept++] = added.error;
        term = added.value;
    }
    assert(kept < (int)COUNT_OF(sum->terms));
    if (term != 0)
        sum->terms[kept++] = term;
    sum->count = kept;
}

static void add_product(Expansion *sum, double a, double b)
{
    Rounded product = two_product(a, b);
    grow_expansion(sum, product.error);
    grow_expansion(sum, product.value);
}

static double total(const Expansion *sum)
{
    double value = 0;
    for (int i = 0; i < sum->count; i++)
        value += sum->terms[i];
    return value == 0 && sum->count ? sum->terms[sum->count - 1] : value;
}

static void area_sum(Expansion *sum, Vec2 a, Vec2 b, Vec2 c)
{
    const Vec2 vertices[4] = {a, b, c, a};
    sum->count = 0;
    for (int i = 0; i < 3; i++) {
        add_product(sum, vertices[i].x, vertices[i + 1].y);
        add_product(sum, -vertices[i].y, vertices[i + 1].x);
    }
}

double orient2_precise(Vec2 a, Vec2 b, Vec2 c)
{
    double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    if (fabs(left - right) >= 0.125 * (fabs(left) + fabs(right)))
        return left - right;
    Expansion sum;
    area_sum(&sum, a, b, c);
    return total(&sum);
}

Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    double before = orient2_precise(c, d, a), after = orient2_precise(c, d, b);
    return mix2(a, b, before / (before - after));
}

Vec2 lines_crossing(Line2 first, Line2 second)
{
    Expansion fall, after;
    area_sum(&fall, second.from, second.to, first.from);
    area_sum(&after, second.from, second.to, first.to);
    double before = total(&fall);
    for (int i = 0; i < after.count; i++)
        grow_expansion(&fall, -after.terms[i]);
    return along2(first.from, sub2(first.to, first.from), before / total(&fall));
}

/* Adds `sign` times the area that p makes with one line, times the area that q makes with the other. */
static void add_areas_product(Expansion *sum, Line2 one, Vec2 p, Line2 other, Vec2 q, double sign)
{
    Expansion first, second;
    area_sum(&first, one.from, one.to, p);
    area_sum(&second, other.from, other.to, q);
    for (int i = 0; i < first.count; i++)
        for (int k = 0; k < second.count; k++)
            add_product(sum, sign * first.terms[i], second.terms[k]);
}

double orient_crossing(Line2 line, Line2 first, Line2 second)
{
    double left = orient2_precise(second.from, second.to, first.from) * orient2_precise(line.from, line.to, first.to),
           right = orient2_precise(second.from, second.to, first.to) * orient2_precise(line.from, line.to, first.from);
    if (fabs(left - right) >= 1e-13 * (fabs(left) + fabs(right)))
        return left - right;
    Expansion sum;
    sum.count = 0;
    add_areas_product(&sum, second, first.from, line, first.to, 1);
    add_areas_product(&sum, second, first.to, line, first.from, -1);
    return total(&sum);
}

Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c)
{
    Vec3 u = sub3(b, a), v = sub3(c, a), normal = cross3(u, v);
    if (largest3(normal) > 0.125 * largest3(u) * largest3(v))
        return normal;
    return (Vec3){orient2_precise((Vec2){a.y, a.z}, (Vec2){b.y, b.z}, (Vec2){c.y, c.z}),
                  orient2_precise((Vec2){a.z, a.x}, (Vec2){b.z, b.x}, (Vec2){c.z, c.x}),
                  orient2_precise(flat(a), flat(b), flat(c))};
}

static inline double products_difference(double a, double b, double c, double d)
{
    Rounded left = two_product(a, b), right = two_product(c, d);
    return (left.value - right.value) + (left.error - right.error);
}

Vec3 cross3_precise(Vec3 u, Vec3 v)
{
    Vec3 cross = cross3(u, v);
    if (largest3(cross) >= 0.125 * largest3(u) * largest3(v))
        return cross;
    return (Vec3){products_difference(u.y, v.z, u.z, v.y), products_difference(u.z, v.x, u.x, v.z),
                  products_difference(u.x, v.y, u.y, v.x)};
}

static void add_prism(Expansion *sum, Vec3 a, Vec3 b, Vec3 c, double height)
{
    Expansion area;
    area_sum(&area, flat(a), flat(b), flat(c));
    for (int i = 0; i < area.count; i++)
        add_product(sum, area.terms[i], height);
}

/* Rounded arithmetic serves if at least that share of the terms' bulk is left after they cancel. */
static inline double volume_of(Vec3 a, Vec3 b, Vec3 c, Vec3 d, double share)
{
    Vec3 u = sub3(b, a), v = sub3(c, a), w = sub3(d, a), p = abs3(u), q = abs3(v);
    double volume = dot3(cross3(u, v), w);
    double bulk = dot3((Vec3){p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x}, abs3(w));
    if (fabs(volume) >= share * bulk)
        return volume;
    Expansion sum;
    sum.count = 0;
    add_prism(&sum, a, b, c, d.z);
    add_prism(&sum, a, b, d, -c.z);
    add_prism(&sum, a, c, d, b.z);
    add_prism(&sum, b, c, d, -a.z);
    return total(&sum);
}

double orient3(Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    return volume_of(a, b, c, d, 1e-15);
}

double orient3_precise(Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    return volume_of(a, b, c, d, 0.01);
}
