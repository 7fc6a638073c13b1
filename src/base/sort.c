#include "base/sort.h"
#include "base/pipeline.h"

enum { FEW = 40, TOP_BITS = 10, BUCKETS = 1 << TOP_BITS, SHARES = 16, MANY = 1 << 15 };

/* Sorts `from` on bits 32 to `top`, and returns whichever of the two arrays then holds the values. */
static uint64_t *sort_low_digits(uint64_t *from, uint64_t *to, size_t count, int top)
{
    if (count <= FEW) {
        for (size_t i = 1; i < count; i++) {
            uint64_t value = from[i];
            size_t at = i;
            for (; at > 0 && from[at - 1] >> 32 > value >> 32; at--)
                from[at] = from[at - 1];
            from[at] = value;
        }
        return from;
    }
    for (int shift = 32; shift < top; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i] >> shift & 255]++] = from[i];
        SWAP(uint64_t *, from, to);
    }
    return from;
}

/* Large inputs are first dealt into buckets by their top bits; each bucket then sorts within the cache. */
typedef struct {
    uint64_t *values, *spare;
    size_t share;
    uint32_t next[SHARES][BUCKETS], starts[BUCKETS + 1];
} Dealing;

static void count_share(void *context, size_t from, size_t to)
{
    Dealing *dealing = context;
    uint32_t *counts = dealing->next[from / dealing->share];
    for (size_t i = from; i < to; i++)
        counts[dealing->values[i] >> (64 - TOP_BITS)]++;
}

static void deal_share(void *context, size_t from, size_t to)
{
    Dealing *dealing = context;
    uint32_t *next = dealing->next[from / dealing->share];
    for (size_t i = from; i < to; i++)
        dealing->spare[next[dealing->values[i] >> (64 - TOP_BITS)]++] = dealing->values[i];
}

static void sort_buckets(void *context, size_t from, size_t to)
{
    Dealing *dealing = context;
    for (size_t bucket = from; bucket < to; bucket++) {
        size_t start = dealing->starts[bucket], count = dealing->starts[bucket + 1] - start;
        uint64_t *home = dealing->values + start;
        uint64_t *sorted = sort_low_digits(dealing->spare + start, home, count, 64 - TOP_BITS);
        if (sorted != home)
            memcpy(home, sorted, count * sizeof *home);
    }
}

void sort_by_upper_half(uint64_t *values, uint64_t *spare, size_t count, int threads)
{
    if (count < MANY) {
        sort_low_digits(values, spare, count, 64); /* an even number of passes */
        return;
    }
    Dealing *dealing = mem_zeroed(sizeof *dealing);
    dealing->values = values;
    dealing->spare = spare;
    dealing->share = count / SHARES + 1;
    parallel_for(threads, count, dealing->share, count_share, dealing);
    uint32_t total = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        for (int share = 0; share < SHARES; share++) {
            uint32_t found = dealing->next[share][bucket];
            dealing->next[share][bucket] = total;
            total += found;
        }
        dealing->starts[bucket + 1] = total;
    }
    parallel_for(threads, count, dealing->share, deal_share, dealing);
    parallel_for(threads, BUCKETS, 8, sort_buckets, dealing);
    free(dealing);
}

void sort_indices(uint32_t *values, size_t count)
{
    enum { COUNTED = 256 };
    if (count <= 8) {
        for (size_t i = 1; i < count; i++)
            for (size_t at = i; at > 0; at--) {
                uint32_t low = MIN(values[at - 1], values[at]), high = MAX(values[at - 1], values[at]);
                values[at - 1] = low;
                values[at] = high;
            }
    } else if (count <= COUNTED) {
        /* Counting the smaller values has no branch to mispredict, and vectorises. */
        int32_t copy[COUNTED] = {0};
        uint8_t taken[COUNTED] = {0};
        size_t padded = (count + 7) & ~(size_t)7;
        for (size_t i = 0; i < padded; i++)
            copy[i] = i < count ? (int32_t)values[i] : INT32_MAX;
        for (size_t i = 0; i < count; i++) {
            int32_t rank = 0;
            for (size_t j = 0; j < padded; j++)
                rank += copy[j] < copy[i];
            values[rank + taken[rank]++] = (uint32_t)copy[i];
        }
    } else {
        uint64_t *wide = mem_alloc(2 * count * sizeof *wide);
        for (size_t i = 0; i < count; i++)
            wide[i] = (uint64_t)values[i] << 32;
        sort_by_upper_half(wide, wide + count, count, 1);
        for (size_t i = 0; i < count; i++)
            values[i] = (uint32_t)(wide[i] >> 32);
        free(wide);
    }
}

static inline bool ranks_before(const Ranked *a, const Ranked *b)
{
    return a->major < b->major || (a->major == b->major && a->minor < b->minor);
}

static void merge_sort(Ranked *values, Ranked *spare, size_t count)
{
    if (count <= 20) {
        for (size_t i = 1; i < count; i++) {
            Ranked value = values[i];
            size_t at = i;
            for (; at > 0 && ranks_before(&value, &values[at - 1]); at--)
                values[at] = values[at - 1];
            values[at] = value;
        }
        return;
    }
    size_t half = count / 2, left = 0, right = half, out = 0;
    merge_sort(values, spare, half);
    merge_sort(values + half, spare, count - half);
    memcpy(spare, values, half * sizeof *values);
    while (left < half)
        values[out++] = right < count && ranks_before(&values[right], &spare[left]) ? values[right++] : spare[left++];
}

void sort_ranked(Ranked *values, size_t count, Arena *scratch)
{
    ArenaMark mark = arena_mark(scratch);
    merge_sort(values, NEW(scratch, Ranked, count / 2), count);
    arena_rewind(scratch, mark);
}

void heap_push(Heap *heap, Arena *arena, double key, uint32_t index)
{
    RESERVE_IN(arena, *heap, 1);
    size_t at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2].key > key; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = (HeapEntry){key, index};
}

HeapEntry heap_pop(Heap *heap)
{
    HeapEntry *items = heap->items;
    HeapEntry least = items[0], moved = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1].key < items[child].key;
        if (items[child].key >= moved.key)
            break;
        items[at] = items[child];
    }
    items[at] = moved;
    return least;
}
