/* The trees of nodes in a glTF model's scenes. */
#pragma once
#include "read/gltf/document.h"

/* Adds the shapes of the default scene, or of those that --scene names, and accounts for the meshes outside them. */
void gltf_add_scenes(Gltf *gltf);
