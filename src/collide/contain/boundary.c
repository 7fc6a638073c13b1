#include "collide/contain/boundary.h"
#include "base/lock.h"
#include "base/sort.h"
#include "collide/detail.h"

#include <stdatomic.h>

enum { WITNESSES = 16 };

struct LazyContainer {
    Container container;
    atomic_bool ready;
};

struct ContainerStore {
    pthread_mutex_t lock;
    DecompositionCache pieces; /* never trimmed; its arena also holds the rims */
};

static Box3 boundary_box(const void *shapes, size_t index)
{
    const Shape *shape = ((const Shape *const *)shapes)[index];
    return box3_grown(shape_box(shape), guard_growth(shape));
}

void boundaries_build(Boundaries *boundaries, const Shape *const *shapes, size_t count, double tolerance, double margin)
{
    *boundaries = (Boundaries){.tolerance = tolerance, .margin = margin};
    if (!count)
        return;
    for (size_t i = 0; i < count; i++) {
        bool compound = shape_is_compound(shapes[i]);
        PUSH(boundaries->containers, (LazyContainer){{.shape = shapes[i]}, !compound});
        if (compound && !boundaries->store) {
            boundaries->store = mem_zeroed(sizeof *boundaries->store);
            boundaries->store->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        }
    }
    boundaries->bvh = bvh_build(shapes[0]->dims, count, boundary_box, (const void *)shapes, 1);
}

void boundaries_release(Boundaries *boundaries)
{
    RELEASE(boundaries->containers);
    bvh_release(&boundaries->bvh);
    if (boundaries->store)
        arena_release(&boundaries->store->pieces.arena);
    free(boundaries->store);
    boundaries->store = NULL;
}

typedef struct {
    const Boundaries *boundaries;
    NarrowPhase *narrow;
    LazyContainer *lazy;
} Preparation;

static void prepare(void *context)
{
    const Preparation *job = context;
    DecompositionCache *pieces = &job->boundaries->store->pieces;
    if (job->lazy->ready)
        return;
    Container *container = &job->lazy->container;
    const Shape *shape = container->shape;
    container->area = decomposition_of(shape, pieces, &job->narrow->scratch);
    if (job->boundaries->margin > 0) {
        double seam = job->boundaries->tolerance + guard_of(job->narrow, shape, shape);
        container->rim = rim_of(job->narrow, shape, container->area, seam, &pieces->arena);
    }
    job->lazy->ready = true;
}

static const Container *container_at(const Boundaries *boundaries, NarrowPhase *narrow, uint32_t index)
{
    LazyContainer *lazy = &boundaries->containers.items[index];
    if (!lazy->ready)
        run_locked(&boundaries->store->lock, prepare, &(Preparation){boundaries, narrow, lazy});
    return &lazy->container;
}

typedef struct {
    const Boundaries *boundaries;
    NarrowPhase *narrow;
    const Shape *shape;
    const Container *best;
    Fit fit;
    double beyond; /* the best one's excess, less what is allowed */
    size_t witness_count;
    Vec3 *witnesses; /* the last points of the shape that were found outside a boundary */
    Heap put_off;    /* boundaries that the shape surely leaves, in scrambled order */
} Choice;

/* An excess that the shape is sure to have. It spares a large shape a full test against each of many boundaries. */
static double least_excess(const Choice *choice, const Shape *boundary)
{
    Box3 box = shape_box(boundary);
    double least = 0;
    for (size_t i = 0; i < MIN(choice->witness_count, (size_t)WITNESSES); i++) {
        Box3 both = box3_with(box, choice->witnesses[i]);
        least = greater(least, length3(add3(sub3(box.low, both.low), sub3(both.high, box.high))));
    }
    return least - 4 * NOISE_EPSILON * greater(choice->shape->magnitude, boundary->magnitude);
}

static void fit_in(Choice *choice, uint32_t index, double allowed)
{
    const Container *container = container_at(choice->boundaries, choice->narrow, index);
    Fit fit = container_fit(choice->narrow, container, choice->shape, allowed, choice->boundaries->margin);
    if (fit.excess > allowed && !shape_is_ray(choice->shape))
        choice->witnesses[choice->witness_count++ % WITNESSES] = fit.point;
    if (!choice->best || fit.excess - allowed < choice->beyond ||
        (fit.excess - allowed == choice->beyond && container < choice->best)) {
        choice->best = container;
        choice->fit = fit;
        choice->beyond = fit.excess - allowed;
    }
}

static double allowed_by(const Choice *choice, const Shape *boundary)
{
    return choice->boundaries->tolerance + guard_of(choice->narrow, choice->shape, boundary);
}

/* Along a row of boundaries each may beat the last. In scrambled order, few do. */
static void try_those_put_off(Choice *choice)
{
    while (choice->put_off.count) {
        uint32_t index = heap_pop(&choice->put_off).index;
        const Shape *boundary = choice->boundaries->containers.items[index].container.shape;
        double allowed = allowed_by(choice, boundary);
        if (least_excess(choice, boundary) - allowed <= choice->beyond)
            fit_in(choice, index, allowed);
    }
}

static double try_boundary(void *context, uint32_t index)
{
    Choice *choice = context;
    const Shape *boundary = choice->boundaries->containers.items[index].container.shape;
    if (boundary == choice->shape)
        return INFINITY;
    double allowed = allowed_by(choice, boundary),
           least = choice->witness_count ? least_excess(choice, boundary) - allowed : 0;
    if (least <= 0 || (least <= choice->beyond && choice->witness_count < WITNESSES))
        fit_in(choice, index, allowed);
    else if (least <= choice->beyond)
        heap_push(&choice->put_off, &choice->narrow->scratch, index * 0x9e3779b9U, index);
    if (choice->beyond <= 0 && greater(-choice->fit.excess, 0) >= choice->boundaries->margin)
        return 0; /* there is nothing to report */
    /* A boundary whose box is farther off than the best excess cannot do better. */
    return greater(choice->fit.excess, 0) + allowed + 1e-300;
}

bool boundaries_have_other_than(const Boundaries *boundaries, const Shape *shape)
{
    size_t count = boundaries->containers.count;
    return count > 1 || (count == 1 && boundaries->containers.items[0].container.shape != shape);
}

bool boundaries_check(const Boundaries *boundaries, NarrowPhase *narrow, const Shape *shape, Arena *arena,
                      Result *result)
{
    assert(boundaries_have_other_than(boundaries, shape));
    Vec3 witnesses[WITNESSES];
    Choice choice = {.boundaries = boundaries, .narrow = narrow, .shape = shape, .witnesses = witnesses};
    decomposition_cache_trim(&narrow->decompositions);
    ArenaMark mark = arena_mark(&narrow->scratch);
    bvh_visit_nearest(&boundaries->bvh, shape_box(shape), INFINITY, try_boundary, &choice);
    try_those_put_off(&choice);
    arena_rewind(&narrow->scratch, mark);
    assert(choice.best);
    double guard = guard_of(narrow, shape, choice.best->shape), gap = greater(-choice.fit.excess, 0);
    bool outside = choice.beyond > 0;
    if (!outside && gap >= boundaries->margin - guard)
        return false;
    double distance = gap > guard ? gap : 0;
    *result = (Result){.a = shape,
                       .b = choice.best->shape,
                       .scene = result->scene,
                       .status = outside ? STATUS_OUTSIDE : STATUS_NEAR,
                       .at_boundary = true,
                       .measured = !narrow->options.brief,
                       .axis = choice.fit.axis,
                       .point = choice.fit.point,
                       .closest = {choice.fit.point, along3(choice.fit.point, choice.fit.axis, gap)},
                       .length = outside ? choice.fit.excess : distance,
                       .guard = guard,
                       .clearance = boundaries->margin};
    result->detail = narrow->options.detail ? detail_of(narrow, result, arena) : NULL;
    return true;
}
