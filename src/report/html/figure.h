/* A copy of a shape, ready for the page. Scenes are freed as the run goes on, and so is a figure that finds no room. */
#pragma once
#include "base/string_map.h"
#include "shape/shape.h"

/* What a figure takes of the page. The triangles of a mesh are stored once, and placed for each instance. */
typedef struct {
    uint64_t bytes, stored, placed;
} Cost;

/* It is freed with the last figure that uses it. */
typedef struct {
    Vec3 *vertices;
    MeshFace *triangles;
    uint32_t vertex_count, triangle_count;
    size_t users;
    bool is_paid;  /* while room is shared out */
    size_t number; /* in the page, from 1 */
} MeshCopy;

/* The labels that many figures share, as a JSON object. */
typedef struct {
    const char *json;
    bool is_paid;
    size_t number;
} FigureGroup;

/* The parts are a JSON list, each part of which takes its share of the numbers and meshes; see viewer/model.js. */
typedef struct {
    double *numbers; /* the start of the one block that holds all three */
    MeshCopy **meshes;
    char *parts;
    size_t number_count, mesh_count;
} Geometry;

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
    LIST(MeshCopy *) mesh_list;
    Arena scratch;
    Buffer text;
    Doubles numbers;
    LIST(MeshCopy *) used;
} Copier;

Figure *figure_new(Copier *copier, const Shape *shape, bool is_boundary);
void figure_free(Figure *figure);

/* Puts the figure's bounding box in the place of its geometry. */
void figure_reduce(Figure *figure);

/* What the figure adds to the page, beyond the meshes and the group that are marked as paid. */
Cost figure_cost(const Figure *figure);
void figure_mark_paid(Figure *figure, bool is_paid);

/* Call it before any figure of the scene is freed or reduced. */
void copier_end_scene(Copier *copier);
void copier_release(Copier *copier);
