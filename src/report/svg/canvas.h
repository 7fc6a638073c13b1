/* Drawing in pixels. Shapes are projected and clipped here, in doubles, since a close-up can magnify a million times
 * and a viewer's floats cannot. */
#pragma once
#include "report/svg/mesh_view.h"
#include "report/svg/picture.h"

/* What the canvases of a page share to draw meshes. */
typedef struct {
    MeshBudget budget;
    bool some_are_boxes;          /* for want of budget */
    Buffer seen, hidden, section; /* of the shape being drawn; on the heap */
} MeshDrawing;

typedef struct {
    Buffer *out;
    Arena *scratch;
    MeshDrawing *meshes;
    Vec3 center, right, down; /* of the view, in the scene */
    double scale;             /* pixels to a unit */
    Vec2 size;
    const Vec3 *cut;    /* if set, meshes are cut open through this point */
    bool shows_hidden;  /* the edges that a mesh itself hides */
    double least_lined; /* the size in pixels below which a closed mesh has only its outline */
} Canvas;

/* Looks along an axis: 2 is from above, 1 from the front and 0 from the side. */
void canvas_look_along(Canvas *canvas, int axis, bool y_down);

/* The box's width and height in the view. */
Vec2 canvas_extent(const Canvas *canvas, Box3 box);

/* Centres the box, as large as fits within a margin in pixels. */
void canvas_fit(Canvas *canvas, Box3 box, double margin);
Vec2 canvas_point(const Canvas *canvas, Vec3 point);

/* A framed viewport at this place on the page. */
void canvas_open(const Canvas *canvas, Vec2 at);
void canvas_close(const Canvas *canvas);

/* Adds the path data of its outline. */
void canvas_trace(const Canvas *canvas, const Drawn *shape);

/* A whole element, with the title for hovering; and more for the lines of a mesh. */
void canvas_shape(const Canvas *canvas, const Drawn *shape, const char *css_class);
void canvas_line(const Canvas *canvas, Vec2 from, Vec2 to, const char *css_class);
void canvas_arrow(const Canvas *canvas, Vec2 from, Vec2 to, const char *css_class);
void canvas_scale_bar(const Canvas *canvas);

/* Cut to so many characters. */
void svg_text(Buffer *out, Vec2 at, const char *css_class, const char *text, size_t most);
