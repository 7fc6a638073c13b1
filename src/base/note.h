/* A message for the user, carried as data so that it comes out in input order whichever thread made it. */
#pragma once
#include "base/buffer.h"

#define STANDARD_INPUT "<stdin>"

typedef struct {
    const char *file; /* NULL: about the run as a whole */
    uint64_t line;    /* from 1; 0 if unknown, as is the column */
    uint32_t column;
} Place;

typedef struct {
    Place place;
    bool is_error;
    const char *topic; /* a static string; of one file's warnings on a topic only the first is shown */
    const char *text;
} Note;

/* Adds `FILE:LINE:COLUMN: `, with as much as is known. */
void place_write(Buffer *out, Place place);

/* Adds the line `FILE:LINE:COLUMN: error: text`. */
void note_write(Buffer *out, const Note *note);
