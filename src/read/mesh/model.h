/* What the mesh readers share: a file's objects, and the rule that makes shapes of them.
 *
 * A reader starts with `Model model = {parsed}`, asks model_admit() before it spends memory, calls model_add() for each
 * object in the order of the file, and ends with model_finish(). Meshes are made in the parsed chunk's arena. */
#pragma once
#include "geom/mesh_make.h"
#include "read/parsed_chunk.h"

/* One instance of a mesh. */
typedef struct {
    const Mesh *mesh;
    Affine3 placement; /* to the file's coordinates; AFFINE3_IDENTITY for none */
    Span name;
    double rounding;           /* of the mesh's vertices, before the placement; see read/mesh/rounding.h */
    double drift;              /* how far the rounding of the placement may move a vertex, in the file's coordinates */
    const Ancestor *ancestors; /* if it has others than its object, for when it is a shape of its own */
    bool is_quantised;         /* its rounding is the same everywhere, and does not show in its numbers */
} ModelComponent;

/* A named solid, an object, a node with a mesh, or a build item. */
typedef struct {
    /* `name` is the file's own, which may repeat or be missing. `id` stands in for a missing name, if the format has
     * something better than the file's name. The uncertainty is left to the model. */
    Tags tags;
    const ModelComponent *components;
    size_t component_count;
    const char *problem; /* if it cannot be read: why, and what to do. It then needs no components */
} ModelObject;

typedef struct {
    ParsedChunk *parsed;
    LIST(ModelObject) objects;
    uint64_t triangles, instances; /* admitted so far */
    bool is_full;                  /* a limit was passed, and the error given */
    bool has_others;               /* objects that --scene leaves out, so that none is the file's only one */
    Arena arena;
} Model;

/* Counts so many more triangles to store, and objects or components to place. False, with one error for the file, if
 * that would pass a limit. What was added before is still checked. */
bool model_admit(Model *model, uint64_t triangles, uint64_t instances, uint64_t line);

/* Copies the object, its components and their texts. Properties and ancestors must be in the parsed chunk's arena. */
void model_add(Model *model, const ModelObject *object);

/* Adds the shapes to the parsed chunk, and frees the model. It may then take the objects of another scene, which are
 * parted by themselves but count toward the same limits. */
void model_finish(Model *model);
