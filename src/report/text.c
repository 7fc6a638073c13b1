/* For people, in the style of a compiler's messages. */
#include "base/text.h"
#include "report/report.h"
#include "report/sentence.h"

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define PLAIN "\033[0m"

static void set_colour(const Report *report, const char *colour, Buffer *out)
{
    buffer_add_text(out, report->colour ? colour : "");
}

static void add_detail(const Result *result, Buffer *out)
{
    for (int side = 0; side < 2; side++) {
        const Shape *shape = side ? result->b : result->a;
        buffer_add_text(out, side ? "    b is at " : "    a is at ");
        location_write(out, shape_location(shape));
        buffer_add_text(out, shape_type_names[shape->type]);
        buffer_add_text(out, shape->labels->group->layer ? " on layer " : "");
        buffer_add_printable(out, or_empty(shape->labels->group->layer));
        buffer_add_char(out, '\n');
    }
    if (!isnan(result->detail->area))
        buffer_format(out, "    common area %s\n", length_text(result->detail->area).text);
    if (text_is(result->detail->relation, "duplicate"))
        buffer_add_text(out, "    they are duplicates\n");
    else if (result->detail->relation)
        buffer_add_text(out, text_is(result->detail->relation, "a_contains_b") ? "    a contains b\n"
                                                                               : "    b contains a\n");
}

static void add_triangle(const Triangle *triangle, char side, Arena *arena, Buffer *out)
{
    static const char *const names[] = {"point", "segment", "triangle"};
    const Vec3 *at = triangle->at;
    const bool is_new[3] = {true, !same3(at[1], at[0]), !same3(at[2], at[0]) && !same3(at[2], at[1])};
    buffer_format(out, "    the %s of %c that decided:", names[is_new[1] + is_new[2]], side);
    for (int i = 0; i < 3; i++)
        if (is_new[i])
            buffer_format(out, " %s", vector_text(at[i], 3, arena));
    if (triangle->radius > 0)
        buffer_format(out, ", with a radius of %s", length_text(triangle->radius).text);
    buffer_add_char(out, '\n');
}

static void add_axes(const Report *report, const Result *result, Arena *arena, Buffer *out)
{
    const Explanation *explanation = result->explanation;
    int dims = result->a->dims;
    for (int side = 0; side < 2 && explanation->pieces[side].count; side++) {
        buffer_format(out, "    the piece of %c that decided:", "ab"[side]);
        for (uint32_t i = 0; i < explanation->pieces[side].count; i++)
            buffer_format(out, " %s", vector_text(lift(explanation->pieces[side].vertices[i]), 2, arena));
        buffer_add_char(out, '\n');
    }
    for (int side = 0; side < 2 && explanation->triangles; side++)
        add_triangle(&explanation->triangles[side], "ab"[side], arena, out);
    for (const CandidateAxis *axis = explanation->axes.items; axis != END(explanation->axes); axis++) {
        const char *shadows[2];
        for (int side = 0; side < 2; side++)
            shadows[side] = arena_format(arena, "%c %s to %s", "ab"[side], length_text(axis->shadows[side].low).text,
                                         length_text(axis->shadows[side].high).text);
        buffer_format(out, "    %-*s ", dims == 3 ? 19 : 14, axis->from);
        if (axis->degenerate) {
            buffer_add_text(out, "no axis, since the edges are parallel\n");
            continue;
        }
        buffer_format(out, "%-*s %-22s %-22s ", 11 * dims, vector_text(axis->axis, dims, arena), shadows[0],
                      shadows[1]);
        set_colour(report, axis->separates ? GREEN : "", out);
        buffer_add_text(out, axis->separates ? "separates" : "shadows meet");
        set_colour(report, PLAIN, out);
        buffer_add_char(out, '\n');
    }
    if (explanation->omitted)
        buffer_format(out, "    and %zu more axes\n", explanation->omitted);
}

static void write_result(Report *report, const Result *result, Buffer *out)
{
    Arena arena = {0};
    set_colour(report, BOLD, out);
    location_write(out, result_location(result));
    set_colour(report, PLAIN, out);
    if (result->is_warning) {
        set_colour(report, YELLOW, out);
        buffer_add_text(out, "warning: ");
    } else if (result->error || result_is_finding(result)) {
        set_colour(report, RED, out);
        buffer_add_text(out, result->error ? "error: " : "");
    }
    buffer_add_printable(out, result_sentence(result, &arena));
    set_colour(report, PLAIN, out);
    buffer_add_char(out, '\n');
    if (result->detail)
        add_detail(result, out);
    if (result->explanation)
        add_axes(report, result, &arena, out);
    arena_release(&arena);
}

static void end(Report *report, const Tally *tally, Buffer *out)
{
    set_colour(report, tally->failing || tally_has_trouble(tally) ? BOLD : BOLD GREEN, out);
    buffer_add_text(out, tally_sentence(tally, &report->arena));
    set_colour(report, PLAIN, out);
    buffer_add_char(out, '\n');
}

const Reporter reporter_text = {.name = "text",
                                .inspection = &inspection_text,
                                .ending = ENDS_TEXT,
                                .shows_counts = true,
                                .result = write_result,
                                .end = end};
