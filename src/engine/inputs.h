/* The files to check, with directories expanded. */
#pragma once
#include "engine/config.h"

typedef struct {
    const char *path;
    bool is_tentative; /* it was found in a directory, and files of its extension need not hold shapes */
} InputFile;

/* What one glob of --include has met. */
typedef struct {
    bool is_used;
    const char *missed_by_case; /* the first file that is left out only for its letter case */
} IncludeUse;

typedef struct {
    LIST(InputFile) files;
    LIST(Diagnostic) errors;
    IncludeUse *includes; /* for each of the Config's, or NULL if no input is a directory */
    bool is_batch;        /* there are several, or there could have been */
} Inputs;

Inputs inputs_list(const Config *config, Arena *arena);
