#include "base/sort.h"
#include "geom/sweep.h"
#include "geom/tree.h"

static void merge_corners(Vec2 *corners, uint32_t count, const Tree *tree, double reach, Indices *near)
{
    for (uint32_t i = 0; i < count; i++) {
        tree_find(tree, box3_grown(point_box(corners, i), reach), near);
        uint32_t first = i;
        for (size_t k = 0; k < near->count; k++)
            if (near->items[k] < first && distance2(corners[near->items[k]], corners[i]) <= reach)
                first = near->items[k];
        corners[i] = corners[first];
    }
}

Rings rings_weld(const Rings *rings, double reach, Arena *arena)
{
    uint32_t count = rings_corner_count(rings), *ends = NEW(arena, uint32_t, rings->ring_count);
    Vec2 *corners = arena_copy(arena, rings->corners, count * sizeof *corners);
    Tree tree = tree_build(2, count, point_box, corners, 1);
    Indices near = {0};
    merge_corners(corners, count, &tree, reach, &near);

    Points welded = {0};
    LIST(Ranked) on_edge = {0};
    for (uint32_t ring = 0; ring < rings->ring_count; ring++) {
        for (uint32_t start = ring_start(rings, ring), i = start; i < rings->ends[ring]; i++) {
            Vec2 from = corners[i], to = corners[i + 1 < rings->ends[ring] ? i + 1 : start];
            tree_find_along(&tree, lift(from), lift(sub2(to, from)), 1, 3 * reach, &near);
            on_edge.count = 0;
            /* The cap keeps a ring that runs over itself again and again from growing quadratically. */
            for (size_t k = 0; k < near.count && welded.count < 8 * (size_t)count + 1000; k++) {
                Vec2 corner = corners[near.items[k]];
                if (!same2(corner, from) && !same2(corner, to) && segment_distance(from, to, corner) <= reach)
                    PUSH_IN(arena, on_edge, (Ranked){nearest_share(from, to, corner), 0, near.items[k]});
            }
            sort_ranked(on_edge.items, on_edge.count, arena);
            PUSH_IN(arena, welded, from);
            for (size_t k = 0; k < on_edge.count; k++)
                PUSH_IN(arena, welded, corners[on_edge.items[k].index]);
        }
        ends[ring] = (uint32_t)welded.count;
    }
    RELEASE(near);
    tree_release(&tree);
    return (Rings){welded.items, ends, rings->ring_count};
}
