#include "base/memory.h"
#include "base/fast_path.h"
#include "base/os.h"

#include <pthread.h>
#include <setjmp.h>

enum { LARGE_LIST = 32 << 20, MOST_PASSED_ON = 32 };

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
    return (size + OS_HUGE_PAGE - 1) & ~(size_t)(OS_HUGE_PAGE - 1);
}

void *mem_map(size_t size)
{
    if (size < OS_HUGE_PAGE)
        return mem_zeroed(size);
    return checked(size <= SIZE_MAX / 2 ? os_pages_map(whole_pages(size)) : NULL);
}

void mem_unmap(void *block, size_t size)
{
    if (size < OS_HUGE_PAGE)
        free(block);
    else if (block)
        os_pages_unmap(block, whole_pages(size));
}

static struct {
    pthread_mutex_t lock;
    size_t count;
    char *pages[MOST_PASSED_ON];
} passed_on = {PTHREAD_MUTEX_INITIALIZER};

void *mem_map_used(size_t size)
{
    if (size < OS_HUGE_PAGE)
        return mem_alloc(size);
    char *block = mem_map(size);
    bool moved = true;
    pthread_mutex_lock(&passed_on.lock);
    for (size_t at = 0; at < size && passed_on.count && moved; at += OS_HUGE_PAGE)
        moved = os_page_move(passed_on.pages[--passed_on.count], block + at);
    pthread_mutex_unlock(&passed_on.lock);
    return moved ? block : mem_map(size); /* a failed move may have left a hole, which is no longer ours to unmap */
}

void mem_pass_on(void *block, size_t size)
{
    if (size < OS_HUGE_PAGE || !block || !os_pages_can_move()) {
        mem_unmap(block, size);
        return;
    }
    size_t kept = 0;
    pthread_mutex_lock(&passed_on.lock);
    /* Fast path (3% of level): the next mem_map_used() takes these pages, which saves faulting in new ones. */
    for (; fast_path(FAST_PAGE_REUSE) && kept < size && passed_on.count < MOST_PASSED_ON; kept += OS_HUGE_PAGE)
        passed_on.pages[passed_on.count++] = (char *)block + kept;
    pthread_mutex_unlock(&passed_on.lock);
    if (kept < size)
        os_pages_unmap((char *)block + kept, whole_pages(size) - kept);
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
