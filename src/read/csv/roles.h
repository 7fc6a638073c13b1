/* The roles that a column can play, and the header names that suggest them. */
#pragma once
#include "base/text.h"

typedef enum {
    /* text */
    ROLE_ID,
    ROLE_NAME,
    ROLE_LAYER,
    ROLE_CLASS,
    ROLE_TYPE,
    ROLE_SCENE,
    ROLE_GEOMETRY,
    ROLE_RING,
    ROLE_HOLE,
    /* numbers, in threes */
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_CX,
    ROLE_CY,
    ROLE_CZ,
    ROLE_HX,
    ROLE_HY,
    ROLE_HZ,
    ROLE_SX,
    ROLE_SY,
    ROLE_SZ,
    ROLE_XMIN,
    ROLE_YMIN,
    ROLE_ZMIN,
    ROLE_XMAX,
    ROLE_YMAX,
    ROLE_ZMAX,
    ROLE_DX,
    ROLE_DY,
    ROLE_DZ,
    ROLE_QX,
    ROLE_QY,
    ROLE_QZ,
    /* other numbers */
    ROLE_QW,
    ROLE_RADIUS,
    ROLE_DIAMETER,
    ROLE_ANGLE,
    ROLE_ORDER,
    ROLE_UNCERTAINTY,
    /* sizes whose axis depends on which others there are */
    ROLE_LENGTH,
    ROLE_WIDTH,
    ROLE_HEIGHT,
    ROLE_DEPTH,
    ROLE_TOP,
    ROLE_BOTTOM,
    ROLE_COUNT,
    ROLE_CORNER, /* x1, y1, x2 and so on */
    /* never applied */
    ROLE_SCALE,
    ROLE_OFFSET,
    ROLE_TILT,
    ROLE_NONE,
} Role;

enum { SIDE_ONLY, SIDE_A, SIDE_B, SIDE_COUNT };

typedef struct {
    Role role;
    int side;
    int rank;         /* the lowest wins among the columns with one role */
    int axis, corner; /* for ROLE_CORNER */
    bool segment_end; /* a corner that is called a start or an end */
    const char *unit; /* a static text such as "mm" or "rad", or NULL */
} Meaning;

Meaning meaning_of_header(const char *header);

/* For --columns, which takes only the roles' own names. */
Meaning meaning_of_role(const char *name);
const char *role_name(Role role);

/* The unit that a text is the name of, or NULL. */
const char *unit_named(Span text);

/* The role that an unknown header is one slip away from, or ROLE_NONE. */
Role role_nearly_named(const char *header);
