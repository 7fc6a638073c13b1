#include "base/pipeline.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/os.h"

#include <pthread.h>
#include <stdatomic.h>

enum { YIELDS_BEFORE_SLEEP = 200, STACK_SIZE = 2 << 20 };

typedef struct {
    const Pipeline *pipeline;
    pthread_mutex_t fetching, waiting;
    pthread_cond_t moved;
    atomic_size_t turn[GATE_COUNT];
    atomic_bool out_of_memory;
    /* under `fetching` */
    size_t next_job;
    bool exhausted;
    int started, most;
    pthread_t threads[LIMIT_THREADS];
} Pool;

struct Worker {
    Pool *pool;
    void *state;
    size_t job;
    bool fetching, passed[GATE_COUNT];
};

static void wake_all(Pool *pool)
{
    pthread_mutex_lock(&pool->waiting);
    pthread_cond_broadcast(&pool->moved);
    pthread_mutex_unlock(&pool->waiting);
}

void worker_await(Worker *worker, Gate gate)
{
    Pool *pool = worker->pool;
    /* Most waits are shorter than going to sleep and waking takes. */
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (pool->turn[gate] == worker->job)
            return;
        os_yield();
    }
    pthread_mutex_lock(&pool->waiting);
    while (pool->turn[gate] != worker->job && !pool->out_of_memory)
        pthread_cond_wait(&pool->moved, &pool->waiting);
    pthread_mutex_unlock(&pool->waiting);
    if (pool->out_of_memory)
        mem_fail();
}

void worker_pass(Worker *worker, Gate gate)
{
    if (worker->passed[gate])
        return;
    worker_await(worker, gate);
    worker->passed[gate] = true;
    worker->pool->turn[gate]++;
    wake_all(worker->pool);
}

static void *serve(void *context);

static void start_thread(Pool *pool)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&pool->threads[pool->started], &attributes, serve, pool) == 0)
        pool->started++;
    else
        pool->most = pool->started;
    pthread_attr_destroy(&attributes);
}

static bool fetch_job(Worker *worker)
{
    Pool *pool = worker->pool;
    const Pipeline *pipeline = pool->pipeline;
    pthread_mutex_lock(&pool->fetching);
    *worker = (Worker){.pool = pool, .state = worker->state, .job = pool->next_job++, .fetching = true};
    bool fetched =
        !pool->exhausted && !pool->out_of_memory && pipeline->fetch(pipeline->context, worker->state, worker);
    pool->exhausted = !fetched;
    if (fetched && pool->started < pool->most && (worker->job > 0 || pipeline->eager))
        start_thread(pool);
    worker->fetching = false;
    pthread_mutex_unlock(&pool->fetching);
    return fetched;
}

static void work_until_done(void *context)
{
    Worker *worker = context;
    const Pipeline *pipeline = worker->pool->pipeline;
    worker->state = mem_zeroed(pipeline->state_size);
    while (fetch_job(worker)) {
        pipeline->work(pipeline->context, worker->state, worker);
        for (int gate = 0; gate < GATE_COUNT; gate++)
            worker_pass(worker, (Gate)gate);
    }
}

static void *serve(void *context)
{
    Pool *pool = context;
    Worker worker = {.pool = pool};
    if (!mem_try(work_until_done, &worker)) {
        pool->out_of_memory = true;
        wake_all(pool);
        if (worker.fetching)
            pthread_mutex_unlock(&pool->fetching);
        return NULL; /* the state stays, since jobs under way may point into it */
    }
    if (pool->pipeline->release && !pool->out_of_memory)
        pool->pipeline->release(worker.state);
    free(worker.state);
    return NULL;
}

void pipeline_run(const Pipeline *pipeline, int threads)
{
    Pool pool = {.pipeline = pipeline,
                 .fetching = PTHREAD_MUTEX_INITIALIZER,
                 .waiting = PTHREAD_MUTEX_INITIALIZER,
                 .moved = PTHREAD_COND_INITIALIZER,
                 .most = MIN(threads, LIMIT_THREADS) - 1};
    serve(&pool);
    pthread_mutex_lock(&pool.fetching);
    int started = pool.started;
    pthread_mutex_unlock(&pool.fetching);
    for (int i = 0; i < started; i++)
        pthread_join(pool.threads[i], NULL);
    if (pool.out_of_memory)
        mem_fail();
}

typedef struct {
    size_t count, grain, jobs_left;
    atomic_size_t next;
    void (*function)(void *context, size_t from, size_t to);
    void *context;
} Ranges;

static bool fetch_slice(void *context, void *state, Worker *worker)
{
    Ranges *ranges = context;
    return ranges->next < ranges->count && ranges->jobs_left-- > 0;
}

/* One job per thread, which takes ranges until none is left, so that no range waits at a gate. */
static void work_slice(void *context, void *state, Worker *worker)
{
    Ranges *ranges = context;
    for (size_t from; (from = atomic_fetch_add(&ranges->next, ranges->grain)) < ranges->count;)
        ranges->function(ranges->context, from, MIN(from + ranges->grain, ranges->count));
}

void parallel_for(int threads, size_t count, size_t grain, void (*function)(void *context, size_t from, size_t to),
                  void *context)
{
    assert(grain >= 1);
    if (threads <= 1 || count <= grain) {
        for (size_t from = 0; from < count; from += grain)
            function(context, from, MIN(from + grain, count));
        return;
    }
    Ranges ranges = {count, grain, (size_t)threads, 0, function, context};
    pipeline_run(&(Pipeline){.context = &ranges, .fetch = fetch_slice, .work = work_slice, .eager = true}, threads);
}

int threads_within_limits(int wanted)
{
    /* A thread takes its stack and a job's buffers. A malloc arena reserves 64 MB, and twice that while it is made. */
    enum { THREAD_SIZE = STACK_SIZE + (6 << 20), MALLOC_ARENA_SIZE = 128 << 20 };
    assert(wanted >= 1);
    uint64_t limit = os_memory_limit();
    if (limit == UINT64_MAX)
        return wanted;
    uint64_t share = limit / 16; /* for each of the two; the rest is left for the shapes */
    int threads = (int)MIN((uint64_t)wanted, 1 + share / THREAD_SIZE);
    os_limit_malloc_arenas((int)MIN((uint64_t)threads, 1 + share / MALLOC_ARENA_SIZE));
    return threads;
}
