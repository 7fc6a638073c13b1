/* Keeps the ids of a scene distinct, and finds shapes by them. A zeroed IdTable is empty. */
#pragma once
#include "base/string_map.h"
#include "shape/shape.h"

typedef LIST(Shape *) ShapeList;

typedef struct {
    _Atomic(uint32_t) *slots; /* a position in the list from 1, in the bits below the capacity, under part of a hash */
    size_t capacity, indexed;
    StringMap repeats; /* how often each repeated id has been seen */
    Arena arena;       /* the new ids */
    /* Repeats among mesh files do not count here, since exporters give many parts one name. */
    const Shape *first_repeat;
    const char *first_repeated_id;
} IdTable;

/* Takes in the shapes added to the list since the last call. A repeated id becomes ID#2, ID#3 and so on. */
void ids_update(IdTable *table, const ShapeList *shapes, int threads);

/* NULL if there is none. */
Shape *ids_find(const IdTable *table, const ShapeList *shapes, const char *id);

static inline bool ids_is_repeated(const IdTable *table, const char *id)
{
    return string_map_find(&table->repeats, id) != NULL;
}

/* Frees the memory for finding; the new ids stay. */
void ids_drop_index(IdTable *table);
void ids_release(IdTable *table);

/* `#N`. */
const char *id_of_position(Arena *arena, uint64_t position);
