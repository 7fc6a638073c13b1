#include "report/html/nearness.h"

static Box3 box_of_place(const void *places, size_t index)
{
    Vec3 place = ((const Vec3 *)places)[index];
    return (Box3){place, place};
}

typedef struct {
    const Vec3 *places;
    Box3 box;
    double distance;
} Nearest;

static double visit_place(void *context, uint32_t item)
{
    Nearest *nearest = context;
    Vec3 place = nearest->places[item];
    return nearest->distance = lesser(nearest->distance, box3_distance((Box3){place, place}, nearest->box));
}

Ranked *by_nearness(const Places *places, size_t count, BoxOf box_of, const void *context, Arena *arena)
{
    assert(places->count);
    Ranked *order = NEW(arena, Ranked, count);
    Bvh bvh = bvh_build(3, places->count, box_of_place, places->items, 1);
    for (uint32_t i = 0; i < count; i++) {
        Nearest nearest = {places->items, box_of(context, i), INFINITY};
        bvh_visit_nearest(&bvh, nearest.box, INFINITY, visit_place, &nearest);
        order[i] = (Ranked){nearest.distance, 0, i};
    }
    bvh_release(&bvh);
    sort_ranked(order, count, arena);
    return order;
}
