#include "shape/ids.h"
#include "base/pipeline.h"
#include "base/text.h"

#include <stdatomic.h>

enum { BLOCK = 128, GRAIN = 1 << 14 };

/* The position, from 1, of the shape that has the id. If none has, it is 0, and `claim` takes the free slot. */
static inline uint32_t probe(const IdTable *table, const ShapeList *shapes, uint64_t hash, const char *id,
                             uint32_t claim)
{
    uint32_t mask = (uint32_t)(table->capacity - 1), tag = (uint32_t)(hash >> 32) & ~mask;
    for (uint32_t at = (uint32_t)hash;; at++) {
        _Atomic(uint32_t) *slot = &table->slots[at & mask];
        uint32_t held = atomic_load_explicit(slot, memory_order_relaxed);
        if (!held && (!claim || atomic_compare_exchange_strong(slot, &held, tag | claim)))
            return 0;
        if ((held & ~mask) == tag && strcmp(shapes->items[(held & mask) - 1]->id, id) == 0)
            return held & mask;
    }
}

typedef struct {
    const IdTable *table;
    const ShapeList *shapes;
    size_t first;
    Indices *repeats; /* NULL to give up at the first */
    atomic_bool gave_up;
} Entering;

static void enter_ids(void *context, size_t from, size_t to)
{
    Entering *job = context;
    Shape *const *shapes = job->shapes->items + job->first;
    for (size_t count = 0; from < to && !job->gave_up; from += count) {
        uint64_t hashes[BLOCK];
        count = MIN(to - from, BLOCK);
        for (size_t i = 0; i < count; i++) {
            const char *ahead = (const char *)shapes[MIN(from + i + 16, to - 1)];
            __builtin_prefetch(ahead - 8); /* the id usually lies just before its shape */
            __builtin_prefetch(ahead + 16);
            hashes[i] = text_hash(shapes[from + i]->id, 0);
            __builtin_prefetch(&job->table->slots[hashes[i] & (job->table->capacity - 1)]);
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t position = (uint32_t)(job->first + from + i);
            if (!probe(job->table, job->shapes, hashes[i], shapes[from + i]->id, position + 1))
                continue;
            if (job->repeats)
                PUSH(*job->repeats, position);
            else
                job->gave_up = true;
        }
    }
}

static void start_again(IdTable *table, size_t least_capacity)
{
    ids_drop_index(table);
    size_t capacity = 16;
    while (capacity < least_capacity)
        capacity *= 2;
    table->slots = mem_map(capacity * sizeof *table->slots);
    table->capacity = capacity;
}

/* Side by side, which of two shapes keeps an id would depend on timing. So that way is only for when none repeats. */
static void enter_new_ids(IdTable *table, const ShapeList *shapes, int threads, Indices *repeats)
{
    size_t needed = shapes->count + shapes->count / 2 + 1;
    if (table->capacity < needed)
        start_again(table, needed);
    if (threads > 1 && !table->indexed && !table->repeats.count && shapes->count > GRAIN) {
        Entering job = {table, shapes};
        parallel_for(threads, shapes->count, GRAIN, enter_ids, &job);
        if (!job.gave_up)
            return;
        start_again(table, needed);
    }
    enter_ids(&(Entering){table, shapes, table->indexed, repeats}, 0, shapes->count - table->indexed);
}

static bool is_of_model(const Shape *shape)
{
    return shape->labels->group->is_of_model;
}

static void rename_repeat(IdTable *table, const ShapeList *shapes, Shape *shape)
{
    if (!table->first_repeat && !(is_of_model(shape) && is_of_model(ids_find(table, shapes, shape->id)))) {
        table->first_repeat = shape;
        table->first_repeated_id = shape->id;
    }
    StringMapEntry *seen = string_map_add(&table->repeats, shape->id, NULL);
    do
        shape->id = arena_format(&table->arena, "%s#%zu", seen->name, ++seen->value + 1);
    while (ids_find(table, shapes, shape->id));
}

void ids_update(IdTable *table, const ShapeList *shapes, int threads)
{
    if (table->indexed == shapes->count)
        return;
    Indices repeats = {0};
    enter_new_ids(table, shapes, threads, &repeats);
    /* Repeats are renamed last, so that a new id never takes one that the file itself uses further on. */
    for (size_t i = 0; i < repeats.count; i++) {
        Shape *shape = shapes->items[repeats.items[i]];
        rename_repeat(table, shapes, shape);
        probe(table, shapes, text_hash(shape->id, 0), shape->id, repeats.items[i] + 1);
    }
    RELEASE(repeats);
    table->indexed = shapes->count;
}

Shape *ids_find(const IdTable *table, const ShapeList *shapes, const char *id)
{
    uint32_t position = table->capacity ? probe(table, shapes, text_hash(id, 0), id, 0) : 0;
    return position ? shapes->items[position - 1] : NULL;
}

void ids_drop_index(IdTable *table)
{
    mem_pass_on((void *)table->slots, table->capacity * sizeof *table->slots);
    table->slots = NULL;
    table->capacity = table->indexed = 0;
}

void ids_release(IdTable *table)
{
    ids_drop_index(table);
    string_map_release(&table->repeats);
    arena_release(&table->arena);
    *table = (IdTable){0};
}

const char *id_of_position(Arena *arena, uint64_t position)
{
    char text[24], *at = text + sizeof text;
    do
        *--at = (char)('0' + position % 10);
    while (position /= 10);
    *--at = '#';
    return arena_text(arena, at, (size_t)(text + sizeof text - at));
}
