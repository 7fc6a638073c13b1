#include "base/os.h"
#include "base/os/features.h"

#include <assert.h>
#include <sys/mman.h>
#include <sys/resource.h>
#if HAVE_M_ARENA_MAX
#include <malloc.h>
#endif

void *os_pages_map(size_t size)
{
    assert(size % OS_HUGE_PAGE == 0 && size <= SIZE_MAX - OS_HUGE_PAGE);
    char *mapped = mmap(NULL, size + OS_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    size_t lead = -(uintptr_t)mapped & (OS_HUGE_PAGE - 1);
    if (lead)
        munmap(mapped, lead);
    munmap(mapped + lead + size, OS_HUGE_PAGE - lead);
#if HAVE_MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void os_pages_unmap(void *pages, size_t size)
{
    munmap(pages, size);
}

bool os_pages_can_move(void)
{
#ifdef SATCHECK_SANITIZED
    return false; /* the sanitizers lose track of pages that move */
#else
    return HAVE_MREMAP_FIXED;
#endif
}

bool os_page_move(void *page, void *onto)
{
#if HAVE_MREMAP_FIXED
    return mremap(page, OS_HUGE_PAGE, OS_HUGE_PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, onto) != MAP_FAILED;
#else
    return false;
#endif
}

static uint64_t soft_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : UINT64_MAX;
}

uint64_t os_memory_limit(void)
{
    uint64_t space = soft_limit(RLIMIT_AS), data = soft_limit(RLIMIT_DATA);
    return space < data ? space : data;
}

void os_limit_malloc_arenas(int count)
{
#if HAVE_M_ARENA_MAX
    mallopt(M_ARENA_MAX, count);
#endif
}
