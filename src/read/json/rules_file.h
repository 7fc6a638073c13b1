/* The file that --rules names. */
#pragma once
#include "read/parcel.h"

/* The rules live in the parcel's arena, and faults become its notes. */
RuleList rules_file_read(Input *input, Parcel *parcel);
