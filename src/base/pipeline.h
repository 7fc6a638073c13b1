/* The ordered worker pool. Jobs are fetched one at a time, worked on side by side, and pass each gate in the order in
 * which they were fetched, so that what they write does not depend on the number of threads. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { GATE_ADMIT, GATE_DELIVER, GATE_COUNT } Gate;

typedef struct Worker Worker;

typedef struct {
    void *context;
    size_t state_size; /* each thread gets this much zeroed state, and keeps it from job to job */
    bool (*fetch)(void *context, void *state, Worker *worker); /* false when there is no job left */
    void (*work)(void *context, void *state, Worker *worker);
    void (*release)(void *state); /* optional */
    bool eager;                   /* start threads at the first job; otherwise only once there is a second */
} Pipeline;

/* The calling thread works too, so a thread that cannot start costs only time. */
void pipeline_run(const Pipeline *pipeline, int threads);

/* Returns once every earlier job has passed the gate. The job then holds it until worker_pass() or its own end.
 * Within fetch, waiting at the last gate waits for all earlier jobs to end. */
void worker_await(Worker *worker, Gate gate);
void worker_pass(Worker *worker, Gate gate);

/* Calls the function on ranges of at most `grain` that cover 0 to `count`, in no set order. */
void parallel_for(int threads, size_t count, size_t grain, void (*function)(void *context, size_t from, size_t to),
                  void *context);

/* Returns `wanted`, or fewer if a limit on the address space leaves too little room for so many threads. It also holds
 * malloc's arenas to that room, so call it before any thread starts. */
int threads_within_limits(int wanted);
