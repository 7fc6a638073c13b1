/* A soup of triangles on its way to a Mesh. Triangle t has the half-edges 3t to 3t + 2, each from that corner to the
 * next. */
#pragma once
#include "base/arena.h"
#include "geom/face.h"
#include "geom/vec.h"

/* In place of a shell's number. */
#define LOOSE UINT32_MAX
#define LEFT_OUT (UINT32_MAX - 1)

/* How a closed shell was wound in the file. */
typedef enum { WOUND_OUTWARD, WOUND_INWARD, WOUND_BOTH_WAYS } Winding;

typedef struct {
    double volume; /* positive; 0 for a surface */
    Winding winding;
} FoundShell;

typedef struct {
    Arena *scratch;
    const Vec3 *vertices;
    uint32_t vertex_count, triangle_count;
    double rounding;
    uint32_t *corners;  /* by half-edge: the vertex that it starts at */
    uint32_t *shell_of; /* by triangle */
    bool *flipped;      /* by triangle of a closed shell: its corners run clockwise */
    uint32_t loose_count;
    LIST(FoundShell) shells;
    /* Set by topology_link(): */
    uint32_t *around; /* by half-edge: the next on the same edge, in a ring */
    bool branched;    /* some edge has three triangles or more */
} Topology;

static inline uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t previous_corner(uint32_t corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline Vec3 corner_point(const Topology *topology, uint32_t corner)
{
    return topology->vertices[topology->corners[corner]];
}

static inline bool corners_collapse(const uint32_t at[3])
{
    return at[0] == at[1] || at[1] == at[2] || at[2] == at[0];
}

static inline uint64_t hash_edge(uint32_t from, uint32_t to)
{
    uint64_t hash = pair_of(from, to) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
}

/* Returns a topology, in `scratch`, in which the triangles are loose, or left out if they collapse. It points to the
 * vertices. */
Topology topology_of(const Vec3 *vertices, size_t vertex_count, const MeshFace *triangles, size_t triangle_count,
                     double rounding, Arena *scratch);

/* Links the half-edges of the loose triangles, in linear time. Any other half-edge is a ring by itself. */
void topology_link(Topology *topology);

/* Adds the half-edges on this one's edge to `ring`, a list in the scratch arena, and marks them in `seen`. */
void topology_ring(const Topology *topology, uint32_t half_edge, bool *seen, Indices *ring);
