/* The context of one job of a worker pool: its thread's scratch memory, and its place in the order of the output. Jobs
 * nest: a file's, its chunks', and those of a large scene's blocks. */
#pragma once
#include "base/pipeline.h"
#include "engine/run.h"

typedef struct JobContext JobContext;
typedef LIST(Result) ResultList;

struct JobContext {
    Run *run;
    JobContext *parent;
    Worker *worker; /* NULL if it is always this job's turn */
    int threads;    /* that work started from here may use */
    bool collects;  /* its children leave their output here instead of waiting for its turn */
    Outbox outbox;
    bool holds_results; /* job_results() then adds to `held`, and sends nothing */
    ResultList held;
    size_t produced; /* roughly, the bytes of output since the job began */

    NarrowPhase narrow;
    BroadPhaseQuery query;
    RuleMemo memo;
    Arena arena; /* lasts as long as the job */
};

/* job_begin() and job_end() bracket a job, and job_release() frees the context after its thread's last. The context is
 * zeroed, or left from an earlier job of the same parent. */
void job_begin(JobContext *job, JobContext *parent, Worker *worker);
void job_end(JobContext *job);
void job_release(JobContext *job);

/* Empties the caches. Call it before testing shapes that may lie where freed ones did. */
void job_forget_shapes(JobContext *job);

/* Waits for the job's turn, and its ancestors', and delivers all that waits in their outboxes. */
void job_deliver(JobContext *job);

/* Delivers if anything that waits points to a shape. Call it before shapes are freed. */
void job_return_shapes(JobContext *job);

/* Counts a result that is not sent. */
static inline void job_count_result(JobContext *job, const Result *result)
{
    job->outbox.tally.statuses[result->status]++;
}

/* Counts the results, and sends them. */
void job_results(JobContext *job, const Result *results, size_t count);

/* Call it only in the job's turn. */
void job_account(JobContext *job, const FileAccount *account);
void job_listing(JobContext *job, const Listing *listing);
void job_diagnostic(JobContext *job, const Diagnostic *diagnostic);
void job_error(JobContext *job, Location location, const char *format, ...) PRINTF_LIKE(3);
void job_warn(JobContext *job, WarningCode code, Location location, const char *format, ...) PRINTF_LIKE(4);

/* These do nothing unless the sink keeps shapes. */
void job_show_scene(JobContext *job, const char *file, const char *id);
void job_show_shapes(JobContext *job, const ShapeList *shapes, bool are_boundaries);

/* Runs the narrow phase on one pair, and sends the result if it is a finding or `always`. The caller sets its `id` and
 * `scene`.
 */
void job_test_pair(JobContext *job, const Shape *a, const Shape *b, const Policy *policy, bool always, Result *result);

/* As rules_match(), valid until the job ends; NULL if there are no rules. */
const RuleMatch *job_match_rules(JobContext *job, const Shape *shape, unsigned seen);

/* Fewer items than this are not worth starting threads for, unless they are costly ones. */
enum { PARALLEL_FROM_ITEMS = 256 };

/* Calls the function on consecutive ranges that cover 0 to `count`, and keeps what they send in order. From
 * `parallel_from` items on, it uses the job's threads. On return nothing that waits points to a shape. */
typedef void (*BlockFunction)(JobContext *job, void *context, size_t from, size_t to);
void job_run_blocks(JobContext *job, size_t count, size_t parallel_from, BlockFunction function, void *context);
