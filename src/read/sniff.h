/* A quick look at a file that is about to be overwritten or skipped. */
#pragma once
#include <stdbool.h>

/* Whether the path names a regular file that is a level, tileset, template, drawing or model, of a kind that is read or
 * only named, or one from whose start the readers get a shape. It says nothing, and reads only that start. */
bool file_holds_geometry(const char *path);

/* Whether it is named .obj but is a compiler's output. */
bool file_is_object_code(const char *path);

/* For a file that gave errors and no shape: whether it starts as a level, or as what version control left of a file. */
bool file_is_damaged(const char *path);
