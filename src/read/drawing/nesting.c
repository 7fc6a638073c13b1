#include "read/drawing/nesting.h"
#include "base/sort.h"
#include "geom/sweep.h"
#include "read/account.h"

typedef struct {
    Layout *layout;
    Arena *scratch;
    Indices around;
} Nesting;

/* The most of its part's area that a cloned hole takes. */
#define CLONED_HOLE_SHARE 0.05

static bool lies_on_placed_part(Layout *layout, const Nested *inner, Indices *around)
{
    layout_query(layout, inner->box, around);
    for (const uint32_t *index = around->items; index != END(*around); index++) {
        Nested *outer = &layout->all[*index];
        if (outer->role == ROLE_PART && outer->origin->placement && !outer->outline->is_dropped &&
            inner->area < CLONED_HOLE_SHARE * outer->area && nested_lies_inside(layout, inner, outer))
            return true;
    }
    return false;
}

void find_cloned_holes(Layout *layout)
{
    typedef struct {
        uint32_t copies;
        bool lies_free;
    } Motif;
    Nested *all = layout->all, *end = all + layout->count;
    uint32_t last = 0;
    for (const Nested *nested = all; nested != end; nested++)
        last = MAX(last, nested->origin->motif);
    Motif *motifs = NEW_ZEROED(&layout->linework->parsed->scratch, Motif, (size_t)last + 1);
    motifs[0].lies_free = true;
    Indices around = {0};
    for (const Nested *nested = all; nested != end; nested++) {
        Motif *motif = &motifs[nested->origin->motif];
        motif->copies += nested == all || nested[-1].origin->placement != nested->origin->placement;
        motif->lies_free = motif->lies_free || !lies_on_placed_part(layout, nested, &around);
    }
    RELEASE(around);
    for (Nested *nested = all; nested != end; nested++)
        nested->is_cloned_hole = motifs[nested->origin->motif].copies > 1 && !motifs[nested->origin->motif].lies_free;
}

bool may_be_hole_of(const Nested *inner, const Nested *outer)
{
    if (inner->outline->kind != OUTLINE_DRAWN || outer->outline->kind != OUTLINE_DRAWN)
        return inner->origin == outer->origin;
    uint32_t own = inner->is_cloned_hole ? 0 : inner->origin->placement, other = outer->origin->placement;
    return inner->on_hole_layer || (inner->outline->group == outer->outline->group && !(own && other && own != other));
}

static bool may_be_parent(const Nested *inner, const Nested *outer)
{
    if (inner == outer || outer->role == ROLE_SHEET || outer->role == ROLE_REFUSED)
        return false;
    if (inner->outline->kind != OUTLINE_DRAWN || outer->outline->kind != OUTLINE_DRAWN)
        return may_be_hole_of(inner, outer);
    return outer->role != ROLE_SPARE && (may_be_hole_of(inner, outer) || outer->on_hole_layer);
}

static bool is_ancestor(const Nested *ancestor, const Nested *nested)
{
    while (nested && nested->area < ancestor->area)
        nested = nested->parent;
    return nested == ancestor;
}

static bool is_nearer(const Nested *inner, const Nested *outer, const Nested *other)
{
    return llabs(2 * (outer - inner) + 1) < llabs(2 * (other - inner) + 1);
}

/* The innermost outline around it. Of several that overlap, it is the one that was drawn nearest to it. */
static void find_parent(Nesting *nesting, Nested *inner)
{
    Nested *all = nesting->layout->all;
    const Indices *around = &nesting->around;
    ArenaMark mark = arena_mark(nesting->scratch);
    Ranked *order = NEW(nesting->scratch, Ranked, around->count);
    for (size_t i = 0; i < around->count; i++) {
        /* A hole goes to a part that is checked, before engraving around it. */
        const Nested *outer = &all[around->items[i]];
        order[i] = (Ranked){outer->outline->is_dropped > inner->outline->is_dropped, outer->area, around->items[i]};
    }
    sort_ranked(order, around->count, nesting->scratch);
    for (size_t i = 0; i < around->count; i++) {
        Nested *outer = &all[order[i].index], *best = inner->parent;
        if (best && (order[i].major > 0 || is_ancestor(outer, best)))
            break;
        if ((!best || is_nearer(inner, outer, best)) && may_be_parent(inner, outer) &&
            nested_lies_inside(nesting->layout, inner, outer))
            inner->parent = outer;
    }
    arena_rewind(nesting->scratch, mark);
}

static void add_ring(Points *vertices, Indices *ends, const Outline *outline, Arena *arena)
{
    RESERVE_IN(arena, *vertices, outline->count);
    Vec2 *ring = memcpy(vertices->items + vertices->count, outline->vertices, outline->count * sizeof *ring);
    if (ends->count)
        ring_reverse(ring, outline->count);
    vertices->count += outline->count;
    PUSH_IN(arena, *ends, (uint32_t)vertices->count);
}

Rings part_rings(const Nested *part, Arena *arena)
{
    Points vertices = {0};
    Indices ends = {0};
    add_ring(&vertices, &ends, part->outline, arena);
    for (const Nested *child = part->first_child; child; child = child->next_sibling)
        if (child->role == ROLE_HOLE)
            add_ring(&vertices, &ends, child->outline, arena);
    return (Rings){vertices.items, ends.items, (uint32_t)ends.count};
}

/* Whether two outlines could be holes of one polygon. */
static bool are_apart(const Nested *a, const Nested *b, Arena *scratch)
{
    ArenaMark mark = arena_mark(scratch);
    Box2 box = box2_join(a->box, b->box);
    box = box2_grown(box, distance2(box.low, box.high));
    Vec2 frame[4] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    Points vertices = {0};
    Indices ends = {0};
    add_ring(&vertices, &ends, &(Outline){.vertices = frame, .count = 4}, scratch);
    add_ring(&vertices, &ends, a->outline, scratch);
    add_ring(&vertices, &ends, b->outline, scratch);
    bool apart = sweep_rings(&(Rings){vertices.items, ends.items, 3}, NULL, scratch).verdict == RINGS_VALID;
    arena_rewind(scratch, mark);
    return apart;
}

/* Of two would-be holes that cross, the larger, which comes first here, stays one. */
static Role role_of_drawn(Nesting *nesting, Nested *nested)
{
    if (!nested->parent || nested->parent->role != ROLE_PART || !may_be_hole_of(nested, nested->parent))
        return ROLE_PART;
    Role role = ROLE_HOLE;
    if (!nested->parent->holes++)
        return role;
    layout_query(nesting->layout, nested->box, &nesting->around);
    for (const uint32_t *index = nesting->around.items; index != END(nesting->around); index++) {
        Nested *other = &nesting->layout->all[*index];
        if (other->role != ROLE_HOLE || other->parent != nested->parent)
            continue;
        if (nested_coincide(nesting->layout, nested, other)) {
            other->is_doubled = true;
            return ROLE_SPARE;
        }
        if (role == ROLE_HOLE && !are_apart(nested, other, nesting->scratch))
            role = ROLE_PART;
    }
    return role;
}

static bool is_material(const Nested *ring)
{
    return ring && (ring->outline->rule == FILL_EVENODD ? ring->winding % 2 : ring->winding) != 0;
}

/* A ring of a filled part bounds it only where the rule gives different answers on its two sides. */
static Role role_of_filled(Nested *ring)
{
    ring->winding = (ring->parent ? ring->parent->winding : 0) + (ring->outline->was_clockwise ? -1 : 1);
    if (is_material(ring) == is_material(ring->parent))
        return ROLE_SPARE;
    return is_material(ring) ? ROLE_PART : ROLE_HOLE;
}

/* Bend lines and pitch circles close, but cut nothing. */
static bool is_mark_on_part(Nesting *nesting, const Nested *nested)
{
    const Outline *outline = nested->outline;
    if (!outline->is_mark || nested->on_hole_layer)
        return false;
    for (const uint32_t *index = nesting->around.items; index != END(nesting->around); index++) {
        Nested *part = &nesting->layout->all[*index];
        double reach = nested_reach(nesting->layout, part) + outline->error;
        if (part->role == ROLE_PART && !part->outline->is_mark && !part->is_unchecked && !part->looks_like_sheet &&
            box_within(nested->box, part->box, reach) &&
            !(path_sides(nesting->layout, part, outline->vertices, outline->count, true, reach) & SIDE_OUTSIDE))
            return true;
    }
    return false;
}

/* Among concentric outlines every box meets every other, so a search for each would cost their square. But there the
 * next larger outline is the parent, and no other can be nearer. */
static bool continues_stack(Layout *layout, size_t rank)
{
    Nested *inner = layout->largest_first[rank], *outer = rank >= 2 ? layout->largest_first[rank - 1] : NULL;
    return outer && outer->parent == layout->largest_first[rank - 2] && inner->area < outer->area &&
           !inner->outline->is_mark && !outer->outline->is_dropped && may_be_parent(inner, outer) &&
           box_within(inner->box, outer->box, 0) && nested_lies_inside(layout, inner, outer);
}

static void place(Nesting *nesting, size_t rank)
{
    Nested *nested = nesting->layout->largest_first[rank];
    Vec2 middle = mix2(nested->box.low, nested->box.high, 0.5);
    if (continues_stack(nesting->layout, rank)) {
        nested->parent = nesting->layout->largest_first[rank - 1];
    } else {
        layout_query(nesting->layout, (Box2){middle, middle}, &nesting->around);
        if (is_mark_on_part(nesting, nested)) {
            nested->role = ROLE_SPARE;
            account_harmless(nesting->layout->linework->parsed, "lines on a part", nested->origin->layer,
                             nested->origin->line);
            return;
        }
        find_parent(nesting, nested);
    }
    nested->role = nested->outline->kind == OUTLINE_DRAWN ? role_of_drawn(nesting, nested) : role_of_filled(nested);
}

void nest_outlines(Layout *layout)
{
    Nesting nesting = {layout, &layout->linework->parsed->scratch};
    Nested *all = layout->all;
    for (size_t rank = 0; rank < layout->count; rank++)
        if (layout->largest_first[rank]->role == ROLE_PART)
            place(&nesting, rank);
    for (size_t i = layout->count; i-- > 0;) {
        while (all[i].parent && all[i].parent->role == ROLE_SPARE)
            all[i].parent = all[i].parent->parent;
        if (all[i].parent) {
            all[i].next_sibling = all[i].parent->first_child;
            all[i].parent->first_child = &all[i];
        }
    }
    RELEASE(nesting.around);
}
