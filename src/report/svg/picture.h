/* What the SVG report gathers during a run and draws at its end. Shapes are copied, since scenes are freed. */
#pragma once
#include "base/address_map.h"
#include "base/sort.h"
#include "base/string_map.h"
#include "report/report.h"
#include "report/svg/path.h"

typedef struct {
    const char *label, *title; /* short, and for hovering */
    Box3 box;
    const Path *paths;
    uint32_t path_count, layer;
    bool is_boundary, is_left_out, at_fault;
} Drawn;

static inline bool drawn_has_mesh(const Drawn *shape)
{
    for (uint32_t i = 0; i < shape->path_count; i++)
        if (shape->paths[i].kind == PATH_MESH)
            return true;
    return false;
}

typedef struct Panel Panel;

typedef struct {
    const Panel *panel;
    Drawn *shapes[2]; /* the same twice if the result has no `b` */
    Status status;
    Vec3 at, end; /* where it is, and where its arrow or gap ends */
    double length;
    Ranked rank;
    bool is_shown;
    const char *title, *measure;
    const Explanation *explanation;
    Vec3 axis;
    size_t number; /* from 1; 0 if it has none */
} Mark;

struct Panel {
    const char *title;
    int dims;
    bool y_down, is_explained, has_left_out;
    Arena arena;
    AddressMap by_address; /* numbers from 1, of the shapes as the run had them */
    MeshStore meshes;
    LIST(Drawn *) shapes;
    LIST(Mark *) marks;
    Box3 box;
};

typedef struct {
    Arena *arena;
    LIST(Panel *) panels;
    LIST(Mark *) marks, explained;
    LIST(const char *) layers;
    Panel *spare;
    uint64_t triangle_count; /* in the meshes of all panels but the last */
    size_t clean_panels, clean_left_out, panels_left_out;
    LIST(const char *) notes; /* on what was not checked */
    size_t notes_left_out;
    bool has_boundaries, has_left_out;
    uint64_t counts[STATUS_COUNT];
} Picture;

/* Writes the whole document. */
void picture_write(Picture *picture, const char *summary, Buffer *out);
