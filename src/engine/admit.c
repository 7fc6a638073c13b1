#include "engine/admit.h"
#include "base/files.h"
#include "base/limits.h"
#include "engine/feed.h"
#include "engine/listed_pairs.h"
#include "engine/ready.h"

/* A stream of shapes runs in constant memory, so only so many of its ids are watched for repeats. */
enum { WATCHED_IDS = 50000, HELD_ERRORS = 1000 };

/* One chunk's way through admit(). */
typedef struct {
    Ingest *ingest;
    ParsedChunk *parsed;
    JobContext *job;
    ReadyWork ready;
    bool loose_refers; /* something that lasts to the end of the file points into the chunk */
} Admission;

static bool keeps_scenes_apart(Mode mode)
{
    switch (mode) {
    case MODE_SCENE:
    case MODE_PAIR_STREAM:
    case MODE_PROBE_STREAM:
        return true;
    case MODE_MERGE:
    case MODE_REFERENCE:
        return false;
    }
    UNREACHABLE();
}

static void add_ready(Admission *admission, Ready ready)
{
    PUSH_IN(&admission->job->arena, admission->ready.list, ready);
}

static bool is_chosen(const Ingest *ingest, const char *scene)
{
    return !ingest->options->scenes.count || patterns_match_layer(&ingest->options->scenes, scene, false);
}

static bool count_scene(Ingest *ingest, const JobContext *job, const char *id)
{
    bool chosen = is_chosen(ingest, id);
    ingest->scenes_kept += chosen;
    ingest->scenes_dropped += !chosen;
    if (chosen && job->run->config->task == TASK_INSPECT)
        ledger_count_scene(&ingest->ledger, id);
    return chosen;
}

static Scene *new_scene(const Ingest *ingest)
{
    Scene *scene = mem_zeroed(sizeof *scene);
    scene->file = ingest->file;
    return scene;
}

/* `group` is the value of a scene column. NULL if --scene drops it. */
static Scene *grouped_scene(Admission *admission, const char *group)
{
    Ingest *ingest = admission->ingest;
    StringMapEntry *entry = string_map_add(&ingest->group_numbers, group, &ingest->arena);
    if (!entry->value) {
        Scene *scene = NULL;
        if (count_scene(ingest, admission->job, entry->name))
            scene = keeps_scenes_apart(ingest->mode) ? new_scene(ingest) : ingest->loose;
        if (scene && scene != ingest->loose)
            scene->id = entry->name;
        PUSH(ingest->grouped, scene);
        entry->value = ingest->grouped.count;
    }
    return ingest->grouped.items[entry->value - 1];
}

/* The scene that a record joins, or NULL if --scene drops it. */
static inline Scene *scene_for(Admission *admission, const char *group)
{
    Ingest *ingest = admission->ingest;
    if (ingest->open)
        return ingest->open;
    if (ingest->section.is_open)
        return ingest->loose;
    if (group)
        return grouped_scene(admission, group);
    return ingest->drops_loose ? NULL : ingest->loose;
}

static void rename_if_repeated(Admission *admission, Shape *shape)
{
    Ingest *ingest = admission->ingest;
    StringMap *ids = &ingest->streamed_ids;
    StringMapEntry *entry =
        ids->count < WATCHED_IDS ? string_map_add(ids, shape->id, &ingest->arena) : string_map_find(ids, shape->id);
    if (!entry || ++entry->value == 1)
        return;
    const char *id = arena_format(&admission->parsed->arena, "%s#%zu", shape->id, entry->value);
    warn_of_repeated_id(admission->job, ingest->loose, shape, shape->id, id);
    shape->id = id;
}

static void count_for_inspection(Admission *admission, const Shape *shape)
{
    if (filters_apply(&admission->ingest->options->filters, shape) != SHAPE_IS_DROPPED)
        ledger_count_shape(&admission->ingest->ledger, shape);
}

static void measure_model(Ingest *ingest, const Shape *shape)
{
    if (filters_apply(&ingest->options->filters, shape) == SHAPE_IS_DROPPED)
        return;
    ingest->model_box = ingest->has_model_box ? box3_join(ingest->model_box, shape_box(shape)) : shape_box(shape);
    ingest->has_model_box = true;
}

static inline void admit_shape(Admission *admission, Shape *shape, const char *group)
{
    Ingest *ingest = admission->ingest;
    JobContext *job = admission->job;
    Scene *scene = scene_for(admission, group);
    job->outbox.tally.shapes_read++;
    if (!scene)
        return;
    bool streams = ingest->mode == MODE_PROBE_STREAM && scene == ingest->loose;
    scene->positions++;
    if (!shape->id)
        shape->id = id_of_position(&admission->parsed->arena, scene->positions);
    else if (streams)
        rename_if_repeated(admission, shape);
    if (!scene->dims)
        scene->dims = shape->dims;
    if (!scene->unit)
        scene->unit = ingest->ledger.unit;
    if (job->run->config->task == TASK_INSPECT)
        count_for_inspection(admission, shape);
    if (shape->dims == 3 && ledger_is_of_model(&ingest->ledger))
        measure_model(ingest, shape);
    if (streams) {
        add_ready(admission, (Ready){READY_PROBE, .probe = shape});
    } else if (shape->dims != scene->dims) {
        job_error(
            job, shape_location(shape),
            "shape '%s': it is %dD, but the scene's first shape is %dD; check 2D and 3D shapes in scenes of their own",
            shape->id, shape->dims, scene->dims);
    } else if (scene->shapes.count < LIMIT_SCENE_SHAPES) {
        PUSH(scene->shapes, shape);
        admission->loose_refers |= scene != ingest->open;
        if (ingest->mode == MODE_MERGE && !ingest->section.is_open)
            PUSH(ingest->own_loose, shape);
    } else {
        job_error(job, shape_location(shape), "shape '%s': the scene is past the limit of %d shapes; split it",
                  shape->id, LIMIT_SCENE_SHAPES);
    }
}

static void admit_backdrop(Admission *admission, Shape *shape, const char *group)
{
    Scene *scene = scene_for(admission, group);
    if (!scene)
        return;
    PUSH(scene->backdrop, shape);
    admission->loose_refers |= scene != admission->ingest->open;
}

/* The pair is resolved now, whatever is kept, so that no report changes which shapes it finds. */
static void stream_pair(Admission *admission, ListedPair *pair)
{
    const Run *run = admission->job->run;
    Scene *scene = admission->ingest->loose;
    if (pair->ids[0] || pair->ids[1])
        scene_update_ids(admission->job, scene, 1);
    pair_resolve(pair, scene, &admission->parsed->arena);
    bool shapes_go_first = run->config->task == TASK_LIST || run->delivery.sink->keeps_shapes;
    if (shapes_go_first && scene->shapes.count) {
        PUSH(scene->pairs, pair);
        scene->pairs_resolved++;
        admission->loose_refers = true;
    } else {
        add_ready(admission, (Ready){READY_PAIR, .pair = pair});
    }
}

static void begin_pair_stream(Admission *admission)
{
    Ingest *ingest = admission->ingest;
    ingest->mode = MODE_PAIR_STREAM;
    for (size_t i = 0; i < ingest->held.count; i++)
        stream_pair(admission, pair_of_told_error(ingest->held.items[i], &admission->parsed->arena));
}

/* Where shapes are tested against others, or others against them, a pair has no place. */
static void refuse_pair(Admission *admission, const ListedPair *pair)
{
    Ingest *ingest = admission->ingest;
    JobContext *job = admission->job;
    bool loses_nothing = ingest->mode == MODE_REFERENCE && pair->ids[0] && pair->ids[1];
    if (!ingest->pairs_refused && !loses_nothing) {
        ingest->pairs_refused = true;
        if (keeps_scenes_apart(ingest->mode))
            job_error(job, pair->location,
                      "the input lists pairs, but --against tests shapes; leave out one or the other");
        else
            job_warn(
                job, WARN_LEFT_OUT, pair->location,
                "pairs, and the shapes inside them, are left out where shapes are tested against a file; list each "
                "shape on its own");
    }
    if (tell_pair_error(job, pair) && ingest->mode == MODE_PROBE_STREAM)
        add_ready(admission, (Ready){READY_BAD_PROBE, .error = pair->error});
}

static void note_pair_list(Ingest *ingest, Scene *scene, bool names_shapes)
{
    scene->lists_pairs = true;
    *(ingest->section.is_open ? &ingest->section.lists_pairs : &ingest->lists_loose_pairs) |= names_shapes;
}

static void admit_pair(Admission *admission, ListedPair *pair)
{
    Ingest *ingest = admission->ingest;
    JobContext *job = admission->job;
    if (ingest->mode == MODE_REFERENCE || job->run->pairing == PAIRING_PROBES) {
        refuse_pair(admission, pair);
        return;
    }
    Scene *scene = scene_for(admission, NULL);
    int inline_count = !pair->ids[0] + !pair->ids[1];
    job->outbox.tally.shapes_read += (uint64_t)inline_count;
    if (!scene)
        return;
    note_pair_list(ingest, scene, inline_count < 2);
    scene->names_shapes |= inline_count < 2;
    scene->has_inline_shapes |= inline_count && !pair->error;
    if (!scene->unit)
        scene->unit = ingest->ledger.unit;
    for (int side = 0; side < 2 && job->run->config->task == TASK_INSPECT && !pair->error; side++)
        if (!pair->ids[side])
            count_for_inspection(admission, pair->shapes[side]);
    if (scene == ingest->open || ingest->mode == MODE_MERGE) {
        PUSH(scene->pairs, pair);
        admission->loose_refers |= scene != ingest->open;
        return;
    }
    if (ingest->mode == MODE_SCENE)
        begin_pair_stream(admission);
    stream_pair(admission, pair);
}

static void admit_bad_shape(Admission *admission, const Diagnostic *error, const char *group)
{
    Scene *scene = scene_for(admission, group);
    if (!scene)
        return;
    scene->positions++;
    if (admission->ingest->mode != MODE_PROBE_STREAM || scene != admission->ingest->loose)
        return;
    if (!error) /* it still needs its answer */
        error =
            parsed_diagnostic(admission->parsed, (Location){0}, "the filters drop this shape, which cannot be read");
    add_ready(admission, (Ready){READY_BAD_PROBE, .error = error});
}

/* Among pairs, even a record that cannot be parsed gets its line of output. */
static void admit_bad_record(Admission *admission, const Diagnostic *error)
{
    Ingest *ingest = admission->ingest;
    Scene *scene = scene_for(admission, NULL);
    if (scene == ingest->loose && scene->lists_pairs) {
        admit_pair(admission, pair_of_told_error(error, &admission->parsed->arena));
        return;
    }
    if (scene == ingest->loose && scene->positions == ingest->held.count && ingest->held.count < HELD_ERRORS) {
        PUSH(ingest->held, error); /* all so far are bad */
        admission->loose_refers = true;
    }
    admit_bad_shape(admission, error, NULL);
}

static Ready close_scene(Ingest *ingest, const JobContext *job)
{
    Scene *scene = ingest->open;
    ingest->open = NULL;
    scene->id = scene->id ? scene->id : id_of_position(&scene->arena, ingest->scene_count);
    return (Ready){count_scene(ingest, job, scene->id) ? READY_SCENE : READY_DROPPED_SCENE, .scene = scene};
}

/* A scene's id may come last, so one that --scene drops is taken out again. */
static void close_section(Ingest *ingest, const JobContext *job)
{
    Section *section = &ingest->section;
    Scene *scene = ingest->loose;
    section->is_open = false;
    if (!count_scene(ingest, job, section->id ? section->id : id_of_position(&ingest->arena, ingest->scene_count))) {
        scene->shapes.count = section->shapes;
        scene->pairs.count = section->pairs;
        scene->backdrop.count = section->backdrop;
        scene->lists_pairs = scene->pairs.count > 0;
    }
    for (size_t i = section->shapes; i < scene->shapes.count && !section->lists_pairs; i++)
        PUSH(scene->unlisted, scene->shapes.items[i]);
}

static void admit_scene_mark(Admission *admission, const Item *item)
{
    Ingest *ingest = admission->ingest;
    const Scene *loose = ingest->loose;
    if (ingest->open && item->kind != ITEM_SCENE_ID)
        add_ready(admission, close_scene(ingest, admission->job));
    if (ingest->section.is_open && item->kind != ITEM_SCENE_ID)
        close_section(ingest, admission->job);
    ingest->scene_count += item->kind == ITEM_SCENE_BEGIN;
    if (item->kind == ITEM_SCENE_BEGIN && keeps_scenes_apart(ingest->mode))
        ingest->open = new_scene(ingest);
    else if (item->kind == ITEM_SCENE_BEGIN)
        ingest->section = (Section){true, false, NULL, loose->shapes.count, loose->pairs.count, loose->backdrop.count};
    if (ingest->open && item->scene)
        ingest->open->id = item->scene;
    else if (item->scene)
        ingest->section.id = arena_text(&ingest->arena, item->scene, strlen(item->scene));
}

static inline void admit_item(Admission *admission, const Item *item)
{
    Ingest *ingest = admission->ingest;
    ingest->records += item->kind == ITEM_SHAPE || item->kind == ITEM_PAIR || item_error(item);
    switch (item->kind) {
    case ITEM_SHAPE:
        admit_shape(admission, item->shape, item->scene);
        break;
    case ITEM_PAIR:
        admit_pair(admission, item->pair);
        break;
    case ITEM_BAD_SHAPE:
        admit_bad_shape(admission, item->diagnostic, item->scene);
        break;
    case ITEM_BAD_RECORD:
        admit_bad_record(admission, item->diagnostic);
        break;
    case ITEM_BACKDROP:
        admit_backdrop(admission, item->shape, item->scene);
        break;
    case ITEM_LISTS_PAIRS:
        if (admission->job->run->pairing != PAIRING_PROBES && scene_for(admission, NULL))
            note_pair_list(ingest, scene_for(admission, NULL), false);
        break;
    case ITEM_SCENE_BEGIN:
    case ITEM_SCENE_ID:
    case ITEM_SCENE_END:
        admit_scene_mark(admission, item);
        break;
    case ITEM_SHARED_VALUE: /* a scene's own unit holds for all its shapes, whatever others in the file declare */
        if (item->shared->unit && keeps_scenes_apart(ingest->mode))
            (ingest->open ? ingest->open : ingest->loose)->unit = item->shared->unit;
        break;
    case ITEM_ERROR:
    case ITEM_ENTRY:
        break;
    case ITEM_BASELINE_ENTRY:
        UNREACHABLE();
    }
}

/* Whichever scene lasts longer takes over the chunk's memory. */
static void adopt_chunk(const Admission *admission)
{
    Ingest *ingest = admission->ingest;
    ParsedChunk *parsed = admission->parsed;
    if (ingest->open)
        ingest->open->spans_chunks = true;
    if (admission->loose_refers)
        arena_adopt_so_far(&ingest->loose->arena, &parsed->arena);
    else if (ingest->open)
        arena_adopt(&ingest->open->arena, &parsed->arena);
    if (admission->loose_refers || ingest->open)
        parsed->adopted = arena_mark(&parsed->arena);
}

static void *admit(void *context, ParsedChunk *parsed, JobContext *job)
{
    Ingest *ingest = context;
    Admission admission = {ingest, parsed, job};
    for (size_t i = 0; i < parsed->items.count; i++)
        admit_item(&admission, &parsed->items.items[i]);
    admission.ready.terms = run_terms(job->run, ingest->ledger.unit);
    bool streams = ingest->mode == MODE_PROBE_STREAM || ingest->mode == MODE_PAIR_STREAM;
    if (admission.ready.list.count && streams && !ingest->stream_begun) {
        ingest->stream_begun = true;
        begin_stream(job, ingest->file, ingest->ledger.unit);
    }
    adopt_chunk(&admission);
    return arena_copy(&job->arena, &admission.ready, sizeof admission.ready);
}

static void work(void *context, void *admitted, JobContext *job)
{
    ((Ingest *)context)->shapes_checked += take_ready_work(job, admitted);
}

/* Loose shapes have no scene id, so --scene goes by their file's name, with or without its extension. */
static bool loose_are_chosen(Ingest *ingest)
{
    const char *name = path_name(ingest->file);
    return is_chosen(ingest, name) || is_chosen(ingest, arena_text(&ingest->arena, name, strcspn(name, ".")));
}

void ingest_read(Ingest *ingest, JobContext *job, const InputFile *file)
{
    ingest->loose->file = ingest->loose->file ? ingest->loose->file : ingest->file;
    ingest->drops_loose = !loose_are_chosen(ingest);
    ingest->ledger.is_tentative = file->is_tentative;
    ingest->ledger.joins_scenes = !keeps_scenes_apart(ingest->mode);
    feed_file(job, file->path, INPUT_SHAPES, &(Feed){ingest, admit, work, ingest->options, &ingest->ledger});
    if (ingest->open) /* the file ended within it, which is an error already */
        ingest->shapes_checked += take_ready(job, close_scene(ingest, job), NULL);
    if (ingest->section.is_open)
        close_section(ingest, job);
    for (size_t i = 0; i < ingest->grouped.count; i++)
        if (ingest->grouped.items[i] && ingest->grouped.items[i] != ingest->loose)
            ingest->shapes_checked += take_ready(job, (Ready){READY_SCENE, .scene = ingest->grouped.items[i]}, NULL);
    for (size_t i = 0; i < ingest->own_loose.count && !ingest->lists_loose_pairs; i++)
        PUSH(ingest->loose->unlisted, ingest->own_loose.items[i]);
}

void ingest_release(Ingest *ingest)
{
    RELEASE(ingest->grouped);
    RELEASE(ingest->held);
    RELEASE(ingest->own_loose);
    string_map_release(&ingest->streamed_ids);
    string_map_release(&ingest->group_numbers);
    ledger_release(&ingest->ledger);
    arena_release(&ingest->arena);
}
