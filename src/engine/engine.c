#include "engine/engine.h"
#include "base/files.h"
#include "engine/check.h"
#include "engine/coverage.h"
#include "engine/ingest.h"
#include "engine/pair_list.h"
#include "engine/references.h"
#include "engine/scale.h"

enum { SMALL_FILE_BYTES = 4 * CHUNK_BYTES };

typedef struct {
    JobContext *parent;
    size_t next;
} Batch;

typedef struct {
    JobContext job;
    const InputFile *file;
} FileJob;

static bool fetch_file(void *context, void *state, Worker *worker)
{
    Batch *batch = context;
    const Run *run = batch->parent->run;
    if (batch->next == run->inputs.files.count || run_is_stopped(run))
        return false;
    ((FileJob *)state)->file = &run->inputs.files.items[batch->next++];
    return true;
}

static bool is_small_file(const char *path)
{
    FileStatus status = file_status(path);
    return !text_is(path, "-") && status.kind == FILE_REGULAR && status.size <= SMALL_FILE_BYTES;
}

/* Small files are checked side by side, each on one thread. Any other waits for its turn and then has them all. */
static void work_file(void *context, void *state, Worker *worker)
{
    FileJob *own = state;
    job_begin(&own->job, ((Batch *)context)->parent, worker);
    own->job.collects = is_small_file(own->file->path);
    if (own->job.collects)
        own->job.threads = 1;
    else
        job_deliver(&own->job);
    ingest_file(&own->job, own->file);
    job_deliver(&own->job);
}

static void release_file(void *state)
{
    job_release(&((FileJob *)state)->job);
}

static void check_merged(JobContext *job)
{
    const Inputs *inputs = &job->run->inputs;
    Scene merged = {0};
    for (size_t i = 0; i < inputs->files.count && !run_is_stopped(job->run); i++)
        ingest_merged(job, &inputs->files.items[i], &merged);
    merged.file = inputs->files.count == 1 ? merged.file : NULL;
    scale_check(job);
    if (!run_is_stopped(job->run))
        check_scene(job, &merged);
    scene_release(&merged);
}

static void check_each_file(JobContext *job)
{
    const Run *run = job->run;
    const Inputs *inputs = &run->inputs;
    /* A pair list, and results that are kept, would make each file wait for its turn. */
    if (inputs->files.count > 1 && run->pairing != PAIRING_LISTED && !delivery_keeps_results(&run->delivery))
        pipeline_run(&(Pipeline){&(Batch){job, 0}, sizeof(FileJob), fetch_file, work_file, release_file, .eager = true},
                     job->threads);
    else
        for (size_t i = 0; i < inputs->files.count && !run_is_stopped(run); i++)
            ingest_file(job, &inputs->files.items[i]);
}

static void check_inputs(JobContext *job)
{
    Run *run = job->run;
    if (run->pairing == PAIRING_LISTED)
        run->pair_list = pair_list_new(&run->fixed.boundary_shapes);
    if (run->config->merge)
        check_merged(job);
    else
        check_each_file(job);
    if (run->pair_list)
        pair_list_finish(job);
    job_deliver(job);
    if (!run_is_stopped(run))
        coverage_check(job);
}

static void keep_for_selector(Run *run, const Selector *selector)
{
    ReadOptions *read = &run->read;
    read->lists_layers = true;
    read->keep_ancestors |= selector->field == SELECT_GROUP;
    if (selector->field == SELECT_PROPERTY)
        PUSH_IN(&run->arena, read->property_keys, selector->key);
}

static void complete_read_options(Run *run)
{
    const Config *config = run->config;
    ReadOptions *read = &run->read;
    read->keep_params = config->task == TASK_LIST;
    read->keep_bounds = config->task == TASK_CHECK && (config->bounds_from_file || run->rules.names_bounds);
    read->keep_left_out = run->delivery.sink->keeps_shapes;
    read->file_is_part = config->merge || config->against;
    read->keep_all_properties = config->test.duplicates;
    read->lists_layers = config->task == TASK_INSPECT;
    read->filters.has_kinds = read->finds_frames || config->unions.count;
    const Patterns *const lists[] = {&read->filters.kept, &read->filters.excluded, &read->filters.boundaries,
                                     &read->solid,        &read->hole_layers,      &config->unions};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t k = 0; k < lists[i]->count; k++)
            keep_for_selector(run, &lists[i]->items[k].selector);
    for (size_t i = 0; i < run->rules.selectors.count; i++)
        keep_for_selector(run, &run->rules.selectors.items[i]);
    if (run->pairing == PAIRING_PROBES) { /* these are then about the file of --against */
        read->filters.spares_unlayered = true;
        read->scenes = (Patterns){0};
    }
}

static Pairing pairing_of(const Config *config)
{
    assert(!(config->against && config->pairs));
    if (config->against)
        return PAIRING_PROBES;
    return config->pairs ? PAIRING_LISTED : PAIRING_ALL;
}

static void prepare(Run *run, const Config *config, const Sink *sink)
{
    *run = (Run){.config = config,
                 .pairing = pairing_of(config),
                 .read = config->read,
                 .test = config->test,
                 .coverage = coverage_new(),
                 .delivery = {.sink = sink, .stop_at_first = config->stop_at_first}};
    run->read.clearance = config->terms.clearance;
    run->test.brief &= !config->baseline && !sink->keeps_measures && !config->first;
    run->inputs = inputs_list(config, &run->arena);
    rules_build(&run->rules, config->rules->rules.items, config->rules->rules.count);
    terms_build(&run->terms, config, &run->rules);
    complete_read_options(run);
}

Tally engine_run(const Config *config, const Sink *sink)
{
    assert(config->files.count && config->threads > 0 && sink->stream_count <= MOST_STREAMS);
    assert(sink->keeps_results || !sink->keeps_shapes);
    Run run;
    prepare(&run, config, sink);
    JobContext job = {.run = &run, .threads = config->threads, .narrow.options = run.test};
    References references = {0};
    for (size_t i = 0; i < config->rules->errors.count; i++)
        job_diagnostic(&job, &config->rules->errors.items[i]);
    if (!config->rules->errors.count) { /* the rules say what passes, so with a fault in them nothing is checked */
        for (size_t i = 0; i < run.inputs.errors.count; i++)
            job_diagnostic(&job, &run.inputs.errors.items[i]);
        references_load(&references, &job);
        check_inputs(&job);
    }
    job_deliver(&job);

    Tally tally = run.delivery.tally;
    tally.has_baseline = config->baseline;
    tally.has_requirements = run.rules.requirements.count;
    tally.known = references.baseline.claimed;
    tally.resolved = run.delivery.baseline ? coverage_count_resolved(&run) : 0;
    job_release(&job);
    references_release(&references, &run);
    coverage_free(run.coverage);
    terms_release(&run.terms);
    rules_release(&run.rules);
    arena_release(&run.arena);
    return tally;
}
