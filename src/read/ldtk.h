/* LDtk projects and their separate level files. */
#pragma once
#include "read/json/tree.h"
#include "read/parcel.h"

bool is_ldtk_document(const cJSON *root);
void ldtk_read(Parcel *parcel, const cJSON *root, JsonText text);
