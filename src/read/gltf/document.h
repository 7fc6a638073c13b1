/* A glTF 2.0 document while it is read: its lists, which refer to each other by index. */
#pragma once
#include "read/json/tree.h"
#include "read/parsed_chunk.h"

#define EXPORT_AGAIN "; export the model again"

typedef struct {
    const char *key; /* its name in the document */
    const cJSON **items;
    uint32_t count;
} GltfList;

/* What reading an item of a list gave, so that it is read once. Zeroed is unread. */
typedef struct {
    const void *value;
    const char *problem;
} GltfResult;

typedef struct {
    ParsedChunk *parsed;
    const cJSON *root;
    SourceText text;
    bool is_glb;
    Span binary; /* a GLB's own buffer */
    GltfList buffers, views, accessors, meshes, nodes, scenes;
    GltfResult *read_buffers, *read_accessors, *read_meshes;
    uint64_t buffer_bytes, sparse_values; /* so far, for the limits */
    const char *problem;                  /* why the last call that failed did */
} Gltf;

/* Makes the lists, in the scratch arena. */
Gltf gltf_open(ParsedChunk *parsed, const cJSON *root, SourceText text);

/* Sets the problem, and returns false. */
bool gltf_fail(Gltf *gltf, const char *format, ...) PRINTF_LIKE(2);

/* The line of a value, or 0 in a GLB, which has no lines. */
uint64_t gltf_line(Gltf *gltf, const cJSON *value);

/* Whether the number is an index of the list. If not it sets the problem. */
bool gltf_index(Gltf *gltf, const GltfList *list, double number, uint32_t *index);

/* The same for the number that the object has under the key. */
bool gltf_reference(Gltf *gltf, const cJSON *object, const char *key, const GltfList *list, uint32_t *index);

/* Reads a count, length or offset of at most 32 bits; one that is missing is 0. False sets the problem. */
bool gltf_size(Gltf *gltf, const cJSON *object, const char *key, uint64_t *size);

/* The member as a flat list of numbers, which is empty if it is missing. False sets the problem. */
bool gltf_numbers(Gltf *gltf, const cJSON *object, const char *key, Numbers *numbers);

/* The object's name, or NULL if it has none or an empty one. */
const char *gltf_name(const cJSON *object);

/* What the object holds for the extension, or NULL. */
const cJSON *gltf_extension(const cJSON *object, const char *name);
