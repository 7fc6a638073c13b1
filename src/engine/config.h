/* All that the engine is told about a run. */
#pragma once
#include "collide/narrow_phase.h"
#include "read/options.h"
#include "read/rules_file.h"

typedef enum {
    TASK_CHECK,   /* test pairs and boundaries, and give results */
    TASK_LIST,    /* test nothing, and give the shapes and pairs as listings */
    TASK_INSPECT, /* test nothing, and count the shapes for each file's account */
} Task;

typedef LIST(const char *) FileNames;

/* A file name of "-" is standard input. */
typedef struct {
    Task task;
    FileNames files, includes;                       /* the second are globs on the names in directories */
    FileNames outputs;                               /* which the walk of a directory passes over */
    const char *pairs, *against, *within, *baseline; /* each may be NULL */
    const RulesFile *rules;
    ReadOptions read; /* the engine adds what must be kept */
    TestOptions test;
    PolicyTerms terms;
    Patterns unions;
    bool bounds_from_file;
    int bounds_dims; /* 0 unless `bounds` is a size from the origin */
    Length bounds[3], margin;
    long long expected_shapes; /* negative for any number */
    WarningCodes ignored_warnings;
    int threads;
    bool all, first, merge, allow_empty, allow_blank;
    bool stop_at_first; /* end the run at the first finding that fails it */
} Config;

#define DEFAULT_CONFIG                                                                                \
    {                                                                                                 \
        .read = {.curve_tolerance = {-1}, .join_tolerance = {-1}, .bridge = {-1}}, .terms = NO_TERMS, \
        .expected_shapes = -1                                                                         \
    }

/* The files that options name for the run to read, followed by `more`. */
static inline FileNames serving_files_and(const Config *config, FileNames more, Arena *arena)
{
    const char *const named[] = {config->pairs, config->against, config->within, config->rules->path, config->baseline};
    FileNames files = {0};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i])
            PUSH_IN(arena, files, named[i]);
    for (size_t i = 0; i < more.count; i++)
        PUSH_IN(arena, files, more.items[i]);
    return files;
}

static inline bool config_has_boundaries(const Config *config)
{
    return config->within || config->read.filters.boundaries.count || config->bounds_from_file || config->bounds_dims ||
           config->read.finds_frames;
}
