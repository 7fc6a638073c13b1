#include "collide/boundary.h"
#include "collide/detail.h"

static Box3 container_box(const void *containers, size_t index)
{
    const Shape *shape = ((const Container *)containers)[index].shape;
    return box3_grown(shape_box(shape), guard_growth(shape));
}

void boundaries_build(Boundaries *boundaries, const Shape *const *shapes, size_t count, double tolerance, double margin)
{
    *boundaries = (Boundaries){.tolerance = tolerance, .margin = margin};
    if (!count)
        return;
    Collider *collider = mem_zeroed(sizeof *collider);
    for (size_t i = 0; i < count; i++) {
        cut_cache_trim(&collider->cuts);
        PUSH(boundaries->containers, container_of(collider, shapes[i], true, &boundaries->arena));
    }
    collider_release(collider);
    free(collider);
    boundaries->tree = tree_build(shapes[0]->dims, count, container_box, boundaries->containers.items, 1);
}

void boundaries_release(Boundaries *boundaries)
{
    RELEASE(boundaries->containers);
    tree_release(&boundaries->tree);
    arena_release(&boundaries->arena);
}

typedef struct {
    const Boundaries *boundaries;
    Collider *collider;
    const Shape *shape;
    const Container *best;
    Fit fit;
    double beyond; /* the best one's excess, less what is allowed */
} Choice;

static double try_boundary(void *context, uint32_t index)
{
    Choice *choice = context;
    const Container *container = &choice->boundaries->containers.items[index];
    double allowed = choice->boundaries->tolerance + guard_of(choice->collider, choice->shape, container->shape);
    Fit fit = container_fit(choice->collider, container, choice->shape, allowed, choice->boundaries->margin);
    if (!choice->best || fit.excess - allowed < choice->beyond ||
        (fit.excess - allowed == choice->beyond && container < choice->best)) {
        choice->best = container;
        choice->fit = fit;
        choice->beyond = fit.excess - allowed;
    }
    /* A boundary whose box is farther off than the best excess cannot do better. */
    return greater(choice->fit.excess, 0) + allowed + 1e-300;
}

bool boundaries_check(const Boundaries *boundaries, Collider *collider, const Shape *shape, Arena *arena,
                      Result *result)
{
    Choice choice = {.boundaries = boundaries, .collider = collider, .shape = shape};
    cut_cache_trim(&collider->cuts);
    tree_visit_nearest(&boundaries->tree, shape_box(shape), INFINITY, try_boundary, &choice);
    double guard = guard_of(collider, shape, choice.best->shape), gap = greater(-choice.fit.excess, 0);
    bool outside = choice.beyond > 0;
    if (!outside && gap >= boundaries->margin - guard)
        return false;
    *result = (Result){.a = shape,
                       .b = choice.best->shape,
                       .scene = result->scene,
                       .status = outside ? STATUS_OUTSIDE : STATUS_NEAR,
                       .at_boundary = true,
                       .measured = !collider->method.brief,
                       .axis = choice.fit.axis,
                       .point = choice.fit.point,
                       .closest = {choice.fit.point, along3(choice.fit.point, choice.fit.axis, gap)},
                       .length = outside       ? choice.fit.excess
                                 : gap > guard ? gap
                                               : 0,
                       .guard = guard,
                       .clearance = boundaries->margin};
    result->detail = collider->method.detail ? detail_of(collider, result, arena) : NULL;
    return true;
}
