/* The files to check, with directories expanded. */
#pragma once
#include "engine/config.h"

typedef struct {
    const char *path;
    bool is_tentative; /* it was found in a directory, and files of its extension need not hold shapes */
} InputFile;

typedef struct {
    LIST(InputFile) files;
    LIST(Diagnostic) errors;
    bool is_batch; /* there are several, or there could have been */
} Inputs;

Inputs inputs_list(const Config *config, Arena *arena);
