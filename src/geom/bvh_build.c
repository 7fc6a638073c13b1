/* Items are sorted along the Z-order curve and packed bottom up, as in Kamel and Faloutsos, "On Packing R-trees",
 * but with Morton codes in place of Hilbert's. */
#include "base/fast_path.h"
#include "base/pipeline.h"
#include "base/sort.h"
#include "geom/bvh.h"

enum { LEAST_SAMPLES = 31, SAMPLES = 255, GRAIN = 8192, KEY_BITS = 30, RESORT_DEPTH = 6, SPLIT_STEP = 33 };

typedef struct {
    Bvh *bvh;
    BoxOf box_of;
    const void *context;
    size_t width; /* floats in a box */
    float *boxes;
    uint64_t *order, *spare; /* key, then item */
    uint8_t *splits;         /* how coarse a cell boundary lies just before each entry */
    float large;
    double low[3], scale; /* the grid of the keys */
} Builder;

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A ray's box is endless, and is placed by the end that it has. */
static inline double middle_of(double low, double high)
{
    double middle = (low + high) / 2;
    if (isfinite(middle))
        return middle;
    return isinf(high) ? low : high;
}

static void set_grid(Builder *builder, const double low[3], const double high[3])
{
    double side = 0;
    for (int axis = 0; axis < builder->bvh->dims; axis++) {
        builder->low[axis] = low[axis];
        side = greater(side, high[axis] - low[axis]);
    }
    builder->scale = side > 0 ? (double)(1 << KEY_BITS / builder->bvh->dims) / side : 0;
}

/* The origin, the grid and the usual size come from quantiles of a sample, which an outlier cannot move. */
static void survey(Builder *builder, size_t count)
{
    double samples[4][SAMPLES], middle[3] = {0}, low[3] = {0}, high[3] = {0};
    size_t taken = 0, wanted = MIN(count, MIN(LEAST_SAMPLES + count / 64, (size_t)SAMPLES));
    for (size_t i = 0; i < wanted; i++) {
        Box3 box = builder->box_of(builder->context, (size_t)((uint64_t)(count - 1) * i / MAX(wanted - 1, 1)));
        samples[3][taken] = largest3(sub3(box.high, box.low));
        for (int axis = 0; axis < 3; axis++)
            samples[axis][taken] = middle_of(part3(box.low, axis), part3(box.high, axis));
        taken += isfinite(samples[0][taken] + samples[1][taken] + samples[2][taken]) != 0;
    }
    for (int row = 0; row < 4; row++)
        qsort(samples[row], taken, sizeof(double), compare_doubles);
    for (int axis = 0; axis < 3 && taken; axis++) {
        const double *sorted = samples[axis];
        double margin = (sorted[taken - 1 - taken / 64] - sorted[taken / 64]) / 16;
        middle[axis] = sorted[taken / 2];
        low[axis] = sorted[taken / 64] - margin - middle[axis];
        high[axis] = sorted[taken - 1 - taken / 64] + margin - middle[axis];
    }
    builder->bvh->origin = (Vec3){middle[0], middle[1], middle[2]};
    set_grid(builder, low, high);
    double spacing = builder->scale > 0 ? (1 << KEY_BITS / builder->bvh->dims) / builder->scale /
                                              pow((double)count, 1.0 / builder->bvh->dims)
                                        : 0;
    builder->large = taken ? (float)greater(8 * samples[3][taken / 2], 4 * spacing) : 0;
}

/* Both at once, in the halves of a word. */
static inline uint32_t interleave(uint32_t x, uint32_t y)
{
    uint64_t both = pair_of(y, x);
    both = (both | both << 8) & 0x00ff00ff00ff00ff;
    both = (both | both << 4) & 0x0f0f0f0f0f0f0f0f;
    both = (both | both << 2) & 0x3333333333333333;
    both = (both | both << 1) & 0x5555555555555555;
    return (uint32_t)(both | both >> 31);
}

static inline uint32_t spread_by_three(uint32_t x)
{
    x = (x | x << 16) & 0x030000ff;
    x = (x | x << 8) & 0x0300f00f;
    x = (x | x << 4) & 0x030c30c3;
    return (x | x << 2) & 0x09249249;
}

/* A Morton code below a class of size, so that a few huge boxes do not swell the nodes of the small ones. */
static inline uint64_t keyed(const Builder *builder, int dims, const float *box, uint32_t item)
{
    uint32_t cells[3] = {0};
    float size = 0;
    for (int axis = 0; axis < dims; axis++, box += 2) {
        double cell = (middle_of(box[0], box[1]) - builder->low[axis]) * builder->scale;
        cells[axis] = (uint32_t)(int32_t)clamp(cell, 0, dims == 2 ? 32767 : 1023);
        size = MAX(size, box[1] - box[0]);
    }
    uint32_t key = dims == 2
                       ? interleave(cells[0], cells[1])
                       : spread_by_three(cells[0]) | spread_by_three(cells[1]) << 1 | spread_by_three(cells[2]) << 2;
    uint32_t size_class = size > builder->large ? 1U + (size > 16 * builder->large) + (size > 256 * builder->large) : 0;
    return pair_of(size_class << KEY_BITS | key, item);
}

static inline void measure_item(const Builder *builder, int dims, uint32_t item)
{
    float local[6];
    bvh_localise(builder->bvh, builder->box_of(builder->context, item), local);
    for (int i = 0; i < 2 * dims; i++)
        builder->boxes[2 * (size_t)dims * item + (size_t)i] = local[i];
    builder->order[item] = keyed(builder, dims, local, item);
}

static void measure_items(void *context, size_t from, size_t to)
{
    const Builder *builder = context;
    for (uint32_t i = (uint32_t)from; i < to; i++) {
        if (builder->width == 4)
            measure_item(builder, 2, i);
        else
            measure_item(builder, 3, i);
    }
}

static bool rekey(Builder *builder, size_t from, size_t to)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = from; i < to; i++) {
        const float *box = builder->boxes + builder->width * (uint32_t)builder->order[i];
        for (int axis = 0; axis < MIN(builder->bvh->dims, 3); axis++, box += 2) {
            double center = middle_of(box[0], box[1]);
            if (isfinite(center)) {
                low[axis] = lesser(low[axis], center);
                high[axis] = greater(high[axis], center);
            }
        }
    }
    set_grid(builder, low, high);
    for (size_t i = from; i < to; i++) {
        uint32_t item = pair_second(builder->order[i]);
        builder->order[i] = keyed(builder, MIN(builder->bvh->dims, 3), builder->boxes + builder->width * item, item);
    }
    return builder->scale > 0;
}

/* Items that share a cell are sorted again on a grid of their own. */
static void sort_items(Builder *builder, size_t from, size_t to, int depth, int threads)
{
    sort_by_upper_half(builder->order + from, builder->spare + from, to - from, threads);
    for (size_t start = from, i = from + 1; i <= to; i++) {
        uint32_t difference = i < to ? (uint32_t)((builder->order[i] ^ builder->order[i - 1]) >> 32) : 1;
        if (!difference)
            continue;
        if (i < to)
            builder->splits[i] = (uint8_t)((RESORT_DEPTH - depth) * SPLIT_STEP + 32 - __builtin_clz(difference));
        if (i - start > 2 * (size_t)SIMD_BOXES && depth < RESORT_DEPTH && rekey(builder, start, i))
            sort_items(builder, start, i, depth + 1, threads);
        start = i;
    }
}

/* Groups each level into nodes, ending each at the coarsest cell boundary within its reach. Returns the first child
 * of every node, and one past the last. */
static Indices plan_nodes(uint8_t *splits, uint32_t count)
{
    Indices firsts = {0};
    uint32_t level_start = 0;
    do {
        uint32_t nodes = 0;
        for (uint32_t first = 0; first < count;) {
            PUSH(firsts, level_start + first);
            splits[nodes++] = splits[first];
            unsigned best = 0;
            for (unsigned size = 2; size <= SIMD_BOXES && first + SIMD_BOXES < count; size++)
                best = MAX(best, (unsigned)splits[first + size] << 8 | size);
            first = best ? first + (best & 255) : count;
        }
        level_start += count;
        count = nodes;
    } while (count > 1);
    PUSH(firsts, level_start);
    return firsts;
}

static void place_items(void *context, size_t from, size_t to)
{
    const Builder *builder = context;
    Bvh *bvh = builder->bvh;
    for (size_t i = from; i < to; i++) {
        /* Fast path (with the other prefetches, 31% of level): the boxes lie in input order, so each would be a cache
         * miss. */
        if (fast_path(FAST_PREFETCH))
            __builtin_prefetch(builder->boxes + builder->width * (uint32_t)builder->order[MIN(i + 24, to - 1)]);
        bvh->links[i] = (uint32_t)builder->order[i];
        for (size_t row = 0; row < builder->width; row++)
            bvh->rows[row * bvh->stride + i] = builder->boxes[builder->width * bvh->links[i] + row];
    }
}

/* One axis at a time, since the axes are independent and each node needs only earlier entries. */
static void bound_nodes(void *context, size_t from, size_t to)
{
    const Bvh *bvh = context;
    for (size_t axis = from; axis < to; axis++) {
        float *lows = bvh->rows + 2 * axis * bvh->stride, *highs = lows + bvh->stride;
        for (uint32_t node = bvh->item_count; node < bvh->entry_count; node++) {
            float low = INFINITY, high = -INFINITY;
            for (uint32_t i = bvh->links[node], end = i + bvh->fans[node - bvh->item_count]; i < end; i++) {
                low = MIN(low, lows[i]);
                high = MAX(high, highs[i]);
            }
            lows[node] = low;
            highs[node] = high;
        }
    }
}

static size_t bvh_bytes(const Bvh *bvh)
{
    return bvh->stride * (2 * (size_t)bvh->dims + 1) * sizeof(float) + bvh->entry_count - bvh->item_count;
}

Bvh bvh_build(int dims, size_t count, BoxOf box_of, const void *context, int threads)
{
    assert(dims == 2 || dims == 3);
    assert(count <= UINT32_MAX);
    Bvh bvh = {.dims = dims, .item_count = (uint32_t)count};
    if (!count)
        return bvh;
    Builder builder = {.bvh = &bvh, .box_of = box_of, .context = context, .width = 2 * (size_t)dims};
    survey(&builder, count);
    builder.boxes = mem_map_used(count * builder.width * sizeof(float));
    builder.order = mem_map_used(count * sizeof(uint64_t));
    builder.spare = mem_map_used(count * sizeof(uint64_t));
    builder.splits = mem_map(count);
    parallel_for(threads, count, GRAIN, measure_items, &builder);
    sort_items(&builder, 0, count, 0, threads);
    mem_pass_on(builder.spare, count * sizeof(uint64_t));

    Indices firsts = plan_nodes(builder.splits, bvh.item_count);
    mem_unmap(builder.splits, count);
    bvh.entry_count = bvh.item_count + (uint32_t)firsts.count - 1;
    bvh.stride = (size_t)bvh.entry_count + SIMD_BOXES;
    bvh.rows = mem_map_used(bvh_bytes(&bvh));
    bvh.links = (void *)(bvh.rows + builder.width * bvh.stride);
    bvh.fans = (void *)(bvh.links + bvh.stride);
    for (size_t i = 0; i + 1 < firsts.count; i++) {
        assert(firsts.items[i + 1] - firsts.items[i] <= SIMD_BOXES);
        bvh.links[count + i] = firsts.items[i];
        bvh.fans[i] = (uint8_t)(firsts.items[i + 1] - firsts.items[i]);
    }
    RELEASE(firsts);
    for (size_t row = 0; row < builder.width; row++) /* read along with the last entries, though never heeded */
        memset(bvh.rows + row * bvh.stride + count, 0, (bvh.stride - count) * sizeof(float));
    parallel_for(threads, count, GRAIN, place_items, &builder);
    mem_pass_on(builder.boxes, count * builder.width * sizeof(float));
    mem_pass_on(builder.order, count * sizeof(uint64_t));
    parallel_for(count > GRAIN ? threads : 1, (size_t)dims, 1, bound_nodes, &bvh);
    return bvh;
}

void bvh_release(Bvh *bvh)
{
    if (bvh->rows)
        mem_pass_on(bvh->rows, bvh_bytes(bvh));
    *bvh = (Bvh){0};
}
