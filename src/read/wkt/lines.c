/* Files of WKT or hex WKB, with one geometry a line. */
#include "base/os.h"
#include "read/account.h"
#include "read/wkt/well_known.h"

static bool recognises(Span start)
{
    const char *head = skip_comment_lines(start.start);
    /* A table whose first column is a geometry has more after it. */
    const char *end = well_known_end(head);
    size_t gap = end ? strspn(end, " \t\r,;|") : 0;
    bool more = end && strspn(end, " ") < gap && end[gap] && end[gap] != '\n';
    return !more && (looks_like_wkt(head) || looks_like_wkb(head));
}

static size_t find_cut(Input *input, Chunk *chunk)
{
    const char *end =
        find_last_byte(input->pending.items + input->scanned, '\n', input->pending.count - input->scanned);
    input->scanned = input->pending.count;
    return end ? (size_t)(end + 1 - input->pending.items) : 0;
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    Tags tags = {.line = chunk->line};
    for (char *line = chunk->text.items, *stop = line + chunk->text.count, *end; line < stop;
         line = end + 1, tags.line++) {
        end = memchr(line, '\n', (size_t)(stop - line));
        end = end ? end : stop;
        *end = '\0';
        bool has_nul = line + strlen(line) != end;
        if (!*skip_comment_lines(line) && !has_nul) {
            if (*skip_spaces(line))
                account_harmless(parsed, "comments", NULL, tags.line);
            continue;
        }
        ArenaMark mark = arena_mark(&parsed->scratch);
        Record record = {.parsed = parsed, .line = tags.line};
        Features features = {.arena = &parsed->scratch};
        if (has_nul)
            features_fail(&features, "the line holds a NUL byte; save the file again");
        else
            well_known_read(&record, &features, line);
        if (features.problem)
            parsed_refuse_shape(parsed, &tags, features.problem);
        else
            record_add_shape(&record, features.parts.count ? READ_SHAPE : READ_EMPTY, &tags, features_def(&features));
        arena_rewind(&parsed->scratch, mark);
    }
}

const Format format_wkt = {.name = "wkt",
                           .title = "WKT",
                           .names = "wkt",
                           .extensions = "wkt",
                           .recognises = recognises,
                           .find_cut = find_cut,
                           .parse = parse};
