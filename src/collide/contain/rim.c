#include "collide/contain/rim.h"
#include "base/sort.h"
#include "collide/contain/discs.h"
#include "collide/narrow2d/convex.h"
#include "geom/affine.h"
#include "geom/trig.h"

/* An arc is kept as its chord. It stays within a quadrant, so the two have the same box. */
struct Rim {
    const ConvexDecomposition *chords;
    const Convex2 *const *discs; /* by chord: the disc whose arc it spans, or NULL where the rim is straight */
};

typedef LIST(Ranked) Spans;

typedef struct {
    const ConvexDecomposition *area;
    bool is_outline;    /* the pieces are a polygon's edges */
    double nudge, seam; /* an edge is tested for cover this far out */
    Indices *found;
    Arena *arena, *scratch;
    PieceList chords;
    LIST(const Convex2 *) discs;
} RimBuilder;

static void add_chord(RimBuilder *builder, Vec2 from, Vec2 to, const Convex2 *disc)
{
    const Vec2 ends[2] = {from, to};
    if (same2(from, to))
        return;
    decompose_convex((Convex2){arena_copy(builder->arena, ends, sizeof ends), 2, 0}, &builder->chords, builder->arena);
    PUSH_IN(builder->arena, builder->discs, disc);
}

/* A polygon's edge is a seam only where another runs back along it, as at the bridge to a hole. */
static bool runs_back(const Vec2 ends[2], const Vec2 other[2], double slack, double t_range[2])
{
    Vec2 step = sub2(ends[1], ends[0]);
    for (int i = 0; i < 2; i++) {
        Vec2 offset = sub2(other[!i], ends[0]);
        if (fabs(cross2(step, offset)) > slack * greater(length2(step), length2(offset)))
            return false;
        t_range[i] = clamp(dot2(step, offset) / dot2(step, step), 0, 1);
    }
    return t_range[0] < t_range[1];
}

static bool covers_edge(const RimBuilder *builder, Convex2 piece, const Vec2 ends[2], Vec2 out, double t_range[2])
{
    if (builder->is_outline)
        return runs_back(ends, piece.vertices, builder->nudge, t_range);
    Vec2 from = add2(ends[0], out), to = add2(ends[1], out);
    if (piece.radius > 0)
        return disc_clip_segment(piece, from, to, t_range);
    return piece.count >= 3 && convex_clip_segment(piece, from, to, builder->nudge / 2, t_range);
}

/* Adds the ranges of an edge that lie in some piece once the edge is moved by `out`. */
static void add_covers(RimBuilder *builder, const Vec2 ends[2], Vec2 out, Spans *covers)
{
    decomposition_query(builder->area, &(Piece){.convex = {ends, 2, 0}, .box = box2_of_segment(ends[0], ends[1])}, out,
                        2 * builder->nudge, builder->found);
    for (size_t i = 0; i < builder->found->count; i++) {
        double t_range[2];
        if (covers_edge(builder, builder->area->pieces[builder->found->items[i]].convex, ends, out, t_range))
            PUSH_IN(builder->scratch, *covers, (Ranked){t_range[0], t_range[1], 0});
    }
}

static void add_exposed_segments(RimBuilder *builder, const Piece *piece, uint32_t edge)
{
    const Vec2 ends[2] = {piece->convex.vertices[edge], piece->convex.vertices[next_vertex(edge, piece->convex.count)]};
    Spans covers = {0};
    add_covers(builder, ends, scale2(piece->normals[edge], builder->nudge), &covers);
    if (builder->seam > builder->nudge)
        add_covers(builder, ends, scale2(piece->normals[edge], builder->seam), &covers);
    PUSH_IN(builder->scratch, covers, (Ranked){1, 1, 0});
    sort_ranked(covers.items, covers.count, builder->scratch);
    double reached = 0, least = greater(1000 * builder->nudge, builder->seam) / distance2(ends[0], ends[1]);
    for (size_t i = 0; i < covers.count; reached = greater(reached, covers.items[i++].minor)) {
        double next = covers.items[i].major;
        if (next - reached > least || next - reached == 1)
            add_chord(builder, mix2(ends[0], ends[1], reached), next < 1 ? mix2(ends[0], ends[1], next) : ends[1],
                      NULL);
    }
}

/* Adds the two angles at which a circle's points have this cosine with a direction. */
static void add_angles(RimBuilder *builder, Vec2 direction, double cosine, Spans *angles)
{
    for (int side = -1; side <= 1 && fabs(cosine) < 1; side += 2) {
        double angle = trig_atan2(direction.y, direction.x) + side * trig_acos(cosine);
        PUSH_IN(builder->scratch, *angles, (Ranked){fmod(angle + TAU, TAU), 0, 0});
    }
}

/* Adds the angles at which a circle may enter or leave the piece. */
static void add_crossings(RimBuilder *builder, Vec2 center, double radius, const Piece *piece, Spans *angles)
{
    Convex2 other = piece->convex;
    Vec2 offset = sub2(other.vertices[0], center);
    double apart = length2(offset);
    if (other.radius > 0 && apart > 0)
        add_angles(builder, offset, (apart + (radius - other.radius) * (radius + other.radius) / apart) / (2 * radius),
                   angles);
    for (uint32_t i = 0; i < other.count && other.count >= 3; i++)
        add_angles(builder, piece->normals[i], dot2(sub2(other.vertices[i], center), piece->normals[i]) / radius,
                   angles);
}

static bool is_covered(const RimBuilder *builder, Vec2 point)
{
    for (size_t i = 0; i < builder->found->count; i++) {
        Convex2 other = builder->area->pieces[builder->found->items[i]].convex;
        if (convex_gap((Convex2){&point, 1, 0}, other, 0, 0).gap < 0)
            return true;
    }
    return false;
}

static void add_exposed_arcs(RimBuilder *builder, const Piece *piece)
{
    Vec2 center = *piece->convex.vertices;
    double radius = piece->convex.radius;
    Spans angles = {0};
    for (int quadrant = 0; quadrant <= 4; quadrant++)
        PUSH_IN(builder->scratch, angles, (Ranked){quadrant * TAU / 4, 0, 0});
    decomposition_query(builder->area, piece, (Vec2){0, 0}, builder->nudge, builder->found);
    for (size_t i = 0; i < builder->found->count; i++)
        add_crossings(builder, center, radius, &builder->area->pieces[builder->found->items[i]], &angles);
    sort_ranked(angles.items, angles.count, builder->scratch);
    for (size_t i = 1; i < angles.count; i++) {
        double from = angles.items[i - 1].major, to = angles.items[i].major;
        if ((to - from) * radius > builder->nudge &&
            !is_covered(builder, along2(center, rotation2_of_radians((from + to) / 2), radius + builder->nudge)))
            add_chord(builder, along2(center, rotation2_of_radians(from), radius),
                      along2(center, rotation2_of_radians(to), radius), &piece->convex);
    }
}

/* A polygon's own edges are far fewer and shorter than those of its pieces. */
static const ConvexDecomposition *edges_of(Rings rings, Arena *arena)
{
    PieceList edges = {0};
    RESERVE_IN(arena, edges, rings_vertex_count(&rings));
    for (uint32_t ring = 0; ring < rings.ring_count; ring++) {
        const Vec2 *at = rings.vertices + ring_start(&rings, ring);
        size_t count = rings.ends[ring] - ring_start(&rings, ring);
        for (size_t i = 0; i < count; i++) {
            const Vec2 ends[2] = {at[i], at[next_vertex(i, count)]};
            decompose_convex((Convex2){arena_copy(arena, ends, sizeof ends), 2, 0}, &edges, arena);
        }
    }
    return decomposition_from_pieces(edges, arena);
}

const Rim *rim_of(NarrowPhase *narrow, const Shape *shape, const ConvexDecomposition *area, double seam, Arena *arena)
{
    ArenaMark start = arena_mark(&narrow->scratch);
    bool is_outline = shape_is_rings(shape);
    RimBuilder builder = {.area = is_outline ? edges_of(shape_rings(shape), &narrow->scratch)
                                             : without_capsules(area, arena),
                          .is_outline = is_outline,
                          .nudge = 4 * NOISE_EPSILON * shape->magnitude,
                          .seam = shape_is_multi(shape) ? seam : 0,
                          .found = &narrow->found,
                          .arena = arena,
                          .scratch = &narrow->scratch};
    for (size_t i = 0; i < builder.area->count; i++) {
        const Piece *piece = &builder.area->pieces[i];
        ArenaMark mark = arena_mark(builder.scratch);
        if (piece->convex.radius > 0)
            add_exposed_arcs(&builder, piece);
        if (is_outline)
            add_exposed_segments(&builder, piece, 0);
        for (uint32_t edge = 0; edge < piece->convex.count && piece->convex.count >= 3; edge++)
            add_exposed_segments(&builder, piece, edge);
        arena_rewind(builder.scratch, mark);
    }
    arena_rewind(&narrow->scratch, start);
    Rim *rim = NEW(arena, Rim, 1);
    *rim = (Rim){decomposition_from_pieces(builder.chords, arena), builder.discs.items};
    return rim;
}

typedef struct {
    const Rim *rim;
    Convex2 core;
    double noise, allowed;
    double gap; /* from the core to the rim */
    Vec2 from, axis;
} Approach;

static void keep_nearer(Approach *approach, double gap, Vec2 from, Vec2 axis)
{
    if (gap >= approach->gap)
        return;
    approach->gap = gap;
    approach->from = from;
    approach->axis = axis;
}

static void approach_straight(Approach *approach, Convex2 target, Vec2 outward)
{
    Gap2 gap = convex_gap(approach->core, target, approach->noise, approach->gap);
    if (gap.gap <= approach->noise)
        keep_nearer(approach, 0, convex_common_point(approach->core, target, &gap), outward);
    else
        keep_nearer(approach, gap.gap, gap.on_a, gap.axis);
}

/* From inside, an arc is nearest at one of its ends, or straight out from a vertex. */
static void approach_arc(Approach *approach, const Vec2 ends[2], const Convex2 *disc)
{
    Vec2 center = *disc->vertices, first = sub2(ends[0], center), last = sub2(ends[1], center);
    approach_straight(approach, (Convex2){ends, 1, 0}, unit2(first));
    approach_straight(approach, (Convex2){ends + 1, 1, 0}, unit2(last));
    for (uint32_t i = 0; i < approach->core.count; i++) {
        Vec2 vertex = approach->core.vertices[i], out = sub2(vertex, center);
        double gap = disc->radius - length2(out);
        if (cross2(first, out) > 0 && cross2(out, last) > 0 && gap >= -approach->allowed)
            keep_nearer(approach, greater(gap, 0), vertex, unit2(out));
    }
}

static double try_chord(void *context, uint32_t index)
{
    Approach *approach = context;
    const Piece *chord = &approach->rim->chords->pieces[index];
    if (approach->rim->discs[index])
        approach_arc(approach, chord->convex.vertices, approach->rim->discs[index]);
    else
        approach_straight(approach, chord->convex, chord->normals[0]);
    return approach->gap;
}

void rim_approach(const Rim *rim, const Piece *piece, double noise, double allowed, double margin, Fit *fit)
{
    double radius = piece->convex.radius, limit = radius + margin;
    Approach approach = {.rim = rim,
                         .core = {piece->convex.vertices, piece->convex.count, 0},
                         .noise = noise,
                         .allowed = allowed + noise,
                         .gap = limit};
    decomposition_visit_nearest(rim->chords, points_box(approach.core.vertices, approach.core.count), limit, try_chord,
                                &approach);
    if (approach.gap < limit)
        fit_keep_worse(fit, lesser(radius - approach.gap, 0), lift(along2(approach.from, approach.axis, radius)),
                       lift(approach.axis));
}
