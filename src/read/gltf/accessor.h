/* Typed elements in a glTF buffer, read where they lie. */
#pragma once
#include "read/gltf/document.h"

typedef struct {
    int code; /* the "componentType" */
    uint8_t bytes;
    bool is_signed, is_float;
} GltfComponent;

typedef struct {
    uint32_t index, count, width;
    GltfComponent component;
    double step;       /* between its values: 1 for integers, less if they are normalised, and 0 for floats */
    const char *start; /* NULL for zeros */
    size_t stride;
    struct {
        uint32_t count;
        uint8_t index_bytes;
        const char *indices, *values;
    } sparse; /* elements that replace others, by rising index */
} GltfAccessor;

/* Returns the accessor that the object names under the key, which must have `width` numbers to an element. All its
 * elements can be read. NULL sets the problem. */
const GltfAccessor *gltf_accessor(Gltf *gltf, const cJSON *object, const char *key, uint32_t width);

/* Writes the numbers of one element. */
void gltf_element(const GltfAccessor *accessor, uint32_t index, double *numbers);
