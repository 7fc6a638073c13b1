/* A copy of a shape, ready for the page. Scenes are freed as the run goes on, and so is a figure that finds no room. */
#pragma once
#include "base/string_map.h"
#include "report/html/geometry.h"
#include "shape/shape.h"

/* What a figure takes of the page. The triangles of a mesh are stored once, and placed for each instance. */
typedef struct {
    uint64_t bytes, stored, placed;
} Cost;

/* The labels that many figures share, as a JSON object. */
typedef struct {
    const char *json;
    bool is_paid;
    size_t number;
} FigureGroup;

typedef struct {
    Box3 box;
    FigureGroup *group;
    Geometry geometry;
    uint32_t line;
    uint8_t dims;
    bool is_boundary;
    bool is_partial; /* the geometry is less than the shape's */
    bool is_kept;    /* while room is shared out */
    size_t number;   /* in its scene on the page, from 0 */
    char labels[];   /* JSON values: the id, the line, and perhaps the name and the properties */
} Figure;

/* Zeroed is ready. */
typedef struct {
    Arena arena;
    StringMap groups;
    LIST(FigureGroup *) group_list;
    Arena mesh_keys;
    StringMap meshes; /* of the present scene */
    LIST(PageMesh *) mesh_list;
    Arena scratch;
    Buffer text;
    Draft draft;
} Copier;

Figure *figure_new(Copier *copier, const Shape *shape, bool is_boundary);
void figure_free(Figure *figure);

/* These put something less in the place of its geometry: the draft, or its bounding box. */
void figure_replace(Figure *figure, const Draft *draft);
void figure_reduce(Figure *figure);

/* What the figure adds to the page, beyond the meshes and the group that are marked as paid. */
Cost figure_cost(const Figure *figure);
void figure_mark_paid(Figure *figure, bool is_paid);

/* Call it before any figure of the scene is freed or reduced. */
void copier_end_scene(Copier *copier);
void copier_release(Copier *copier);
