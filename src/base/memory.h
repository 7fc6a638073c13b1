/* Allocation and growable lists. No allocator here returns NULL: when memory runs out, control goes back to the
 * nearest mem_try(), which returns false. */
#pragma once
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* After a switch that returns for every value of its enum, so that the compiler names a value that is added later. */
#define UNREACHABLE() (assert(false && "unreachable"), __builtin_unreachable())

/* Has the compiler check a format, with the values after it or in a va_list. To gcc for Windows, `printf` alone means
 * Microsoft's old one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(format_at) __attribute__((format(PRINTF_STYLE, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(PRINTF_STYLE, format_at, 0)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(type, a, b)     \
    do {                     \
        type swapped_ = (a); \
        (a) = (b);           \
        (b) = swapped_;      \
    } while (0)

/* Runs the function; false if memory ran out inside it. What it had allocated is then lost, so the run must end. */
bool mem_try(void (*function)(void *), void *context);
_Noreturn void mem_fail(void);

/* All of these are released with free(). */
void *mem_alloc(size_t size);
void *mem_zeroed(size_t size);
void *mem_resize(void *block, size_t size);

/* A zeroed array, on huge pages if it is large, that goes straight back to the system when released. */
void *mem_map(size_t size);
void mem_unmap(void *block, size_t size);

/* The same but not zeroed, and made of passed-on pages as far as there are any. The system takes longer to provide a
 * new page than most loops take to fill it. */
void *mem_map_used(size_t size);

/* As mem_unmap(), for a block that was filled and is soon followed by mem_map_used(). Only so much is kept. */
void mem_pass_on(void *block, size_t size);

#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

typedef LIST(uint32_t) Indices;
typedef LIST(double) Doubles;

/* Two indices in one word, so that pairs sort by the first and then the second. */
typedef LIST(uint64_t) Pairs;

static inline uint64_t pair_of(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}
static inline uint32_t pair_first(uint64_t pair)
{
    return (uint32_t)(pair >> 32);
}
static inline uint32_t pair_second(uint64_t pair)
{
    return (uint32_t)pair;
}

/* Behind RESERVE(): returns the items with room for `needed`, and updates `*capacity`. */
void *list_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* For lists on the heap; a zeroed list is empty. arena.h has the same for lists in an arena. */
#define RESERVE(list, more)                                                                                   \
    (!(list).items || (list).count + (more) > (list).capacity                                                 \
         ? (void)((list).items =                                                                              \
                      list_grow((list).items, &(list).capacity, (list).count + (more), sizeof *(list).items)) \
         : (void)0)
#define PUSH(list, ...) (RESERVE(list, 1), (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define END(list) ((list).items ? (list).items + (list).count : NULL)
#define LAST(list) ((list).items[(list).count - 1])
#define RELEASE(list) (free((list).items), (list).items = NULL, (void)((list).count = (list).capacity = 0))
