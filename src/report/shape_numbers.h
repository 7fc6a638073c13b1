/* Lets a report that copies the shapes of a scene find the copies that a result speaks of. */
#pragma once
#include "base/string_map.h"
#include "shape/shape.h"

/* Gives the shape a number, from 1. It replaces that of an earlier shape which lay at the same address. */
void shape_number_set(StringMap *numbers, const Shape *shape, size_t number, Arena *arena);

/* Returns 0 if the shape has none. */
size_t shape_number(const StringMap *numbers, const Shape *shape);
