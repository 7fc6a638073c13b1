#include "read/mesh/text_mesh.h"
#include "base/pipeline.h"
#include "read/account.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    TextMesh mesh;
    const TextMeshSyntax *syntax;
    Input *input;
    atomic_bool is_stopped; /* by a limit */

    /* Where the file has got to, which only the job at the gate may touch. */
    const char *name, *group;
    uint64_t object_line, group_line;
    size_t objects;
    size_t vertices_reached; /* that come before a face, or before a vertex that one uses */
    bool object_has_faces;
    FaceSet *set;           /* that faces go to, if that is known */
    StringMap first_groups; /* the first object's sets, from 1 */
    FaceSets waiting;       /* for the end of the file */

    pthread_mutex_t keeping;
    Arena meshes;
} Reading;

typedef struct {
    Reading *reading;
    Chunk chunk;
    Batch batch;
    FaceSets whole;
    Maker maker;
} Job;

static bool admit(Reading *reading, uint64_t triangles, uint64_t sets, uint64_t line)
{
    if (!model_admit(&reading->mesh.model, triangles, sets, line))
        reading->is_stopped = true;
    return !reading->is_stopped;
}

static FaceSet *new_set(Reading *reading, uint64_t line)
{
    TextMesh *mesh = &reading->mesh;
    if (!admit(reading, 0, 1, line))
        return NULL;
    FaceSet *set = NEW(&mesh->arena, FaceSet, 1);
    *set = (FaceSet){reading->name, reading->objects, .line = line};
    if (reading->name && !reading->object_has_faces)
        set->line = reading->object_line;
    else if (*reading->group)
        set->line = reading->group_line;
    reading->object_has_faces = true;
    PUSH_IN(&mesh->arena, mesh->sets, set);
    return set;
}

/* The set for a face on this line, or NULL past a limit. Only at the end of the file is it known whether the first
 * object is the only one, and so whether its groups matter. */
static FaceSet *current_set(Reading *reading, uint64_t line)
{
    TextMesh *mesh = &reading->mesh;
    if (!reading->set && reading->objects) {
        reading->set = new_set(reading, line);
    } else if (!reading->set) {
        StringMapEntry *known = string_map_add(&reading->first_groups, reading->group, NULL);
        if (known->value) {
            FaceSet *set = mesh->sets.items[known->value - 1];
            Restart restart = {(uint32_t)set->fans.triangles.count, (uint32_t)set->fans.polygons.count,
                               reading->group_line};
            PUSH_IN(&mesh->arena, set->restarts, restart);
        } else if (new_set(reading, line)) {
            known->value = mesh->sets.count;
            PUSH_IN(&mesh->arena, reading->waiting, LAST(mesh->sets));
        }
        reading->set = known->value ? mesh->sets.items[known->value - 1] : NULL;
    }
    FaceSet *set = reading->set;
    if (set && !(set->groups.count && text_is(LAST(set->groups), reading->group)))
        PUSH(set->groups, reading->group);
    return set;
}

static void end_object(Reading *reading, FaceSets *whole)
{
    TextMesh *mesh = &reading->mesh;
    FaceSet *set = reading->set;
    if (set && reading->objects && (uint64_t)set->highest.index <= mesh->store.count)
        PUSH(*whole, set);
    else if (set && reading->objects)
        PUSH_IN(&mesh->arena, reading->waiting, set);
    if (reading->name && !reading->object_has_faces)
        account_harmless(mesh->model.parsed, "objects with no faces", NULL, reading->object_line);
    mesh->ends_in_an_empty_object = !reading->object_has_faces;
    reading->objects += reading->object_has_faces;
    reading->object_has_faces = false;
    reading->set = NULL;
    reading->name = NULL;
}

static void take_faces(Reading *reading, const Batch *batch, const Mark *start, const Mark *end, size_t before)
{
    FaceSet *set = current_set(reading, end->faces_line);
    reading->mesh.ends_in_an_object = true;
    size_t reached = MAX(before + batch->vertices_before_last_face, (size_t)end->highest.index);
    reading->vertices_reached = MAX(reading->vertices_reached, reached);
    if (!set || !admit(reading, end->triangles - start->triangles, 0, end->faces_line))
        return;
    if (end->lowest.index + (int64_t)before < 0)
        face_set_refuse(set, "a face counts back past the file's first vertex; correct it, or export the file again",
                        end->lowest.line);
    if (!set->problem)
        face_set_add_faces(set, &batch->fans, start, end, (uint32_t)before);
}

/* A name past the limit stays so, and is refused with its shape. */
static const char *name_of(Reading *reading, Span text)
{
    return text_import(&reading->mesh.arena, (Span){or_empty(text.start), MIN(text.length, LIMIT_TEXT_BYTES + 1)});
}

static void take_mark(Reading *reading, Job *job, const Mark *mark)
{
    switch (mark->kind) {
    case MARK_OBJECT:
    case MARK_OBJECT_END:
        end_object(reading, &job->whole);
        reading->mesh.ends_in_an_object = mark->kind == MARK_OBJECT;
        reading->name = mark->kind == MARK_OBJECT ? name_of(reading, mark->text) : NULL;
        reading->object_line = mark->line;
        break;
    case MARK_GROUP:
        reading->group = name_of(reading, mark->text);
        reading->group_line = mark->line;
        reading->set = reading->objects ? reading->set : NULL;
        break;
    case MARK_FAULT:
        if (current_set(reading, mark->line))
            face_set_refuse(reading->set, mark->text.start, mark->line);
        break;
    case MARK_CHUNK_END:
        reading->mesh.last_line = mark->line;
        break;
    }
}

static void take_notes(ParsedChunk *parsed, const Batch *batch)
{
    for (const NoteCount *each = batch->notes.items; each != END(batch->notes); each++) {
        const Note *note = each->note;
        AccountEntry *entry =
            note->warning ? account_left_out(parsed, WARN_LEFT_OUT, note->what, NULL, each->line, "%s", note->warning)
                          : account_harmless(parsed, note->what, NULL, each->line);
        entry->count += each->count - 1;
    }
}

static void take_batch(Reading *reading, Job *job)
{
    TextMesh *mesh = &reading->mesh;
    const Batch *batch = &job->batch;
    size_t before = mesh->store.count;
    if (batch->vertices.count > LIMIT_MESH_VERTICES - before) {
        parsed_error(mesh->model.parsed, job->chunk.line,
                     "the file has more vertices than the limit of %d, so not all is checked; export it more coarsely, "
                     "or split it",
                     LIMIT_MESH_VERTICES);
        reading->is_stopped = true;
        return;
    }
    store_add(&mesh->store, batch->vertices.items, batch->vertices.count);
    take_notes(mesh->model.parsed, batch);
    mesh->ends_in_a_face |= batch->ends_in_a_face;
    const Mark none = {0}, *last = &none;
    for (const Mark *mark = batch->marks.items; mark != END(batch->marks) && !reading->is_stopped; last = mark++) {
        if (mark->triangles > last->triangles)
            take_faces(reading, batch, last, mark, before);
        if (!reading->is_stopped)
            take_mark(reading, job, mark);
    }
}

static void make(Reading *reading, FaceSet *set, Maker *maker)
{
    face_set_make(set, &reading->mesh.store, maker);
    if (set->object && !face_set_is_open(set))
        face_set_release_faces(set);
}

static void keep_meshes(Reading *reading, Maker *maker)
{
    pthread_mutex_lock(&reading->keeping);
    maker_finish(maker, &reading->meshes);
    pthread_mutex_unlock(&reading->keeping);
}

static bool fetch(void *context, void *state, Worker *worker)
{
    Reading *reading = context;
    Job *job = state;
    job->reading = reading;
    return !reading->is_stopped && input_read_on(reading->input, &job->chunk);
}

static void work(void *context, void *state, Worker *worker)
{
    Reading *reading = context;
    Job *job = state;
    batch_clear(&job->batch);
    job->whole.count = 0;
    reading->syntax->scan(&job->chunk, &job->batch);
    worker_await(worker, GATE_ADMIT);
    if (!reading->is_stopped)
        take_batch(reading, job);
    for (int gate = 0; gate < GATE_COUNT; gate++)
        worker_pass(worker, (Gate)gate);
    for (size_t i = 0; i < job->whole.count; i++)
        make(reading, job->whole.items[i], &job->maker);
}

static void release(void *state)
{
    Job *job = state;
    if (job->reading)
        keep_meshes(job->reading, &job->maker);
    RELEASE(job->chunk.text);
    RELEASE(job->whole);
    batch_release(&job->batch);
}

static void make_range(void *context, size_t from, size_t to)
{
    Reading *reading = context;
    Maker maker = {0};
    for (size_t i = from; i < to; i++)
        make(reading, reading->waiting.items[i], &maker);
    keep_meshes(reading, &maker);
}

static void make_the_rest(Reading *reading)
{
    TextMesh *mesh = &reading->mesh;
    if (reading->set && reading->is_stopped)
        face_set_refuse(reading->set, "the file passes its limit within this shape; split the file",
                        reading->set->line);
    FaceSets last = {0};
    end_object(reading, &last);
    mesh->ends_with_bare_vertices = mesh->store.count > reading->vertices_reached;
    if (last.count)
        PUSH_IN(&mesh->arena, reading->waiting, last.items[0]);
    RELEASE(last);
    for (size_t i = 0; i < reading->waiting.count; i++) {
        FaceSet *set = reading->waiting.items[i];
        if ((uint64_t)set->highest.index > mesh->store.count)
            face_set_refuse(set,
                            arena_format(&mesh->arena,
                                         "a face uses vertex %" PRId64
                                         "%s, but the file has %zu; correct it, or export "
                                         "the file again",
                                         set->highest.index, set->highest.index == FARTHEST_INDEX ? " or more" : "",
                                         mesh->store.count),
                            set->highest.line);
    }
    int threads = reading->input->threads;
    parallel_for(threads, reading->waiting.count, 1 + reading->waiting.count / (8 * (size_t)threads), make_range,
                 reading);
}

void text_mesh_add(TextMesh *mesh, const FaceSet *set, const char *name, const Ancestor *ancestors)
{
    Tags tags = {.name = span_of(name), .line = set->problem ? set->problem_line : set->line};
    tags.ancestors = ancestors;
    ModelComponent component = face_set_component(set);
    model_add(&mesh->model, &(ModelObject){tags, &component, 1, set->problem});
}

void text_mesh_read(ParsedChunk *parsed, Input *input, const TextMeshSyntax *syntax)
{
    Reading reading = {{{parsed}}, syntax, input, .group = "", .keeping = PTHREAD_MUTEX_INITIALIZER};
    TextMesh *mesh = &reading.mesh;
    pipeline_run(&(Pipeline){&reading, sizeof(Job), fetch, work, release}, input->threads);
    make_the_rest(&reading);
    if (reading.is_stopped || input_problem(input)) /* that it ends early is told already */
        mesh->ends_in_an_object = mesh->ends_in_a_face = mesh->ends_with_bare_vertices = false;
    syntax->add_objects(mesh);

    for (size_t i = 0; i < mesh->sets.count; i++) {
        face_set_release_faces(mesh->sets.items[i]);
        RELEASE(mesh->sets.items[i]->groups);
    }
    store_release(&mesh->store);
    string_map_release(&reading.first_groups);
    maker_finish(&mesh->maker, &parsed->arena);
    arena_adopt(&parsed->arena, &reading.meshes);
    arena_release(&mesh->arena);
    model_finish(&mesh->model);
}
