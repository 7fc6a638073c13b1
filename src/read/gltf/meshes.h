/* A glTF mesh: the triangles of all its primitives, welded into one. */
#pragma once
#include "read/gltf/document.h"
#include "read/mesh/model.h"

typedef struct {
    const Mesh *mesh; /* NULL if it has no triangles */
    double rounding;
    bool is_quantised;
    bool has_lines;   /* or points, which are not in the mesh */
    bool has_targets; /* morph targets, which are not applied */
} GltfMesh;

/* Returns the mesh of that index, which is made once. NULL sets the problem. */
const GltfMesh *gltf_mesh(Gltf *gltf, Model *model, uint32_t index);
