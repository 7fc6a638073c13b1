/* The page, which is filled from the top down. */
#pragma once
#include "report/svg/canvas.h"

#define PAGE_WIDTH 1000.0
#define PAGE_MARGIN 16.0
#define CONTENT_WIDTH (PAGE_WIDTH - 2 * PAGE_MARGIN)

typedef struct {
    Picture *picture;
    Buffer body;
    Arena scratch;
    MeshDrawing meshes;
    double y;
} Page;

/* Returns a canvas that draws on the page, with a fresh budget for meshes. */
Canvas page_canvas(Page *page, Vec2 size);

/* Small figures, four to a row, each with room for captions below. */
enum { FIGURES_ACROSS = 4 };
#define FIGURE_GAP 8.0
#define FIGURE_SIZE ((Vec2){(CONTENT_WIDTH + FIGURE_GAP) / FIGURES_ACROSS - FIGURE_GAP, 170})
#define FIGURE_ROW (FIGURE_SIZE.y + 84)

/* Where figure `index` of `count` goes. After the last, the page has moved on below them. */
Vec2 page_place_figure(Page *page, size_t index, size_t count);
void page_heading(Page *page, const char *text);

/* One figure for each axis, with both shadows on it. */
void page_explain(Page *page, const Mark *mark);
