/* The loops where vector instructions pay, each in plain C, SSE2 or NEON, and AVX2. All give the same answers. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIMD_BOXES = 16, SIMD_BYTES = 64, SIMD_CORNERS = 8 };

/* One bit for each of SIMD_BYTES bytes of JSON. */
typedef struct {
    uint64_t quotes, backslashes, opens, closes, newlines;
} JsonMarks;

typedef struct {
    const char *name;
    /* It may read up to SIMD_BYTES past the end. */
    size_t (*count_newlines)(const char *text, size_t length);
    JsonMarks (*mark_json)(const char *text);
    /* One bit for each of SIMD_BOXES boxes that meets `box`. The boxes lie in 2 * dims rows, `stride` floats apart:
     * each axis's lows, then its highs. `box` has the same order. */
    unsigned (*boxes_meeting)(const float *rows, size_t stride, int dims, const float *box);
    /* For two rings of up to SIMD_CORNERS points, as x, y pairs: how far the other ring lies to the right of each edge,
     * first of a and then of b. Entries past a ring's own edges repeat them. */
    void (*edge_gaps)(const double *a, unsigned a_count, const double *b, unsigned b_count,
                      double gaps[2][SIMD_CORNERS]);
} Simd;

extern Simd simd;

/* Takes the best set that the processor has if `name` is NULL, else "plain", "base" or "avx2". False if that one is
 * not to be had. Call it before any thread starts. */
bool simd_choose(const char *name);
