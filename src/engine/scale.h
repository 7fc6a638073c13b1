/* STL and OBJ declare no unit, so only their size can show that they are not in that of a glTF or a 3MF. */
#pragma once
#include "engine/job.h"

/* Adds a mesh file to those that are checked together. Call it in turn; `file` must last as the run does. */
void scale_take_file(JobContext *job, const char *file, Unit unit, Box3 box);

/* Call it in turn. Warns if one of those files that declares no unit seems to be in another than those that do. */
void scale_check(JobContext *job);
