#include "base/fast_path.h"
#include "base/number.h"
#include "report/escape.h"
#include "report/report.h"

#include <inttypes.h>

/* The common members are written through a bare pointer, into room that is reserved once. */
enum { PLAIN_ID = 64, NUMBERS_ROOM = 320 + 8 * NUMBER_ROOM };

#define PUT(at, literal) ((char *)memcpy(at, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

static char *put_text(char *at, const char *text)
{
    size_t length = strlen(text);
    return (char *)memcpy(at, text, length + 1) + length;
}

/* Fast path (9% of dense): copies an id that is short and needs no escape, and returns its end; else NULL. */
static inline char *put_plain_id(char *at, const char *id)
{
    const uint64_t ones = 0x0101010101010101;
    for (size_t done = 0; done < PLAIN_ID; done += 8) {
        uint64_t word = load_word(id + done);
        uint64_t stops =
            ((word - ones * ' ') | (word + ones) | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones)) &
            ones * 0x80;
        memcpy(at + done, id + done, 8);
        if (stops) {
            size_t length = done + (size_t)__builtin_ctzll(stops) / 8;
            return id[length] ? NULL : at + length;
        }
    }
    return NULL;
}

/* Starts the line, and leaves room for the measures. */
static inline char *put_ids(const Result *result, Buffer *out)
{
    RESERVE(*out, 2 * PLAIN_ID + NUMBERS_ROOM);
    char *at = fast_path(FAST_PRINT_ID) ? put_plain_id(PUT(out->items + out->count, "{\"a\":\""), result->a->id) : NULL;
    at = at && result->b ? put_plain_id(PUT(at, "\",\"b\":\""), result->b->id) : NULL;
    if (at)
        return PUT(at, "\"");
    buffer_add_text(out, "{\"a\":");
    json_add_text(out, result->a->id);
    json_add_member(out, "b", result->b ? result->b->id : NULL);
    RESERVE(*out, NUMBERS_ROOM);
    return out->items + out->count;
}

static inline char *put_vector(char *at, Vec3 vector, int dims)
{
    *at++ = '[';
    at = number_write(at, vector.x);
    *at++ = ',';
    at = number_write(at, vector.y);
    if (dims == 3) {
        *at++ = ',';
        at = number_write(at, vector.z);
    }
    *at++ = ']';
    return at;
}

static inline char *put_measures(char *at, const Result *result)
{
    at = result->collides ? PUT(at, ",\"collides\":true,\"status\":\"") : PUT(at, ",\"collides\":false,\"status\":\"");
    at = result->status == STATUS_OVERLAP ? PUT(at, "overlap") : put_text(at, status_name(result->status));
    *at++ = '"';
    if (result_has_axis(result)) {
        at = put_vector(PUT(at, ",\"axis\":"), result->axis, result->a->dims);
        if (result->axis_fails)
            at = PUT(at, ",\"axis_separates\":false");
        at = number_write(status_is_apart(result->status) ? PUT(at, ",\"distance\":") : PUT(at, ",\"depth\":"),
                          result->length);
        if (result->depth_is_bound)
            at = PUT(at, ",\"depth_is_bound\":true");
    } else if (result->measured) {
        at = number_write(PUT(at, ",\"outside_by\":"), result->length);
    }
    if (result_has_point(result))
        at = put_vector(PUT(at, ",\"point\":"), result_point(result), result->a->dims);
    if (result->measured && result->has_hit)
        at = number_write(PUT(at, ",\"hit_distance\":"), result->hit_distance);
    if (result->at_boundary && result->status == STATUS_NEAR)
        at = PUT(at, ",\"at_boundary\":true");
    if (result->is_duplicate)
        at = PUT(at, ",\"relation\":\"duplicate\"");
    if (result->is_warning)
        at = PUT(at, ",\"severity\":\"warning\"");
    return at;
}

static void add_shadows(Buffer *out, const Shadow shadows[2])
{
    static const char *const before[] = {",\"shadows\":[[", ",", "],[", ","};
    for (int i = 0; i < 4; i++) {
        double end = i % 2 ? shadows[i / 2].high : shadows[i / 2].low;
        buffer_add_text(out, before[i]);
        if (isfinite(end))
            buffer_add_number(out, end);
        else
            buffer_add_text(out, "null");
    }
    buffer_add_text(out, "]]");
}

static void add_detail(const Result *result, Buffer *out)
{
    static const char *const keys[2][4] = {{"a_name", "a_layer", "a_class", "a_line"},
                                           {"b_name", "b_layer", "b_class", "b_line"}};
    if (result_has_axis(result))
        add_shadows(out, result->detail->shadows);
    for (int side = 0; side < 2 && result->measured && status_is_apart(result->status); side++) {
        buffer_add_text(out, side ? "," : ",\"closest\":[");
        json_add_vector(out, result->closest[side], result->a->dims);
        buffer_add_text(out, side ? "]" : "");
    }
    if (!isnan(result->detail->area)) {
        buffer_add_text(out, ",\"area\":");
        buffer_add_number(out, result->detail->area);
    }
    for (int side = 0; side < 2; side++)
        if (!isnan(result->detail->areas[side])) {
            buffer_add_text(out, side ? ",\"b_area\":" : ",\"a_area\":");
            buffer_add_number(out, result->detail->areas[side]);
        }
    json_add_member(out, "relation", result->is_duplicate ? NULL : result->detail->relation);
    for (int side = 0; side < 2; side++) {
        const Shape *shape = side ? result->b : result->a;
        json_add_member(out, keys[side][0], shape->labels->name);
        json_add_member(out, keys[side][1], shape->labels->group->layer);
        json_add_member(out, keys[side][2], shape->labels->group->class_name);
        buffer_format(out, ",\"%s\":%" PRIu32, keys[side][3], shape->line);
    }
}

static void add_triangles(const Triangle triangles[2], Buffer *out)
{
    static const char *const before[] = {",\"triangles\":[[", ",", ",", "],[", ",", ","};
    for (int i = 0; i < 6; i++) {
        buffer_add_text(out, before[i]);
        json_add_vector(out, triangles[i / 3].at[i % 3], 3);
    }
    buffer_add_text(out, "]]");
    if (triangles[0].radius > 0 || triangles[1].radius > 0) {
        buffer_add_text(out, ",\"triangle_radii\":");
        json_add_vector(out, (Vec3){triangles[0].radius, triangles[1].radius, 0}, 2);
    }
}

static void add_explanation(const Result *result, Buffer *out)
{
    const Explanation *explanation = result->explanation;
    buffer_add_text(out, ",\"axes\":[");
    for (size_t i = 0; i < explanation->axes.count; i++) {
        const CandidateAxis *axis = &explanation->axes.items[i];
        buffer_add_text(out, i ? ",{\"axis\":" : "{\"axis\":");
        json_add_vector(out, axis->axis, result->a->dims);
        json_add_member(out, "from", axis->from);
        add_shadows(out, axis->shadows);
        buffer_format(out, ",\"separates\":%s%s}", axis->separates ? "true" : "false",
                      axis->degenerate ? ",\"degenerate\":true" : "");
    }
    buffer_add_char(out, ']');
    if (explanation->omitted)
        buffer_format(out, ",\"axes_omitted\":%zu", explanation->omitted);
    for (int side = 0; side < 2 && explanation->pieces[0].count; side++) {
        buffer_add_text(out, side ? "," : ",\"pieces\":[");
        for (uint32_t i = 0; i < explanation->pieces[side].count; i++) {
            buffer_add_char(out, i ? ',' : '[');
            json_add_vector(out, lift(explanation->pieces[side].vertices[i]), 2);
        }
        buffer_add_text(out, side ? "]]" : "]");
    }
    if (explanation->triangles)
        add_triangles(explanation->triangles, out);
}

static void write_error(const Result *result, Buffer *out)
{
    const Location *location = &result->error->location;
    buffer_format(out, "{\"status\":\"error\",\"line\":%" PRIu64, location->line);
    json_add_member(out, "message", result->error->text);
    json_add_member(out, "id", result->id);
    json_add_member(out, "scene", result->scene);
    json_add_member(out, "file", strcmp(location->file, STANDARD_INPUT) != 0 ? location->file : NULL);
    buffer_add_text(out, "}\n");
}

static void write_result(Report *report, const Result *result, Buffer *out)
{
    if (result->status == STATUS_ERROR) {
        write_error(result, out);
        return;
    }
    char *end = put_measures(put_ids(result, out), result);
    out->count = (size_t)(end - out->items);
    if (result->id || result->scene || result->a->labels->group->file) {
        json_add_member(out, "id", result->id);
        json_add_member(out, "scene", result->scene);
        json_add_member(out, "file", result->a->labels->group->file);
    }
    if (result->detail)
        add_detail(result, out);
    if (result->explanation)
        add_explanation(result, out);
    buffer_add(out, "}\n", 2);
}

void summary_write(const Tally *tally, Buffer *out)
{
    const struct {
        const char *key;
        uint64_t count;
        bool is_omitted;
    } counts[] = {{"shapes", tally->shapes},
                  {"pairs", tally->pairs},
                  {"overlap", tally->statuses[STATUS_OVERLAP]},
                  {"touch", tally->statuses[STATUS_TOUCH]},
                  {"near", tally->statuses[STATUS_NEAR]},
                  {"outside", tally->statuses[STATUS_OUTSIDE]},
                  {"detached", tally->statuses[STATUS_DETACHED], !tally->has_requirements},
                  {"errors", tally->errors},
                  {"warnings", tally->warnings, !tally->warnings},
                  {"findings", tally->findings},
                  {"known", tally->known, !tally->has_baseline},
                  {"resolved", tally->resolved, !tally->has_baseline}};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (!counts[i].is_omitted)
            buffer_format(out, "%s\"%s\":%" PRIu64, i ? "," : "{\"summary\":{", counts[i].key, counts[i].count);
    buffer_add_text(out, "}}\n");
}

const Reporter reporter_jsonl = {.name = "jsonl",
                                 .inspection = &inspection_jsonl,
                                 .opening = "{\"a\":\"*,\"collides\":",
                                 .ending = ENDS_JSON_LINES,
                                 .result = write_result};
