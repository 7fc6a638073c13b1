#include "read/json/frame.h"
#include "base/os.h"
#include "base/simd.h"

enum { LOOK_BACK = 64 << 10 };

typedef struct {
    JsonPlace opening, place;
    long depth;
    bool in_text, escaped;
    /* The last cuts seen: between top-level values, and between the elements of a list. */
    size_t outer_cut, inner_cut;
    JsonPlace inner_place;
} Framer;

JsonPlace json_place_of_key(Key key)
{
    if (key == KEY_SHAPES)
        return IN_SHAPES;
    if (key == KEY_PAIRS)
        return IN_PAIRS;
    return key == KEY_FEATURES ? IN_FEATURES : IN_NOTHING;
}

void json_begin(Input *input)
{
    input->state = NEW_ZEROED(&input->arena, Framer, 1);
}

static size_t back_over_space(const char *text, size_t at)
{
    while (at > 0 && is_space(text[at - 1]))
        at--;
    return at;
}

/* Within valid JSON no line that starts with "{" follows one that ends with "}". So JSON Lines need no scan, and a
 * line with a bracket missing does not swallow the rest. */
static size_t cut_between_lines(const char *text, size_t from, size_t to)
{
    for (const char *newline; (newline = find_last_byte(text + from, '\n', to - from)); to = (size_t)(newline - text)) {
        size_t before = newline[1] == '{' ? back_over_space(text, (size_t)(newline - text)) : 0;
        if (before && text[before - 1] == '}')
            return (size_t)(newline - text) + 1;
    }
    return 0;
}

/* What the key before a member's "[" makes of that list. */
static JsonPlace place_of_member(const char *text, size_t bracket)
{
    size_t colon = back_over_space(text, bracket),
           end = colon && text[colon - 1] == ':' ? back_over_space(text, colon - 1) : 0;
    const char *quote = end > 1 && text[end - 1] == '"' ? find_last_byte(text, '"', end - 1) : NULL;
    return quote ? json_place_of_key(key_named((Span){quote + 1, (size_t)(text + end - quote - 2)})->key) : IN_NOTHING;
}

static inline void open_bracket(Framer *framer, const char *text, size_t at)
{
    if (framer->depth == 0)
        framer->place = text[at] == '[' ? IN_LIST : IN_NOTHING;
    else if (framer->depth == 1 && framer->place != IN_LIST)
        framer->place = text[at] == '[' ? place_of_member(text, at) : IN_NOTHING;
    framer->depth++;
}

static inline void close_bracket(Framer *framer, size_t at)
{
    framer->depth -= framer->depth > 0;
    if (framer->depth == 0) {
        framer->outer_cut = at + 1;
    } else if (framer->place != IN_NOTHING && framer->depth == (framer->place == IN_LIST ? 1 : 2)) {
        framer->inner_cut = at + 1;
        framer->inner_place = framer->place;
    }
}

/* The bytes within quotes, where a block has no backslash: each bit is the parity of the quotes up to it. This is
 * the prefix XOR of Langdale and Lemire, "Parsing Gigabytes of JSON per Second". */
static inline uint64_t within_quotes(uint64_t quotes)
{
    for (int shift = 1; shift < 64; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

static void scan_bytes(Framer *framer, const char *text, size_t from, size_t to)
{
    for (size_t at = from; at < to; at++) {
        bool escaped = framer->escaped;
        framer->escaped = framer->in_text && !escaped && text[at] == '\\';
        if (text[at] == '\n' &&
            (framer->depth == 0 || (framer->in_text && framer->opening == IN_NOTHING && !framer->inner_cut))) {
            framer->depth = 0; /* a text left open ends its record */
            framer->outer_cut = at + 1;
        }
        if (text[at] == '\n' || (text[at] == '"' && !escaped))
            framer->in_text = text[at] == '"' && !framer->in_text;
        else if (!framer->in_text && (text[at] | 0x20) == '{')
            open_bracket(framer, text, at);
        else if (!framer->in_text && (text[at] | 0x20) == '}')
            close_bracket(framer, at);
    }
}

/* A value that was cut into ends its last chunk, so that no chunk holds parts of two scenes. */
static size_t scan(Framer *framer, const char *text, size_t from, size_t to)
{
    for (size_t at = from; at < to; at += SIMD_BYTES) {
        JsonMarks marks = simd.mark_json(text + at);
        uint64_t inside = within_quotes(marks.quotes) ^ -(uint64_t)framer->in_text;
        Framer before = *framer;
        if (to - at < SIMD_BYTES || marks.backslashes || framer->escaped || marks.newlines & inside ||
            framer->depth == 0) {
            scan_bytes(framer, text, at, MIN(at + SIMD_BYTES, to));
        } else {
            for (uint64_t brackets = (marks.opens | marks.closes) & ~inside; brackets; brackets &= brackets - 1) {
                int bit = __builtin_ctzll(brackets);
                long step = 2 * (long)(marks.opens >> bit & 1) - 1;
                if (framer->depth + step > 2)
                    framer->depth += step;
                else if (step > 0)
                    open_bracket(framer, text, at + (size_t)bit);
                else
                    close_bracket(framer, at + (size_t)bit);
            }
            framer->in_text = inside >> 63;
        }
        if (framer->outer_cut && framer->opening != IN_NOTHING) {
            for (*framer = before; !framer->outer_cut && at < to; at++)
                scan_bytes(framer, text, at, at + 1);
            return at;
        }
    }
    return to;
}

size_t json_find_cut(Input *input, Chunk *chunk)
{
    Framer *framer = input->state;
    const char *text = input->pending.items;
    size_t count = input->pending.count, cut = 0;
    assert(input->scanned <= count);
    if (framer->opening == IN_NOTHING)
        cut = cut_between_lines(text, MAX(count - MIN(count, LOOK_BACK), input->scanned - (input->scanned > 0)), count);
    if (!cut) {
        input->scanned = scan(framer, text, input->scanned, count);
        cut = framer->outer_cut;
    }
    if (cut) {
        *framer = (Framer){0};
        input->scanned = 0;
        return cut;
    }
    /* A scene is checked only once it is whole, so there is nothing to gain from cutting a small one. */
    bool streams = framer->inner_place == IN_LIST || framer->inner_place == IN_FEATURES || input->kind == INPUT_PAIRS;
    if (!framer->inner_cut || (count < CHUNK_BYTES && !streams))
        return 0;
    cut = framer->inner_cut;
    framer->inner_cut = 0;
    chunk->closing = (int)(framer->opening = framer->inner_place);
    return cut;
}
