/* Bump allocation for things that die together. A zeroed Arena is empty; one thread uses it at a time. */
#pragma once
#include "base/memory.h"

#include <stdarg.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    char *next;
    size_t room;
    ArenaBlock *blocks, *spare;
} Arena;

typedef struct {
    char *next;
    size_t room;
    ArenaBlock *blocks;
} ArenaMark;

/* The slow half of arena_alloc(), for when the current block is too full. */
void *arena_alloc_block(Arena *arena, size_t size);

/* Aligned for doubles and pointers. */
static inline void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        return arena_alloc_block(arena, size);
    void *start = arena->next;
    arena->next += size;
    arena->room -= size;
    return start;
}

static inline void *arena_zeroed(Arena *arena, size_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

/* Zeroed memory that is handed to `destroy` just before the arena frees it. */
void *arena_alloc_owner(Arena *arena, size_t size, void (*destroy)(void *));

/* An empty arena that is released with its parent, even if an allocation fails. */
Arena *arena_child(Arena *parent);

/* These return a copy or a formatted text in the arena. Texts are terminated. */
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* The present state, for arena_rewind(). */
static inline ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->next, arena->room, arena->blocks};
}

/* Frees all that was allocated since the mark. */
void arena_rewind(Arena *arena, ArenaMark mark);

/* Both free everything. The first keeps the blocks for the next use. */
void arena_clear(Arena *arena);
void arena_release(Arena *arena);

/* Hands everything in `from` over to `into`, which must not be rewound to an older mark afterwards. */
void arena_adopt(Arena *into, Arena *from);

/* The same, but `from` may go on filling its last block, for as long as `into` keeps that. */
void arena_adopt_so_far(Arena *into, Arena *from);

/* Behind RESERVE_IN(): returns a copy of the items with room for `needed`, and updates `*capacity`. */
void *arena_list_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

#define NEW(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define NEW_ZEROED(arena, type, count) ((type *)arena_zeroed(arena, sizeof(type) * (size_t)(count)))
#define RESERVE_IN(arena, list, more)                                                                          \
    (!(list).items || (list).count + (more) > (list).capacity                                                  \
         ? (void)((list).items = arena_list_grow(arena, (list).items, &(list).capacity, (list).count + (more), \
                                                 sizeof *(list).items))                                        \
         : (void)0)
#define PUSH_IN(arena, list, ...) \
    (RESERVE_IN(arena, list, 1), (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
