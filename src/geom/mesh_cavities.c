#include "geom/mesh_cavities.h"
#include "base/sort.h"
#include "geom/exact.h"

#define WIDEST_SLACK 1e-3 /* of a shell's diagonal, however coarse the rounding */

enum { BVH_FROM = 33 }; /* triangles */

typedef enum {
    NOT_WITHIN,
    FLUSH, /* within, but some face lies on the other's */
    WITHIN,
} Nesting;

typedef struct {
    const Mesh *mesh;
    uint32_t first, count;
    Box3 box;
    Bvh bvh; /* of its triangles, once it is needed */
} Shell;

typedef struct {
    Vec3 at[3], normal;
} Facet;

static Facet facet_of(const Shell *shell, size_t index)
{
    const Vec3 *vertices = shell->mesh->vertices;
    const uint32_t *at = shell->mesh->triangles[shell->first + index].at;
    return (Facet){{vertices[at[0]], vertices[at[1]], vertices[at[2]]}};
}

static Box3 facet_box(const void *shell, size_t index)
{
    Facet facet = facet_of(shell, index);
    return box3_with(box3_with((Box3){facet.at[0], facet.at[0]}, facet.at[1]), facet.at[2]);
}

static Box3 shell_box(const void *shells, size_t index)
{
    return ((const Shell *)shells)[index].box;
}

/* Sets the unit normal. False if the triangle is no wider than the slack, and so has none to speak of. */
static bool find_normal(Facet *facet, double slack)
{
    Vec3 u = sub3(facet->at[1], facet->at[0]), v = sub3(facet->at[2], facet->at[0]), normal = cross3(u, v);
    facet->normal = unit3(normal);
    return dot3(normal, facet->normal) > slack * greater(largest3(u), largest3(v));
}

static void query(Shell *shell, Box3 box, Indices *found)
{
    if (shell->count < BVH_FROM) {
        found->count = 0;
        for (uint32_t i = 0; i < shell->count; i++)
            PUSH(*found, i);
        return;
    }
    if (!shell->bvh.item_count)
        shell->bvh = bvh_build(3, shell->count, facet_box, shell, 1);
    bvh_query(&shell->bvh, box, found);
}

static bool holds(Shell *shell, Vec3 point, Indices *found)
{
    query(shell, (Box3){point, {point.x, point.y, INFINITY}}, found);
    int winding = 0;
    for (size_t i = 0; i < found->count; i++)
        winding += mesh_crossing_above(shell->mesh, shell->first + found->items[i], point);
    return winding > 0;
}

/* For each corner, the side of the plane that it lies on, or 0 within the slack. Returns whether they reach it. */
static bool reaches_plane(const Facet *facet, const Facet *plane, double slack, int sides[3])
{
    for (int k = 0; k < 3; k++) {
        double height = dot3(sub3(facet->at[k], plane->at[0]), plane->normal);
        sides[k] = (height > slack) - (height < -slack);
    }
    return abs(sides[0] + sides[1] + sides[2]) < 3;
}

static bool edge_pierces(const Facet *facet, const int sides[3], const Facet *other)
{
    for (int k = 0; k < 3; k++) {
        if (sides[k] * sides[(k + 1) % 3] >= 0)
            continue;
        bool left = false, right = false;
        for (int i = 0; i < 3; i++) {
            double turn = orient3(facet->at[k], facet->at[(k + 1) % 3], other->at[i], other->at[(i + 1) % 3]);
            left |= turn > 0;
            right |= turn < 0;
        }
        if (!left || !right)
            return true;
    }
    return false;
}

/* Vertices alone would not do: a bar may have its ends in the two arms of a fork. So no triangles may cross, and the
 * first, and each that comes close to the outer shell, must have that shell's inside behind it. */
static Nesting nesting_of(const Shell *inner, Shell *outer, double slack, Indices *found)
{
    Nesting nesting = NOT_WITHIN;
    for (uint32_t i = 0; i < inner->count; i++) {
        Facet facet = facet_of(inner, i);
        if (!find_normal(&facet, slack))
            continue;
        bool in_doubt = nesting == NOT_WITHIN;
        query(outer, box3_grown(facet_box(inner, i), slack), found);
        for (size_t k = 0; k < found->count; k++) {
            Facet other = facet_of(outer, found->items[k]);
            int sides[3], other_sides[3];
            if (!reaches_plane(&other, &facet, slack, other_sides) || !find_normal(&other, slack) ||
                !reaches_plane(&facet, &other, slack, sides))
                continue;
            if (edge_pierces(&facet, sides, &other) || edge_pierces(&other, other_sides, &facet))
                return NOT_WITHIN;
            in_doubt = true;
        }
        if (!in_doubt)
            continue;
        Vec3 middle = mix3(facet.at[0], mix3(facet.at[1], facet.at[2], 0.5), 2.0 / 3);
        if (!holds(outer, along3(middle, facet.normal, -slack), found))
            return NOT_WITHIN;
        if (nesting != FLUSH)
            nesting = holds(outer, along3(middle, facet.normal, slack), found) ? WITHIN : FLUSH;
    }
    return nesting;
}

typedef struct {
    Shell *shells;
    MeshShell *result;
    const FoundShell *found;
    uint32_t *ranks; /* by shell: from the largest volume down */
    Bvh bvh;         /* of the shells */
    double rounding;
    Indices hits;
    Heap candidates;
    Arena *scratch;
} Nest;

static bool wound_alike(const FoundShell *a, const FoundShell *b)
{
    return a->winding == b->winding && a->winding != WOUND_BOTH_WAYS;
}

/* Returns the shell that this is a cavity in, or else itself. The larger ones are settled. */
static uint32_t outer_of(Nest *nest, uint32_t inner)
{
    Box3 box = nest->shells[inner].box;
    double slack = lesser(2 * nest->rounding, WIDEST_SLACK * distance3(box.low, box.high)) +
                   1e-14 * greater(largest3(box.low), largest3(box.high));
    Vec3 center = mix3(box.low, box.high, 0.5);
    bvh_query(&nest->bvh, (Box3){center, center}, &nest->hits);
    nest->candidates.count = 0;
    for (size_t i = 0; i < nest->hits.count; i++) {
        uint32_t other = nest->hits.items[i];
        if (nest->ranks[other] < nest->ranks[inner] && box3_holds(box3_grown(nest->shells[other].box, slack), box))
            heap_push(&nest->candidates, nest->scratch, -(double)nest->ranks[other], other);
    }
    while (nest->candidates.count) {
        uint32_t other = heap_pop(&nest->candidates).index;
        bool is_cavity = nest->result[other].outer != other;
        bool alike = wound_alike(&nest->found[inner], &nest->found[other]);
        switch (nesting_of(&nest->shells[inner], &nest->shells[other], slack, &nest->hits)) {
        case WITHIN:
            return is_cavity || alike ? inner : other;
        case FLUSH:
            /* An island may rest on the wall of its cavity. But no cavity has a wall of no thickness. */
            if (is_cavity && !alike)
                return inner;
            break;
        case NOT_WITHIN:
            break;
        }
    }
    return inner;
}

void find_cavities(const Mesh *mesh, MeshShell *shells, const FoundShell *found, uint32_t count, double rounding,
                   Arena *scratch)
{
    bool all_alike = true;
    for (uint32_t s = 1; s < count; s++)
        all_alike &= wound_alike(&found[0], &found[s]);
    if (all_alike)
        return;
    Nest nest = {NEW(scratch, Shell, count), shells, found, NEW(scratch, uint32_t, count), .rounding = rounding,
                 .scratch = scratch};
    Ranked *order = NEW(scratch, Ranked, count);
    for (uint32_t s = 0; s < count; s++) {
        Shell *shell = &nest.shells[s];
        *shell = (Shell){mesh, shells[s].first, shells[s].count, EMPTY_BOX3};
        for (uint32_t i = 0; i < shell->count; i++)
            shell->box = box3_join(shell->box, facet_box(shell, i));
        order[s] = (Ranked){-found[s].volume, 0, s};
    }
    sort_ranked(order, count, scratch);
    for (uint32_t i = 0; i < count; i++)
        nest.ranks[order[i].index] = i;
    nest.bvh = bvh_build(3, count, shell_box, nest.shells, 1);
    for (uint32_t i = 0; i < count; i++)
        shells[order[i].index].outer = outer_of(&nest, order[i].index);
    for (uint32_t s = 0; s < count; s++)
        bvh_release(&nest.shells[s].bvh);
    bvh_release(&nest.bvh);
    RELEASE(nest.hits);
}
