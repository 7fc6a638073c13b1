/* Gathers the account of one file from its chunks, and gives each of its warnings once. */
#pragma once
#include "engine/job.h"
#include "read/parsed_chunk.h"

typedef struct LayerTally LayerTally;

/* The first value of each topic. Their warnings are not kept. */
typedef LIST(SharedValue) SharedValues;

/* Zeroed is empty. */
typedef struct {
    const Format *format;
    Unit unit;
    bool layers_ignore_case, serves_others, has_errors;
    /* Set it to hold the diagnostics back until the file shows a shape. If it is still set in the end, the file is
     * skipped. */
    bool is_tentative;
    LIST(Diagnostic) held;
    LIST(AccountEntry) entries;
    StringMap entry_numbers; /* from 1 */
    StringMap classes;       /* if the run has selectors */
    AngleLog angles;
    SridLog srids;
    bool joins_scenes; /* set it if the file's scenes are checked as one */
    bool in_scene;
    SharedValues of_scene, of_file;

    /* For --inspect. */
    LIST(LayerTally) layers;
    StringMap layer_numbers;
    LIST(const char *) scenes;
    uint64_t shapes;
    int dims;
    Box3 box;

    Buffer key;
    Arena arena;
} Ledger;

/* Whether the file is a mesh file, as far as it has been read. */
static inline bool ledger_is_of_model(const Ledger *ledger)
{
    return ledger->format && ledger->format->holds_parts;
}

/* Takes the chunks in order. Sends their errors, and the warnings that are new to the file. */
void ledger_take_chunk(Ledger *ledger, const ParsedChunk *parsed, JobContext *job);

/* Sends the warnings that only the whole file can show. */
void ledger_finish(Ledger *ledger, const char *file, JobContext *job);

/* For messages: "the layers are 'a', 'b'" of the keys of a map, and the same in brackets of a file, or nothing. */
const char *layers_phrase(const StringMap *layers, Arena *arena);
const char *ledger_layers_phrase(const Ledger *ledger, Arena *arena);

/* For --inspect. */
void ledger_count_shape(Ledger *ledger, const Shape *shape);
void ledger_count_scene(Ledger *ledger, const char *id);

/* The result points into the ledger. */
FileAccount ledger_account(Ledger *ledger, const char *file);
void ledger_release(Ledger *ledger);
