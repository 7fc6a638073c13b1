/* Results and accounts in words, and what else the reports for people and for CI share. Nothing here is escaped. */
#pragma once
#include "base/number.h"
#include "base/sort.h"
#include "base/string_map.h"
#include "shape/account.h"
#include "shape/result.h"

/* Such as "crate overlaps wall by 0.5 at (3.75, 1); move wall by (0.5, 0)". */
const char *result_sentence(const Result *result, Arena *arena);

/* The same in three parts, of which the second is the label of the shape that stays, for a link. */
void result_sentence_parts(const Result *result, Arena *arena, const char *parts[3]);

/* Such as "crate overlaps wall", which stays the same while the fault does, and what may follow it: " by 0.5". */
const char *result_title(const Result *result, Arena *arena);
const char *result_measure(const Result *result, Arena *arena);

/* What stands between the two shapes in a sentence, such as "overlaps ". */
const char *result_verb(const Result *result);

/* For a picture, such as "overlap by 0.5". */
const char *result_caption(const Result *result, Arena *arena);

/* Sorts findings with the worst first: what is outside or overlaps by its size, then gaps by their shortfall, then
 * touches; and then the same for those that are only warnings. The index is left 0. */
Ranked result_rank(const Result *result);

/* Its id, name and class, such as "12 (Old chest, chest)". */
const char *shape_label(const Shape *shape, Arena *arena);

/* The name of its status, or "duplicate". */
const char *result_kind(const Result *result);

/* The shape that a person would move: never a tile layer or a boundary, else the smaller. The other may be NULL. */
const Shape *result_mover(const Result *result);
const Shape *result_other(const Result *result);

/* The move of that shape that clears the finding; zero if none is known. */
Vec3 result_move(const Result *result);

static inline Location result_location(const Result *result)
{
    return result->error ? result->error->location : shape_location(result_mover(result));
}

/* Such as "2 findings in 5 shapes". */
const char *tally_sentence(const Tally *tally, Arena *arena);

/* Such as "open linework on BEND: 4, from line 812; check it with --also open-lines". */
const char *entry_phrase(const AccountEntry *entry, Arena *arena);

/* The text with its code; and the whole line that the console shows, without its end. */
const char *diagnostic_text(const Diagnostic *diagnostic, Arena *arena);
const char *diagnostic_line(const Diagnostic *diagnostic, Arena *arena);

/* Such as "1 shape" or "2 shapes". */
const char *counted(uint64_t count, const char *noun, Arena *arena);

/* Six digits, or more where that leaves fewer than three decimals. */
NumberText length_text(double value);
const char *vector_text(Vec3 vector, int dims, Arena *arena);
