#include "collide/contain/area.h"
#include "base/sort.h"
#include "collide/contain/discs.h"
#include "collide/narrow2d/convex.h"
#include "geom/trig.h"

#include <stdatomic.h>

typedef LIST(Convex2) Cells;

static Convex2 clipped(Convex2 cell, Vec2 on, Vec2 normal, Arena *arena)
{
    Shadow shadow = convex_shadow(cell, normal);
    if (shadow.high <= dot2(normal, on) || shadow.low >= dot2(normal, on))
        return (Convex2){cell.vertices, shadow.low >= dot2(normal, on) ? 0 : cell.count, 0};
    Vec2 *kept = NEW(arena, Vec2, 2 * cell.count);
    return (Convex2){kept, (uint32_t)ring_clip(cell.vertices, cell.count, on, normal, kept), 0};
}

/* Returns the part of the cell inside the ring, and adds the parts outside to `rest` if that is given. */
static Convex2 divide(Convex2 cell, Convex2 ring, Cells *rest, Arena *arena)
{
    for (uint32_t i = 0; i < ring.count && cell.count >= 3; i++) {
        Vec2 normal = right_of(sub2(ring.vertices[next_vertex(i, ring.count)], ring.vertices[i]));
        Convex2 outside = rest ? clipped(cell, ring.vertices[i], scale2(normal, -1), arena) : (Convex2){0};
        if (rest && outside.count >= 3)
            PUSH_IN(arena, *rest, outside);
        cell = clipped(cell, ring.vertices[i], normal, arena);
    }
    return cell;
}

static bool has_area(const Piece *piece)
{
    return piece->convex.count >= 3 || piece->convex.radius > 0;
}

static Cells without_piece(Cells cells, const Piece *piece, Arena *arena)
{
    Cells rest = {0};
    for (size_t k = 0; k < cells.count; k++)
        if (convex_gap(cells.items[k], piece->convex, 0, 0).gap > 0)
            PUSH_IN(arena, rest, cells.items[k]);
        else
            divide(cells.items[k], piece->convex, &rest, arena);
    return rest;
}

/* The parts of a multi may overlap, so each piece gives up what earlier ones cover. */
static Cells without_earlier(NarrowPhase *narrow, Cells cells, const ConvexDecomposition *decomposition, uint32_t piece)
{
    Arena *arena = &narrow->scratch;
    decomposition_query(decomposition, &decomposition->pieces[piece], (Vec2){0, 0}, 0, &narrow->found_inner);
    for (size_t i = 0; i < narrow->found_inner.count && cells.count; i++) {
        const Piece *earlier = &decomposition->pieces[narrow->found_inner.items[i]];
        if (narrow->found_inner.items[i] >= piece || !has_area(earlier) ||
            convex_gap(earlier->convex, decomposition->pieces[piece].convex, 0, 0).gap >= 0)
            continue;
        cells = without_piece(cells, earlier, arena);
    }
    return cells;
}

static double lens_area(double apart, double r, double s)
{
    if (apart <= fabs(r - s))
        return M_PI * lesser(r, s) * lesser(r, s);
    double along = (apart + (r - s) * (r + s) / apart) / 2, half_chord = sqrt(greater((r - along) * (r + along), 0));
    return r * r * trig_atan2(half_chord, along) + s * s * trig_atan2(half_chord, apart - along) - apart * half_chord;
}

static double sector_area(Vec2 from, Vec2 to, double radius)
{
    return radius * radius * trig_atan2(cross2(from, to), dot2(from, to)) / 2;
}

/* Sums, for each edge, the part of the disc in the triangle that the edge makes with the centre. */
static double area_within_disc(Convex2 cell, Convex2 disc)
{
    double area = 0, t_range[2];
    for (uint32_t i = 0; i < cell.count; i++) {
        Vec2 start = cell.vertices[i], end = cell.vertices[next_vertex(i, cell.count)];
        Vec2 from = sub2(start, *disc.vertices), to = sub2(end, *disc.vertices);
        if (!disc_clip_segment(disc, start, end, t_range)) {
            area += sector_area(from, to, disc.radius);
            continue;
        }
        Vec2 enter = mix2(from, to, t_range[0]), leave = t_range[1] < 1 ? mix2(from, to, t_range[1]) : to;
        area += sector_area(from, enter, disc.radius) + cross2(enter, leave) / 2 + sector_area(leave, to, disc.radius);
    }
    return area;
}

/* The part of a cell that falls to its disc rather than to another: Aurenhammer, "Power diagrams". */
static Convex2 power_cell(Convex2 cell, const Piece *own, const Piece *other, Arena *arena)
{
    Vec2 center = *own->convex.vertices, offset = sub2(*other->convex.vertices, center);
    double apart = length2(offset), r = own->convex.radius, s = other->convex.radius;
    if (apart > 0)
        return clipped(cell, along2(center, offset, (1 + (r - s) * (r + s) / (apart * apart)) / 2), offset, arena);
    return r > s || (r == s && own <= other) ? cell : (Convex2){0};
}

/* Of a union of discs and polygons, a polygon gets what no earlier one covers, and the discs divide the rest. */
static double share_of_union(NarrowPhase *narrow, const ConvexDecomposition *all, const Piece *piece, Box2 window)
{
    Arena *arena = &narrow->scratch;
    const Indices *near = &narrow->found;
    decomposition_query(all, piece, (Vec2){0, 0}, 0, &narrow->found);
    bool round = piece->convex.radius > 0;
    Vec2 square[4];
    Convex2 cell = round ? square_around(piece->convex, square) : piece->convex;
    cell = clipped(clipped(cell, window.low, (Vec2){-1, 0}, arena), window.low, (Vec2){0, -1}, arena);
    cell = clipped(clipped(cell, window.high, (Vec2){1, 0}, arena), window.high, (Vec2){0, 1}, arena);
    for (size_t i = 0; i < near->count && round && cell.count >= 3; i++)
        if (all->pieces[near->items[i]].convex.radius > 0)
            cell = power_cell(cell, piece, &all->pieces[near->items[i]], arena);
    Cells cells = {&cell, cell.count >= 3, 1};
    for (size_t i = 0; i < near->count && cells.count; i++) {
        const Piece *other = &all->pieces[near->items[i]];
        if (other->convex.count >= 3 && (round || other < piece) &&
            convex_gap(other->convex, piece->convex, 0, 0).gap < 0)
            cells = without_piece(cells, other, arena);
    }
    double area = 0;
    for (size_t i = 0; i < cells.count; i++)
        area += round ? area_within_disc(cells.items[i], piece->convex)
                      : ring_area(cells.items[i].vertices, cells.items[i].count);
    return area;
}

/* The area of the pieces within a window. */
static double union_area(NarrowPhase *narrow, const ConvexDecomposition *decomposition, Box2 window)
{
    ArenaMark start = arena_mark(&narrow->scratch);
    const ConvexDecomposition *all = without_capsules(decomposition, &narrow->scratch);
    double area = 0;
    for (size_t i = 0; i < all->count; i++) {
        ArenaMark mark = arena_mark(&narrow->scratch);
        area += share_of_union(narrow, all, &all->pieces[i], window);
        arena_rewind(&narrow->scratch, mark);
    }
    arena_rewind(&narrow->scratch, start);
    return area;
}

static double outline_area(const Shape *shape)
{
    if (shape_is_small_convex(shape) && shape->count <= 2) {
        double radius = shape_radius(shape);
        return radius *
               (M_PI * radius + 2 * distance2(shape_vertices(shape)[0], shape_vertices(shape)[shape->count - 1]));
    }
    if (!shape_is_small_convex(shape) && !shape_is_rings(shape))
        return 0;
    Rings rings = shape_rings(shape);
    double area = 0;
    for (uint32_t ring = 0; ring < rings.ring_count; ring++)
        area += ring_area(rings.vertices + ring_start(&rings, ring), rings.ends[ring] - ring_start(&rings, ring));
    return area;
}

double shape_area(NarrowPhase *narrow, const Shape *shape)
{
    assert(shape->dims == 2 && !shape_is_ray(shape));
    if (!shape_is_multi(shape) && !(shape_is_rings(shape) && shape_compound(shape)->shared))
        return outline_area(shape);
    const ConvexDecomposition *decomposition = decomposition_of(shape, &narrow->decompositions, &narrow->scratch);
    if (*decomposition->area < 0) /* threads that race here store the same */
        *decomposition->area =
            shape_is_multi(shape) ? union_area(narrow, decomposition, decomposition->box) : outline_area(shape);
    return *decomposition->area;
}

/* What each covers, less what both cover together, among the pieces that come near the other shape. */
static double common_round_area(NarrowPhase *narrow, const ConvexDecomposition *of_a, const ConvexDecomposition *of_b)
{
    Arena *arena = &narrow->scratch;
    ArenaMark mark = arena_mark(arena);
    PieceList pieces = {0};
    LIST(Ranked) near = {0};
    for (size_t i = 0; i < of_a->count; i++) {
        decomposition_query(of_b, &of_a->pieces[i], (Vec2){0, 0}, 0, &narrow->found);
        if (narrow->found.count)
            PUSH_IN(arena, pieces, of_a->pieces[i]);
        for (size_t k = 0; k < narrow->found.count; k++)
            PUSH_IN(arena, near, (Ranked){narrow->found.items[k], 0, 0});
    }
    double area = 0;
    if (near.count) {
        size_t own = pieces.count;
        sort_ranked(near.items, near.count, arena);
        for (size_t i = 0; i < near.count; i++)
            if (!i || near.items[i].major != near.items[i - 1].major)
                PUSH_IN(arena, pieces, of_b->pieces[(size_t)near.items[i].major]);
        const ConvexDecomposition *first = decomposition_from_pieces((PieceList){pieces.items, own, 0}, arena),
                                  *second = decomposition_from_pieces(
                                      (PieceList){pieces.items + own, pieces.count - own, 0}, arena);
        Box2 window = {{greater(first->box.low.x, second->box.low.x), greater(first->box.low.y, second->box.low.y)},
                       {lesser(first->box.high.x, second->box.high.x), lesser(first->box.high.y, second->box.high.y)}};
        area = union_area(narrow, first, window) + union_area(narrow, second, window) -
               union_area(narrow, decomposition_from_pieces(pieces, arena), window);
    }
    arena_rewind(arena, mark);
    return greater(area, 0);
}

double common_area(NarrowPhase *narrow, const Shape *a, const Shape *b)
{
    assert(a->dims == 2 && b->dims == 2);
    if (shape_is_ray(a) || shape_is_ray(b))
        return 0;
    if (a->type == SHAPE_CIRCLE && b->type == SHAPE_CIRCLE)
        return lens_area(distance2(*shape_vertices(a), *shape_vertices(b)), shape_radius(a), shape_radius(b));
    Arena *arena = &narrow->scratch;
    if (shape_vertex_count(a) > shape_vertex_count(b))
        SWAP(const Shape *, a, b);
    const ConvexDecomposition *of_a = decomposition_of(a, &narrow->decompositions, arena),
                              *of_b = decomposition_of(b, &narrow->decompositions, arena);
    if (of_a->round || of_b->round)
        return common_round_area(narrow, of_a, of_b);
    double area = 0;
    for (uint32_t i = 0; i < of_a->count; i++) {
        decomposition_query(of_b, &of_a->pieces[i], (Vec2){0, 0}, 0, &narrow->found);
        for (size_t k = 0; k < narrow->found.count && has_area(&of_a->pieces[i]); k++) {
            uint32_t j = narrow->found.items[k];
            if (!has_area(&of_b->pieces[j]))
                continue;
            ArenaMark mark = arena_mark(arena);
            Convex2 first = of_a->pieces[i].convex, second = of_b->pieces[j].convex;
            Convex2 common =
                first.count > second.count ? divide(first, second, NULL, arena) : divide(second, first, NULL, arena);
            Cells cells = {&common, common.count >= 3, 1};
            cells = shape_is_multi(a) ? without_earlier(narrow, cells, of_a, i) : cells;
            cells = shape_is_multi(b) ? without_earlier(narrow, cells, of_b, j) : cells;
            for (size_t n = 0; n < cells.count; n++)
                area += ring_area(cells.items[n].vertices, cells.items[n].count);
            arena_rewind(arena, mark);
        }
    }
    return area;
}
