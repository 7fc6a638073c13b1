/* The findings of an earlier run, each of which excuses one that is no worse. */
#pragma once
#include "scene/policy.h"

typedef LIST(Known) KnownList;

typedef struct {
    KnownList lines;
    Arena arena;      /* the lines' texts */
    uint32_t *firsts; /* by hash: a line's position from 1 */
    uint32_t *next;   /* by line */
    size_t capacity, cursor, claimed;
} Baseline;

/* Call once all the lines are in. */
void baseline_index(Baseline *baseline);

/* Uses up a line that excuses the finding, if one is left. Call in the order of the output. */
bool baseline_excuses(Baseline *baseline, const Result *result);
void baseline_release(Baseline *baseline);
