/* Going round an edge, each triangle opens or closes a wedge of material, so they pair like brackets:
 *
 *         (  A  )(  B  )      two solids that mate           ((  A  ))      one solid twice
 *
 * That needs the file's winding. Where the winding does not add up, wedges of material and of air are taken to
 * alternate, and two triangles that coincide have the air between them.
 *
 * Triangles that coincide are ordered by their patches' numbers, so that they lie the same way round at each edge. */
#include "geom/mesh_pairing.h"
#include "base/sort.h"
#include "base/union_find.h"

#define LEAST_SPREAD 1e-5 /* radians, roughly */
#define MOST_SPREAD 0.01

typedef struct {
    uint32_t half_edge, patch;
    uint32_t layer; /* the same for blades that coincide */
    bool opens;
    double spread; /* how far rounding may have turned it */
} Blade;

typedef struct {
    const Topology *topology;
    const Patches *patches;
    uint32_t *twins;
    uint32_t *clusters; /* sets of patches that share fans */
    uint32_t *paired;   /* sets of patches that are paired so far */
    bool *unreliable;   /* by cluster: its winding tells nothing */
    double *volumes;    /* by cluster, as it is wound */
    LIST(Blade) blades, unsorted;
    LIST(Ranked) order;
    Indices stack;
} Pairing;

static uint32_t patch_at(const Pairing *pairing, uint32_t half_edge)
{
    return pairing->patches->patch_of[half_edge / 3];
}

static uint32_t cluster_at(const Pairing *pairing, uint32_t half_edge)
{
    return union_find_root(pairing->clusters, patch_at(pairing, half_edge));
}

/* Whether the triangle is wound against most of its patch. */
static bool dissents(const Patches *patches, uint32_t triangle)
{
    const Patch *patch = &patches->list.items[patches->patch_of[triangle]];
    return patches->flipped[triangle] != (patch->flips > patch->count / 2);
}

static bool runs_down(const Pairing *pairing, uint32_t half_edge)
{
    const uint32_t *corners = pairing->topology->corners;
    return (corners[half_edge] > corners[next_corner(half_edge)]) != dissents(pairing->patches, half_edge / 3);
}

static void pair(Pairing *pairing, uint32_t one, uint32_t other)
{
    pairing->twins[one] = other;
    pairing->twins[other] = one;
    union_find_join(pairing->paired, patch_at(pairing, one), patch_at(pairing, other));
}

static void judge_winding(Pairing *pairing, const Fans *fans)
{
    const Topology *topology = pairing->topology;
    const Patches *patches = pairing->patches;
    const uint32_t *half_edges = fans->half_edges.items;
    for (size_t fan = 0; fan < fans->ends.count; fan++)
        for (uint32_t i = fan_start(fans, fan) + 1; i < fans->ends.items[fan]; i++)
            union_find_join(pairing->clusters, patch_at(pairing, half_edges[i - 1]), patch_at(pairing, half_edges[i]));
    for (size_t fan = 0; fan < fans->ends.count; fan++) {
        int balance = 0;
        for (uint32_t i = fan_start(fans, fan); i < fans->ends.items[fan]; i++)
            balance += runs_down(pairing, half_edges[i]) ? 1 : -1;
        pairing->unreliable[cluster_at(pairing, half_edges[fan_start(fans, fan)])] |= abs(balance) > 1;
    }
    for (uint32_t p = 0; p < patches->list.count; p++) {
        const Patch *patch = &patches->list.items[p];
        uint32_t cluster = union_find_root(pairing->clusters, p);
        pairing->unreliable[cluster] |= MIN(patch->flips, patch->count - patch->flips) > patch->count / 4;
        Vec3 origin = corner_point(topology, 3 * patches->members[patches->list.items[cluster].start]);
        for (uint32_t i = patch->start; i < patch->start + patch->count; i++) {
            uint32_t t = patches->members[i];
            Vec3 a = corner_point(topology, 3 * t), b = corner_point(topology, 3 * t + 1),
                 c = corner_point(topology, 3 * t + 2);
            double volume = dot3(sub3(a, origin), area_normal(a, b, c));
            pairing->volumes[cluster] += dissents(patches, t) ? -volume : volume;
        }
    }
}

/* Grows with the angle, from 0 to 4. Unlike atan2(), it is the same on every machine. */
static double pseudo_angle(Vec2 direction)
{
    double sum = fabs(direction.x) + fabs(direction.y), cosine = sum > 0 ? direction.x / sum : 1;
    return direction.y >= 0 ? 1 - cosine : 3 + cosine;
}

/* Fills `unsorted`, and `order` by angle: counter-clockwise about the edge from its lower vertex to its higher. */
static void measure_blades(Pairing *pairing, const uint32_t *half_edges, size_t count)
{
    const Topology *topology = pairing->topology;
    uint32_t one = topology->corners[half_edges[0]], other = topology->corners[next_corner(half_edges[0])];
    Vec3 from = topology->vertices[MIN(one, other)], axis = unit3(sub3(topology->vertices[MAX(one, other)], from));
    Vec3 x = across3(axis), y = cross3(axis, x);
    bool inverted = pairing->volumes[cluster_at(pairing, half_edges[0])] < 0;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 tip = sub3(corner_point(topology, previous_corner(half_edges[i])), from);
        Vec2 direction = {dot3(tip, x), dot3(tip, y)};
        double height = length2(direction), blur = 4 * topology->rounding;
        pairing->unsorted.items[i] = (Blade){
            .half_edge = half_edges[i],
            .patch = patch_at(pairing, half_edges[i]),
            .opens = runs_down(pairing, half_edges[i]) != inverted,
            .spread = LEAST_SPREAD + (blur < MOST_SPREAD * height ? blur / height : MOST_SPREAD),
        };
        pairing->order.items[i] = (Ranked){pseudo_angle(direction), 0, i};
    }
    sort_ranked(pairing->order.items, count, topology->scratch);
}

static void sort_blades(Pairing *pairing, const uint32_t *half_edges, size_t count, bool reliable)
{
    Arena *scratch = pairing->topology->scratch;
    pairing->blades.count = 0;
    RESERVE_IN(scratch, pairing->blades, count);
    RESERVE_IN(scratch, pairing->unsorted, count);
    RESERVE_IN(scratch, pairing->order, count);
    measure_blades(pairing, half_edges, count);
    Blade *unsorted = pairing->unsorted.items;
    Ranked *order = pairing->order.items;
    uint32_t layers = 0;
    for (size_t i = 0; i < count; i++) {
        Ranked before = order[i ? i - 1 : count - 1];
        double gap = order[i].major - before.major + (i ? 0 : 4);
        layers += gap > unsorted[order[i].index].spread + unsorted[before.index].spread;
        unsorted[order[i].index].layer = layers;
    }
    for (uint32_t i = 0; i < count; i++) {
        Blade *blade = &unsorted[i];
        blade->layer = blade->layer ? blade->layer : layers; /* the last layer may straddle the angle 0 */
        double rank = reliable ? blade->patch + 1.0 : (double)pairing->patches->list.count - blade->patch;
        order[i] = (Ranked){blade->layer, blade->opens ? rank : -rank, i};
    }
    sort_ranked(order, count, scratch);
    for (size_t i = 0; i < count; i++)
        pairing->blades.items[pairing->blades.count++] = unsorted[order[i].index];
}

/* Of an odd number of blades, the one to do without: a repeated face, or else a wall within the material. Either
 * is of the commoner kind, and shows by a neighbour of that kind too. */
static size_t spare_blade(const Blade *blades, size_t count)
{
    size_t opening = 0, spare = 0, best = 0;
    for (size_t i = 0; i < count; i++)
        opening += blades[i].opens;
    bool opens = opening > count / 2;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && blades[end].layer == blades[start].layer)
            end++;
        size_t innermost = opens ? end - 1 : start, outward = (innermost + (opens ? count - 1 : 1)) % count;
        size_t inward = (innermost + (opens ? 1 : count - 1)) % count;
        size_t score = 4 * (end - start) + (blades[outward].opens == opens ? 2 : 0) + (blades[inward].opens == opens);
        if (blades[innermost].opens == opens && score > best) {
            best = score;
            spare = innermost;
        }
    }
    return spare;
}

static void pair_as_brackets(Pairing *pairing)
{
    const Blade *blades = pairing->blades.items;
    size_t count = pairing->blades.count, spare = count % 2 ? spare_blade(blades, count) : count;
    Indices *stack = &pairing->stack;
    stack->count = 0;
    for (int lap = 0; lap < 2; lap++)
        for (size_t i = 0; i < count; i++) {
            uint32_t half_edge = blades[i].half_edge;
            if (i == spare || pairing->twins[half_edge] != half_edge)
                continue;
            if (blades[i].opens && lap == 0)
                PUSH_IN(pairing->topology->scratch, *stack, half_edge);
            else if (!blades[i].opens && stack->count)
                pair(pairing, stack->items[--stack->count], half_edge);
        }
}

/* Does without the latest of the blades that coincide, if any do. */
static void drop_repeated_blade(Pairing *pairing)
{
    Blade *blades = pairing->blades.items;
    size_t count = pairing->blades.count, spare = count;
    for (size_t i = 0; i < count; i++) {
        uint32_t layer = blades[i].layer;
        bool repeated = (i > 0 && blades[i - 1].layer == layer) || (i + 1 < count && blades[i + 1].layer == layer);
        if (repeated && (spare == count || blades[i].patch > blades[spare].patch))
            spare = i;
    }
    if (spare < count)
        memmove(blades + spare, blades + spare + 1, (--pairing->blades.count - spare) * sizeof *blades);
}

/* Pairs each blade with a neighbour. If none coincide, either way gives the same solid, and it takes the one that
 * joins fewer shells; but only if it may `choose`. */
static void pair_alternately(Pairing *pairing, bool choose)
{
    const Blade *blades = pairing->blades.items;
    size_t count = pairing->blades.count, joined[2] = {0, 0}, first = count;
    for (size_t i = 0; i < count; i++) {
        const Blade *next = &blades[(i + 1) % count];
        if (first == count && blades[i].layer == next->layer)
            first = (i + 1) % 2;
        joined[i % 2] +=
            union_find_root(pairing->paired, blades[i].patch) == union_find_root(pairing->paired, next->patch);
    }
    if (first == count && choose)
        first = joined[1] > joined[0];
    for (size_t i = first; i < count; i += 2)
        pair(pairing, blades[i].half_edge, blades[(i + 1) % count].half_edge);
}

static void pair_fan(Pairing *pairing, const uint32_t *half_edges, size_t count, bool choose)
{
    assert(count >= 2);
    if (count == 2) {
        pair(pairing, half_edges[0], half_edges[1]);
    } else if (!pairing->unreliable[cluster_at(pairing, half_edges[0])]) {
        if (!choose) {
            sort_blades(pairing, half_edges, count, true);
            pair_as_brackets(pairing);
        }
    } else if (pairing->twins[half_edges[0]] == half_edges[0] && pairing->twins[half_edges[1]] == half_edges[1]) {
        sort_blades(pairing, half_edges, count, false);
        if (count % 2)
            drop_repeated_blade(pairing);
        if (pairing->blades.count % 2 == 0)
            pair_alternately(pairing, choose);
    }
}

void pair_fans(const Topology *topology, const Patches *patches, const Fans *fans, uint32_t *twins)
{
    Arena *scratch = topology->scratch;
    ArenaMark mark = arena_mark(scratch);
    size_t count = patches->list.count;
    Pairing pairing = {
        .topology = topology,
        .patches = patches,
        .twins = twins,
        .clusters = union_find_new(scratch, count),
        .paired = union_find_new(scratch, count),
        .unreliable = NEW_ZEROED(scratch, bool, count),
        .volumes = NEW_ZEROED(scratch, double, count),
    };
    judge_winding(&pairing, fans);
    for (int pass = 0; pass < 2; pass++)
        for (size_t fan = 0; fan < fans->ends.count; fan++)
            pair_fan(&pairing, fans->half_edges.items + fan_start(fans, fan),
                     fans->ends.items[fan] - fan_start(fans, fan), pass == 1);
    arena_rewind(scratch, mark);
}
