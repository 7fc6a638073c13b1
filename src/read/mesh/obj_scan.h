/* The syntax of Wavefront OBJ. */
#pragma once
#include "read/mesh/batch.h"

/* Whether the start of a file is made of its statements. */
bool obj_recognises(Span head);

/* For a Format's find_cut(), and a TextMeshSyntax's scan(). */
size_t obj_find_cut(Input *input, Chunk *chunk);
void obj_scan(const Chunk *chunk, Batch *batch);
