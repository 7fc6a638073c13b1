#include "collide/narrow2d/minkowski.h"
#include "geom/affine.h"
#include "geom/trig.h"

static Vec2 left_of(Vec2 a)
{
    return (Vec2){-a.y, a.x};
}

/* The vertex from which the edges turn through one full circle, starting at +x. `sign` -1 mirrors the piece. */
static uint32_t first_vertex(const Convex2 *convex, double sign)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < convex->count; i++) {
        Vec2 step = scale2(sub2(convex->vertices[i], convex->vertices[first]), sign);
        first = step.y < 0 || (step.y == 0 && step.x < 0) ? i : first;
    }
    return first;
}

static inline bool turns_earlier(Vec2 a, Vec2 b)
{
    bool a_late = a.x < 0 || (a.x == 0 && a.y > 0), b_late = b.x < 0 || (b.x == 0 && b.y > 0);
    if (a_late != b_late)
        return b_late;
    return dot2(a, b) < -0.5 ? (a.y < b.y) != a_late : cross2(a, b) >= 0;
}

const MinkowskiDifference *minkowski_new(const Piece *fixed, const Piece *moving, Margins margins, Arena *arena)
{
    assert(fixed->convex.count <= PIECE_VERTICES && moving->convex.count <= PIECE_VERTICES);
    const Convex2 *a = &fixed->convex, *b = &moving->convex;
    double radius = a->radius + b->radius;
    assert(radius == 0 || margins.pad == 0);
    uint32_t a_left = a->count > 1 ? a->count : 0, b_left = b->count > 1 ? b->count : 0;
    MinkowskiDifference *difference =
        arena_alloc(arena, sizeof *difference + (a_left + b_left + 1) * sizeof(MinkowskiEdge));
    difference->box =
        box2_grown((Box2){sub2(fixed->box.low, moving->box.high), sub2(fixed->box.high, moving->box.low)}, margins.pad);
    difference->margins = margins;
    difference->radius = radius;
    difference->count = a_left + b_left;
    uint32_t i = first_vertex(a, 1), j = first_vertex(b, -1);
    for (MinkowskiEdge *edge = difference->edges;; edge++) {
        edge->from = sub2(a->vertices[i], b->vertices[j]); /* once more after the last edge, to close the ring */
        if (!a_left && !b_left)
            return difference;
        Vec2 mirrored = scale2(moving->normals[j], -1);
        bool from_a = !b_left || (a_left && turns_earlier(fixed->normals[i], mirrored));
        edge->normal = from_a ? fixed->normals[i] : mirrored;
        edge->offset = dot2(edge->normal, edge->from) + margins.pad + radius;
        i = from_a ? (uint32_t)next_vertex(i, a->count) : i;
        j = from_a ? j : (uint32_t)next_vertex(j, b->count);
        a_left -= from_a;
        b_left -= !from_a;
    }
}

bool minkowski_covers(const MinkowskiDifference *difference, Vec2 move)
{
    double slack = difference->margins.slack;
    if (!box2_holds(difference->box, move))
        return false;
    double beyond = -INFINITY;
    for (uint32_t i = 0; i < difference->count; i++)
        beyond = greater(beyond, dot2(difference->edges[i].normal, move) - difference->edges[i].offset);
    if (difference->radius == 0 || beyond >= -slack)
        return beyond < -slack;
    if (difference->count > 2 && beyond < -difference->radius - slack)
        return true;
    double nearest = distance2(difference->edges[0].from, move);
    for (uint32_t i = 0; i < difference->count; i++)
        nearest = lesser(nearest, segment_distance(difference->edges[i].from, difference->edges[i + 1].from, move));
    return nearest < difference->radius - slack || (nearest <= slack && difference->radius > 2 * slack);
}

size_t minkowski_boundary(const MinkowskiDifference *difference, BoundarySpan boundary[MINKOWSKI_SPANS])
{
    assert(2 * difference->count <= MINKOWSKI_SPANS);
    size_t count = 0;
    if (!difference->count)
        boundary[count++] = (BoundarySpan){difference->edges[0].from, difference->radius, 0, 0, TAU, true};
    for (uint32_t i = 0; i < difference->count; i++) {
        const MinkowskiEdge *edge = &difference->edges[i];
        Vec2 along = left_of(edge->normal), next = difference->edges[next_vertex(i, difference->count)].normal;
        double from = dot2(along, edge->from), to = greater(dot2(along, edge[1].from), from);
        boundary[count++] = (BoundarySpan){edge->normal, edge->offset, difference->margins.pad, from, to, false};
        if (difference->radius > 0) {
            double start = trig_atan2(edge->normal.y, edge->normal.x);
            double sweep = fabs(trig_atan2(cross2(edge->normal, next), dot2(edge->normal, next)));
            boundary[count++] = (BoundarySpan){edge[1].from, difference->radius, 0, start, start + sweep, true};
        }
    }
    return count;
}

/* The first angle from `start` on that has the same direction. */
static double angle_from(double angle, double start)
{
    return angle - TAU * floor((angle - start) / TAU);
}

double span_nearest(const BoundarySpan *span)
{
    if (!span->is_arc)
        return clamp(0, span->from, span->to);
    double toward = angle_from(trig_atan2(-span->normal_or_center.y, -span->normal_or_center.x), span->from);
    if (toward <= span->to)
        return greater(toward, span->from);
    return toward - span->to < span->from + TAU - toward ? span->to : span->from;
}

Vec2 span_at(const BoundarySpan *span, double t)
{
    if (span->is_arc)
        return along2(span->normal_or_center, rotation2_of_radians(t), span->offset);
    return along2(scale2(span->normal_or_center, span->offset), left_of(span->normal_or_center), t);
}

Vec2 span_unpadded_at(const BoundarySpan *span, double t)
{
    BoundarySpan unpadded = *span;
    unpadded.offset -= span->pad;
    if (t == span->from || t == span->to)
        t += span->slips[t != span->from];
    return span_at(&unpadded, t);
}

typedef struct {
    const BoundarySpan *span;
    double t, below, above; /* the crossings next to t */
    float slips[2];         /* theirs */
} Bracket;

static void add_crossing(Bracket *bracket, double at, double slip)
{
    if (bracket->span->is_arc)
        at = angle_from(at, bracket->span->from);
    if (at < bracket->t && at > bracket->below) {
        bracket->below = at;
        bracket->slips[0] = (float)slip;
    }
    if (at > bracket->t && at < bracket->above) {
        bracket->above = at;
        bracket->slips[1] = (float)slip;
    }
}

/* Where an arc's points p have dot(normal, p - center) == height. */
static void cross_arc(Bracket *bracket, Vec2 normal, double height)
{
    double radius = bracket->span->offset, middle = trig_atan2(normal.y, normal.x);
    if (fabs(height) > radius)
        return;
    double spread = trig_atan2(sqrt((radius - height) * (radius + height)), height);
    add_crossing(bracket, middle - spread, 0);
    add_crossing(bracket, middle + spread, 0);
}

static void cross_line(Bracket *bracket, Vec2 normal, double offset, double pad)
{
    const BoundarySpan *span = bracket->span;
    if (span->is_arc) {
        cross_arc(bracket, normal, offset - dot2(normal, span->normal_or_center));
        return;
    }
    double slope = dot2(normal, left_of(span->normal_or_center)), cosine = dot2(normal, span->normal_or_center);
    if (slope == 0)
        return;
    double slip = (cosine - 1) / slope;
    add_crossing(bracket, (offset - cosine * span->offset) / slope,
                 pad == span->pad && fabs(slip) <= MOST_SLIP ? slip * pad : 0);
}

static void cross_circle(Bracket *bracket, Vec2 center, double radius)
{
    const BoundarySpan *span = bracket->span;
    if (span->is_arc) {
        Vec2 between = sub2(center, span->normal_or_center);
        double apart = length2(between);
        if (apart > 0)
            cross_arc(bracket, between, (apart + (span->offset - radius) * (span->offset + radius) / apart) / 2);
        return;
    }
    double height = dot2(span->normal_or_center, center) - span->offset;
    if (fabs(height) > radius)
        return;
    double foot = dot2(left_of(span->normal_or_center), center), spread = sqrt((radius - height) * (radius + height));
    add_crossing(bracket, foot - spread, 0);
    add_crossing(bracket, foot + spread, 0);
}

size_t minkowski_clip_span(const MinkowskiDifference *difference, const BoundarySpan *span, double t,
                           BoundarySpan left[2])
{
    /* On a rounded difference a crossing may lie inside it. The search then just clips again from there. */
    Bracket bracket = {span, t, span->from, span->to};
    for (uint32_t i = 0; i < difference->count; i++)
        cross_line(&bracket, difference->edges[i].normal, difference->edges[i].offset, difference->margins.pad);
    for (uint32_t i = 0; difference->radius > 0 && i < MAX(difference->count, 1); i++)
        cross_circle(&bracket, difference->edges[i].from, difference->radius);

    /* An end that is only on the boundary stays, as a point: it may be the one place where an exact fit is free. */
    size_t count = 0;
    if (bracket.below > span->from || (t > span->from && !minkowski_covers(difference, span_at(span, span->from)))) {
        left[count] = *span;
        left[count].slips[1] = bracket.slips[0];
        left[count++].to = bracket.below;
    }
    if (bracket.above < span->to || (t < span->to && !minkowski_covers(difference, span_at(span, span->to)))) {
        left[count] = *span;
        left[count].slips[0] = bracket.slips[1];
        left[count++].from = bracket.above;
    }
    return count;
}
