/* Files that are one JSON value, and the files that a level refers to. */
#pragma once
#include "read/json/tree.h"
#include "read/parcel.h"

/* The tree is in the parcel's scratch, and `text` points into the content. NULL adds an error to the parcel. */
const cJSON *json_parse_document(Parcel *parcel, Buffer *content, const char *name, JsonText *text);

/* The path of a file named in another, which is NULL for standard input. It is in the parcel's arena. */
const char *referenced_path(Parcel *parcel, const char *referrer, const char *reference);

/* Reads a regular file into the parcel's scratch. Otherwise it adds an error at `from`, which calls the file `what`. */
bool read_referenced(Parcel *parcel, Place from, const char *what, const char *path, Buffer *content);
