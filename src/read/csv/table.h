/* What a table's columns mean, settled once from its header, --columns and its first rows. */
#pragma once
#include "read/csv/cells.h"
#include "read/parsed_chunk.h"
#include "read/record/hints.h"

enum { NO_COLUMN = -1, CHOSEN_RANK = -1 };

typedef struct {
    int axes[3];
} VertexColumns;

/* The columns of one shape. */
typedef struct {
    int of[ROLE_COUNT];
    bool chosen[ROLE_COUNT]; /* by --columns */
    uint64_t numbers;        /* the number roles that have a column */
    LIST(VertexColumns) vertices;
    bool vertices_are_ends; /* two vertices are a segment, not perhaps a box */
    bool only_boxes;        /* it has cx, cy, two sizes of one kind, perhaps an angle, and no other geometry */
    bool either_order;      /* of ymin and ymax, which were called top and bottom */
    AngleUnit angle_unit;
} Columns;

typedef struct {
    const char *name; /* for messages */
    Meaning meaning;
    const char *chosen_as; /* the role that --columns gives it */
    bool dismissed;        /* --columns gives its role to another, or to none */
    bool used, numeric;
    bool audited;        /* each row is checked for whether its shape used the number */
    const char *warning; /* on why it is not used */

    /* For one that is not used, but might bear on the shapes. */
    Hint hint;
    Span first;           /* its first value */
    const char *odd_type; /* it holds shape types, and this value, which is none; or "" if its name is unknown */
    bool mostly_types;
    bool parts_ids;       /* it may be the scene, and ids are repeated */
    bool (*alarms)(Span); /* whether a cell calls for the warning `alarm` */
    const char *alarm;

    /* For a derived column: the written ones that it joins, or the one whose lists it takes a number from. */
    LIST(int) sources;
    bool is_component;
    int component;
} Column;

typedef enum { TABLE_SHAPES, TABLE_VERTICES, TABLE_PAIRS, TABLE_ID_PAIRS } TableKind;

/* A line of the account that is known before any row is read. Without a code it is harmless. */
typedef struct {
    WarningCode code;
    const char *what, *message;
    uint64_t line;
} Note;

typedef struct {
    Arena *arena;
    TableKind kind;
    char separator, decimal_mark;
    bool has_header, has_unapplied, marks_mixed;
    bool guessed_point;               /* a number like 1.234 was read as a fraction for want of other evidence */
    bool may_end_in_sums;             /* it is longer than the sample, whose rows all have ids */
    bool cut_after_unnamed;           /* and the chunk cut last ends in a row with none */
    uint64_t header_line, first_line; /* the latter of the data */
    LIST(Column) columns;             /* the written ones, and then the derived ones */
    size_t width;                     /* how many are written */
    Columns sides[SIDE_COUNT];
    LIST(int) watched; /* the columns with a hint, an alarm or types */
    Unit unit;
    const char *unit_word; /* the unit, known or not, that each row of a unit column must have */
    LIST(Note) notes;
    RowScan scan;
} Table;

/* The first rows. */
typedef LIST(Row) Sample;

/* Whether a column has the role. */
static inline bool has_role(const Columns *columns, Role role)
{
    return columns->of[role] != NO_COLUMN;
}

/* Whether a point can only be the decimal mark. */
static inline bool point_is_decimal(const Table *table)
{
    return table->decimal_mark != ',' && !table->marks_mixed;
}

/* The texts must last as long as the table. */
static inline void table_note(Table *table, Note note)
{
    PUSH_IN(table->arena, table->notes, note);
}

typedef struct {
    size_t filled, fitting;
    Span first, misfit; /* the first that is filled, and the first of those that does not fit */
} CellCount;

/* Counts the cells of a column that are not blank, and those of them that fit. */
static inline CellCount count_cells(const Sample *sample, size_t column, bool (*fits)(Span))
{
    CellCount count = {0};
    for (size_t i = 0; i < sample->count; i++) {
        Span cell = row_cell(&sample->items[i], (int)column);
        if (cell_is_blank(cell))
            continue;
        count.first = count.filled++ ? count.first : cell;
        if (fits(cell))
            count.fitting++;
        else if (!count.misfit.start)
            count.misfit = cell;
    }
    return count;
}
