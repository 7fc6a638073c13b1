/* What a reader makes of one chunk: shapes, pairs and messages, in the order of the file. */
#pragma once
#include "base/string_map.h"
#include "policy/baseline.h"
#include "read/input.h"
#include "shape/account.h"
#include "shape/def.h"

/* Each side is a shape given inline, or else an id. */
typedef struct {
    Shape *shapes[2];
    const char *ids[2];
    const char *id;
    const char *scene, *file; /* that a line of --pairs is meant for, if it says */
    Location location;
    const Diagnostic *error;
    bool error_told; /* it has been given as a message already */
} ListedPair;

/* A value that should be the same throughout a scene, such as a unit or a frame number. A scene may span chunks, so
 * only the one who takes them in order can tell whether it is. */
typedef struct {
    uint64_t topic, value; /* hashes */
    Unit unit;             /* that it declares, if any */
    bool spans_scenes;     /* it should be the same in all scenes that are checked apart */
    AccountEntry warning;  /* for when it differs from the first of its topic */
} SharedValue;

typedef enum {
    ITEM_SHAPE,
    ITEM_PAIR,
    ITEM_ERROR,
    ITEM_BAD_SHAPE,  /* a shape that keeps its position; it has no error if the filters would have dropped it */
    ITEM_BAD_RECORD, /* an error in what may have been a shape or a pair */
    ITEM_ENTRY,      /* of the file's account */
    ITEM_SHARED_VALUE,
    ITEM_BACKDROP, /* a shape of KIND_BOUNDS or KIND_LEFT_OUT, which takes no position */
    ITEM_SCENE_BEGIN,
    ITEM_SCENE_ID,
    ITEM_LISTS_PAIRS,
    ITEM_SCENE_END,
    ITEM_BASELINE_ENTRY,
} ItemKind;

typedef struct {
    ItemKind kind;
    union {
        Shape *shape;
        ListedPair *pair;
        const Diagnostic *diagnostic;
        AccountEntry *entry;
        const SharedValue *shared;
        const BaselineEntry *known;
    };
    const char *scene; /* a scene's id; on a shape, the value of its scene column */
} Item;

/* The error that the item is or has, or NULL. That of a pair is given with the pair. */
static inline const Diagnostic *item_error(const Item *item)
{
    bool is_error = item->kind == ITEM_ERROR || item->kind == ITEM_BAD_SHAPE || item->kind == ITEM_BAD_RECORD;
    return is_error ? item->diagnostic : NULL;
}

/* The evidence on whether a file's bare angles are really radians. */
typedef struct {
    double largest;
    size_t fractional, telling;
    uint64_t line;
} AngleLog;

/* The first reference system that a file names, and the first that differs from it; 0 for none. */
typedef struct {
    int32_t first, other;
    uint64_t line, other_line;
} SridLog;

typedef struct JsonMemory JsonMemory;

/* Zeroed is ready. It is used again for the next chunk. */
struct ParsedChunk {
    const Input *input;
    const ReadOptions *options;
    Arena arena, scratch;
    ArenaMark adopted; /* how far a scene has taken the arena over */
    LIST(Item) items;
    AngleLog angles;
    SridLog srids;
    ShapeBuilder builder;
    const Labels *recent_labels[64], *no_labels;
    StringMap entry_items; /* by account_key(): an item, from 1 */
    Buffer entry_key;
    Arena entry_keys;
    AccountEntry *open_meshes;
    JsonMemory *json; /* the JSON reader's own, if the chunk is JSON */

    /* What the reader says of the file, before it adds shapes. */
    const Format *format; /* the input's, until a document or a record shows it to be another's */
    Unit unit;            /* see parsed_set_unit() */
    bool layers_ignore_case;
    bool serves_others; /* it is a tileset, a template or the like, which the walk of a directory passes over */
};

/* All that a file says of a shape besides its geometry. */
typedef struct {
    Span id, name, layer, class_name, scene;
    double uncertainty;
    uint64_t line;
    const char *source;         /* if the line is not in the input itself */
    const Property *properties; /* see read/labels.h */
    const Ancestor *ancestors;
    ShapeKind kind;
    bool y_down, is_flattened;
} Tags;

/* Parses one chunk of the input into `parsed`, in place of what that held. Any thread may call it. */
void input_parse(const Input *input, const Chunk *chunk, ParsedChunk *parsed);

/* Empties `parsed`, and ties it to the input. */
void parsed_begin(ParsedChunk *parsed, const Input *input);

/* Frees its memory, and with it every shape and diagnostic that no scene has adopted. */
void parsed_release(ParsedChunk *parsed);

/* Appends the item. What it points to must be in the arenas. */
static inline void parsed_add(ParsedChunk *parsed, Item item)
{
    PUSH(parsed->items, item);
}

/* Takes the unit that the file declares, unless the user has given another. */
static inline void parsed_set_unit(ParsedChunk *parsed, Unit unit)
{
    parsed->unit = parsed->options->unit ? parsed->options->unit : unit;
}

/* Whether the filters drop a shape with these tags for certain, so that its faults need no message. */
bool parsed_drops(const ParsedChunk *parsed, const Tags *tags);

/* The same, for tags that are known to be all that the shape has. */
bool parsed_drops_whole(const ParsedChunk *parsed, const Tags *tags);

/* Makes the shape and adds it, or else the reason why not. */
void parsed_add_shape(ParsedChunk *parsed, const Tags *tags, const ShapeDef *def);
void parsed_refuse_shape(ParsedChunk *parsed, const Tags *tags, const char *problem);

/* The same for a shape made in the parsed chunk's builder, which is NULL if that failed. */
void parsed_add_made(ParsedChunk *parsed, const Tags *tags, Shape *shape);

/* Adds the size that a map, level or page states, to the scene being read, if the run has a use for it. Of the tags,
 * only the line, source, scene and y_down matter. */
void parsed_add_bounds(ParsedChunk *parsed, Tags tags, const ShapeDef *def);

/* Adds linework that is not checked, for pictures, if the run draws any. The account must have it too. */
void parsed_add_left_out(ParsedChunk *parsed, Tags tags, const Vec2 *points, size_t count);

/* Adds a pair whose sides are still to be set. */
ListedPair *parsed_add_pair(ParsedChunk *parsed, uint64_t line, Span id);

/* Sets an inline shape, or the pair's error. With no `def` it is `problem`, or else that the geometry is empty.
 */
void parsed_set_side(ParsedChunk *parsed, ListedPair *pair, int side, Tags *tags, const ShapeDef *def,
                     const char *problem);

/* Returns an error, in the arena, without adding it. A location with no file is in the input itself. */
const Diagnostic *parsed_diagnostic(ParsedChunk *parsed, Location location, const char *format, ...) PRINTF_LIKE(3);

/* These add an error. Line 0 stands for the whole file. */
void parsed_error(ParsedChunk *parsed, uint64_t line, const char *format, ...) PRINTF_LIKE(3);

static inline void parsed_error_at(ParsedChunk *parsed, Location location, const char *text)
{
    parsed_add(parsed, (Item){ITEM_ERROR, .diagnostic = parsed_diagnostic(parsed, location, "%s", text)});
}

/* Counts one more of an entry in the account, which it returns. read/account.h has the calls for readers. */
AccountEntry *parsed_enter(ParsedChunk *parsed, EntryKind kind, Span what, Span name, const char *layer, uint64_t line);

/* Text for a message, in the parsed chunk's arena. */
const char *parsed_format(ParsedChunk *parsed, const char *format, ...) PRINTF_LIKE(2);

/* Outside text for a message, shortened if it is long. */
static inline const char *parsed_excerpt(ParsedChunk *parsed, Span text)
{
    return text_excerpt(&parsed->arena, text);
}

/* Sets `rotation` to an angle whose unit the file does not give, and logs it. */
void parsed_bare_angle(ParsedChunk *parsed, double angle, uint64_t line, Rotation *rotation);

/* Adds one chunk's log to its file's. */
void angle_log_add(AngleLog *total, const AngleLog *part);

/* Whether the angles are small and odd enough to deserve a warning. */
bool angles_look_like_radians(const AngleLog *log);

/* Adds the log of a geometry or a chunk to that of what comes before it. */
void srid_log_add(SridLog *total, SridLog part);
