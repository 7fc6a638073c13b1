/* Binary STL: a header of 80 bytes, a count, and 50 bytes for each triangle. */
#pragma once
#include "read/parsed_chunk.h"

/* It has no signature, and its header may begin as the text form does, so this goes by the triangles. */
bool stl_binary_recognises(Span head);

/* Adds the shapes of a whole file that was recognised. */
void stl_binary_read(ParsedChunk *parsed, Span file);
