#include "scene/ids.h"
#include "base/pipeline.h"
#include "base/text.h"

static uint32_t hash_of(const char *id)
{
    return (uint32_t)text_hash(id, 0);
}

/* The slot that holds the id, or the empty one where it belongs. */
static uint64_t *probe(const IdTable *table, const ShapeList *shapes, uint32_t hash, const Shape *owner, const char *id)
{
    for (size_t at = hash;; at++) {
        uint64_t *slot = &table->slots[at & (table->capacity - 1)];
        if (!*slot ||
            (*slot >> 32 == hash && strcmp(shapes->items[(uint32_t)*slot - 1]->id, owner ? owner->id : id) == 0))
            return slot;
    }
}

static void make_room(IdTable *table, size_t count)
{
    size_t capacity = MAX(table->capacity, 16);
    while (capacity < count + count / 2)
        capacity *= 2;
    if (capacity == table->capacity)
        return;
    uint64_t *slots = mem_map(capacity * sizeof *slots);
    for (size_t i = 0; i < table->capacity; i++) {
        size_t at = (size_t)(table->slots[i] >> 32);
        while (table->slots[i] && slots[at & (capacity - 1)])
            at++;
        slots[at & (capacity - 1)] |= table->slots[i];
    }
    mem_unmap(table->slots, table->capacity * sizeof *slots);
    table->slots = slots;
    table->capacity = capacity;
}

typedef struct {
    Shape *const *shapes;
    uint32_t *hashes;
} Hashing;

static void hash_ids(void *context, size_t from, size_t to)
{
    const Hashing *job = context;
    for (size_t i = from; i < to; i++) {
        const char *ahead = (const char *)job->shapes[MIN(i + 16, to - 1)];
        __builtin_prefetch(ahead - 8); /* the id usually lies just before its shape */
        __builtin_prefetch(ahead + 16);
        job->hashes[i] = hash_of(job->shapes[i]->id);
    }
}

static void rename_repeat(IdTable *table, const ShapeList *shapes, Shape *shape)
{
    if (!table->first_repeat) {
        table->first_repeat = shape;
        table->first_repeated_id = shape->id;
    }
    NameSlot *seen = names_add(&table->repeats, shape->id, NULL);
    do
        shape->id = arena_format(&table->arena, "%s#%zu", seen->name, ++seen->value + 1);
    while (ids_find(table, shapes, shape->id));
}

void ids_update(IdTable *table, const ShapeList *shapes, int threads)
{
    size_t first = table->indexed, count = shapes->count - first;
    if (!count)
        return;
    make_room(table, shapes->count);
    Hashing job = {shapes->items + first, mem_map(count * sizeof(uint32_t))};
    parallel_for(threads, count, 1 << 14, hash_ids, &job);
    /* Repeats are renamed last, so that a new id never takes one that the file itself uses further on. */
    Indices repeats = {0};
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&table->slots[job.hashes[MIN(i + 24, count - 1)] & (table->capacity - 1)]);
        uint64_t *slot = probe(table, shapes, job.hashes[i], job.shapes[i], NULL);
        if (*slot)
            PUSH(repeats, (uint32_t)(first + i));
        else
            *slot = (uint64_t)job.hashes[i] << 32 | (first + i + 1);
    }
    mem_unmap(job.hashes, count * sizeof(uint32_t));
    for (size_t i = 0; i < repeats.count; i++) {
        Shape *shape = shapes->items[repeats.items[i]];
        rename_repeat(table, shapes, shape);
        uint32_t hash = hash_of(shape->id);
        *probe(table, shapes, hash, shape, NULL) = (uint64_t)hash << 32 | (repeats.items[i] + 1);
    }
    RELEASE(repeats);
    table->indexed = shapes->count;
}

Shape *ids_find(const IdTable *table, const ShapeList *shapes, const char *id)
{
    uint64_t slot = table->capacity ? *probe(table, shapes, hash_of(id), NULL, id) : 0;
    return slot ? shapes->items[(uint32_t)slot - 1] : NULL;
}

void ids_drop_index(IdTable *table)
{
    mem_unmap(table->slots, table->capacity * sizeof *table->slots);
    table->slots = NULL;
    table->capacity = 0;
}

void ids_release(IdTable *table)
{
    ids_drop_index(table);
    names_release(&table->repeats);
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
