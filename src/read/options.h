/* The options that bear on how files are read. */
#pragma once
#include "base/names.h"
#include "scene/policy.h"

#include <pthread.h>
#include <stdatomic.h>

/* A pattern that must match something in the run. */
typedef struct {
    Selector selector;
    atomic_bool used;
} Pattern;

typedef LIST(Pattern) Patterns;

/* Whether any pattern matches; each that does is marked as used. */
bool patterns_match_layer(const Patterns *patterns, const char *layer);
bool patterns_match_shape(const Patterns *patterns, const Shape *shape);

/* The layers met in the run, for the message about a pattern that matched none. */
typedef struct {
    pthread_mutex_t lock;
    Names names;
    Arena arena;
} LayerLog;

void layer_log_add(LayerLog *log, const char *layer);

typedef struct {
    const char *role, *column; /* an empty column means that none has the role */
} ColumnChoice;

typedef struct {
    const char *format; /* NULL to tell it from the content */
    LIST(ColumnChoice) columns;
    enum { ANCHOR_UNSET, ANCHOR_CENTER, ANCHOR_CORNER } anchor;
    enum { ANGLES_UNSET, ANGLES_DEGREES, ANGLES_RADIANS } angle_unit;
    char decimal_mark; /* 0 to detect it */
    Patterns kept_layers, excluded_layers, solid, hole_layers, boundaries;
    double curve_tolerance, join_tolerance; /* negative for the default */
    bool keep_measures, fast_lane;
    LayerLog *layers; /* NULL if no pattern needs it */
} ReadOptions;

/* Whether anything on the layer can matter, given the filters. */
bool layer_is_wanted(const ReadOptions *options, const char *layer);

/* The column or property chosen for a role, or NULL. */
const char *chosen_column(const ReadOptions *options, const char *role);
