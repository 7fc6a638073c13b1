/* The account of a glTF model's extensions, and of its lists that hold no shapes. */
#pragma once
#include "read/gltf/document.h"

void gltf_account_for_rest(Gltf *gltf);
