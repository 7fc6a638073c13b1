/* One glTF node: its transform, and the objects that its mesh makes. */
#pragma once
#include "read/gltf/document.h"
#include "read/mesh/placement.h"

/* Reads the node's matrix, or its translation, rotation and scale. False sets the problem. */
bool gltf_node_placement(Gltf *gltf, const cJSON *node, Placement *placement);

/* Adds an object for the node's mesh, or one for each instance of it. `tags` has what the nodes above give it, and
 * `problem` is NULL unless the placement is unknown. */
void gltf_node_add(Gltf *gltf, Model *model, uint32_t index, Tags tags, const Placement *placement,
                   const char *problem);

/* Returns `rest` with the "extras" of a node or mesh in front. */
const Property *gltf_extras(Gltf *gltf, const cJSON *object, const Property *rest);
