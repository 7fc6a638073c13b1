/* Text helpers. Inside the program all text is terminated UTF-8, with U+0000 spelled C0 80 so that it ends nothing. */
#pragma once
#include "base/arena.h"
#include "base/buffer.h"

/* A stretch of someone else's text. `start` is NULL when there is none. */
typedef struct {
    const char *start;
    size_t length;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, text ? strlen(text) : 0};
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_letter(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + 32 : c);
}

static inline const char *skip_spaces(const char *at)
{
    while (is_space(*at))
        at++;
    return at;
}

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* Two missing texts are the same. */
static inline bool text_is(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline bool span_is(Span span, const char *text)
{
    return strlen(text) == span.length && (!span.length || memcmp(span.start, text, span.length) == 0);
}

/* Returns the span without the white space at its ends. */
Span span_trimmed(Span span);

/* Whether the text starts with the prefix. The second ignores the case of ASCII letters. */
bool starts_with(const char *text, const char *prefix);
bool starts_with_any_case(const char *text, const char *prefix);

/* Whether the part occurs in the text, whatever the case of ASCII letters. */
bool contains_any_case(const char *text, const char *part);

/* Returns the text after any blank lines and lines that start with # or //. */
const char *skip_comment_lines(const char *text);

/* The value of a hexadecimal digit, or -1. */
int hex_digit(char c);

/* Whether `word` is one of the space-separated `words`. */
bool word_in(const char *word, const char *words);

/* Keeps letters, in lower case, and digits, so that `half_extents`, `halfExtents` and `Half Extents` are one name. */
enum { FOLDED_ROOM = 48 };
void fold_name(Span name, char folded[FOLDED_ROOM]);

/* Whether one wrong, missing, extra or swapped letter turns one word into the other. */
bool one_slip_apart(const char *a, const char *b);

/* The code point in lower case. */
uint32_t fold_case(uint32_t point);

/* `*`, `?`, `[a-z]`, `[!a-z]` and `\` as in the shell, over code points. */
bool glob_matches(const char *pattern, const char *text);
bool glob_matches_any_case(const char *pattern, const char *text);

/* The same, but `**` in place of a folder's name stands for any number of folders, even none. */
bool glob_matches_path(const char *pattern, const char *path, bool any_case);

/* Returns a hash of the text. An earlier hash as the seed chains several texts. */
uint64_t text_hash(const char *text, uint64_t seed);

/* What a byte is taken for when it is not valid UTF-8. */
#define STRAY_BYTE_ENCODING "WINDOWS-1252"
enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Whether a stray byte was replaced since the last call, because iconv lacks that encoding. */
bool text_take_decoding_failure(void);

/* Reads one code point of the program's own text. A stray byte reads as Windows-1252. */
uint32_t utf8_next(const char **text);

/* Adds one code point to the buffer. */
void utf8_add(Buffer *buffer, uint32_t code_point);

/* A copy of outside text that is valid UTF-8: bytes that are not are taken as Windows-1252. */
char *text_import(Arena *arena, Span text);

/* Outside text for a message: shortened if it is long. */
const char *text_excerpt(Arena *arena, Span text);

/* Adds text for a terminal or a log, with control characters as escapes. */
void buffer_add_printable(Buffer *buffer, const char *text);
