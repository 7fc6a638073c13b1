#include "engine/ingest.h"
#include "engine/admit.h"
#include "engine/check.h"
#include "engine/coverage.h"
#include "engine/scale.h"

#include <inttypes.h>

/* An input that is not merged meets only the files of --against and --within, and is then forgotten. */
static void compare_scale(const Ingest *ingest, JobContext *job)
{
    scale_take_file(job, ingest->file, ingest->ledger.unit, ingest->model_box);
    if (ingest->mode == MODE_MERGE || ingest->mode == MODE_REFERENCE)
        return;
    scale_check(job);
    job->run->models.count--;
}

/* `together` is the unit of the files that this one is checked with. */
static void finish(Ingest *ingest, JobContext *job, Unit together)
{
    Unit own = ingest->ledger.unit;
    if (own && together && own != together)
        job_warn(job, WARN_MIXED_UNITS, (Location){ingest->file, 0, 0},
                 "its unit is %s, but it is checked with a file in %s, and coordinates are not converted; save both in "
                 "one unit, or if a file declares the wrong one, pass --unit",
                 unit_name(own), unit_name(together));
    job_deliver(job); /* from here on it is this job's turn */
    if (ingest->has_model_box)
        compare_scale(ingest, job);
    if (!ingest->ledger.is_tentative) {
        FileAccount account = ledger_account(&ingest->ledger, ingest->file);
        coverage_take_file(job, &ingest->ledger, ingest->file, ingest->mode != MODE_REFERENCE);
        job_account(job, &account);
    }
    ingest_release(ingest);
}

/* `contributes` is whether the file gives anything to the run, as a merged file with only a boundary does. */
static void check_count(const Ingest *ingest, JobContext *job, bool contributes)
{
    const Config *config = job->run->config;
    Location location = {ingest->file, 0, 0};
    bool is_unchosen = ingest->options->scenes.count && !ingest->scenes_kept && ingest->drops_loose;
    if (ingest->ledger.is_tentative || is_unchosen || run_is_stopped(job->run))
        return;
    if (config->expected_shapes >= 0 && ingest->shapes_checked != (uint64_t)config->expected_shapes)
        job_error(job, location,
                  "it has %" PRIu64
                  " shapes to check, but --expect-shapes says %lld; look for what is missing or extra with --dump",
                  (uint64_t)ingest->shapes_checked, config->expected_shapes);
    else if (contributes || ingest->ledger.has_errors || !job->run->inputs.is_batch || config->allow_empty ||
             (config->allow_blank && !ingest->records) || config->task == TASK_INSPECT)
        return;
    else if (!ingest->records)
        job_warn(job, WARN_NOTHING_CHECKED, location, "it holds no shapes; pass --allow-empty if that is fine");
    else
        job_warn(job, WARN_NOTHING_CHECKED, location,
                 "none of its shapes is left to check once boundaries and filtered shapes are set aside%s; widen the "
                 "filters, or pass --allow-empty if that is fine",
                 ledger_layers_phrase(&ingest->ledger, &job->arena));
}

/* Probes can stream unless a boundary that they must keep to may come after them. */
static Mode first_mode(const Run *run)
{
    bool needs_own_bounds = run->config->bounds_from_file && !run->fixed.bounds_shapes.count;
    bool needs_own_boundaries = run->read.filters.boundaries.count || run->read.finds_frames;
    if (run->config->first) /* the answer is wanted at once, so only those of the fixed files apply */
        needs_own_bounds = needs_own_boundaries = false;
    bool streams = run->pairing == PAIRING_PROBES && run->config->task == TASK_CHECK;
    return streams && !needs_own_bounds && !needs_own_boundaries ? MODE_PROBE_STREAM : MODE_SCENE;
}

void ingest_file(JobContext *job, const InputFile *file)
{
    Scene loose = {0};
    Ingest ingest = {first_mode(job->run), file_label(file->path), &job->run->read, &loose};
    ingest_read(&ingest, job, file);
    if (loose.shapes.count || loose.pairs.count || loose.backdrop.count)
        ingest.shapes_checked += check_scene(job, &loose);
    check_count(&ingest, job, ingest.shapes_checked > 0 || loose.lists_pairs);
    bool is_model = ledger_is_of_model(&ingest.ledger);
    bool has_solids = ingest.shapes_checked && (is_model || loose.dims == 3);
    scene_release(&loose);
    if (has_solids) {
        job_deliver(job);
        coverage_take_solids(job, ingest.file, is_model && ingest.shapes_checked == 1 && !ingest.ledger.has_errors);
    }
    finish(&ingest, job, job->run->fixed.unit);
}

void ingest_merged(JobContext *job, const InputFile *file, Scene *scene)
{
    Ingest ingest = {MODE_MERGE, file_label(file->path), &job->run->read, scene};
    size_t shapes_before = scene->shapes.count, pairs_before = scene->pairs.count, boundaries = 0;
    Unit together = scene->unit ? scene->unit : job->run->fixed.unit;
    ingest_read(&ingest, job, file);
    uint64_t paired = 0;
    for (size_t i = shapes_before; i < scene->shapes.count; i++) {
        ShapeUse use = run_use_of(job->run, scene->shapes.items[i]);
        paired += use == SHAPE_IS_PAIRED;
        boundaries += use == SHAPE_IS_BOUNDARY;
    }
    ingest.shapes_checked = paired;
    check_count(&ingest, job, paired || boundaries || scene->pairs.count > pairs_before);
    finish(&ingest, job, together);
}

bool ingest_reference(JobContext *job, const Reference *reference)
{
    Ingest ingest = {MODE_REFERENCE, file_label(reference->path), reference->options, reference->scene};
    ingest_read(&ingest, job, &(InputFile){reference->path});
    const Format *format = ingest.ledger.format;
    if (reference->is_one_level && ingest.scenes_kept > 1 && format && text_is(format->name, "ldtk")) {
        job_error(job, (Location){ingest.file, 0, 0},
                  "it has %" PRIu64
                  " levels, each in its own coordinates; choose one with --scene, which --inspect lists",
                  ingest.scenes_kept);
        reference->scene->shapes.count = reference->scene->backdrop.count = 0;
    }
    bool holds_any = ingest.records || reference->options->scenes.count; /* a pattern that matches none is an error */
    finish(&ingest, job, job->run->fixed.unit);
    return holds_any;
}
