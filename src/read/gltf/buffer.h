/* The bytes of a glTF model: in its GLB, in data: URIs, or in files beside it. */
#pragma once
#include "read/gltf/document.h"

typedef struct {
    Span bytes;
    uint64_t stride; /* 0 if its elements are packed */
} GltfView;

/* Finds the "bufferView" that the object names, loading its buffer into the scratch arena if need be. False sets the
 * problem. */
bool gltf_view(Gltf *gltf, const cJSON *object, GltfView *view);
