/* Shapes from the rows of a settled table. */
#pragma once
#include "read/csv/layout.h"
#include "read/json/values.h"

typedef struct {
    Reading reading;
    const Table *table;
    const Row *row;
} RowReading;

/* Fails for a blank cell too. */
bool row_number(RowReading *row, int column, double *value);

/* Sets the tags, and checks what holds for any row: its quotes, its width and the columns that are never applied. */
bool row_begin(RowReading *row, const Columns *side, Tags *tags);

/* SHAPE_TYPE_COUNT if the row does not say. */
bool row_type(RowReading *row, const Columns *side, ShapeType *type);

/* Adds the row's shape, or its pair. */
void row_take_shape(RowReading *row);
void row_take_pair(RowReading *row);

/* Whether the row is neither a comment nor the header again. */
bool row_is_data(const Table *table, const Row *row);

/* For a table with a vertex to a row, which is one chunk. */
void table_take_vertices(Parcel *parcel, const Table *table, Rows *rows);
