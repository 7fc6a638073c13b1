#include "base/text.h"
#include "base/decode.h"
#include "base/number.h"
#include "base/os.h"

#include <stdatomic.h>

Span span_trimmed(Span span)
{
    while (span.length && is_space(*span.start)) {
        span.start++;
        span.length--;
    }
    while (span.length && is_space(span.start[span.length - 1]))
        span.length--;
    return span;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool starts_with_any_case(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (lower_case(*text) != lower_case(*prefix))
            return false;
    return true;
}

bool contains_any_case(const char *text, const char *part)
{
    for (; *text; text++)
        if (starts_with_any_case(text, part))
            return true;
    return !*part;
}

int hex_digit(char c)
{
    if (is_digit(c))
        return c - '0';
    return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : -1;
}

bool word_in(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

void fold_name(Span name, char folded[FOLDED_ROOM])
{
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < FOLDED_ROOM - 1; i++)
        if (is_letter(name.start[i]) || is_digit(name.start[i]) || name.start[i] & 0x80)
            folded[length++] = lower_case(name.start[i]);
    folded[length] = '\0';
}

bool one_slip_apart(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) == 1;
    bool swapped = a[0] == b[1] && a[1] == b[0] && text_is(a + 2, b + 2);
    return swapped || text_is(a + 1, b + 1) || text_is(a + 1, b) || text_is(a, b + 1);
}

uint32_t fold_case(uint32_t point)
{
    return point < 0x80 ? (uint32_t)lower_case((char)point) : os_lower_case(point);
}

/* Matches one code point against the item at the front of the pattern, and steps over that item. */
static inline bool item_matches(const char **pattern, uint32_t point, bool any_case)
{
    const char *at = *pattern + 1;
    if (**pattern == '?') {
        *pattern = at;
        return true;
    }
    if (**pattern == '[') {
        bool negated = *at == '!' || *at == '^', found = false;
        at += negated;
        const char *close = *at ? strchr(at + 1, ']') : NULL;
        while (close && at < close) {
            uint32_t low = utf8_next(&at), high = low;
            if (*at == '-' && at + 1 < close) {
                at++;
                high = utf8_next(&at);
            }
            found |= point >= low && point <= high;
            found |= any_case && fold_case(point) >= fold_case(low) && fold_case(point) <= fold_case(high);
        }
        if (close) {
            *pattern = close + 1;
            return found != negated;
        }
    }
    *pattern += **pattern == '\\' && (*pattern)[1];
    uint32_t wanted = utf8_next(pattern);
    return wanted == point || (any_case && fold_case(wanted) == fold_case(point));
}

static inline bool match_glob(const char *pattern, const char *text, bool any_case, bool is_path)
{
    const char *start = pattern, *after_star = NULL, *retry = NULL;
    bool whole_folders = false;
    while (*text) {
        if (*pattern == '*') {
            whole_folders = is_path && (pattern == start || pattern[-1] == '/') && starts_with(pattern, "**/");
            pattern += whole_folders ? strlen("**/") : 1;
            after_star = pattern;
            retry = text;
            if (!*pattern && !whole_folders)
                return true;
        } else if (!*pattern || !item_matches(&pattern, utf8_next(&text), any_case)) {
            if (whole_folders)
                retry = strchr(retry, '/');
            if (!retry)
                return false;
            pattern = after_star;
            utf8_next(&retry);
            text = retry;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool glob_matches(const char *pattern, const char *text)
{
    return match_glob(pattern, text, false, false);
}

bool glob_matches_any_case(const char *pattern, const char *text)
{
    return match_glob(pattern, text, true, false);
}

bool glob_matches_path(const char *pattern, const char *path, bool any_case)
{
    return match_glob(pattern, path, any_case, true);
}

/* FNV-1a (Fowler, Noll and Vo), then a round of SplitMix64's finaliser to spread the low bits. */
uint64_t text_hash(const char *text, uint64_t seed)
{
    uint64_t hash = seed ^ 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
    return hash ^ hash >> 32;
}

/* How long the UTF-8 sequence that starts with this byte is, or 0 if none does. */
static size_t sequence_length(unsigned char lead)
{
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    return 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
}

/* The length of the well-formed sequence at the front of `room` bytes, or 0. */
static size_t utf8_sequence(const char *text, size_t room, uint32_t *point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*text;
    size_t length = sequence_length(lead);
    if (length == 0 || length > room)
        return 0;
    *point = length == 1 ? lead : lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *point = *point << 6 | (text[i] & 0x3f);
    }
    bool overlong = *point < least[length] && !(length == 2 && *point == 0);
    return overlong || *point > 0x10ffff || (*point >= 0xd800 && *point < 0xe000) ? 0 : length;
}

static atomic_bool stray_byte_lost;

bool text_take_decoding_failure(void)
{
    return atomic_exchange(&stray_byte_lost, false);
}

/* Fills in the code points of the bytes from 0x80 up. The five that Windows-1252 leaves undefined are the controls of
 * the same number, as in Windows itself, so that labels which differ stay different. */
static bool load_stray_bytes(uint32_t points[128])
{
    Decoder decoder;
    if (!decoder_open(&decoder, STRAY_BYTE_ENCODING))
        return false;
    Buffer text = {0};
    for (uint32_t i = 0; i < 128; i++) {
        const char byte = (char)(0x80 + i), *bytes = &byte;
        size_t length = 1;
        text.count = 0;
        points[i] = 0x80 + i;
        if (decoder_step(&decoder, &bytes, &length, true, &text) == DECODED_ALL)
            utf8_sequence(text.items, text.count, &points[i]);
    }
    RELEASE(text);
    decoder_close(&decoder);
    return true;
}

/* The code point of a byte that is no part of a UTF-8 sequence. */
static uint32_t from_stray_byte(unsigned char byte)
{
    static _Thread_local uint32_t points[128];
    static _Thread_local bool loaded;
    assert(byte >= 0x80);
    loaded = loaded || load_stray_bytes(points);
    if (loaded)
        return points[byte - 0x80];
    stray_byte_lost = true;
    return REPLACEMENT_CHARACTER;
}

uint32_t utf8_next(const char **text)
{
    uint32_t point = (unsigned char)**text;
    size_t length = point < 0x80 ? 1 : utf8_sequence(*text, 4, &point);
    if (!length)
        return from_stray_byte((unsigned char)*(*text)++);
    *text += length;
    return point;
}

static size_t utf8_encode(char *out, uint32_t point)
{
    assert(point <= 0x10ffff);
    size_t length = 1 + (size_t)(!point || point >= 0x80) + (size_t)(point >= 0x800) + (size_t)(point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        out[i] = (char)(0x80 | (point & 0x3f));
    out[0] = (char)(length == 1 ? point : (0xff00U >> length) | point);
    return length;
}

void utf8_add(Buffer *buffer, uint32_t code_point)
{
    RESERVE(*buffer, 4);
    buffer->count += utf8_encode(buffer->items + buffer->count, code_point);
}

char *text_import(Arena *arena, Span text)
{
    size_t valid = 0;
    uint32_t point = 0;
    while (valid < text.length && (signed char)text.start[valid] > 0)
        valid++;
    for (size_t step = 1; valid < text.length && step && text.start[valid]; valid += step)
        step = text.start[valid] & 0x80 ? utf8_sequence(text.start + valid, text.length - valid, &point) : 1;
    if (valid == text.length)
        return arena_text(arena, text.start, text.length);
    char *copy = arena_alloc(arena, 3 * text.length + 1), *out = copy;
    for (size_t at = 0; at < text.length;) {
        size_t step = utf8_sequence(text.start + at, text.length - at, &point);
        out += utf8_encode(out, step ? point : from_stray_byte((unsigned char)text.start[at]));
        at += step ? step : 1;
    }
    *out = '\0';
    return copy;
}

const char *text_excerpt(Arena *arena, Span text)
{
    size_t length = 60;
    if (text.length <= length)
        return text_import(arena, text);
    while (length > 56 && (text.start[length] & 0xc0) == 0x80)
        length--;
    return arena_format(arena, "%s...", text_import(arena, (Span){text.start, length}));
}

void buffer_add_printable(Buffer *buffer, const char *text)
{
    while (*text) {
        /* GitHub Actions takes "##[" anywhere in a log as a command. */
        if (text[0] == '#' && starts_with(text, "##[")) {
            buffer_add_text(buffer, "##\\x5b");
            text += 3;
            continue;
        }
        uint32_t point = utf8_next(&text);
        bool reorders = (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
        if (point == '\n')
            buffer_add_text(buffer, "\\n");
        else if (point == '\r')
            buffer_add_text(buffer, "\\r");
        else if (point == '\t')
            buffer_add_text(buffer, "\\t");
        else if (point < 0x20 || (point >= 0x7f && point < 0xa0))
            buffer_format(buffer, "\\x%02x", point);
        else if (reorders)
            buffer_format(buffer, "\\u%04x", point);
        else
            utf8_add(buffer, point);
    }
}

const char *skip_comment_lines(const char *text)
{
    for (text = skip_spaces(text); *text == '#' || starts_with(text, "//");)
        text = skip_spaces(text + strcspn(text, "\n"));
    return text;
}
