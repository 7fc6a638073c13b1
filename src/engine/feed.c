#include "engine/feed.h"

typedef struct {
    JobContext *parent;
    const Feed *feed;
    Input input;
    Worker *fetching;
    Ledger *ledger;
} Feeder;

typedef struct {
    JobContext job;
    Chunk chunk;
    ParsedChunk parsed;
} ChunkJob;

/* Whoever writes the input may be waiting for the answers so far. */
static bool before_blocking(void *context)
{
    Feeder *feeder = context;
    Delivery *delivery = &feeder->parent->run->delivery;
    worker_await(feeder->fetching, GATE_DELIVER);
    job_deliver(feeder->parent);
    if (!delivery->sink->flush(delivery->sink->context))
        delivery->stopped = true;
    return !delivery->stopped;
}

static bool fetch(void *context, void *state, Worker *worker)
{
    Feeder *feeder = context;
    feeder->fetching = worker;
    return !run_is_stopped(feeder->parent->run) && input_next(&feeder->input, &((ChunkJob *)state)->chunk);
}

static void work(void *context, void *state, Worker *worker)
{
    Feeder *feeder = context;
    const Feed *feed = feeder->feed;
    ChunkJob *own = state;
    job_begin(&own->job, feeder->parent, worker);
    input_parse(&feeder->input, &own->chunk, &own->parsed);
    if (own->chunk.text.capacity > 16 * (size_t)CHUNK_BYTES) { /* a file that was read whole */
        RELEASE(own->chunk.text);
        if (feeder->input.kind != INPUT_BASELINE)
            arena_release(&own->parsed.scratch);
    }
    worker_await(worker, GATE_ADMIT);
    ledger_take_chunk(feeder->ledger, &own->parsed, &own->job);
    if (feeder->ledger->is_tentative)
        own->parsed.items.count = 0;
    void *admitted = feed->admit(feed->context, &own->parsed, &own->job);
    worker_pass(worker, GATE_ADMIT);
    if (feed->work)
        feed->work(feed->context, admitted, &own->job);
    job_end(&own->job);
}

static void release(void *state)
{
    ChunkJob *own = state;
    job_release(&own->job);
    RELEASE(own->chunk.text);
    parsed_release(&own->parsed);
}

void feed_file(JobContext *job, const char *path, InputKind kind, const Feed *feed)
{
    Ledger own = {0};
    Feeder feeder = {.parent = job, .feed = feed, .ledger = feed->ledger ? feed->ledger : &own};
    input_open(&feeder.input, path, kind, feed->options ? feed->options : &job->run->read);
    feeder.input.threads = job->threads;
    feeder.input.source.before_blocking = before_blocking;
    feeder.input.source.context = &feeder;
    pipeline_run(&(Pipeline){&feeder, sizeof(ChunkJob), fetch, work, release}, job->threads);
    ledger_finish(feeder.ledger, feeder.input.name, job);
    ledger_release(&own);
    input_close(&feeder.input);
}
