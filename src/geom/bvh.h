/* A packed, static bounding volume hierarchy (BVH) of axis-aligned boxes in 2D or 3D. Queries may return too much,
 * never too little. */
#pragma once
#include "base/memory.h"
#include "base/simd.h"
#include "geom/vec.h"

/* Entries are the items in space-filling order, then each level of nodes; the root is last. Boxes are floats,
 * measured from `origin` so that a scene far from zero keeps its detail. */
typedef struct {
    int dims;
    Vec3 origin;
    uint32_t item_count, entry_count;
    size_t stride;
    float *rows;     /* laid out for simd.boxes_meeting */
    uint32_t *links; /* an item's index, or a node's first child */
    uint8_t *fans;   /* by entry - item_count: a node's number of children */
} Bvh;

typedef Box3 (*BoxOf)(const void *context, size_t index);

/* The BoxOf for an array of Vec2. */
static inline Box3 point_box(const void *points, size_t index)
{
    Vec2 point = ((const Vec2 *)points)[index];
    return box_lift((Box2){point, point});
}

/* Returns a BVH of the boxes that `box_of` gives for 0 to count - 1; several threads may call it at once. An item
 * with an empty box is never found. */
Bvh bvh_build(int dims, size_t count, BoxOf box_of, const void *context, int threads);
void bvh_release(Bvh *bvh);

/* Writes the box in the BVH's own floats. Rounding keeps order, so boxes that meet as doubles still meet as floats. */
static inline void bvh_localise(const Bvh *bvh, Box3 box, float local[6])
{
    Vec3 low = sub3(box.low, bvh->origin), high = sub3(box.high, bvh->origin);
    local[0] = (float)low.x;
    local[1] = (float)high.x;
    local[2] = (float)low.y;
    local[3] = (float)high.y;
    local[4] = (float)low.z;
    local[5] = (float)high.z;
}

/* A box that holds an entry of a 3D BVH, widened by what rounding to float may have cost. */
static inline Box3 bvh_entry_box(const Bvh *bvh, uint32_t entry)
{
    assert(bvh->dims == 3 && entry < bvh->entry_count);
    const float *row = bvh->rows + entry;
    size_t stride = bvh->stride;
    Vec3 low = {row[0], row[2 * stride], row[4 * stride]}, high = {row[stride], row[3 * stride], row[5 * stride]};
    return (Box3){add3(bvh->origin, along3(low, abs3(low), -0x1p-23)),
                  add3(bvh->origin, along3(high, abs3(high), 0x1p-23))};
}

/* A bit for each child of a node. */
static inline unsigned bvh_all_children(const Bvh *bvh, uint32_t node)
{
    assert(node >= bvh->item_count && node < bvh->entry_count);
    return (1U << bvh->fans[node - bvh->item_count]) - 1;
}

/* Writes each pair of items whose boxes meet, the lesser first, in no set order. Returns how many there are; but if
 * that is over `room`, it has given up. The BVH has at least one item. */
size_t bvh_join(const Bvh *bvh, uint64_t *found, size_t room, int threads);

/* Replaces `found`, a list on the heap, with the items that meet the box, in no set order. */
void bvh_query(const Bvh *bvh, Box3 box, Indices *found);

/* The same for items within `reach` of the points from + t * step, for t from 0 to `length`, which may be infinite. */
void bvh_query_ray(const Bvh *bvh, Vec3 from, Vec3 step, double length, double reach, Indices *found);

/* Visits items, roughly nearest first, whose boxes lie nearer to `box` than the limit. Each visit returns the new
 * limit. */
void bvh_visit_nearest(const Bvh *bvh, Box3 box, double limit, double (*visit)(void *context, uint32_t item),
                       void *context);

/* The same for items whose boxes' shadows on the axis start before the limit, which is infinite at first. */
void bvh_visit_hindmost(const Bvh *bvh, Vec3 axis, double (*visit)(void *context, uint32_t item), void *context);
