/* A depth buffer over part of a viewport. Points are in pixels, and their z is the depth, away from the eye. */
#pragma once
#include "report/svg/strokes.h"

typedef struct {
    float depth;       /* of the nearest surface, or infinity */
    int16_t inside[2]; /* the solid's winding number just before the cut, and just behind it */
} RasterSample;

typedef struct {
    Vec2 origin;
    int width, height; /* in samples */
    double cut;        /* what is nearer than this is cut away; it may be minus infinity */
    RasterSample *samples;
    uint64_t steps; /* the samples and rows visited so far */
} Raster;

/* What lies within so many pixels of the cut counts as lying in it. */
#define CUT_SLACK 0.5

/* Returns an empty raster over the box, in `arena`. */
Raster raster_new(Box2 box, double cut, Arena *arena);

/* `is_closed` says that the triangle bounds a solid. */
void raster_add_triangle(Raster *raster, Vec3 a, Vec3 b, Vec3 c, bool is_closed);

/* Adds the parts of an edge that can be seen to `seen`, and the others to `hidden`. */
void raster_split_edge(Raster *raster, Vec3 from, Vec3 to, Strokes *seen, Strokes *hidden, Arena *arena);

typedef enum { REGION_COVERED, REGION_CUT } RasterRegion;

/* Adds the region's rings as path data, and returns its area in pixels. */
double raster_trace(const Raster *raster, RasterRegion region, Buffer *out, Arena *scratch);
