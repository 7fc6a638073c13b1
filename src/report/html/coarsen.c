/* Rossignac and Borrel, "Multi-resolution 3D approximations for rendering complex scenes": the vertices in one cell of
 * a grid become one. Those of the edges or triangles nearest to a finding are pinned. A closed mesh stays closed. */
#include "report/html/coarsen.h"

enum { FINEST_GRID = 2048, LEAST_ELEMENTS = 2000, BYTES_PER_CORNER = 26, PINNED_SHARE = 3 };

/* The number of the point's cell, of which the box's longest side has so many. */
static double cell_of(Vec3 point, Box3 box, int cells)
{
    Vec3 at = scale3(sub3(point, box.low), (cells - 0.5) / greater(largest3(sub3(box.high, box.low)), 1e-300));
    return floor(at.x) + (cells + 1) * (floor(at.y) + (cells + 1) * floor(at.z));
}

typedef struct {
    const Vec2 *corners;
    uint32_t *next; /* in the ring */
    bool *pinned;
} Outlines;

static Box3 box_of_edge(const void *context, size_t index)
{
    const Outlines *outlines = context;
    return box_lift(box2_of_segment(outlines->corners[index], outlines->corners[outlines->next[index]]));
}

/* Adds what is left of a ring or a chain, unless that is too little, and returns whether it did. */
static bool add_coarse_ring(Draft *draft, const Outlines *outlines, uint32_t first, uint32_t size, Box3 box, int cells,
                            Arena *scratch)
{
    size_t start = draft->numbers.count;
    for (uint32_t i = first; i < first + size; i++) {
        Vec2 corner = outlines->corners[i];
        if (i == first || size < 3 || outlines->pinned[i] ||
            cell_of(lift(corner), box, cells) != cell_of(lift(outlines->corners[i - 1]), box, cells)) {
            PUSH_IN(scratch, draft->numbers, corner.x);
            PUSH_IN(scratch, draft->numbers, corner.y);
        }
    }
    uint32_t kept = (uint32_t)(draft->numbers.count - start) / 2;
    if (kept < MIN(size, 3)) {
        draft->numbers.count = start;
        return false;
    }
    PUSH_IN(scratch, draft->ring_sizes, kept);
    return true;
}

/* Holes go with their shell. */
static void draft_outlines(Draft *draft, const Figure *figure, const Outlines *outlines, int cells, Arena *scratch)
{
    const uint32_t *size = figure->geometry.ring_sizes;
    draft->parts.count = draft->ring_sizes.count = draft->numbers.count = 0;
    for (uint32_t i = 0, first = 0; i < figure->geometry.part_count; i++) {
        GeometryPart part = figure->geometry.parts[i];
        uint32_t kept = 0;
        for (uint32_t ring = 0; ring < part.ring_count; ring++, first += *size++)
            if (kept || !ring)
                kept += add_coarse_ring(draft, outlines, first, *size, figure->box, cells, scratch);
        part.ring_count = kept;
        if (kept)
            PUSH_IN(scratch, draft->parts, part);
    }
}

static void coarsen_outlines(Figure *figure, const Places *places, size_t most, Arena *scratch)
{
    uint32_t count = figure->geometry.number_count / 2;
    Outlines outlines = {(const Vec2 *)figure->geometry.numbers, NEW(scratch, uint32_t, count),
                         NEW_ZEROED(scratch, bool, count)};
    const uint32_t *size = figure->geometry.ring_sizes;
    for (uint32_t first = 0; first < count; first += *size++)
        for (uint32_t i = 0; i < *size; i++)
            outlines.next[first + i] = first + (i + 1) % *size;
    const Ranked *near = by_nearness(places, count, box_of_edge, &outlines, scratch);
    for (size_t i = 0; i < MIN(most / PINNED_SHARE, count); i++)
        outlines.pinned[near[i].index] = outlines.pinned[outlines.next[near[i].index]] = true;
    Draft draft = {0};
    for (int cells = FINEST_GRID; cells > 1; cells /= 2) {
        draft_outlines(&draft, figure, &outlines, cells, scratch);
        if (draft.parts.count && draft.numbers.count / 2 <= most) {
            figure_replace(figure, &draft);
            return;
        }
    }
}

typedef struct {
    const PageMesh *mesh;
    Vec3 *placed; /* its vertices, in the scene */
    bool *pinned;
} Facets;

static Box3 box_of_triangle(const void *context, size_t index)
{
    const Facets *facets = context;
    Box3 box = EMPTY_BOX3;
    for (int corner = 0; corner < 3; corner++)
        box = box3_with(box, facets->placed[facets->mesh->triangles[index].at[corner]]);
    return box;
}

/* Returns NULL if no triangle is left, or more than `most`. */
static PageMesh *clustered(const Facets *facets, Box3 box, int cells, size_t most, Arena *scratch)
{
    const PageMesh *mesh = facets->mesh;
    Ranked *order = NEW(scratch, Ranked, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        order[i] = (Ranked){facets->pinned[i] ? INFINITY : cell_of(facets->placed[i], box, cells), 0, i};
    sort_ranked(order, mesh->vertex_count, scratch);
    uint32_t *clusters = NEW(scratch, uint32_t, mesh->vertex_count);
    LIST(Vec3) vertices = {NEW(scratch, Vec3, mesh->vertex_count)};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (!i || facets->pinned[order[i].index] || order[i].major != order[i - 1].major)
            vertices.items[vertices.count++] = mesh->vertices[order[i].index];
        clusters[order[i].index] = (uint32_t)vertices.count - 1;
    }
    LIST(MeshFace) triangles = {0};
    for (uint32_t i = 0; i < mesh->triangle_count && triangles.count <= most; i++) {
        const uint32_t *at = mesh->triangles[i].at;
        uint32_t a = clusters[at[0]], b = clusters[at[1]], c = clusters[at[2]];
        if (a != b && b != c && c != a)
            PUSH_IN(scratch, triangles, (MeshFace){{a, b, c}});
    }
    if (!triangles.count || triangles.count > most)
        return NULL;
    PageMesh *coarse = page_mesh_new((uint32_t)vertices.count, (uint32_t)triangles.count);
    memcpy(coarse->vertices, vertices.items, vertices.count * sizeof(Vec3));
    memcpy(coarse->triangles, triangles.items, triangles.count * sizeof(MeshFace));
    return coarse;
}

static void coarsen_mesh(Figure *figure, const Places *places, size_t most, Arena *scratch)
{
    GeometryPart part = figure->geometry.parts[0];
    const PageMesh *mesh = part.mesh;
    Affine3 placement;
    memcpy(&placement, figure->geometry.numbers, sizeof placement);
    Facets facets = {mesh, NEW(scratch, Vec3, mesh->vertex_count), NEW_ZEROED(scratch, bool, mesh->vertex_count)};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        facets.placed[i] = affine3_apply(&placement, mesh->vertices[i]);
    const Ranked *near = by_nearness(places, mesh->triangle_count, box_of_triangle, &facets, scratch);
    for (size_t i = 0; i < 3 * MIN(most / PINNED_SHARE, mesh->triangle_count); i++)
        facets.pinned[mesh->triangles[near[i / 3].index].at[i % 3]] = true;
    part.mesh = NULL;
    for (int cells = (int)sqrt((double)most); cells > 1 && !part.mesh; cells /= 2) {
        ArenaMark mark = arena_mark(scratch);
        part.mesh = clustered(&facets, figure->box, cells, most, scratch);
        arena_rewind(scratch, mark);
    }
    if (part.mesh)
        figure_replace(figure,
                       &(Draft){.parts = {&part, 1},
                                .numbers = {(double *)figure->geometry.numbers, figure->geometry.number_count}});
}

void figure_coarsen(Figure *figure, const Places *places, Cost room, Arena *scratch)
{
    const Geometry *geometry = &figure->geometry;
    const PageMesh *mesh = geometry->part_count == 1 ? geometry->parts[0].mesh : NULL;
    size_t corners = room.bytes / BYTES_PER_CORNER;
    ArenaMark mark = arena_mark(scratch);
    if (geometry->parts[0].ring_count && corners >= LEAST_ELEMENTS)
        coarsen_outlines(figure, places, corners, scratch);
    else if (mesh && room.stored >= LEAST_ELEMENTS && mesh->triangle_count > room.stored)
        coarsen_mesh(figure, places, room.stored, scratch);
    arena_rewind(scratch, mark);
}
