/* Makes a figure that is too large for the page smaller, and leaves it exact around the findings. */
#pragma once
#include "report/html/figure.h"
#include "report/html/nearness.h"

/* Brings outlines within the room's bytes, or a single mesh within its stored triangles. Any other figure, and one
 * that has too little room to be worth it, is left as it is. */
void figure_coarsen(Figure *figure, const Places *places, Cost room, Arena *scratch);
