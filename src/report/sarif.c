/* SARIF 2.1.0, within what GitHub's code scanning accepts. */
#include "base/os.h"
#include "base/text.h"
#include "report/escape.h"
#include "report/paths.h"
#include "report/report.h"
#include "report/sentence.h"

#include <inttypes.h>

/* GitHub rejects more results than this, and files over 10 MB when gzipped. Reports pack at least threefold. */
enum { MOST_RESULTS = 25000, MOST_BYTES = 24 << 20, MOST_NOTIFICATION_BYTES = 4 << 20 };

typedef struct {
    size_t written, bytes, notification_bytes;
    uint64_t omitted, messages_omitted;
    StringMap *fingerprints;
    PathMemo paths;
    LIST(const char *) notifications;
} Sarif;

static const struct {
    const char *id, *summary, *help;
} rules[] = {
    {"overlap", "Two shapes overlap",
     "Move one shape as the message says. If the overlap is meant, allow it with a rule, or record it in a baseline."},
    {"touch", "Two shapes touch",
     "Move the shapes apart. If touching is fine, pass --allow-touch or allow it with a rule."},
    {"near", "A gap is narrower than required",
     "Widen the gap to the clearance or margin in the message, or lower that with an option or a rule."},
    {"outside", "A shape leaves its boundary", "Move the shape so that all of it lies within one boundary."},
    {"detached", "A shape is not in contact with what a rule requires",
     "Move the shape as the message says, or give the rule a tolerance."},
    {"duplicate", "A shape has a copy in the same place", "Remove one of the two."},
};

static void begin(Report *report, Buffer *out)
{
    buffer_add_text(out,
                    "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\n"
                    "\"tool\":{\"driver\":{\"name\":\"satcheck\",\"version\":\"" SATCHECK_VERSION "\",\"rules\":[");
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        buffer_format(out,
                      "%s\n{\"id\":\"%s\",\"shortDescription\":{\"text\":\"%s\"},\"fullDescription\":{\"text\":\"%s.\"}"
                      ",\"help\":{\"text\":\"%s\"}}",
                      i ? "," : "", rules[i].id, rules[i].summary, rules[i].summary, rules[i].help);
    buffer_add_text(out, "]}},\n\"columnKind\":\"unicodeCodePoints\",\n\"results\":[");
}

/* Braces would be taken as placeholders, and brackets as a link. */
static void add_escaped(Buffer *escaped, const char *text, bool has_link)
{
    for (; *text; text++) {
        if (*text == '{' || *text == '}' || (has_link && strchr("[]\\", *text)))
            buffer_add_char(escaped, (char)(*text == '{' || *text == '}' ? *text : '\\'));
        buffer_add_char(escaped, *text);
    }
}

/* `link`, which may be NULL, leads to the related location. */
static void add_message(Buffer *out, const char *before, const char *link, const char *after)
{
    Buffer escaped = {0};
    bool has_link = link || strstr(before, "](");
    add_escaped(&escaped, before, has_link);
    if (link) {
        buffer_add_char(&escaped, '[');
        add_escaped(&escaped, link, true);
        buffer_add_text(&escaped, "](1)");
        add_escaped(&escaped, after, true);
    }
    buffer_add_text(out, "\"message\":{\"text\":");
    json_add_text(out, buffer_text(&escaped));
    buffer_add_char(out, '}');
    RELEASE(escaped);
}

static void add_location(Report *report, Location location, Buffer *out)
{
    const char *path = repository_path(&((Sarif *)report->state)->paths, location.file, &report->arena);
    buffer_format(out, "\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"%s", *path == '/' ? "file:" : "");
    size_t root = os_root_length(path);
    if (root && *path != '/') { /* a drive, whose colon stays as it is */
        buffer_format(out, "file:///%.*s", (int)root, path);
        path += root;
    } else if (root == 1) { /* with two slashes, the path names its computer itself */
        buffer_add_text(out, "//");
    }
    for (; *path; path++)
        if (is_letter(*path) || is_digit(*path) || strchr("/-._~", *path))
            buffer_add_char(out, *path);
        else
            buffer_format(out, "%%%02X", (unsigned char)*path);
    uint64_t line = MAX(location.line, 1);
    uint32_t column = MAX(location.column, 1);
    buffer_format(out,
                  "\"},\"region\":{\"startLine\":%" PRIu64 ",\"startColumn\":%" PRIu32 ",\"endLine\":%" PRIu64
                  ",\"endColumn\":%" PRIu32 "}}",
                  line, column, line, column + 1);
}

/* From the file and the ids alone, so that it survives moved lines, swapped shapes and a changed depth. GitHub
 * computes its own primaryLocationLineHash, and warns of any other. */
static void add_fingerprint(Report *report, const Result *result, Arena *scratch, Buffer *out)
{
    Sarif *sarif = report->state;
    uint64_t hash = text_hash(result->a->id, 0) + text_hash(result->b ? result->b->id : "", 0);
    const char *const context[] = {repository_path(&sarif->paths, result->a->labels->group->source, &report->arena),
                                   result->scene, result->id, status_name(result->status)};
    for (size_t i = 0; i < COUNT_OF(context); i++)
        hash = text_hash(or_empty(context[i]), hash);
    const char *text = arena_format(scratch, "%016" PRIx64, hash);
    buffer_format(out, ",\"partialFingerprints\":{\"satcheck/v1\":\"%s:%zu\"}", text,
                  count_occurrence(&sarif->fingerprints, text, &report->arena));
}

static void write_result(Report *report, const Result *result, Buffer *out)
{
    Sarif *sarif = report->state;
    if (!result_is_finding(result))
        return;
    if (sarif->written == MOST_RESULTS || sarif->bytes > MOST_BYTES) {
        sarif->omitted++;
        return;
    }
    Arena scratch = {0};
    size_t before = out->count;
    buffer_format(out, "%s\n{\"ruleId\":\"%s\",\"level\":\"%s\",", sarif->written++ ? "," : "", result_kind(result),
                  result->is_warning ? "warning" : "error");
    const Shape *other = result_other(result);
    bool has_related = other && other->labels->group->source;
    const char *parts[3];
    result_sentence_parts(result, &scratch, parts);
    if (has_related)
        add_message(out, parts[0], parts[1], parts[2]);
    else
        add_message(out, result_sentence(result, &scratch), NULL, NULL);
    buffer_add_text(out, ",\"locations\":[{");
    add_location(report, result_location(result), out);
    buffer_add_text(out, "}]");
    add_fingerprint(report, result, &scratch, out);
    if (has_related) {
        buffer_add_text(out, ",\"relatedLocations\":[{\"id\":1,");
        add_message(out, other->id, NULL, NULL);
        buffer_add_char(out, ',');
        add_location(report, shape_location(other), out);
        buffer_add_text(out, "}]");
    }
    buffer_add_char(out, '}');
    sarif->bytes += out->count - before;
    arena_release(&scratch);
}

static void add_notification(Report *report, const Diagnostic *diagnostic)
{
    Sarif *sarif = report->state;
    Arena scratch = {0};
    Buffer text = {0};
    buffer_format(&text, "{\"level\":\"%s\",", diagnostic_is_error(diagnostic) ? "error" : "warning");
    add_message(&text, diagnostic_text(diagnostic, &scratch), NULL, NULL);
    if (!diagnostic_is_error(diagnostic))
        buffer_format(&text, ",\"descriptor\":{\"id\":\"%s\"}", warning_name(diagnostic->code));
    if (diagnostic->location.file) {
        buffer_add_text(&text, ",\"locations\":[{");
        add_location(report, diagnostic->location, &text);
        buffer_add_text(&text, "}]");
    }
    buffer_add_char(&text, '}');
    PUSH_IN(&report->arena, sarif->notifications, arena_text(&report->arena, text.items, text.count));
    sarif->notification_bytes += text.count;
    RELEASE(text);
    arena_release(&scratch);
}

static void take_diagnostic(Report *report, const Diagnostic *diagnostic, Buffer *out)
{
    Sarif *sarif = report->state;
    if (sarif->notification_bytes > MOST_NOTIFICATION_BYTES)
        sarif->messages_omitted++;
    else
        add_notification(report, diagnostic);
}

static void end(Report *report, const Tally *tally, Buffer *out)
{
    Sarif *sarif = report->state;
    const char *text = arena_format(
        &report->arena,
        "%" PRIu64 " more findings and %" PRIu64
        " more messages are left out, past the limit that GitHub accepts; the jsonl format has all findings",
        sarif->omitted, sarif->messages_omitted);
    if (sarif->omitted || sarif->messages_omitted)
        add_notification(report, &(Diagnostic){.text = text, .code = WARN_LEFT_OUT});
    buffer_format(out, "],\n\"invocations\":[{\"executionSuccessful\":%s,\"toolExecutionNotifications\":[",
                  tally_has_trouble(tally) ? "false" : "true");
    for (size_t i = 0; i < sarif->notifications.count; i++)
        buffer_format(out, "%s\n%s", i ? "," : "", sarif->notifications.items[i]);
    buffer_add_text(out, "]}]}]}\n");
}

const Reporter reporter_sarif = {.name = "sarif",
                                 .in_order = true,
                                 .shows_errors = true,
                                 .state_size = sizeof(Sarif),
                                 .begin = begin,
                                 .result = write_result,
                                 .diagnostic = take_diagnostic,
                                 .end = end};
