#include "base/text.h"
#include "report/sentence.h"
#include "report/svg/picture.h"

enum {
    MOST_PANELS = 48,
    MOST_CLEAN_PANELS = 24,
    MOST_EXPLAINED = 6,
    MOST_LAYERS = 200,
    MOST_NOTES = 30,
    MOST_TRIANGLES = 5000000
};

static const char *copy_text(Arena *arena, const char *text)
{
    return arena_text(arena, text, strlen(text));
}

/* The shapes go into one arena for each panel, so that a panel which is left out costs nothing. */
static void destroy_panel(void *panel)
{
    arena_release(&((Panel *)panel)->arena);
    address_map_release(&((Panel *)panel)->by_address);
    address_map_release(&((Panel *)panel)->meshes.numbers);
}

static bool is_clean(const Panel *panel)
{
    return !panel->marks.count && !panel->is_explained && !panel->has_left_out;
}

static bool has_room_for_faults(const Picture *picture)
{
    return picture->panels.count - picture->clean_panels <= MOST_PANELS;
}

static void close_panel(Picture *picture)
{
    Panel *last = picture->panels.count ? LAST(picture->panels) : NULL;
    if (!last)
        return;
    bool has_room = has_room_for_faults(picture);
    if (last->shapes.count && has_room && (!is_clean(last) || picture->clean_panels < MOST_CLEAN_PANELS)) {
        picture->clean_panels += is_clean(last);
        picture->triangle_count += last->meshes.triangle_count;
        return;
    }
    *(has_room ? &picture->clean_left_out : &picture->panels_left_out) += last->shapes.count > 0;
    destroy_panel(last);
    picture->spare = picture->panels.items[--picture->panels.count];
}

/* Among scenes with faults, clean ones would only make those smaller. */
static void drop_clean_panels(Picture *picture)
{
    if (picture->clean_panels == picture->panels.count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < picture->panels.count; i++)
        if (!is_clean(picture->panels.items[i]))
            picture->panels.items[kept++] = picture->panels.items[i];
    picture->panels.count = kept;
    picture->clean_left_out += picture->clean_panels;
}

static void begin_panel(Report *report, const char *file, const char *id)
{
    Picture *picture = report->state;
    picture->arena = &report->arena;
    close_panel(picture);
    Panel *panel = picture->spare ? picture->spare : arena_alloc_owner(&report->arena, sizeof *panel, destroy_panel);
    picture->spare = NULL;
    *panel = (Panel){.box = EMPTY_BOX3};
    panel->title = arena_format(&panel->arena, "%s%s%s", or_empty(file), file && id ? ": " : "", or_empty(id));
    PUSH_IN(&report->arena, picture->panels, panel);
}

static uint32_t layer_number(Picture *picture, const char *layer)
{
    for (uint32_t i = 0; i < picture->layers.count; i++)
        if (text_is(picture->layers.items[i], layer))
            return i;
    if (picture->layers.count < MOST_LAYERS)
        PUSH_IN(picture->arena, picture->layers, copy_text(picture->arena, layer));
    return (uint32_t)picture->layers.count - 1;
}

static void add_shape(Report *report, const Shape *shape, bool is_boundary)
{
    Picture *picture = report->state;
    if (!picture->panels.count)
        begin_panel(report, NULL, NULL);
    Panel *panel = LAST(picture->panels);
    Arena *arena = &panel->arena;
    const Labels *labels = shape->labels;
    Path *paths = NEW(arena, Path, shape_part_count(shape));
    for (size_t i = 0; i < shape_part_count(shape); i++)
        paths[i] = path_of(shape_part(shape, i), &panel->meshes, MOST_TRIANGLES - picture->triangle_count, arena);
    bool is_left_out = shape_kind(shape) == KIND_LEFT_OUT;
    Drawn drawn = {.label = copy_text(arena, shape_label(shape, arena)),
                   .box = shape_box(shape),
                   .paths = paths,
                   .path_count = (uint32_t)shape_part_count(shape),
                   .layer = is_boundary || is_left_out ? 0 : layer_number(picture, or_empty(labels->group->layer)),
                   .is_boundary = is_boundary,
                   .is_left_out = is_left_out};
    drawn.title =
        labels->group->layer ? arena_format(arena, "%s, on %s", drawn.label, labels->group->layer) : drawn.label;
    PUSH_IN(arena, panel->shapes, arena_copy(arena, &drawn, sizeof drawn));
    *address_map_add(&panel->by_address, shape) = panel->shapes.count;
    panel->box = box3_join(panel->box, drawn.box);
    panel->dims = MAX(panel->dims, shape->dims);
    picture->has_boundaries |= is_boundary;
    picture->has_left_out |= is_left_out;
    panel->has_left_out |= is_left_out;
    panel->y_down |= labels->group->y_down;
}

static Drawn *drawn_of(Report *report, const Shape *shape)
{
    Picture *picture = report->state;
    size_t number = picture->panels.count ? address_map_get(&LAST(picture->panels)->by_address, shape) : 0;
    if (number)
        return LAST(picture->panels)->shapes.items[number - 1];
    add_shape(report, shape, false);
    return LAST(LAST(picture->panels)->shapes);
}

static const Explanation *copy_explanation(const Explanation *given, Arena *arena)
{
    Explanation *copy = arena_copy(arena, given, sizeof *given);
    copy->axes.items = arena_copy(arena, given->axes.items, given->axes.count * sizeof(CandidateAxis));
    for (size_t i = 0; i < copy->axes.count; i++)
        copy->axes.items[i].from = copy_text(arena, copy->axes.items[i].from);
    for (int side = 0; side < 2; side++)
        copy->pieces[side].vertices =
            arena_copy(arena, given->pieces[side].vertices, given->pieces[side].count * sizeof(Vec2));
    copy->triangles = given->triangles ? arena_copy(arena, given->triangles, 2 * sizeof(Triangle)) : NULL;
    return copy;
}

static void add_result(Report *report, const Result *result, Buffer *out)
{
    Picture *picture = report->state;
    bool finding = result_is_finding(result),
         explained = result->explanation && picture->explained.count < MOST_EXPLAINED;
    if (!finding && !explained)
        return;
    picture->counts[result->status] += finding;
    Drawn *shapes[2] = {drawn_of(report, result->a), drawn_of(report, result->b ? result->b : result->a)};
    Panel *panel = LAST(picture->panels);
    if (!has_room_for_faults(picture))
        return;
    Mark *mark = NEW(&panel->arena, Mark, 1);
    *mark = (Mark){panel,
                   {shapes[0], shapes[1]},
                   result->status,
                   .length = result->length,
                   .rank = result_rank(result),
                   .title = result_title(result, &panel->arena),
                   .measure = result_caption(result, &panel->arena),
                   .axis = result->axis};
    if (!result->measured) {
        mark->at = mark->end = mix3(shapes[0]->box.low, shapes[0]->box.high, 0.5);
    } else {
        mark->at = status_is_apart(result->status) ? result->closest[0] : result->point;
        mark->end = status_is_apart(result->status) ? result->closest[1] : add3(mark->at, result_move(result));
    }
    panel->box = box3_with(panel->box, mark->at);
    if (finding) {
        PUSH_IN(&panel->arena, panel->marks, mark);
        PUSH_IN(picture->arena, picture->marks, mark);
    }
    if (explained) {
        mark->explanation = copy_explanation(result->explanation, &panel->arena);
        panel->is_explained = true;
        PUSH_IN(picture->arena, picture->explained, mark);
    }
}

static bool has_room_for_note(Picture *picture)
{
    picture->notes_left_out += picture->notes.count == MOST_NOTES;
    return picture->notes.count < MOST_NOTES;
}

static void add_diagnostic(Report *report, const Diagnostic *diagnostic, Buffer *out)
{
    Picture *picture = report->state;
    if (has_room_for_note(picture))
        PUSH_IN(&report->arena, picture->notes, diagnostic_line(diagnostic, &report->arena));
}

/* What caused a warning has come as one already. */
static void add_account(Report *report, const FileAccount *account, Buffer *out)
{
    Picture *picture = report->state;
    Arena *arena = &report->arena;
    for (const AccountEntry *entry = account->entries.items; entry != END(account->entries); entry++)
        if (entry->kind == ENTRY_LEFT_OUT && entry->code == NO_WARNING && has_room_for_note(picture))
            PUSH_IN(arena, picture->notes,
                    arena_format(arena, "%s: left out: %s", account->file, entry_phrase(entry, arena)));
}

static void end(Report *report, const Tally *tally, Buffer *out)
{
    Picture *picture = report->state;
    picture->arena = &report->arena;
    close_panel(picture);
    drop_clean_panels(picture);
    picture_write(picture, tally_sentence(tally, &report->arena), out);
}

const Reporter reporter_svg = {
    .name = "svg",
    .opening = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"*<style>\ntext{font:13px sans-serif;fill:#222}",
    .in_order = true,
    .needs_measures = true,
    .state_size = sizeof(Picture),
    .result = add_result,
    .diagnostic = add_diagnostic,
    .account = add_account,
    .scene = begin_panel,
    .shape = add_shape,
    .end = end};
