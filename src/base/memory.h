/* Allocation and growable lists. No allocator here returns NULL: when memory runs out, control goes back to the
 * nearest mem_try(), which returns false. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

typedef LIST(uint32_t) Indices;
typedef LIST(double) Doubles;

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
