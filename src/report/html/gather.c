/* The HTML report's side of a run: it copies the scenes, the findings and the messages as they pass. */
#include "base/text.h"
#include "report/escape.h"
#include "report/html/budget.h"
#include "report/html/page.h"
#include "report/report.h"
#include "report/sentence.h"

enum { MOST_NOTES = 500, MOST_PIECE_VERTICES = 1000 };

static Contents *contents_of(const Report *report)
{
    return *(Contents **)report->state;
}

static void destroy_contents(void *block)
{
    Contents *contents = block;
    for (size_t i = 0; i < contents->entries.count; i++)
        free(contents->entries.items[i]);
    for (size_t i = 0; i < contents->scenes.count; i++)
        page_scene_free(contents->scenes.items[i]);
    RELEASE(contents->entries);
    RELEASE(contents->scenes);
    RELEASE(contents->text);
    copier_release(&contents->copier);
    address_map_release(&contents->by_address);
    string_map_release(&contents->y_up_files);
    arena_release(&contents->scratch);
}

static void begin(Report *report, Buffer *out)
{
    *(Contents **)report->state = arena_alloc_owner(&report->arena, sizeof(Contents), destroy_contents);
}

static void close_scene(Contents *contents)
{
    contents->is_open = false;
    address_map_release(&contents->by_address);
    copier_end_scene(&contents->copier);
}

static void begin_scene(Report *report, const char *file, const char *id)
{
    Contents *contents = contents_of(report);
    close_scene(contents);
    budget_relieve(contents);
    size_t file_room = strlen(or_empty(file)) + 1, id_room = strlen(or_empty(id)) + 1;
    RESERVE(contents->scenes, 1);
    PageScene *scene = mem_zeroed(sizeof *scene + file_room + id_room);
    char *texts = (char *)(scene + 1);
    scene->file = file ? memcpy(texts, file, file_room) : NULL;
    scene->id = id ? memcpy(texts + file_room, id, id_room) : NULL;
    PUSH(contents->scenes, scene);
    contents->is_open = true;
}

static void add_shape(Report *report, const Shape *shape, bool is_boundary)
{
    Contents *contents = contents_of(report);
    if (!contents->is_open)
        begin_scene(report, shape->labels->group->source, NULL);
    PageScene *scene = LAST(contents->scenes);
    const LabelGroup *group = shape->labels->group;
    budget_add_figure(contents, figure_new(&contents->copier, shape, is_boundary));
    *address_map_add(&contents->by_address, shape) = scene->figures.count;
    scene->shapes++;
    scene->dims = MAX(scene->dims, shape->dims);
    scene->unit = group->unit ? group->unit : scene->unit;
    scene->y_down |= group->y_down;
    scene->has_unchecked |= shape_kind(shape) == KIND_LEFT_OUT;
}

/* A shape that was refused for its dimensions has an error, and no place in the picture. */
static void take_shape(Report *report, const Shape *shape, bool is_boundary)
{
    const Contents *contents = contents_of(report);
    const PageScene *scene = contents->is_open ? LAST(contents->scenes) : NULL;
    if (!scene || !scene->shapes || scene->dims == shape->dims)
        add_shape(report, shape, is_boundary);
}

static Figure *figure_of(Report *report, const Shape *shape, bool is_boundary)
{
    Contents *contents = contents_of(report);
    if (!address_map_get(&contents->by_address, shape))
        add_shape(report, shape, is_boundary);
    return LAST(contents->scenes)->figures.items[address_map_get(&contents->by_address, shape) - 1];
}

static void add_vector(Buffer *out, const char *key, Vec3 vector, int dims)
{
    buffer_format(out, ",\"%s\":", key);
    json_add_vector(out, vector, dims);
}

static bool has_pieces(const Result *result)
{
    const Explanation *explanation = result->explanation;
    if (!explanation || explanation->triangles)
        return explanation;
    const Convex2 *pieces = explanation->pieces;
    return pieces[0].count && pieces[1].count && pieces[0].count + pieces[1].count <= MOST_PIECE_VERTICES;
}

static void add_pieces(Buffer *out, const Explanation *explanation)
{
    for (int side = 0; side < 2; side++) {
        const Convex2 *piece = &explanation->pieces[side];
        const Triangle *triangle = explanation->triangles ? &explanation->triangles[side] : NULL;
        buffer_add_text(out, side ? ",{\"radius\":" : ",\"pieces\":[{\"radius\":");
        buffer_add_number(out, triangle ? triangle->radius : piece->radius);
        for (uint32_t i = 0; i < (triangle ? 3 : piece->count); i++) {
            buffer_add_text(out, i ? "," : ",\"vertices\":[");
            json_add_vector(out, triangle ? triangle->at[i] : lift(piece->vertices[i]), triangle ? 3 : 2);
        }
        buffer_add_text(out, "]}");
    }
    buffer_add_char(out, ']');
}

static void add_measures(Buffer *out, const Result *result)
{
    int dims = result->a->dims;
    if (status_is_apart(result->status)) {
        add_vector(out, "at", result->closest[0], dims);
        add_vector(out, "across", result->closest[1], dims);
    } else {
        add_vector(out, "at", result->point, dims);
    }
    if (result_is_finding(result) && largest3(result_move(result)) > 0)
        add_vector(out, "move", result_move(result), dims);
    bool is_convex = result->a->convex && result->b->convex;
    if (!result_has_axis(result) || result->at_boundary || !(is_convex || has_pieces(result)))
        return;
    add_vector(out, "axis", result->axis, dims);
    buffer_format(out, ",\"guard\":%s", number_rounded(result->guard, 2).text);
    if (has_pieces(result))
        add_pieces(out, result->explanation);
}

/* The members of `Entry` in viewer/model.js, but for those that number the scene and the shapes. */
static void add_members(Buffer *out, const Result *result, Arena *scratch)
{
    json_add_member(out, "status", result_kind(result));
    json_add_member(out, "verb", result_verb(result));
    json_add_member(out, "caption", result_caption(result, scratch));
    json_add_member(out, "sentence", result_sentence(result, scratch));
    buffer_add_text(out, result_mover(result) == result->a ? "" : ",\"mover\":1");
    buffer_add_text(out, result->is_warning ? ",\"warning\":true" : "");
    buffer_add_text(out, result_is_finding(result) ? "" : ",\"passes\":true");
    if (result->measured)
        add_measures(out, result);
}

static Entry *entry_new(Contents *contents, const Result *result)
{
    Buffer *text = &contents->text;
    text->count = 0;
    add_members(text, result, &contents->scratch);
    buffer_add_char(text, '\0');
    size_t sentence = text->count;
    location_write(text, result_location(result));
    buffer_add_printable(text, result_sentence(result, &contents->scratch));
    buffer_add_char(text, '\0');
    arena_clear(&contents->scratch);
    Entry *entry = mem_alloc(sizeof *entry + text->count);
    *entry = (Entry){.scene = LAST(contents->scenes), .is_finding = result_is_finding(result)};
    memcpy(entry->members, text->items, text->count);
    entry->sentence = entry->members + sentence;
    return entry;
}

static void add_result(Report *report, const Result *result, Buffer *out)
{
    Contents *contents = contents_of(report);
    bool is_finding = result_is_finding(result);
    if (!is_finding && !result->explanation)
        return;
    Figure *a = figure_of(report, result->a, false);
    Figure *b = result->b ? figure_of(report, result->b, result->at_boundary) : NULL;
    LAST(contents->scenes)->findings += is_finding;
    contents->statuses[result->status] += is_finding;
    contents->explained += !is_finding;
    Ranked rank = is_finding ? result_rank(result) : (Ranked){INFINITY};
    if (!budget_admits(contents, rank))
        return;
    Entry *entry = entry_new(contents, result);
    entry->figures[0] = a;
    entry->figures[1] = b;
    entry->rank = rank;
    entry->at = result->measured ? result_point(result) : mix3(a->box.low, a->box.high, 0.5);
    budget_add_entry(contents, entry);
}

/* Counts a note, and returns whether there is room for it. */
static bool count_note(Report *report, NoteKind kind)
{
    return ++contents_of(report)->notes[kind].count <= MOST_NOTES;
}

static void keep_note(Report *report, NoteKind kind, Location location, const char *text)
{
    Arena *arena = &report->arena;
    location.file = location.file ? arena_format(arena, "%s", location.file) : NULL;
    PUSH_IN(arena, contents_of(report)->notes[kind].kept, (Note){location, arena_format(arena, "%s", text)});
}

static void add_diagnostic(Report *report, const Diagnostic *diagnostic, Buffer *out)
{
    NoteKind kind = diagnostic_is_error(diagnostic) ? NOTE_ERROR : NOTE_WARNING;
    if (count_note(report, kind))
        keep_note(report, kind, diagnostic->location, diagnostic_text(diagnostic, &report->arena));
}

/* What caused a warning has come as one already. */
static void add_account(Report *report, const FileAccount *account, Buffer *out)
{
    if (text_is(account->format, "gltf"))
        string_map_add(&contents_of(report)->y_up_files, account->file, &report->arena);
    for (const AccountEntry *entry = account->entries.items; entry != END(account->entries); entry++) {
        bool is_told = entry->kind == ENTRY_HARMLESS || (entry->kind == ENTRY_LEFT_OUT && entry->code == NO_WARNING);
        NoteKind kind = entry->kind == ENTRY_LEFT_OUT ? NOTE_LEFT_OUT : NOTE_PASSED_OVER;
        if (is_told && count_note(report, kind))
            keep_note(report, kind, (Location){entry->source ? entry->source : account->file, entry->line},
                      entry_phrase(entry, &report->arena));
    }
}

static void end(Report *report, const Tally *tally, Buffer *out)
{
    Contents *contents = contents_of(report);
    close_scene(contents);
    budget_settle(contents);
    page_write(contents, tally, out);
}

const Reporter reporter_html = {.name = "html",
                                .opening = PAGE_OPENING,
                                .in_order = true,
                                .needs_measures = true,
                                .shows_errors = true,
                                .state_size = sizeof(Contents *),
                                .begin = begin,
                                .result = add_result,
                                .diagnostic = add_diagnostic,
                                .account = add_account,
                                .scene = begin_scene,
                                .shape = take_shape,
                                .end = end};
