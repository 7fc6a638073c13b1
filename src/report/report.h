/* Output formats. Each turns results into bytes, and knows nothing of where they go. */
#pragma once
#include "base/arena.h"
#include "shape/account.h"
#include "shape/listing.h"
#include "shape/result.h"

typedef struct Report Report;

/* Whether a line of JSON may follow a report, as the summary does. */
typedef enum {
    ENDS_DOCUMENT,  /* it would spoil the document */
    ENDS_TEXT,      /* it may, in the main output */
    ENDS_JSON_LINES /* it belongs there */
} ReportEnding;

/* One format. Only `name` is required; each hook adds to `out`. */
typedef struct Reporter {
    const char *name;
    const struct Reporter *inspection; /* what --inspect writes in this format, or NULL */
    ReportEnding ending;
    const char *opening; /* what a file of this format starts with, if that shows that satcheck wrote it */
    bool needs_measures; /* even under --brief */
    bool in_order;       /* `result` keeps state, so it is called by one thread at a time, in order */
    bool shows_errors;   /* a reader of the report alone sees that the run failed */
    bool shows_counts;   /* it ends with the sentence that a terminal would get anyway */
    size_t state_size;
    void (*begin)(Report *report, Buffer *out);
    void (*result)(Report *report, const Result *result, Buffer *out);
    void (*listing)(Report *report, const Listing *listing, Buffer *out); /* on any thread */
    void (*diagnostic)(Report *report, const Diagnostic *diagnostic, Buffer *out);
    void (*account)(Report *report, const FileAccount *account, Buffer *out);
    /* For pictures: a new scene or pair starts, and the shapes in it. */
    void (*scene)(Report *report, const char *file, const char *id);
    void (*shape)(Report *report, const Shape *shape, bool is_boundary);
    void (*end)(Report *report, const Tally *tally, Buffer *out);
} Reporter;

/* One report being written. */
struct Report {
    const Reporter *kind;
    void *state; /* zeroed, of the kind's size */
    Arena arena;
    bool colour;
    bool strict; /* a warning fails the run */
};

extern const Reporter reporter_jsonl, reporter_dump, inspection_jsonl, inspection_text;

/* Among the formats that a user can name; NULL if there is none. */
const Reporter *reporter_named(const char *name);

/* Their names, as "a, b or c". */
const char *reporter_names(Arena *arena);

/* Whether the file starts as a report does, or as a dump. */
bool file_is_report(const char *path);
bool file_is_dump(const char *path);

/* Adds the JSON line of counts. */
void summary_write(const Tally *tally, Buffer *out);
