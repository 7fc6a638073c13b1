/* A mesh as a technical drawing shows it: its outline, the creases and contours that can be seen, those that are
 * hidden, and its section. The size of the path data depends on the pixels that it covers, not on its triangles. */
#pragma once
#include "report/svg/mesh_copy.h"
#include "report/svg/raster.h"

/* What the meshes of one view may still cost. Lines are the first to go. */
typedef struct {
    int64_t steps, bytes;
} MeshBudget;

/* A triangle takes this many steps, and a sample of the raster one. */
enum { TRIANGLE_STEPS = 32 };
#define VIEW_BUDGET ((MeshBudget){200000000, 600000})

/* Where the path data goes. All but the outline may be NULL. */
typedef struct {
    Buffer *outline, *seen, *hidden, *section;
} MeshLayers;

typedef struct {
    Affine3 projection; /* from the mesh to pixels and depth */
    Box2 box;           /* that part of the viewport which the mesh may cover */
    double cut;         /* the depth of the section, or minus infinity */
} MeshView;

/* Adds the mesh to the layers. If it would exceed the budget, it adds nothing and returns false. */
bool mesh_view_trace(MeshCopy *mesh, const MeshView *view, MeshLayers layers, MeshBudget *budget, Arena *scratch);
