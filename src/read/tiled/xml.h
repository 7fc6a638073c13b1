/* Tiled's XML, as the tree of its JSON form. Attributes stay text, and each node's `valueint` is its line. */
#pragma once
#include "read/json/tree.h"
#include "read/parcel.h"

/* The tree is in the parcel's scratch. NULL adds an error to the parcel. */
const cJSON *tiled_xml_parse(Parcel *parcel, Span content, const char *name);
