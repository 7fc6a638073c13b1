#include "base/memory.h"

#include <setjmp.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LARGE_LIST = 32 << 20 };

static _Thread_local jmp_buf *landing;

bool mem_try(void (*function)(void *), void *context)
{
    jmp_buf here;
    jmp_buf *outer = landing;
    if (setjmp(here)) {
        landing = outer;
        return false;
    }
    landing = &here;
    function(context);
    landing = outer;
    return true;
}

void mem_fail(void)
{
    if (!landing)
        abort(); /* a caller forgot mem_try() */
    longjmp(*landing, 1);
}

static void *checked(void *block)
{
    if (!block)
        mem_fail();
    return block;
}

void *mem_alloc(size_t size)
{
    return checked(malloc(size ? size : 1));
}

void *mem_zeroed(size_t size)
{
    return checked(calloc(size ? size : 1, 1));
}

void *mem_resize(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

static size_t whole_pages(size_t size)
{
    return (size + HUGE_PAGE - 1) & ~(size_t)(HUGE_PAGE - 1);
}

void *mem_map(size_t size)
{
    if (size < HUGE_PAGE)
        return mem_zeroed(size);
    size = whole_pages(size);
    char *mapped = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        mem_fail();
    size_t lead = -(uintptr_t)mapped & (HUGE_PAGE - 1);
    if (lead)
        munmap(mapped, lead);
    munmap(mapped + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void mem_unmap(void *block, size_t size)
{
    if (size < HUGE_PAGE)
        free(block);
    else if (block)
        munmap(block, whole_pages(size));
}

void *list_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    /* Large lists grow by a quarter, so that input at a limit still fits in a gigabyte. */
    size_t grown = MAX(needed, *capacity + (*capacity * item_size > LARGE_LIST ? *capacity / 4 : *capacity) + 16);
    if (grown > SIZE_MAX / item_size)
        mem_fail();
    items = mem_resize(items, grown * item_size);
    *capacity = grown;
    return items;
}
