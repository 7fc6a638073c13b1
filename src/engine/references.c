#include "engine/references.h"
#include "base/files.h"
#include "engine/containment.h"
#include "engine/feed.h"
#include "engine/ingest.h"
#include "engine/requirements.h"
#include "engine/unions.h"

static void *keep_entries(void *context, ParsedChunk *parsed, JobContext *job)
{
    Baseline *baseline = context;
    for (const Item *item = parsed->items.items; item != END(parsed->items); item++)
        if (item->kind == ITEM_BASELINE_ENTRY)
            PUSH(baseline->entries, *item->known);
        else if (item->kind == ITEM_PAIR && item->pair->error) /* a broken line that starts like a pair */
            job_diagnostic(job, item->pair->error);
    arena_adopt(&baseline->arena, &parsed->arena);
    return NULL;
}

/* The input that a baseline's path means, from the current folder or else from the baseline's own; or NULL. */
static const char *input_meant(const char *path, const Config *config, const StringMap *inputs, const Inputs *list,
                               Arena *arena)
{
    const char *here = path_beside(NULL, path, arena);
    if (file_status(here).kind == FILE_MISSING)
        here = path_beside(config->baseline, path, arena);
    const StringMapEntry *input = string_map_find(inputs, path_resolved(here, arena));
    return input ? list->files.items[input->value].path : NULL;
}

/* Spells each entry's file as the results will. */
static void respell_files(Baseline *baseline, const Run *run)
{
    StringMap inputs = {0}, spellings = {0};
    LIST(const char *) respelled = {0};
    Arena *arena = &baseline->arena;
    for (size_t i = run->inputs.files.count; i-- > 0;) {
        const char *path = run->inputs.files.items[i].path;
        string_map_add(&inputs, path_resolved(path, arena), NULL)->value = i;
        PUSH_IN(arena, respelled, path);
        string_map_add(&spellings, path, NULL)->value = respelled.count;
    }
    for (BaselineEntry *entry = baseline->entries.items; entry != END(baseline->entries); entry++) {
        StringMapEntry *known = entry->file ? string_map_add(&spellings, entry->file, NULL) : NULL;
        if (known && !known->value) {
            const char *input = input_meant(entry->file, run->config, &inputs, &run->inputs, arena);
            PUSH_IN(arena, respelled, input ? input : entry->file);
            known->value = respelled.count;
        }
        assert(!known || respelled.items);
        entry->file = known ? respelled.items[known->value - 1] : NULL;
    }
    string_map_release(&inputs);
    string_map_release(&spellings);
}

static void load_baseline(Baseline *baseline, JobContext *job)
{
    const ReadOptions options = {0}; /* it is satcheck's own output */
    feed_file(job, job->run->config->baseline, INPUT_BASELINE, &(Feed){baseline, keep_entries, .options = &options});
    respell_files(baseline, job->run);
    job->run->delivery.baseline = baseline;
}

static void load_shapes(JobContext *job, const Reference *reference, bool may_be_empty)
{
    Run *run = job->run;
    Scene *scene = reference->scene;
    if (!ingest_reference(job, reference) && !may_be_empty)
        job_error(job, (Location){scene->file, 0, 0},
                  "it holds no shapes, so there is nothing to check against; name another file");
    scene_make_unions(job, scene, &reference->options->filters);
    scene_update_ids(job, scene, job->threads);
    run->fixed.unit = run->fixed.unit ? run->fixed.unit : scene->unit;
}

/* The options for the inputs, less what is only about those. */
static ReadOptions reference_options(const Run *run)
{
    ReadOptions options = run->read;
    const Format *named = format_named(or_empty(options.format));
    options.format = named && named->parse ? options.format : NULL;
    options.filters.spares_unlayered = false;
    options.file_is_part = true;
    return options;
}

static void load_boundaries(Scene *scene, JobContext *job)
{
    Run *run = job->run;
    ReadOptions options = reference_options(run);
    options.filters.kept = options.filters.excluded = options.scenes = (Patterns){0};
    load_shapes(job, &(Reference){run->config->within, &options, scene}, false);
    SceneParts parts = scene_partition(scene, &options.filters); /* the patterns pick among them, if they match any */
    add_boundaries(job, &run->fixed.boundary_shapes, parts.boundaries.count ? &parts.boundaries : &parts.paired);
    scene_parts_release(&parts, scene);
}

static void load_targets(References *references, JobContext *job)
{
    Run *run = job->run;
    const Config *config = run->config;
    FixedShapes *fixed = &run->fixed;
    Scene *scene = &references->against;
    SceneParts *parts = &references->against_parts;
    ReadOptions options = reference_options(run);
    options.scenes = config->read.scenes;
    options.also_open_lines = options.is_plan = true; /* the walls of a plan are lines */
    load_shapes(job, &(Reference){config->against, &options, scene, .is_one_level = true}, config->allow_empty);
    *parts = scene_partition(scene, &options.filters);
    add_boundaries(job, &fixed->boundary_shapes, &parts->boundaries);
    if (scene->shapes.count && !parts->paired.count && !config->allow_empty)
        job_error(job, (Location){scene->file, 0, 0},
                  "the layer filters leave none of its shapes to check against; add its layers with --layer");
    fixed->targets.shapes = parts->paired;
    fixed->bounds_shapes = parts->bounds;
    fixed->left_out = parts->left_out;
    if (config->task != TASK_CHECK)
        return;
    indexed_shapes_match(&fixed->targets, &run->rules, SEEN_AS_TARGET, job->threads);
    if (parts->paired.count && !config->all)
        indexed_shapes_prepare_probes(&fixed->targets, job->threads);
    boundaries_build(&fixed->bounds, (const Shape *const *)parts->bounds.items, parts->bounds.count, 0, 0);
    const Terms *terms = run_terms(run, fixed->unit);
    ShapeList bounds = parts->bounds.count || !terms || !terms->size_shape
                           ? parts->bounds
                           : (ShapeList){(Shape **)&terms->size_shape, 1};
    if (run->rules.names_bounds && !bounds.count)
        job_error(job, (Location){scene->file, 0, 0}, "it states no size for " BOUNDS_ID "; give one as --bounds WxH");
    else
        fixed->requirements = requirements_new(job, &fixed->targets, &bounds);
}

void references_load(References *references, JobContext *job)
{
    Run *run = job->run;
    const Config *config = run->config;
    if (config->baseline)
        load_baseline(&references->baseline, job);
    if (config->within)
        load_boundaries(&references->within, job);
    if (config->against)
        load_targets(references, job);
    const ShapeList *shapes = &run->fixed.boundary_shapes;
    boundaries_build(&run->fixed.boundaries, (const Shape *const *)shapes->items, shapes->count, 0, 0);
}

void references_release(References *references, Run *run)
{
    requirements_free(run->fixed.requirements);
    boundaries_release(&run->fixed.boundaries);
    boundaries_release(&run->fixed.bounds);
    RELEASE(run->fixed.boundary_shapes);
    indexed_shapes_release(&run->fixed.targets);
    scene_parts_release(&references->against_parts, &references->against);
    scene_release(&references->against);
    scene_release(&references->within);
    baseline_release(&references->baseline);
}
