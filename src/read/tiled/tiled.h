/* Tiled maps. The XML form is turned into the tree that the JSON form has, so one reader serves both. */
#pragma once
#include "read/json/tree.h"
#include "read/parcel.h"

bool is_tiled_document(const cJSON *root);
void tiled_read(Parcel *parcel, const cJSON *root, JsonText text);
