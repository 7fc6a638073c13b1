/* Reads a mesh file that is text. Chunks are scanned side by side and joined in order, and each object's mesh is made
 * by whichever thread saw its end, while the others read on. */
#pragma once
#include "read/mesh/face_set.h"

typedef struct {
    Model model;
    VertexStore store;
    /* In the order of the file. Each has a mesh or a problem. The first object has one for each of its groups, and
     * any other just one. Those of the first object, and those that are open, still have their faces. */
    FaceSets sets;
    uint64_t last_line;
    bool ends_in_an_object; /* no MARK_OBJECT_END follows the last faces or MARK_OBJECT */
    bool ends_in_a_face, ends_in_an_empty_object;
    bool ends_with_bare_vertices; /* they follow the last face, and none uses them */
    Maker maker;                  /* for more meshes */
    Arena arena;
} TextMesh;

typedef struct {
    void (*scan)(const Chunk *chunk, Batch *batch);
    void (*add_objects)(TextMesh *mesh); /* to its model */
} TextMeshSyntax;

/* The parse() of a format that `reads_on`. */
void text_mesh_read(ParsedChunk *parsed, Input *input, const TextMeshSyntax *syntax);

/* Adds the set to the model as an object. */
void text_mesh_add(TextMesh *mesh, const FaceSet *set, const char *name, const Ancestor *ancestors);

/* A set's mesh, where it lies. */
static inline ModelComponent face_set_component(const FaceSet *set)
{
    return (ModelComponent){set->mesh, AFFINE3_IDENTITY, .rounding = set->rounding};
}
