/* What one JSON record means. */
#pragma once
#include "read/json/values.h"

/* An object: a shape, a pair, a line of a baseline, or a whole Tiled or LDtk document. */
void json_take_object(Reading *reading, const Fields *fields, bool among_pairs);

/* `[a, b]`. */
void json_take_pair_list(Reading *reading, const cJSON *list);
