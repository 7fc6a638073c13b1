#include "collide/index.h"
#include "base/pipeline.h"
#include "base/sort.h"
#include "collide/collider.h"

#include <stdatomic.h>

enum { SAMPLES = 63, LONG_IN_SPACINGS = 16, LISTED_PER_SHAPE = 12, LEAVES_PER_JOB = 256 };

/* Places in the lists with a meaning of their own. */
enum { NOT_LISTED, EMPTY_LIST, FIRST_LIST };

static inline double guard_growth(const Shape *shape)
{
    return 2 * GUARD_SHARE * shape->magnitude + shape->labels->uncertainty;
}

static inline double growth_at(const SceneIndex *index, size_t shape)
{
    return guard_growth(index->shapes[shape]) + (index->growth_of ? index->growth_of(index->context, shape) : 0);
}

static Box3 tree_box(const void *context, size_t shape)
{
    const SceneIndex *index = context;
    const char *ahead = (const char *)index->shapes[MIN(shape + 12, index->count - 1)];
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + 64);
    Box3 box = shape_box(index->shapes[shape]);
    Line line;
    bool maybe_line = index->shapes[shape]->form == FORM_RAY ||
                      greater(box.high.x - box.low.x, box.high.y - box.low.y) > index->long_from;
    if (!maybe_line || !line_of_shape(index->shapes[shape], box, index->long_from, &line))
        return box3_grown(box, growth_at(index, shape));
    index->line_numbers[shape] = 1;
    return EMPTY_BOX3;
}

/* The usual distance between neighbours, if the shapes were spread evenly over the middle of the scene. */
static double usual_spacing(const SceneIndex *index)
{
    Ranked samples[3][SAMPLES];
    size_t taken = MIN(index->count, SAMPLES);
    for (size_t i = 0; i < taken; i++) {
        Box3 box = shape_box(index->shapes[(size_t)((uint64_t)index->count * i / taken)]);
        for (int axis = 0; axis < 3; axis++)
            samples[axis][i] = (Ranked){part3(box.low, axis), 0, 0};
    }
    Arena scratch = {0};
    double spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        sort_ranked(samples[axis], taken, &scratch);
        spread = greater(spread, samples[axis][taken - 1 - taken / 16].major - samples[axis][taken / 16].major);
    }
    arena_release(&scratch);
    return spread / pow((double)index->count, 1.0 / index->shapes[0]->dims);
}

void index_build(SceneIndex *index, int threads)
{
    int dims = index->shapes[0]->dims;
    index->long_from = index->count > SAMPLES ? LONG_IN_SPACINGS * usual_spacing(index) : INFINITY;
    index->line_numbers = mem_zeroed(index->count * sizeof(uint32_t)); /* untouched pages cost nothing */
    index->tree = tree_build(dims, index->count, tree_box, index, threads);
    for (uint32_t i = 0; i < index->count; i++) {
        Line line;
        if (!index->line_numbers[i] ||
            !line_of_shape(index->shapes[i], shape_box(index->shapes[i]), index->long_from, &line))
            continue;
        line.thickness += growth_at(index, i);
        line.shape = i;
        PUSH(index->lines.lines, line);
        index->line_numbers[i] = (uint32_t)index->lines.lines.count;
    }
    if (index->lines.lines.count)
        lines_index(&index->lines, dims, threads);
}

typedef struct {
    SceneIndex *index;
    atomic_size_t used;
} Listing;

/* The leaves that meet one leaf, packed so that the same vector test picks among them for each of its items. */
enum { NEAR_LEAVES = 4 * SIMD_BOXES };

typedef struct {
    Indices leaves, entries;
    float rows[6][NEAR_LEAVES];
} Surroundings;

static void list_item(const Tree *tree, Surroundings *around, uint32_t item)
{
    float box[6];
    tree_entry_box(tree, item, box);
    uint32_t shape = tree->links[item];
    Indices *entries = &around->entries;
    RESERVE(*entries, 2 + SIMD_BOXES * around->leaves.count);
    uint32_t *list = entries->items + entries->count + 2, count = 0;
    for (size_t first = 0; first < around->leaves.count; first += SIMD_BOXES) {
        unsigned present = (1U << MIN(around->leaves.count - first, SIMD_BOXES)) - 1;
        for (unsigned leaves = simd.boxes_meeting(around->rows[0] + first, NEAR_LEAVES, tree->dims, box) & present;
             leaves; leaves &= leaves - 1) {
            uint32_t leaf = around->leaves.items[first + (size_t)__builtin_ctz(leaves)];
            const uint32_t *others = tree->links + tree->links[leaf];
            for (unsigned bits = tree_children_meeting(tree, leaf, box); bits; bits &= bits - 1) {
                list[count] = others[__builtin_ctz(bits)];
                count += list[count] > shape;
            }
        }
    }
    list[-2] = shape;
    list[-1] = count;
    entries->count += 2 + count;
}

/* `entries` holds, for each shape, its number, a count, and so many neighbours. */
static void store_lists(Listing *listing, const Indices *entries)
{
    SceneIndex *index = listing->index;
    size_t needed = 0;
    for (size_t at = 0; at < entries->count; at += 2 + entries->items[at + 1])
        needed += entries->items[at + 1] + (entries->items[at + 1] > 0);
    size_t place = atomic_fetch_add(&listing->used, needed);
    for (size_t at = 0; at < entries->count && place + needed <= index->lists_room; at += 2 + entries->items[at + 1]) {
        uint32_t count = entries->items[at + 1], size = count + (count > 0);
        index->starts[entries->items[at]] = count ? (uint32_t)place : EMPTY_LIST;
        for (uint32_t i = 0; i < size; i++)
            index->lists[place + i] = entries->items[at + 1 + i];
        place += size;
        needed -= size;
    }
}

static void list_leaves(void *context, size_t from, size_t to)
{
    Listing *listing = context;
    const Tree *tree = &listing->index->tree;
    Surroundings around = {0};
    for (uint32_t leaf = tree->item_count + (uint32_t)from; leaf < tree->item_count + to; leaf++) {
        if (tree->links[leaf] >= tree->item_count || listing->used > listing->index->lists_room)
            break;
        float box[6];
        tree_entry_box(tree, leaf, box);
        tree_find_leaves(tree, box, &around.leaves);
        if (around.leaves.count > NEAR_LEAVES)
            continue;
        for (size_t i = 0; i < around.leaves.count; i++)
            for (size_t row = 0; row < 2 * (size_t)tree->dims; row++)
                around.rows[row][i] = tree->rows[row * tree->stride + around.leaves.items[i]];
        for (uint32_t i = 0; i < tree->fans[leaf - tree->item_count]; i++)
            list_item(tree, &around, tree->links[leaf] + i);
    }
    store_lists(listing, &around.entries);
    RELEASE(around.leaves);
    RELEASE(around.entries);
}

static void find_along(const SceneIndex *index, const Line *line, Indices *found)
{
    tree_find_along(&index->tree, line->from, line->direction, line->length, line->thickness, found);
}

static void list_before_lines(SceneIndex *index, int threads)
{
    Indices found = {0};
    for (size_t i = 0; i < index->lines.lines.count; i++) {
        const Line *line = &index->lines.lines.items[i];
        find_along(index, line, &found);
        for (size_t k = 0; k < found.count; k++)
            if (found.items[k] < line->shape)
                PUSH(index->before_lines, (uint64_t)found.items[k] << 32 | line->shape);
    }
    RELEASE(found);
    uint64_t *spare = mem_alloc(index->before_lines.count * sizeof *spare);
    sort_by_upper_half(index->before_lines.items, spare, index->before_lines.count, threads);
    free(spare);
}

void index_prepare_pairs(SceneIndex *index, int threads)
{
    index->lists_room = (size_t)MIN((uint64_t)LISTED_PER_SHAPE * index->count + FIRST_LIST, UINT32_MAX);
    index->starts = mem_map(index->count * sizeof(uint32_t));
    index->lists = mem_map(index->lists_room * sizeof(uint32_t));
    Listing listing = {.index = index, .used = FIRST_LIST};
    parallel_for(threads, index->tree.entry_count - index->tree.item_count, LEAVES_PER_JOB, list_leaves, &listing);
    if (index->lines.lines.count)
        list_before_lines(index, threads);
}

static void keep_later(Indices *found, uint32_t shape)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        found->items[kept] = found->items[i];
        kept += found->items[i] > shape;
    }
    found->count = kept;
}

static void add_later_lines(const SceneIndex *index, uint32_t shape, Indices *found)
{
    size_t low = 0, high = index->before_lines.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->before_lines.items[middle] >> 32 < shape)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < index->before_lines.count && index->before_lines.items[low] >> 32 == shape; low++)
        PUSH(*found, (uint32_t)index->before_lines.items[low]);
}

void index_later(const SceneIndex *index, uint32_t shape, Indices *scratch, Indices *found)
{
    __builtin_prefetch(index->lists + index->starts[MIN((size_t)shape + 16, index->count - 1)]);
    if (index->lines.lines.count && index->line_numbers[shape]) {
        const Line *line = &index->lines.lines.items[index->line_numbers[shape] - 1];
        find_along(index, line, found);
        keep_later(found, shape);
        lines_find_line(&index->lines, line, shape + 1, scratch, found);
    } else if (index->starts[shape] == NOT_LISTED) {
        tree_find(&index->tree, box3_grown(shape_box(index->shapes[shape]), growth_at(index, shape)), found);
        keep_later(found, shape);
    } else {
        const uint32_t *list = index->lists + index->starts[shape];
        found->count = 0;
        RESERVE(*found, *list);
        for (; found->count < *list; found->count++)
            found->items[found->count] = list[1 + found->count];
    }
    add_later_lines(index, shape, found);
    sort_indices(found->items, found->count);
}

void index_near(const SceneIndex *index, const Shape *probe, double growth, Indices *scratch, Indices *found)
{
    Box3 box = shape_box(probe);
    Line line;
    growth += guard_growth(probe);
    if (line_of_shape(probe, box, index->long_from, &line)) {
        line.thickness += growth;
        find_along(index, &line, found);
        lines_find_line(&index->lines, &line, 0, scratch, found);
    } else {
        tree_find(&index->tree, box3_grown(box, growth), found);
        lines_find_box(&index->lines, box3_grown(box, growth), scratch, found);
    }
    sort_indices(found->items, found->count);
}

void index_release(SceneIndex *index)
{
    tree_release(&index->tree);
    free(index->line_numbers);
    lines_release(&index->lines);
    RELEASE(index->before_lines);
    if (index->starts)
        mem_unmap(index->starts, index->count * sizeof(uint32_t));
    mem_unmap(index->lists, index->lists_room * sizeof(uint32_t));
}
