#include "base/arena.h"

#include <pthread.h>
#include <stdio.h>

/* Blocks are small, so that an adopted arena wastes little, and are cut from huge pages, which fault far less. */
enum { BLOCK_SIZE = 32 << 10, SLAB_SIZE = 2 << 20, BLOCKS_BEFORE_SLABS = 64 };

struct ArenaBlock {
    _Alignas(8) ArenaBlock *older; /* so that what follows the block is aligned with 32-bit pointers too */
    void (*destroy)(void *);
    bool pooled;
};

#ifdef SATCHECK_SANITIZED
/* One malloc for each allocation, so that the sanitizers see every overrun and stale pointer. */
static const size_t own_block_from = 0;
#else
static const size_t own_block_from = BLOCK_SIZE / 8;
#endif

static struct {
    pthread_mutex_t lock;
    ArenaBlock *unused;
    size_t made;
} pool = {PTHREAD_MUTEX_INITIALIZER, NULL, 0};

static void give_back(ArenaBlock *first)
{
    if (!first)
        return;
    ArenaBlock *last = first;
    while (last->older)
        last = last->older;
    pthread_mutex_lock(&pool.lock);
    last->older = pool.unused;
    pool.unused = first;
    pthread_mutex_unlock(&pool.lock);
}

static ArenaBlock *take_block(void)
{
    pthread_mutex_lock(&pool.lock);
    ArenaBlock *block = pool.unused;
    if (block)
        pool.unused = block->older;
    bool small_run = !block && pool.made++ < BLOCKS_BEFORE_SLABS;
    pthread_mutex_unlock(&pool.lock);
    if (block)
        return block;
    if (small_run)
        return mem_alloc(BLOCK_SIZE);
    char *slab = mem_map_used(SLAB_SIZE);
    for (size_t offset = SLAB_SIZE - BLOCK_SIZE; offset > 0; offset -= BLOCK_SIZE) {
        ArenaBlock *cut = (void *)(slab + offset);
        cut->older = block;
        block = cut;
    }
    give_back(block);
    return (void *)slab;
}

void *arena_alloc_block(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        mem_fail();
    ArenaBlock *block = arena->spare;
    if (size >= own_block_from) {
        block = mem_alloc(sizeof *block + size);
        *block = (ArenaBlock){0};
    } else {
        if (block)
            arena->spare = block->older;
        else
            block = take_block();
        block->pooled = true;
        arena->next = (char *)(block + 1) + size;
        arena->room = BLOCK_SIZE - sizeof *block - size;
    }
    block->older = arena->blocks;
    arena->blocks = block;
    return block + 1;
}

void *arena_alloc_owner(Arena *arena, size_t size, void (*destroy)(void *))
{
    ArenaBlock *block = mem_zeroed(sizeof *block + size);
    *block = (ArenaBlock){.older = arena->blocks, .destroy = destroy};
    arena->blocks = block;
    return block + 1;
}

static void destroy_child(void *child)
{
    arena_release(child);
}

Arena *arena_child(Arena *parent)
{
    return arena_alloc_owner(parent, sizeof(Arena), destroy_child);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        mem_fail();
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->blocks != mark.blocks) {
        ArenaBlock *block = arena->blocks;
        assert(block); /* else the mark is not of this arena, or was already rewound past */
        arena->blocks = block->older;
        if (block->pooled) {
            block->older = arena->spare;
            arena->spare = block;
        } else {
            if (block->destroy)
                block->destroy(block + 1);
            free(block);
        }
    }
    arena->next = mark.next;
    arena->room = mark.room;
}

void arena_clear(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
}

void arena_release(Arena *arena)
{
    arena_clear(arena);
    give_back(arena->spare);
    arena->spare = NULL;
}

void arena_adopt_so_far(Arena *into, Arena *from)
{
    assert(into != from);
    if (!from->blocks)
        return;
    ArenaBlock *oldest = from->blocks;
    while (oldest->older)
        oldest = oldest->older;
    oldest->older = into->blocks;
    into->blocks = from->blocks;
    from->blocks = NULL;
}

void arena_adopt(Arena *into, Arena *from)
{
    arena_adopt_so_far(into, from);
    *from = (Arena){.spare = from->spare};
}

void *arena_list_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t grown = MAX(needed, *capacity * 2 + 16);
    if (grown > SIZE_MAX / item_size)
        mem_fail();
    void *larger = arena_alloc(arena, grown * item_size);
    if (*capacity)
        memcpy(larger, items, *capacity * item_size);
    *capacity = grown;
    return larger;
}
