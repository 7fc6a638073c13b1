/* Where a JSON text can be cut so that each piece holds whole records. */
#pragma once
#include "read/input.h"
#include "read/json/keys.h"

/* The list that a chunk starts or ends in, just after one of its elements. */
typedef enum { IN_NOTHING, IN_LIST, IN_SHAPES, IN_PAIRS, IN_FEATURES } JsonPlace;

JsonPlace json_place_of_key(Key key);

void json_begin(Input *input);
size_t json_find_cut(Input *input, Chunk *chunk);
