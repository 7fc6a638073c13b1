/* The options that bear on how files are read. */
#pragma once
#include "base/units.h"
#include "policy/filter.h"

typedef struct {
    const char *role, *column; /* an empty column means that none has the role */
} ColumnChoice;

typedef struct {
    const char *format;   /* NULL to tell it from the content */
    const char *encoding; /* a name that iconv has, or NULL */
    Unit unit;            /* in place of what a file declares */

    /* Records and tables. */
    LIST(ColumnChoice) columns;
    enum { ANCHOR_UNSET, ANCHOR_CENTER, ANCHOR_CORNER } anchor;
    enum { ANGLES_UNSET, ANGLES_DEGREES, ANGLES_RADIANS } angle_unit;
    enum { QUATERNION_UNSET, QUATERNION_XYZW, QUATERNION_WXYZ } quaternion;
    enum { UP_UNSET, UP_Z, UP_Y } up;
    char decimal_mark; /* 0 to detect it */

    /* Levels and drawings. A negative length is the default. */
    Filters filters;
    Patterns solid, hole_layers, scenes;
    Length curve_tolerance, join_tolerance, bridge;
    Length clearance; /* of the options, which is not tested within one shape */
    bool also_open_lines, also_hatches;
    bool is_plan;      /* open lines are obstacles even on a part of another layer, as walls are on a floor */
    bool finds_frames; /* a drawing's outermost rectangles around other outlines are shapes of KIND_FRAME */

    /* Meshes. */
    enum { PARTS_UNSET, PARTS_FILE, PARTS_OBJECT, PARTS_SHELL } parts;
    bool file_is_part; /* files are checked against each other, so one with a single object is not split */

    /* What the run needs kept. Anything else must cost no time or memory. */
    bool keep_params;
    bool keep_bounds, keep_left_out, keep_ancestors, lists_layers;
    bool keep_all_properties;
    LIST(Span) property_keys;
} ReadOptions;

/* The column or property chosen for a role, or NULL. */
const char *chosen_column(const ReadOptions *options, const char *role);
