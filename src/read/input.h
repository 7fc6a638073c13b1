/* One file being read. Its text is split, in order, into chunks of whole records, which threads parse side by side. */
#pragma once
#include "read/options.h"
#include "read/registry.h"
#include "read/source.h"

typedef enum { INPUT_SHAPES, INPUT_PAIRS, INPUT_BASELINE } InputKind;

enum { CHUNK_BYTES = 256 << 10 };

struct Input {
    const ReadOptions *options;
    InputKind kind;
    const char *file; /* NULL for standard input */
    const char *name; /* for messages */
    Source source;
    Arena arena;
    const Format *format;
    void *state; /* the format's own */
    Buffer pending;
    size_t scanned; /* how much of it find_cut() has seen */
    uint64_t line;
    size_t column;
    int closing;
    int threads; /* that a format may use if it reads on */
    bool whole, started, finished, is_handed_over;
    const char *problem;
    uint64_t problem_line;
};

/* Opens `path`, where "-" is standard input. Any failure shows as the problem of the first chunk. The path and the
 * options must outlast the input. */
void input_open(Input *input, const char *path, InputKind kind, const ReadOptions *options);

/* Fills `chunk`, whose buffer it reuses, with the next records for input_parse(). Returns false once there are no more.
 * Every input has at least one chunk. */
bool input_next(Input *input, Chunk *chunk);

/* The same, for the parse() of a format that `reads_on`. */
bool input_read_on(Input *input, Chunk *chunk);

/* Why the file ended early, or NULL. */
const char *input_problem(const Input *input);

/* Closes the file and frees the format's state, so no chunk may still be being parsed. */
void input_close(Input *input);

/* For begin(): reads on, waiting only `milliseconds` if that is not negative. False if nothing came. */
bool input_more(Input *input, int milliseconds);
