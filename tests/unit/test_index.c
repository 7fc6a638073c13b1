/* The index must find every pair that brute force finds, whatever the scene is like. */
#include "collide/index.h"
#include "support.h"

typedef enum { SPREAD, CROWDED, OUTLIERS, ON_A_LINE, FAR_FROM_ZERO, WITH_LINES, PARALLEL_LINES, LAYOUT_COUNT } Layout;

enum { SHAPES = 400 };
#define CLEARANCE 0.5

static const Shape *random_shape(Layout layout, int dims, int index)
{
    Vec3 at = random_vector(dims, layout == CROWDED ? 2 : dims == 2 ? 25 : 10), half = abs3(random_vector(dims, 1));
    Turn turn = {TURN_DEGREES, {random_between(0, 360)}};
    if (layout == OUTLIERS && index % 50 == 0)
        *(index % 100 ? &at : &half) = scale3(half, 1e12);
    if (layout == ON_A_LINE)
        at = (Vec3){10 * at.x, 0, 0};
    if (layout == FAR_FROM_ZERO)
        at = add3(at, (Vec3){5e9, -3e9, 0});
    if (layout >= WITH_LINES && index % 4 == 0) {
        Vec3 direction = layout == PARALLEL_LINES ? (Vec3){3, 4, dims - 2} : random_vector(dims, 5);
        if (index % 8)
            return made((Description){SHAPE_RAY, dims, {at, direction}});
        return made((Description){SHAPE_CAPSULE, dims, {along3(at, direction, -30), along3(at, direction, 30), 0.1}});
    }
    return made((Description){SHAPE_OBB, dims, {at, half, 0, turn}});
}

static double half_clearance(const void *context, size_t shape)
{
    return CLEARANCE / 2;
}

static bool has(const Indices *list, uint32_t wanted)
{
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        assert_true(i == 0 || list->items[i - 1] < list->items[i]);
        found |= list->items[i] == wanted;
    }
    return found;
}

static void check_layout(Layout layout, int dims)
{
    const Shape *shapes[SHAPES];
    for (int i = 0; i < SHAPES; i++)
        shapes[i] = random_shape(layout, dims, i);
    SceneIndex index = {shapes, SHAPES, half_clearance};
    index_build(&index, 2);
    index_prepare_pairs(&index, 2);
    Indices later = {0}, near = {0}, scratch = {0};
    size_t close_pairs = 0, candidates = 0;
    for (uint32_t a = 0; a < SHAPES; a++) {
        index_later(&index, a, &scratch, &later);
        index_near(&index, shapes[a], CLEARANCE / 2, &scratch, &near);
        assert_true(!later.count || later.items[0] > a);
        candidates += later.count;
        for (uint32_t b = a + 1; b < SHAPES; b++) {
            Result result = {0};
            pair_test(&test_collider, shapes[a], shapes[b], &(Policy){.clearance = CLEARANCE}, false, &test_arena,
                      &result);
            close_pairs += result.status != STATUS_SEPARATE;
            assert_true(result.status == STATUS_SEPARATE || (has(&later, b) && has(&near, b)));
        }
    }
    assert_in_range(close_pairs, 100, SIZE_MAX);
    /* Slanted shapes that are too short to count as lines have boxes that meet many others. */
    assert_in_range(candidates, close_pairs, layout < WITH_LINES ? 8 * close_pairs : SHAPES * SHAPES / 8);
    assert_true(layout < WITH_LINES || index.lines.lines.count > 0);
    RELEASE(later);
    RELEASE(near);
    RELEASE(scratch);
    index_release(&index);
}

static void the_index_finds_what_brute_force_finds(void **state)
{
    test_collider.method.brief = true;
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int dims = 2; dims <= 3; dims++)
            check_layout(layout, dims);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_index_finds_what_brute_force_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
