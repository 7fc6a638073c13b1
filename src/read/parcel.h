/* What a reader makes of one chunk: shapes, pairs and messages, in the order of the file. */
#pragma once
#include "base/text.h"
#include "read/input.h"
#include "scene/describe.h"

/* Each side is a shape given inline, or else an id. */
typedef struct {
    Shape *shapes[2];
    const char *ids[2];
    const char *id;
    const char *scene, *file; /* that a line of --pairs is meant for, if it says */
    Place place;
    const Note *error;
    bool error_told; /* it has been given as a message already */
} ListedPair;

typedef enum {
    ITEM_SHAPE,
    ITEM_PAIR,
    ITEM_NOTE,
    ITEM_BAD_SHAPE,  /* a note on a shape, which keeps its position */
    ITEM_BAD_RECORD, /* a note on what may have been a shape or a pair */
    ITEM_SCENE_BEGIN,
    ITEM_SCENE_ID,
    ITEM_LISTS_PAIRS,
    ITEM_SCENE_END,
    ITEM_KNOWN,
} ItemKind;

typedef struct {
    ItemKind kind;
    union {
        Shape *shape;
        ListedPair *pair;
        const Note *note;
        const Known *known;
        void *finished; /* for the run, which reuses the items as its list of work: a whole scene */
    };
    const char *scene; /* a scene's id; on a shape, the value of its scene column */
} Item;

/* The evidence on whether a file's bare angles are really radians. */
typedef struct {
    double largest;
    size_t fractional, telling;
    uint64_t line;
} AngleLog;

/* Zeroed is ready. It is used again for the next chunk. */
struct Parcel {
    const Input *input;
    const ReadOptions *options;
    Arena arena, scratch;
    ArenaMark adopted; /* how far a scene has taken the arena over */
    LIST(Item) items;
    AngleLog angles;
    Workshop workshop;
    const Labels *recent_labels[64], *no_labels;
    LIST(const char *) topics;
};

/* All that a file says of a shape besides its geometry. */
typedef struct {
    Span id, name, layer, class_name, scene;
    double uncertainty;
    uint64_t line;
    const char *source; /* if the line is not in the input itself */
    bool y_down;
} Tags;

void parcel_begin(Parcel *parcel, const Input *input);
void parcel_release(Parcel *parcel);

static inline void parcel_add(Parcel *parcel, Item item)
{
    PUSH(parcel->items, item);
}

/* Makes the shape and adds it, or else the reason why not. */
void parcel_add_shape(Parcel *parcel, const Tags *tags, const Description *description);
void parcel_refuse_shape(Parcel *parcel, const Tags *tags, const char *problem);

/* The same for a shape made in the parcel's workshop, which is NULL if that failed. */
void parcel_add_made(Parcel *parcel, const Tags *tags, Shape *shape);

/* Adds a pair whose sides are still to be set. */
ListedPair *parcel_add_pair(Parcel *parcel, uint64_t line, Span id);

/* Sets an inline shape, or the pair's error. With no description it is `problem`, or else that the geometry is empty.
 */
void parcel_set_side(Parcel *parcel, ListedPair *pair, int side, Tags *tags, const Description *description,
                     const char *problem);

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

const Note *parcel_note(Parcel *parcel, Place place, const char *format, ...) PRINTF_LIKE(3);
void parcel_error(Parcel *parcel, uint64_t line, const char *format, ...) PRINTF_LIKE(3);

static inline void parcel_error_at(Parcel *parcel, Place place, const char *text)
{
    parcel_add(parcel, (Item){ITEM_NOTE, .note = parcel_note(parcel, place, "%s", text)});
}

/* Shown once a file for each topic, which is a static string. */
void parcel_warn(Parcel *parcel, uint64_t line, const char *topic, const char *format, ...) PRINTF_LIKE(4);

/* Text for a message, in the parcel's arena. */
const char *parcel_format(Parcel *parcel, const char *format, ...) PRINTF_LIKE(2);

static inline const char *parcel_excerpt(Parcel *parcel, Span text)
{
    return text_excerpt(&parcel->arena, text);
}

/* An angle whose unit the file does not give. */
void parcel_bare_angle(Parcel *parcel, double angle, uint64_t line, Turn *turn);
void angle_log_add(AngleLog *total, const AngleLog *part);
bool angles_look_like_radians(const AngleLog *log);
