/* Which triangles are neighbours in a shell, where more than two share an edge. */
#pragma once
#include "geom/topology.h"

/* Triangles that are joined by pairs of half-edges. */
typedef struct {
    uint32_t start, count; /* in `members` */
    uint32_t flips;        /* how many of them are flipped */
    bool unpaired;         /* some half-edge has no twin */
    bool one_sided;        /* no flips make it consistent */
} Patch;

typedef struct {
    LIST(Patch) list;
    uint32_t *members;
    uint32_t *patch_of; /* by triangle */
    bool *flipped;      /* by triangle: it is wound against its patch's first */
} Patches;

/* Sets of half-edges, each on one edge. Set s ends before half_edges[ends[s]]. */
typedef struct {
    Indices half_edges, ends;
} Fans;

static inline uint32_t fan_start(const Fans *fans, size_t fan)
{
    return fan ? fans->ends.items[fan - 1] : 0;
}

/* Pairs the half-edges within each fan, of two or more, so that solids which only touch stay apart. Sets `twins` for
 * those that it pairs. The patches are those that edges with two triangles make. */
void pair_fans(const Topology *topology, const Patches *patches, const Fans *fans, uint32_t *twins);
