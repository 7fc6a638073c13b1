/* Preloaded into satcheck to make calls fail. FAIL_ALLOCATION=N fails the Nth allocation, and creates the file that
 * FAIL_WITNESS names to show that it was reached. FAIL_THREADS=1 lets no thread start. Needs glibc. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");

static bool should_fail(void)
{
    static atomic_long calls;
    const char *chosen = getenv("FAIL_ALLOCATION"), *witness = getenv("FAIL_WITNESS");
    if (!chosen || !witness || ++calls != strtol(chosen, NULL, 10))
        return false;
    close(open(witness, O_CREAT | O_WRONLY, 0600));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return should_fail() ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return should_fail() ? NULL : real_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return should_fail() ? NULL : real_realloc(block, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
    void *(*real)(void *, size_t, int, int, int, off_t) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "mmap64");
    return should_fail() ? MAP_FAILED : real(address, size, protection, flags, fd, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument)
{
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
    return getenv("FAIL_THREADS") ? EAGAIN : real(thread, attributes, start, argument);
}
