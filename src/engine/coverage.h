/* Checking nothing must not pass: what the configuration asked for, but a file or the whole run never met. */
#pragma once
#include "engine/ledger.h"

Coverage *coverage_new(void);
void coverage_free(Coverage *coverage);

/* Call in turn, at the end of each file of shapes. Warns of patterns that miss its layers only by letter case. */
void coverage_take_file(JobContext *job, const Ledger *ledger, const char *file, bool is_input);

/* Call in turn, for each input with 3D shapes that is checked alone. `file` must last as the run does. */
void coverage_take_solids(JobContext *job, const char *file, bool is_lone_part);

/* Call at the end, once all is delivered. Says which patterns, options and rules met nothing, and whether there were no
 * shapes at all. */
void coverage_check(JobContext *job);

/* How many of the baseline's entries are for what was read, and excused nothing. */
uint64_t coverage_count_resolved(const Run *run);
