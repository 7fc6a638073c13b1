/* How one file was understood: what its reader used, passed over and left out. The warnings about a file, --inspect and
 * the reports all come from this record. */
#pragma once
#include "base/units.h"
#include "shape/shape.h"

typedef enum {
    ENTRY_USED,     /* the column or key `name` has the role `what` */
    ENTRY_UNUSED,   /* the column or key `what` has no role */
    ENTRY_HARMLESS, /* annotation, or what the user's own option leaves out */
    ENTRY_LEFT_OUT, /* it may be geometry, and is not checked */
    ENTRY_DOUBT,    /* it is checked, but perhaps not as it was meant */
    ENTRY_LAYER,    /* the file has `layer`, whether or not a shape lies on it */
} EntryKind;

/* One kind of thing that a reader met. Entries with the same kind, `what`, `name` and `layer` are one. */
typedef struct {
    EntryKind kind;
    const char *what, *name, *layer; /* each may be NULL */
    uint64_t count, line;            /* the line of the first */
    const char *source;              /* the file that the line is in, if that is not the input itself */
    const char *option;              /* for what is left out: the option that would take it in, or NULL */
    WarningCode code;                /* NO_WARNING if it causes none */
    const char *message;
} AccountEntry;

/* Makes the text that tells one entry from another, in `key`, and returns it. */
const char *account_key(Buffer *key, EntryKind kind, Span what, Span name, Span layer);

typedef struct {
    const char *name;
    uint64_t shapes;
} ClassCount;

typedef struct {
    const char *name; /* NULL for the shapes that have no layer */
    uint64_t shapes;
    const ClassCount *classes;
    size_t class_count;
} LayerCount;

typedef struct {
    const char *file;   /* as messages name it */
    const char *format; /* NULL if it could not be told */
    Unit unit;
    struct {
        const AccountEntry *items; /* in the order in which they were first met */
        size_t count;
    } entries;

    /* The rest is counted only for --inspect, and leaves out the shapes that the filters drop. */
    int dims;
    uint64_t shapes;
    Box3 box;
    const LayerCount *layers;
    size_t layer_count;
    const char *const *scenes;
    size_t scene_count;
} FileAccount;
