/* For what is built when first needed, by whichever thread needs it. */
#pragma once
#include "base/memory.h"

#include <pthread.h>

/* Runs the function under the lock, which is let go even if memory runs out. Another thread may have done its work
 * meanwhile, so the function looks again. */
static inline void run_locked(pthread_mutex_t *lock, void (*function)(void *), void *context)
{
    pthread_mutex_lock(lock);
    bool done = mem_try(function, context);
    pthread_mutex_unlock(lock);
    if (!done)
        mem_fail();
}
