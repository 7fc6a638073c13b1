/* A DXF file's entities and blocks. All of it lives in the parsed chunk's scratch. */
#pragma once
#include "geom/affine.h"
#include "geom/affine3.h"
#include "read/parsed_chunk.h"

typedef struct {
    Vec3 at;
    double extra; /* a polyline's bulge, or a control point's weight */
} ControlPoint;

/* Of the unit circle, in degrees. */
typedef struct {
    double from, sweep;
} Arc;

typedef struct {
    int degree;
    const double *knots; /* control points + degree + 1 */
} Spline;

typedef struct {
    const char *block, *name; /* in lower case, and as it is spelled */
    Vec3 column_step, row_step;
    uint32_t columns, rows;
} Insert;

typedef struct Entity Entity;

/* A hatch's edges, loop after loop. */
typedef struct {
    const Entity *edges;
    const uint32_t *ends;
    uint32_t loop_count;
    bool ignores_islands;
} Hatch;

/* The first numbers of the drawing's linetypes. */
enum { LINETYPE_BY_LAYER, LINETYPE_BY_BLOCK, LINETYPE_CONTINUOUS };

struct Entity {
    enum { ENTITY_PATH, ENTITY_ARC, ENTITY_SPLINE, ENTITY_HATCH, ENTITY_INSERT, ENTITY_BROKEN } kind;
    bool closed, has_width, is_reported;
    uint32_t layer, linetype, line, count;
    const char *handle;
    const Affine3 *frame; /* its own coordinates to its block's; NULL if they are the same */
    const ControlPoint *points;
    union {
        const Arc *arc;
        const Spline *spline;
        const Hatch *hatch;
        const Insert *insert; /* whose frame lacks only the block's base point */
        const char *problem;
    };
};

/* Entities of one kind and layer that are not read. */
typedef struct {
    const char *what;
    bool is_harmless;
    uint32_t layer, line;
    size_t count;
} Unread;

typedef struct {
    LIST(Entity) entities; /* on the heap */
    LIST(Unread) unread;
    Vec3 base;
    bool external, being_sized;
    double size;   /* entities once expanded, plus 1; 0 until it is known */
    double curves; /* how many of those are arcs or splines */
} Block;

typedef struct {
    const char *name;
    uint32_t linetype;
    bool hidden, has_linework;
} Layer;

typedef struct {
    ParsedChunk *parsed;
    Block model;
    LIST(Block *) blocks;
    LIST(Layer) layers;                                       /* the first is layer 0 */
    LIST(bool) dashed;                                        /* by linetype */
    StringMap block_numbers, layer_numbers, linetype_numbers; /* by name in lower case, from 1 */
    StringMap clipped;                                        /* the handles of inserts */
    const char *code_page;                                    /* a name for iconv; NULL for UTF-8 */
    bool code_page_reported;                                  /* as one that iconv lacks */
} Drawing;

/* Looks a block up by its name in lower case. */
static inline Block *drawing_block(const Drawing *drawing, const char *name)
{
    const StringMapEntry *slot = string_map_find(&drawing->block_numbers, name);
    return slot ? drawing->blocks.items[slot->value - 1] : NULL;
}

/* The map's plane at this height. A drawing is seen from above, but a tilted block brings its heights into view. */
static inline Affine seen_from_above(const Affine3 *map, double height)
{
    return (Affine){flat(map->x), flat(map->y), flat(along3(map->origin, map->z, height))};
}
