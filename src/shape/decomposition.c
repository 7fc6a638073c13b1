#include "shape/decomposition.h"
#include "base/lock.h"
#include "base/sort.h"
#include "geom/affine.h"

#include <stdatomic.h>

enum { SHARED_FROM_VERTICES = 1024, CACHED_VERTICES = 4096, BVH_FROM_PIECES = 64 };

/* A filled polygon keeps its largest 0, 3, 15, 63, ... holes, so that all of them together take little room. */
enum { FILL_LEVELS = 16 };

struct SharedDecomposition {
    pthread_mutex_t lock;
    Arena arena;
    _Atomic(const ConvexDecomposition *) decomposition;
    _Atomic(const Bvh *) edges;
    _Atomic(const Ranked *) holes; /* the largest first */
    _Atomic(const Shape *) filled[FILL_LEVELS];
};

static void destroy_shared(void *shared)
{
    arena_release(&((SharedDecomposition *)shared)->arena);
}

SharedDecomposition *shared_decomposition_new(Arena *arena, size_t vertex_count)
{
    if (vertex_count < SHARED_FROM_VERTICES)
        return NULL;
    SharedDecomposition *shared = arena_alloc_owner(arena, sizeof *shared, destroy_shared);
    shared->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return shared;
}

Vec2 extent_direction(int index)
{
    return rotation2_of_degrees(360.0 / EXTENT_DIRECTIONS * index);
}

double decomposition_extent(const ConvexDecomposition *decomposition, int index)
{
    assert(index >= 0 && index < EXTENT_DIRECTIONS);
    if (decomposition->extents)
        return decomposition->extents[index];
    Vec2 direction = extent_direction(index);
    double extent = -INFINITY;
    for (size_t i = 0; i < decomposition->count; i++) {
        const Piece *piece = &decomposition->pieces[i];
        Vec2 outermost = {direction.x > 0 ? piece->box.high.x : piece->box.low.x,
                          direction.y > 0 ? piece->box.high.y : piece->box.low.y};
        if (dot2(outermost, direction) > extent)
            extent = greater(extent, convex_shadow(piece->convex, direction).high);
    }
    return extent;
}

static Box3 piece_box(const void *pieces, size_t index)
{
    return box_lift(((const Piece *)pieces)[index].box);
}

static void destroy_bvh(void *bvh)
{
    bvh_release(bvh);
}

const ConvexDecomposition *decomposition_from_pieces(PieceList pieces, Arena *arena)
{
    ConvexDecomposition *decomposition = NEW(arena, ConvexDecomposition, 1);
    *decomposition =
        (ConvexDecomposition){.pieces = pieces.items, .count = pieces.count, .box = EMPTY_BOX2, .thinnest = INFINITY};
    decomposition->area = NEW(arena, _Atomic double, 1);
    atomic_init(decomposition->area, -1);
    for (size_t i = 0; i < pieces.count; i++) {
        decomposition->box = box2_join(decomposition->box, pieces.items[i].box);
        decomposition->round |= pieces.items[i].convex.radius > 0;
        decomposition->thinnest = lesser(decomposition->thinnest, pieces.items[i].width);
        decomposition->thickest = greater(decomposition->thickest, pieces.items[i].width);
    }
    if (decomposition->count < BVH_FROM_PIECES)
        return decomposition;
    Bvh *bvh = arena_alloc_owner(arena, sizeof *bvh, destroy_bvh);
    *bvh = bvh_build(2, decomposition->count, piece_box, decomposition->pieces, 1);
    decomposition->bvh = bvh;
    double *extents = NEW(arena, double, EXTENT_DIRECTIONS);
    for (int i = 0; i < EXTENT_DIRECTIONS; i++)
        extents[i] = decomposition_extent(decomposition, i);
    decomposition->extents = extents;
    return decomposition;
}

typedef struct {
    const Shape *shape;
    Arena *arena, *scratch;
    const ConvexDecomposition *decomposition;
} DecompositionJob;

static size_t likely_piece_count(const Shape *shape)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
        return 1;
    case FORM_RINGS:
        return shape->count * 3 / 4;
    case FORM_CHAIN:
    case FORM_MULTI:
        return shape->count;
    case FORM_RAY:
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        break;
    }
    UNREACHABLE();
}

static void decompose_part(const DecompositionJob *job, const Shape *part, PieceList *pieces)
{
    switch (shape_form(part)) {
    case FORM_CONVEX:
    case FORM_RINGS:
        if (part->convex)
            decompose_convex(shape_convex(part), pieces, job->arena);
        else
            decompose_rings(&shape_compound(part)->rings, pieces, job->arena, job->scratch);
        return;
    case FORM_CHAIN:
        for (uint32_t k = 0; k + 1 < part->count; k++)
            decompose_convex((Convex2){shape_vertices(part) + k, 2, 0}, pieces, job->arena);
        return;
    case FORM_MULTI:
    case FORM_RAY:
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        break;
    }
    UNREACHABLE();
}

static void decompose_shape(void *context)
{
    DecompositionJob *job = context;
    PieceList pieces = {0};
    RESERVE_IN(job->arena, pieces, likely_piece_count(job->shape));
    for (size_t i = 0; i < shape_part_count(job->shape); i++)
        decompose_part(job, shape_part(job->shape, i), &pieces);
    job->decomposition = decomposition_from_pieces(pieces, job->arena);
}

static void decompose_shared(void *context)
{
    DecompositionJob *job = context;
    SharedDecomposition *shared = shape_compound(job->shape)->shared;
    if (shared->decomposition)
        return;
    decompose_shape(job);
    shared->decomposition = job->decomposition;
}

static const ConvexDecomposition *shared_decomposition_of(const Shape *shape, SharedDecomposition *shared,
                                                          Arena *scratch)
{
    if (!shared->decomposition)
        run_locked(&shared->lock, decompose_shared, &(DecompositionJob){shape, &shared->arena, scratch, NULL});
    return shared->decomposition;
}

const ConvexDecomposition *decomposition_of(const Shape *shape, DecompositionCache *cache, Arena *scratch)
{
    assert(shape->dims == 2 && !shape_is_ray(shape));
    bool compound = shape_is_compound(shape);
    if (compound && shape_compound(shape)->shared)
        return shared_decomposition_of(shape, shape_compound(shape)->shared, scratch);
    size_t slot = (size_t)((uint64_t)(uintptr_t)shape * 0x9e3779b97f4a7c15 >> 56);
    if (cache->slots[slot].shape == shape)
        return cache->slots[slot].decomposition;
    DecompositionJob job = {shape, &cache->arena, scratch, NULL};
    decompose_shape(&job);
    cache->vertices += shape_vertex_count(shape) + 8;
    if (compound) { /* others are cheap to redo, and a clipped ray is a new shape at an old address */
        cache->slots[slot].shape = shape;
        cache->slots[slot].decomposition = job.decomposition;
    }
    return job.decomposition;
}

static Box3 edge_box(const void *shape, size_t vertex)
{
    const Rings *rings = &shape_compound(shape)->rings;
    uint32_t ring = rings_ring_of(rings, (uint32_t)vertex);
    bool last = vertex + 1 == rings->ends[ring];
    if (last && !shape_is_rings(shape))
        return EMPTY_BOX3;
    return box_lift(
        box2_of_segment(rings->vertices[vertex], rings->vertices[last ? ring_start(rings, ring) : vertex + 1]));
}

static void build_edge_bvh(void *context)
{
    const Shape *shape = *(const Shape **)context;
    SharedDecomposition *shared = shape_compound(shape)->shared;
    if (shared->edges)
        return;
    Bvh *bvh = arena_alloc_owner(&shared->arena, sizeof *bvh, destroy_bvh);
    *bvh = bvh_build(2, shape->count, edge_box, shape, 1);
    shared->edges = bvh;
}

const Bvh *edge_bvh_of(const Shape *shape)
{
    assert(shape_has_outline(shape));
    SharedDecomposition *shared = shape_is_compound(shape) ? shape_compound(shape)->shared : NULL;
    if (shared && !shared->edges)
        run_locked(&shared->lock, build_edge_bvh, (void *)&shape);
    return shared ? shared->edges : NULL;
}

typedef struct {
    const Shape *shape;
    size_t level, kept;
} Filling;

static void rank_holes(void *context)
{
    const Compound *compound = shape_compound(((Filling *)context)->shape);
    const Rings *rings = &compound->rings;
    if (compound->shared->holes)
        return;
    Ranked *holes = NEW(&compound->shared->arena, Ranked, rings->ring_count - 1);
    for (uint32_t ring = 1; ring < rings->ring_count; ring++) {
        Box2 box = points_box(rings->vertices + rings->ends[ring - 1], rings->ends[ring] - rings->ends[ring - 1]);
        holes[ring - 1] = (Ranked){-lesser(box.high.x - box.low.x, box.high.y - box.low.y), 0, ring};
    }
    sort_ranked(holes, rings->ring_count - 1, &compound->shared->arena);
    compound->shared->holes = holes;
}

static void fill_holes(void *context)
{
    const Filling *filling = context;
    const Compound *compound = shape_compound(filling->shape);
    const Rings *rings = &compound->rings;
    SharedDecomposition *shared = compound->shared;
    if (shared->filled[filling->level])
        return;
    Points vertices = {0};
    uint32_t *ends = NEW(&shared->arena, uint32_t, filling->kept + 1);
    for (size_t i = 0; i <= filling->kept; i++) {
        uint32_t ring = i ? shared->holes[i - 1].index : 0;
        for (uint32_t k = ring_start(rings, ring); k < rings->ends[ring]; k++)
            PUSH_IN(&shared->arena, vertices, rings->vertices[k]);
        ends[i] = (uint32_t)vertices.count;
    }
    Shape *filled = arena_alloc(&shared->arena, sizeof(Shape) + sizeof(Compound));
    *filled = *filling->shape;
    filled->count = (uint32_t)vertices.count;
    *(Compound *)(filled + 1) = (Compound){.box = compound->box,
                                           .rings = {vertices.items, ends, (uint32_t)filling->kept + 1},
                                           .shared = shared_decomposition_new(&shared->arena, vertices.count)};
    shared->filled[filling->level] = filled;
}

const Shape *shape_with_holes_filled(const Shape *shape, double size)
{
    SharedDecomposition *shared = shape_is_rings(shape) ? shape_compound(shape)->shared : NULL;
    size_t holes = shared ? shape_rings(shape).ring_count - 1 : 0;
    if (!holes)
        return shape;
    Filling filling = {shape, 0, 0};
    if (!shared->holes)
        run_locked(&shared->lock, rank_holes, &filling);
    for (; filling.kept < holes && -shared->holes[filling.kept].major >= size; filling.level++)
        filling.kept = 4 * filling.kept + 3;
    if (filling.kept >= holes)
        return shape;
    assert(filling.level < FILL_LEVELS);
    if (!shared->filled[filling.level])
        run_locked(&shared->lock, fill_holes, &filling);
    return shared->filled[filling.level];
}

void decomposition_cache_trim(DecompositionCache *cache)
{
    if (cache->vertices > CACHED_VERTICES)
        decomposition_cache_clear(cache);
}

void decomposition_cache_clear(DecompositionCache *cache)
{
    if (!cache->vertices)
        return;
    arena_clear(&cache->arena);
    memset(cache->slots, 0, sizeof cache->slots);
    cache->vertices = 0;
}

void decomposition_query(const ConvexDecomposition *decomposition, const Piece *piece, Vec2 move, double reach,
                         Indices *found)
{
    assert(piece->convex.count >= 1);
    Box2 box = box2_grown(box2_moved(piece->box, move), reach);
    const Vec2 *ends = piece->convex.vertices;
    found->count = 0;
    if (!box2_meets(box, decomposition->box))
        return;
    if (decomposition->bvh && piece->convex.count == 2 &&
        lesser(box.high.x - box.low.x, box.high.y - box.low.y) * sqrt((double)decomposition->count) >
            8 * distance2(decomposition->box.low, decomposition->box.high)) {
        bvh_query_ray(decomposition->bvh, lift(add2(ends[0], move)), lift(sub2(ends[1], ends[0])), 1,
                      reach + piece->convex.radius, found);
    } else if (decomposition->bvh) {
        bvh_query(decomposition->bvh, box_lift(box), found);
    } else {
        RESERVE(*found, decomposition->count);
        size_t count = 0;
        for (uint32_t i = 0; i < decomposition->count; i++) {
            found->items[count] = i;
            count += box2_meets(box, decomposition->pieces[i].box);
        }
        found->count = count;
    }
}

void decomposition_visit_nearest(const ConvexDecomposition *decomposition, Box2 box, double limit,
                                 double (*visit)(void *context, uint32_t piece), void *context)
{
    if (decomposition->bvh) {
        bvh_visit_nearest(decomposition->bvh, box_lift(box), limit, visit, context);
        return;
    }
    for (uint32_t i = 0; i < decomposition->count; i++)
        if (box2_distance(box, decomposition->pieces[i].box) < limit)
            limit = visit(context, i);
}
