#include "read/dxf/curves.h"
#include "base/limits.h"
#include "geom/trig.h"

typedef struct {
    Points *points;
    size_t room;
    double tolerance, error;
} Flattening;

static void add_point(Flattening *flattening, Vec2 point)
{
    if (flattening->points->count < flattening->room)
        PUSH(*flattening->points, point);
    else
        flattening->error = INFINITY;
}

/* The number of steps, which it also takes into the error. */
static unsigned steps_for(Flattening *flattening, double radius, double sweep)
{
    unsigned steps = arc_steps(radius, sweep, flattening->tolerance);
    flattening->error = greater(flattening->error, radius * (sweep / steps) * (sweep / steps) / 8);
    if (steps <= flattening->room - flattening->points->count)
        return steps;
    flattening->error = INFINITY;
    return 1;
}

static void add_arc(Flattening *flattening, const Arc *arc, Affine map, bool closed)
{
    /* A multiple of four keeps a circle's extremes, where it is most often meant to touch. */
    unsigned parts = closed ? 4 : 1,
             steps = parts * steps_for(flattening, affine_stretch(map), arc->sweep * (TAU / 360) / parts);
    for (unsigned i = 0; i <= steps && isfinite(flattening->error); i++)
        add_point(flattening, affine_apply(map, rotation2_of_degrees(
                                                    arc->from + (closed && i == steps ? 0 : arc->sweep * i / steps))));
}

/* The points between the ends. They are found from the chord, since the centre of a slight bulge is far away. */
static void add_bulge(Flattening *flattening, Vec2 from, Vec2 to, double bulge, Affine map)
{
    double sweep = 4 * trig_atan2(bulge, 1), sine = 2 * bulge / (1 + bulge * bulge); /* of half the sweep */
    Vec2 chord = sub2(to, from);
    unsigned steps = steps_for(flattening, affine_stretch(map) * length2(chord) / (2 * fabs(sine)), sweep);
    for (unsigned i = 1; i < steps; i++) {
        double angle = sweep * i / steps;
        add_point(flattening, affine_apply(map, along2(from, rotate2(chord, rotation2_of_radians((angle - sweep) / 2)),
                                                       rotation2_of_radians(angle / 2).y / sine)));
    }
}

static void add_path(Flattening *flattening, const Entity *entity, const Affine3 *map)
{
    for (uint32_t i = 0; entity->count && i < entity->count + entity->closed; i++) {
        const ControlPoint *point = &entity->points[i % entity->count];
        if (i > 0 && fabs(entity->points[i - 1].extra) > 1e-12 &&
            !same2(flat(entity->points[i - 1].at), flat(point->at)))
            add_bulge(flattening, flat(entity->points[i - 1].at), flat(point->at), entity->points[i - 1].extra,
                      seen_from_above(map, point->at.z));
        add_point(flattening, flat(affine3_apply(map, point->at)));
    }
}

/* One span of a spline, as a rational Bezier curve: x and y are multiplied by the weight in z. */
typedef struct {
    int degree;
    Vec3 points[LIMIT_SPLINE_DEGREE + 1];
} Bezier;

static Vec2 unweighted(Vec3 point)
{
    return (Vec2){point.x / point.z, point.y / point.z};
}

/* The curve lies in the hull of its control points, so their distance from the chord bounds its own. It
 * is halved by de Casteljau's algorithm until that is within the tolerance. */
static void add_bezier(Flattening *flattening, const Bezier *curve, int depth)
{
    enum { LEAST_DEPTH = 1, MOST_DEPTH = 24 };
    int degree = curve->degree;
    Vec2 from = unweighted(curve->points[0]), to = unweighted(curve->points[degree]);
    double deviation = 0;
    for (int i = 1; i < degree; i++)
        deviation = greater(deviation, segment_distance(from, to, unweighted(curve->points[i])));
    if (!(deviation > (depth < LEAST_DEPTH ? 0 : flattening->tolerance)) || depth == MOST_DEPTH ||
        isinf(flattening->error)) {
        flattening->error = greater(deviation, flattening->error);
        add_point(flattening, to);
        return;
    }
    Bezier first = {.degree = degree}, second = *curve;
    for (int round = 0; round <= degree; round++) {
        first.points[round] = second.points[0];
        for (int i = 0; i < degree - round; i++)
            second.points[i] = mix3(second.points[i], second.points[i + 1], 0.5);
    }
    add_bezier(flattening, &first, depth + 1);
    add_bezier(flattening, &second, depth + 1);
}

/* De Boor's algorithm ("On Calculating with B-Splines", 1972), with the span's end in place of its start in the last
 * `ends` rounds, gives a Bezier point (Ramshaw, "Blossoming: A Connect-the-Dots Approach to Splines", 1987). */
static Vec3 blossom(const Entity *entity, uint32_t span, int ends, const Affine3 *map)
{
    const double *knots = entity->spline->knots + span;
    int degree = entity->spline->degree;
    assert(degree >= 1 && degree <= LIMIT_SPLINE_DEGREE && span >= (uint32_t)degree && span < entity->count);
    Vec3 points[LIMIT_SPLINE_DEGREE + 1] = {0};
    for (int i = 0; i <= degree; i++) {
        ControlPoint control = entity->points[span + (uint32_t)i - (uint32_t)degree];
        Vec2 at = scale2(flat(affine3_apply(map, control.at)), control.extra);
        points[i] = (Vec3){at.x, at.y, control.extra};
    }
    for (int round = 1; round <= degree; round++)
        for (int i = degree; i >= round; i--) {
            double t = (knots[round + ends > degree] - knots[i - degree]) / (knots[i + 1 - round] - knots[i - degree]);
            points[i] = t == 1 ? points[i] : mix3(points[i - 1], points[i], t);
        }
    return points[degree];
}

static void add_spline(Flattening *flattening, const Entity *entity, const Affine3 *map)
{
    Bezier curve = {.degree = entity->spline->degree};
    bool started = false;
    for (uint32_t span = (uint32_t)curve.degree; span < entity->count && isfinite(flattening->error); span++) {
        if (entity->spline->knots[span] == entity->spline->knots[span + 1])
            continue;
        for (int i = 0; i <= curve.degree; i++)
            curve.points[i] = blossom(entity, span, i, map);
        if (!started)
            add_point(flattening, unweighted(curve.points[0]));
        started = true;
        add_bezier(flattening, &curve, 0);
    }
}

double entity_flatten(const Entity *entity, const Affine3 *map, double tolerance, size_t room, Points *points)
{
    Flattening flattening = {points, room, tolerance, 0};
    Affine3 placed;
    if (entity->frame) {
        placed = affine3_then(entity->frame, map);
        map = &placed;
    }
    switch (entity->kind) {
    case ENTITY_ARC:
        add_arc(&flattening, entity->arc, seen_from_above(map, 0), entity->closed);
        break;
    case ENTITY_SPLINE:
        add_spline(&flattening, entity, map);
        break;
    case ENTITY_PATH:
        add_path(&flattening, entity, map);
        break;
    case ENTITY_HATCH:
    case ENTITY_INSERT:
    case ENTITY_BROKEN:
        UNREACHABLE();
    }
    return flattening.error;
}

/* The slopes of the cubic spline through the points, by the length of their chords. An end with no tangent given
 * has no curvature. The system is tridiagonal, and is solved by the Thomas algorithm. */
static Vec2 *fit_slopes(const Vec2 *points, size_t count, const Vec2 tangents[2], Arena *scratch)
{
    Vec2 *slopes = NEW(scratch, Vec2, count);
    double *uppers = NEW(scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        bool at_end = i == 0 || i + 1 == count;
        double lower = i > 0 ? 1 / distance2(points[i - 1], points[i]) : 0,
               upper = i + 1 < count ? 1 / distance2(points[i], points[i + 1]) : 0;
        Vec2 right = add2(scale2(sub2(points[i], points[i - (i > 0)]), 3 * lower * lower),
                          scale2(sub2(points[MIN(i + 1, count - 1)], points[i]), 3 * upper * upper));
        double diagonal = 2 * (lower + upper) - (i > 0 ? lower * uppers[i - 1] : 0);
        bool given = at_end && length2(tangents[i > 0]) > 0;
        uppers[i] = given ? 0 : upper / diagonal;
        if (i > 0)
            right = along2(right, slopes[i - 1], -lower);
        slopes[i] = given ? unit2(tangents[i > 0]) : scale2(right, 1 / diagonal);
    }
    for (size_t i = count - 1; i-- > 0;)
        slopes[i] = along2(slopes[i], slopes[i + 1], -uppers[i]);
    return slopes;
}

/* The fit points are taken to be level. */
static void add_control(Groups *groups, Vec2 at)
{
    PUSH(groups->points, (ControlPoint){{at.x, at.y, group_or(groups, 31, 0)}, 1});
}

void spline_interpolate(Groups *groups, Arena *scratch)
{
    enum { CLOSED_OR_PERIODIC = 3, WRAPPED = 24 };
    ArenaMark mark = arena_mark(scratch);
    Points points = {0};
    for (size_t i = 0; i < groups->fit_points.count; i++)
        if (!points.count || !same2(LAST(points), flat(groups->fit_points.items[i].at)))
            PUSH_IN(scratch, points, flat(groups->fit_points.items[i].at));
    Vec2 tangents[2] = {{group_or(groups, 12, 0), group_or(groups, 22, 0)},
                        {group_or(groups, 13, 0), group_or(groups, 23, 0)}};
    size_t first = 0, count = points.count;
    if (group_flags(groups) & CLOSED_OR_PERIODIC && count > 2) {
        /* An end's influence falls by two thirds with each point, so going on round makes the loop smooth. */
        size_t period = count - same2(points.items[0], LAST(points));
        const Vec2 *loop = points.items;
        first = length2(tangents[0]) > 0 ? 0 : WRAPPED;
        count = period + 1;
        points = (Points){0};
        for (size_t i = 0; i < count + 2 * first; i++)
            PUSH_IN(scratch, points, loop[(i + period * WRAPPED - first) % period]);
    }
    const Vec2 *slopes = count > 1 && points.items ? fit_slopes(points.items, points.count, tangents, scratch) : NULL;
    groups->knots.count = groups->weights.count = 0;
    for (size_t i = first; slopes && i < first + count; i++) {
        bool starts = i == first, ends = i + 1 == first + count;
        Vec2 at = points.items[i];
        if (!starts)
            add_control(groups, along2(at, slopes[i], -distance2(points.items[i - 1], at) / 3));
        add_control(groups, at);
        if (!ends)
            add_control(groups, along2(at, slopes[i], distance2(at, points.items[i + 1]) / 3));
        for (int k = 0; k < 3 + (starts || ends); k++)
            PUSH(groups->knots, (double)i);
    }
    arena_rewind(scratch, mark);
}
