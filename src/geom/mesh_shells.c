/* Edges with two triangles join them into patches, and most patches are whole shells. Where edges branch, shells are
 * sought within ever wider bounds, and each that closes is taken out of the way of the rest. */
#include "geom/mesh_shells.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "geom/mesh_pairing.h"

#define NO_PATCH UINT32_MAX
#define THICKEST_FLAT 1e-3 /* of a shell's width, however coarse the rounding */

typedef enum {
    WITHIN_PATCH, /* solids that share some edges */
    WITHIN_RUN,   /* solids that share faces, or overlap, and follow each other in the file */
    ANYWHERE,
} Bounds;

static Patch flood(const Topology *topology, const uint32_t *twins, Patches *patches, uint32_t seed, uint32_t start)
{
    const uint32_t *corners = topology->corners, number = (uint32_t)patches->list.count;
    uint32_t *members = patches->members, *patch_of = patches->patch_of, end = start;
    bool *flipped = patches->flipped;
    Patch patch = {.start = start};
    members[end++] = seed;
    patch_of[seed] = number;
    flipped[seed] = false;
    for (uint32_t i = start; i < end; i++) {
        uint32_t t = members[i];
        bool own = flipped[t];
        patch.flips += own;
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t half_edge = 3 * t + k, twin = twins[half_edge], neighbour = twin / 3;
            bool flip = own != (corners[half_edge] == corners[twin]);
            if (twin == half_edge) {
                patch.unpaired = true;
            } else if (patch_of[neighbour] == NO_PATCH) {
                patch_of[neighbour] = number;
                flipped[neighbour] = flip;
                members[end++] = neighbour;
            } else {
                patch.one_sided |= flipped[neighbour] != flip;
            }
        }
    }
    patch.count = end - start;
    return patch;
}

/* A half-edge that has no twin is its own. */
static Patches find_patches(const Topology *topology, const uint32_t *twins)
{
    Arena *scratch = topology->scratch;
    uint32_t count = topology->triangle_count;
    Patches patches = {.members = NEW(scratch, uint32_t, count),
                       .patch_of = NEW(scratch, uint32_t, count),
                       .flipped = NEW(scratch, bool, count)};
    memset(patches.patch_of, 0xff, count * sizeof *patches.patch_of);
    for (uint32_t t = 0, start = 0; start < topology->loose_count; t++)
        if (topology->shell_of[t] == LOOSE && patches.patch_of[t] == NO_PATCH) {
            Patch patch = flood(topology, twins, &patches, t, start);
            PUSH_IN(scratch, patches.list, patch);
            start += patch.count;
        }
    return patches;
}

static inline Vec3 normal_of(const Topology *topology, uint32_t t)
{
    return area_normal(corner_point(topology, 3 * t), corner_point(topology, 3 * t + 1),
                       corner_point(topology, 3 * t + 2));
}

/* How thick rounding may make a flat shell of that area. */
static double thickest_flat(const Topology *topology, double area)
{
    return lesser(topology->rounding, THICKEST_FLAT * sqrt(area)) + 1e-14 * sqrt(area);
}

/* The signed volume of a closed patch, or 0 if it is no thicker than rounding explains. */
static double volume_of(const Topology *topology, const Patches *patches, Patch patch)
{
    const uint32_t *members = patches->members + patch.start;
    Vec3 origin = corner_point(topology, 3 * members[0]), areas = {0, 0, 0};
    double volume = 0;
    for (uint32_t i = 0; i < patch.count; i++) {
        uint32_t t = members[i];
        Vec3 normal = normal_of(topology, t);
        double cone = dot3(sub3(corner_point(topology, 3 * t), origin), normal);
        volume += patches->flipped[t] ? -cone : cone;
        areas = add3(areas, abs3(normal));
    }
    double area = length3(areas) / 2;
    return fabs(volume) / 6 > thickest_flat(topology, area) * area / 2 ? volume / 6 : 0;
}

/* A few flipped faces must not make a cavity of a part that lies in another. `inward` is said of the first triangle. */
static Winding winding_of(Patch patch, bool inward)
{
    uint32_t inward_count = inward ? patch.count - patch.flips : patch.flips;
    if (inward_count <= patch.count / 4)
        return WOUND_OUTWARD;
    return patch.count - inward_count <= patch.count / 4 ? WOUND_INWARD : WOUND_BOTH_WAYS;
}

/* The list of shells has room. */
static void take_closed_patches(Topology *topology, const Patches *patches)
{
    for (size_t p = 0; p < patches->list.count; p++) {
        Patch patch = patches->list.items[p];
        double volume = patch.unpaired || patch.one_sided ? 0 : volume_of(topology, patches, patch);
        if (volume == 0)
            continue;
        bool inward = volume < 0;
        uint32_t shell = (uint32_t)topology->shells.count++;
        assert(shell < topology->shells.capacity);
        topology->shells.items[shell] = (FoundShell){fabs(volume), winding_of(patch, inward)};
        for (uint32_t i = patch.start; i < patch.start + patch.count; i++) {
            uint32_t t = patches->members[i];
            topology->shell_of[t] = shell;
            topology->flipped[t] = patches->flipped[t] != inward;
        }
        topology->loose_count -= patch.count;
    }
}

typedef struct {
    Topology *topology;
    Fans branches;   /* the edges with three triangles or more */
    uint32_t *twins; /* at first, only across the other edges */
    Patches patches;
    bool *dangling; /* by patch: it can be in no closed shell */
} Branching;

/* A patch with a border dangles, and so does one that is then alone on an edge. */
static void find_dangling(Branching *branching)
{
    const Topology *topology = branching->topology;
    const Patches *patches = &branching->patches;
    const Fans *branches = &branching->branches;
    Arena *scratch = topology->scratch;
    bool *dangling = branching->dangling = NEW_ZEROED(scratch, bool, patches->list.count);
    ArenaMark mark = arena_mark(scratch);
    uint32_t *branch_of = NEW(scratch, uint32_t, 3 * (size_t)topology->triangle_count);
    uint32_t *left = NEW(scratch, uint32_t, branches->ends.count);
    for (uint32_t b = 0; b < branches->ends.count; b++) {
        left[b] = branches->ends.items[b] - fan_start(branches, b);
        for (uint32_t i = fan_start(branches, b); i < branches->ends.items[b]; i++)
            branch_of[branches->half_edges.items[i]] = b;
    }
    Indices pending = {0};
    for (uint32_t half_edge = 0; half_edge < 3 * topology->triangle_count; half_edge++) {
        uint32_t p = patches->patch_of[half_edge / 3];
        if (p != NO_PATCH && (topology->around[half_edge] == half_edge || patches->list.items[p].one_sided))
            PUSH_IN(scratch, pending, p);
    }
    while (pending.count) {
        uint32_t p = pending.items[--pending.count];
        if (dangling[p])
            continue;
        dangling[p] = true;
        Patch patch = patches->list.items[p];
        for (uint32_t i = 0; i < 3 * patch.count; i++) {
            uint32_t half_edge = 3 * patches->members[patch.start + i / 3] + i % 3;
            if (topology->around[topology->around[half_edge]] == half_edge || --left[branch_of[half_edge]] != 1)
                continue;
            for (uint32_t at = topology->around[half_edge]; at != half_edge; at = topology->around[at])
                PUSH_IN(scratch, pending, patches->patch_of[at / 3]);
        }
    }
    arena_rewind(scratch, mark);
}

static bool is_candidate(const Branching *branching, uint32_t triangle)
{
    return branching->topology->shell_of[triangle] == LOOSE &&
           !branching->dangling[branching->patches.patch_of[triangle]];
}

/* Numbers the runs of triangles. One ends where each edge has been met an even number of times, going by a hash: a
 * wrong end only gives a run that does not close. But two faces that mate are no run, as each belongs to a solid. */
static uint32_t *number_runs(const Branching *branching)
{
    const Topology *topology = branching->topology;
    uint32_t *runs = NEW(topology->scratch, uint32_t, topology->triangle_count), run = 0;
    uint64_t odd_edges = 0;
    Vec3 origin = {0, 0, 0};
    double cones = 0, area = 0;
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        runs[t] = run;
        if (!is_candidate(branching, t))
            continue;
        Vec3 a = corner_point(topology, 3 * t), normal = normal_of(topology, t);
        origin = area > 0 ? origin : a;
        cones += fabs(dot3(sub3(a, origin), normal));
        area += length3(normal);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t from = topology->corners[3 * t + k], to = topology->corners[3 * t + (k + 1) % 3];
            odd_edges ^= hash_edge(MIN(from, to), MAX(from, to));
        }
        if (!odd_edges && cones > 4 * thickest_flat(topology, area) * area) {
            run++;
            cones = area = 0;
        }
    }
    for (uint32_t t = topology->triangle_count; run && !odd_edges && runs[t - 1] == run; t--)
        runs[t - 1] = run - 1;
    return runs;
}

/* By triangle: only those with the same label may be paired. */
static const uint32_t *labels_for(const Branching *branching, Bounds bounds)
{
    switch (bounds) {
    case WITHIN_PATCH:
        return branching->patches.patch_of;
    case WITHIN_RUN:
        return number_runs(branching);
    case ANYWHERE:
        return NEW_ZEROED(branching->topology->scratch, uint32_t, branching->topology->triangle_count);
    }
    UNREACHABLE();
}

static Fans fans_by_label(const Branching *branching, const uint32_t *labels)
{
    Arena *scratch = branching->topology->scratch;
    const Fans *branches = &branching->branches;
    Fans fans = {0};
    Pairs keys = {0};
    RESERVE_IN(scratch, fans.half_edges, branches->half_edges.count);
    for (size_t b = 0; b < branches->ends.count; b++) {
        size_t count = 0;
        RESERVE_IN(scratch, keys, 2 * (size_t)(branches->ends.items[b] - fan_start(branches, b)));
        for (uint32_t i = fan_start(branches, b); i < branches->ends.items[b]; i++) {
            uint32_t half_edge = branches->half_edges.items[i];
            if (is_candidate(branching, half_edge / 3))
                keys.items[count++] = pair_of(labels[half_edge / 3], half_edge);
        }
        sort_by_upper_half(keys.items, keys.items + count, count, 1);
        for (size_t start = 0, end = 0; start < count; start = end) {
            while (end < count && pair_first(keys.items[end]) == pair_first(keys.items[start]))
                end++;
            if (end - start < 2)
                continue;
            for (size_t i = start; i < end; i++)
                PUSH_IN(scratch, fans.half_edges, pair_second(keys.items[i]));
            PUSH_IN(scratch, fans.ends, (uint32_t)fans.half_edges.count);
        }
    }
    return fans;
}

static void unpair_branches(Branching *branching)
{
    const Indices *half_edges = &branching->branches.half_edges;
    for (size_t i = 0; i < half_edges->count; i++)
        branching->twins[half_edges->items[i]] = half_edges->items[i];
}

static void take_within(Branching *branching, Bounds bounds)
{
    Topology *topology = branching->topology;
    if (!topology->loose_count)
        return;
    ArenaMark mark = arena_mark(topology->scratch);
    Fans fans = fans_by_label(branching, labels_for(branching, bounds));
    if (fans.ends.count) {
        pair_fans(topology, &branching->patches, &fans, branching->twins);
        Patches joined = find_patches(topology, branching->twins);
        take_closed_patches(topology, &joined);
        unpair_branches(branching);
    }
    arena_rewind(topology->scratch, mark);
}

static void take_branched(Topology *topology)
{
    Arena *scratch = topology->scratch;
    const uint32_t count = 3 * topology->triangle_count, *around = topology->around;
    Branching branching = {topology, .twins = arena_copy(scratch, around, count * sizeof *around)};
    bool *seen = NEW_ZEROED(scratch, bool, count);
    for (uint32_t half_edge = 0; half_edge < count; half_edge++)
        if (around[around[half_edge]] != half_edge && !seen[half_edge]) {
            topology_ring(topology, half_edge, seen, &branching.branches.half_edges);
            PUSH_IN(scratch, branching.branches.ends, (uint32_t)branching.branches.half_edges.count);
        }
    unpair_branches(&branching);
    branching.patches = find_patches(topology, branching.twins);
    find_dangling(&branching);
    take_closed_patches(topology, &branching.patches);
    take_within(&branching, WITHIN_PATCH);
    take_within(&branching, WITHIN_RUN);
    take_within(&branching, ANYWHERE);
}

static void take_linked(Topology *topology)
{
    uint32_t loose_before = topology->loose_count;
    ArenaMark mark = arena_mark(topology->scratch);
    if (topology->branched) {
        take_branched(topology);
    } else {
        Patches patches = find_patches(topology, topology->around);
        take_closed_patches(topology, &patches);
    }
    arena_rewind(topology->scratch, mark);
    if (topology->branched && topology->loose_count && topology->loose_count < loose_before)
        topology_link(topology);
}

/* Returns the loose triangles that have the vertices of another, which is not listed. */
static Indices find_repeats(const Topology *topology)
{
    Arena *scratch = topology->scratch;
    Ranked *order = NEW(scratch, Ranked, topology->loose_count);
    size_t count = 0;
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        if (topology->shell_of[t] != LOOSE)
            continue;
        uint32_t at[3];
        memcpy(at, topology->corners + 3 * t, sizeof at);
        sort_indices(at, 3);
        /* 96 bits, in two doubles. */
        order[count++] = (Ranked){at[0] * 0x1p16 + (at[1] >> 16), (at[1] & 0xffff) * 0x1p32 + at[2], t};
    }
    sort_ranked(order, count, scratch);
    Indices repeats = {0};
    for (size_t i = 1; i < count; i++)
        if (order[i].major == order[i - 1].major && order[i].minor == order[i - 1].minor)
            PUSH_IN(scratch, repeats, order[i].index);
    return repeats;
}

static void relabel(Topology *topology, Indices triangles, uint32_t label)
{
    for (size_t i = 0; i < triangles.count; i++)
        topology->shell_of[triangles.items[i]] = label;
    topology_link(topology);
}

void take_closed_shells(Topology *topology)
{
    RESERVE_IN(topology->scratch, topology->shells, topology->loose_count / 4); /* the fewest with a volume */
    uint32_t loose_before = topology->loose_count;
    take_linked(topology);
    /* What is left of a stray may dangle, now that its own solid is gone. */
    if (topology->branched && topology->loose_count && topology->loose_count < loose_before)
        take_linked(topology);
    if (!topology->branched || !topology->loose_count)
        return;
    ArenaMark mark = arena_mark(topology->scratch);
    Indices repeats = find_repeats(topology);
    if (repeats.count) {
        topology->loose_count -= (uint32_t)repeats.count;
        relabel(topology, repeats, LEFT_OUT);
        take_linked(topology);
        topology->loose_count += (uint32_t)repeats.count;
        relabel(topology, repeats, LOOSE);
    }
    arena_rewind(topology->scratch, mark);
}

void take_surfaces(Topology *topology)
{
    uint32_t *sets = union_find_new(topology->scratch, topology->triangle_count);
    for (uint32_t half_edge = 0; half_edge < 3 * topology->triangle_count; half_edge++)
        if (topology->shell_of[half_edge / 3] == LOOSE)
            union_find_join(sets, half_edge / 3, topology->around[half_edge] / 3);
    for (uint32_t t = 0; t < topology->triangle_count; t++) {
        if (topology->shell_of[t] != LOOSE)
            continue;
        uint32_t first = union_find_root(sets, t);
        topology->shell_of[t] = first == t ? (uint32_t)topology->shells.count : topology->shell_of[first];
        if (first == t)
            PUSH_IN(topology->scratch, topology->shells, (FoundShell){0});
    }
    topology->loose_count = 0;
}
