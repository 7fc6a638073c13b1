#include "read/input.h"
#include "base/limits.h"
#include "base/os.h"
#include "base/simd.h"
#include "read/foreign.h"

static bool is_binary(Span head)
{
    return format_of_binary(head) != NULL;
}

void input_open(Input *input, const char *path, InputKind kind, const ReadOptions *options)
{
    assert(path && options);
    const char *file = text_is(path, "-") ? NULL : path;
    *input = (Input){.options = options, .kind = kind, .line = 1, .threads = 1};
    input->file = file;
    input->name = file ? file : STANDARD_INPUT;
    if (!source_open(&input->source, file, false))
        input->problem = input->source.problem;
    input->source.is_binary = kind == INPUT_SHAPES ? is_binary : NULL;
    input->source.encoding = kind == INPUT_BASELINE ? NULL : options->encoding; /* satcheck wrote the baseline */
}

bool input_more(Input *input, int milliseconds)
{
    size_t before = input->pending.count;
    if (!input->source.ended && (milliseconds < 0 || source_ready(&input->source, milliseconds)))
        source_read(&input->source, &input->pending, CHUNK_BYTES);
    return input->pending.count > before;
}

/* Enough to tell the format by, without waiting for more than one record of a live pipe. */
static bool head_is_telling(const Buffer *head)
{
    const char *start = skip_comment_lines(head->items), *line_end = strchr(start, '\n');
    if (*start == '{' || head->count >= CHUNK_BYTES)
        return true;
    bool may_be_dxf = line_end && start + strspn(start, "09 \r") == line_end;
    return line_end && (!may_be_dxf || strchr(line_end + 1, '\n'));
}

/* Returns NULL, with a problem, if the file cannot be what --from says. */
static const Format *format_of_shapes(Input *input, Span head)
{
    const char *name = or_empty(input->options->format);
    const Format *named = format_named(name);
    if (named && named->parse && !input->source.binary)
        return named;
    const Format *found = input->source.binary ? format_of_binary(head) : format_of_content(head);
    if (!named || found == named || (found == &format_json && named->json.names) ||
        (found == &format_xml && named->xml.names))
        return found;
    if (input->source.binary)
        input->problem = arena_format(&input->arena, "it is binary %s; leave out --from %s", found->title, name);
    else
        input->problem = arena_format(
            &input->arena, "it is neither JSON nor XML, so it is no %s file; leave out --from %s", named->title, name);
    return NULL;
}

static const Format *format_for(Input *input, Span head)
{
    switch (input->kind) {
    case INPUT_SHAPES:
        return format_of_shapes(input, head);
    case INPUT_PAIRS:
        return format_of_content(head) == &format_json ? &format_json : &format_csv;
    case INPUT_BASELINE:
        return &format_json;
    }
    UNREACHABLE();
}

static void choose_format(Input *input)
{
    while (input_more(input, -1) && !head_is_telling(&input->pending))
        continue;
    const char *head = buffer_text(&input->pending);
    if (skip_spaces(head) == head + input->pending.count && input->source.ended) {
        /* An empty pipe or baseline may well be right; an empty file of shapes is a failed export. */
        if (input->file && input->kind != INPUT_BASELINE && !input->source.problem[0])
            input->problem = "the file is empty; check the step that writes it";
        return;
    }
    Span start = {head, input->pending.count};
    const Format *format = format_for(input, start);
    bool loosely = format == &format_csv && !input->options->format;
    Foreign foreign = input->source.binary ? (Foreign){0} : foreign_content(&input->arena, start, input->file, loosely);
    input->problem = foreign.message ? foreign.message : input->problem;
    if (input->problem)
        return;
    input->format = format;
    assert(input->format->parse);
    input->whole = !input->format->find_cut || input->source.binary;
    if (input->format->begin)
        input->format->begin(input);
}

static size_t next_cut(Input *input, Chunk *chunk)
{
    if (input->whole)
        return source_read_all(&input->source, &input->pending) ? input->pending.count : 0;
    for (;;) {
        while (input->pending.count < CHUNK_BYTES && input_more(input, 0))
            continue;
        bool complete = input->source.ended && !input->source.problem[0];
        /* What was cut into must end a chunk of its own. */
        size_t cut = complete && !input->closing ? 0 : input->format->find_cut(input, chunk);
        if (complete && (!cut || chunk->closing)) {
            chunk->closing = 0;
            return input->pending.count;
        }
        if (cut || input->source.ended)
            return cut;
        if (input->pending.count > LIMIT_RECORD_BYTES) {
            input->problem = arena_format(
                &input->arena, "a record is past the limit of %d MiB; look for a missing bracket or quote, or split it",
                LIMIT_RECORD_BYTES >> 20);
            input->problem_line = input->line;
            return 0;
        }
        input_more(input, -1);
    }
}

const char *input_problem(const Input *input)
{
    return input->source.problem[0] ? input->source.problem : input->problem;
}

bool input_read_on(Input *input, Chunk *chunk)
{
    if (input->finished)
        return false;
    *chunk = (Chunk){.text = chunk->text, .first = !input->started, .opening = input->closing};
    input->started = true;
    chunk->line = input->line;
    chunk->column = input->column;
    size_t cut = input->format && !input->problem ? next_cut(input, chunk) : 0;

    assert(cut <= input->pending.count);
    input->closing = chunk->closing;
    SWAP(Buffer, chunk->text, input->pending);
    input->pending.count = 0;
    if (cut)
        buffer_add(&input->pending, chunk->text.items + cut, chunk->text.count - cut);
    chunk->text.count = cut;
    input->scanned -= MIN(input->scanned, cut);
    buffer_text(&input->pending);
    const char *text = buffer_text(&chunk->text), *line_end = find_last_byte(text, '\n', cut);
    input->line += simd.count_newlines(text, cut);
    input->column = line_end ? (size_t)(text + cut - line_end - 1) : input->column + cut;

    chunk->last = input->finished = !cut || (input->source.ended && !input->pending.count);
    if (chunk->last)
        chunk->problem = input_problem(input);
    return true;
}

bool input_next(Input *input, Chunk *chunk)
{
    if (input->is_handed_over)
        return false;
    if (!input->started && !input->problem) {
        choose_format(input);
        input->is_handed_over = input->format && input->format->reads_on && !input->whole;
    }
    if (!input->is_handed_over)
        return input_read_on(input, chunk);
    *chunk = (Chunk){.text = chunk->text, .line = 1, .first = true, .last = true, .rest = input};
    chunk->text.count = 0;
    return true;
}

void input_close(Input *input)
{
    source_close(&input->source);
    RELEASE(input->pending);
    arena_release(&input->arena);
}
