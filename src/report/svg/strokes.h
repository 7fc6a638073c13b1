/* Path data in pixels, kept short: loose segments are joined, and points that make no visible bend are dropped. */
#pragma once
#include "base/arena.h"
#include "base/buffer.h"
#include "geom/ring.h"

/* Clipped edges lie this far outside the viewport, where they do not show. */
#define BLEED 8.0

/* Adds a command such as M, and its point to a tenth of a pixel. */
void path_add_point(Buffer *out, char command, Vec2 point);

/* Adds a line through one point or more, which strays from them by at most `slack` pixels. */
void path_add_line(Buffer *out, const Vec2 *points, size_t count, double slack);

/* A set of segments, each in both directions. A zeroed one is empty. */
typedef LIST(uint64_t) Strokes;

/* Adds a segment that lies within BLEED of the viewport. */
void strokes_add(Strokes *strokes, Vec2 from, Vec2 to, Arena *arena);

/* Adds path data for all but specks, and returns its length in pixels. It reorders the strokes. */
double strokes_write(Strokes *strokes, Buffer *out, Arena *scratch);
