/* The keys of native JSON, and what a name stands for. The names are those of read/record/roles.h. */
#pragma once
#include "read/record/hints.h"

typedef enum {
    /* labels */
    KEY_ID,
    KEY_NAME,
    KEY_LAYER,
    KEY_CLASS,
    KEY_TYPE,
    KEY_UNCERTAINTY,
    /* geometry */
    KEY_VERTICES,
    KEY_CENTER,
    KEY_HALF,
    KEY_SIZE,
    KEY_MIN,
    KEY_MAX,
    KEY_RADIUS,
    KEY_DIAMETER,
    KEY_FROM,
    KEY_TO,
    KEY_ORIGIN,
    KEY_DIRECTION,
    KEY_AT,
    KEY_POSITION,
    KEY_X,
    KEY_Y,
    KEY_Z,
    KEY_CX,
    KEY_CY,
    KEY_CZ,
    KEY_LENGTH,
    KEY_WIDTH,
    KEY_HEIGHT,
    KEY_DEPTH,
    KEY_HOLES,
    KEY_FACES,
    KEY_CONVEX,
    KEY_PARTS,
    KEY_ANGLE,
    KEY_DEGREES,
    KEY_RADIANS,
    KEY_QUATERNION,
    KEY_AXES,
    /* never applied */
    KEY_SCALE,
    KEY_OFFSET,
    KEY_TRANSFORM,
    KEY_EULER,
    KEY_PIVOT,
    KEY_ANGLE_UNIT,
    /* pairs, and results read back */
    KEY_A,
    KEY_B,
    KEY_SCENE,
    KEY_FILE,
    KEY_STATUS,
    KEY_COLLIDES,
    KEY_DISTANCE,
    KEY_OUTSIDE_BY,
    KEY_AT_BOUNDARY,
    /* of what is no flat record */
    KEY_SUMMARY,
    KEY_GEOMETRY,
    KEY_COORDINATES,
    KEY_GEOMETRIES,
    KEY_SHAPES,
    KEY_PAIRS,
    KEY_FEATURES,
    KEY_DOCUMENT,
    KEY_COUNT,
    KEY_OTHER,
} Key;

#define KEY_BIT(key) (1ULL << (key))
static_assert(KEY_OTHER < 64, "a set of keys is one word");

/* Where one of these is given twice, the key's own name wins over a synonym. */
#define LABEL_KEYS (KEY_BIT(KEY_ID) | KEY_BIT(KEY_NAME) | KEY_BIT(KEY_LAYER) | KEY_BIT(KEY_CLASS) | KEY_BIT(KEY_TYPE))
#define TAG_KEYS (LABEL_KEYS | KEY_BIT(KEY_UNCERTAINTY))
#define ANGLE_KEYS (KEY_BIT(KEY_ANGLE) | KEY_BIT(KEY_DEGREES) | KEY_BIT(KEY_RADIANS))
#define ROTATIONS (ANGLE_KEYS | KEY_BIT(KEY_QUATERNION) | KEY_BIT(KEY_AXES))
/* A record that has one of these needs a tree. */
#define TREE_KEYS                                                                                        \
    (KEY_BIT(KEY_SUMMARY) | KEY_BIT(KEY_GEOMETRY) | KEY_BIT(KEY_COORDINATES) | KEY_BIT(KEY_GEOMETRIES) | \
     KEY_BIT(KEY_SHAPES) | KEY_BIT(KEY_PAIRS) | KEY_BIT(KEY_FEATURES) | KEY_BIT(KEY_DOCUMENT))
#define BARE_POSITION (KEY_BIT(KEY_POSITION) | KEY_BIT(KEY_X) | KEY_BIT(KEY_Y))
#define CENTERS (KEY_BIT(KEY_CENTER) | KEY_BIT(KEY_CX) | KEY_BIT(KEY_CY))
#define SIZES (KEY_BIT(KEY_HALF) | KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_WIDTH))
#define RADII (KEY_BIT(KEY_RADIUS) | KEY_BIT(KEY_DIAMETER))
/* Every shape has one of these. */
#define SHAPE_KEYS                                                                                                  \
    (BARE_POSITION | CENTERS | KEY_BIT(KEY_VERTICES) | KEY_BIT(KEY_MIN) | KEY_BIT(KEY_FROM) | KEY_BIT(KEY_ORIGIN) | \
     KEY_BIT(KEY_AT) | KEY_BIT(KEY_PARTS) | KEY_BIT(KEY_GEOMETRY) | KEY_BIT(KEY_COORDINATES) |                      \
     KEY_BIT(KEY_GEOMETRIES))

/* Whether the key is in a set of KEY_BITs. */
static inline bool key_in(Key key, uint64_t keys)
{
    return keys >> key & 1;
}

/* What a reader must know of a name besides its key. */
enum {
    NOTE_TENTATIVE = 1,  /* it is read if the shape cannot do without it */
    NOTE_TURN = 2,       /* it is read if nothing else turns the shape */
    NOTE_HINT = 4,       /* unused, it may deserve a warning, depending on its value */
    NOTE_WATCHED = 8,    /* a unit or a frame: it matters whether all records have the same value */
    NOTE_PROPERTIES = 16 /* it is "properties" */
};

typedef struct {
    Key key;      /* KEY_OTHER unless the name firmly stands for one */
    Key meant;    /* the key that it is one slip away from, or KEY_OTHER */
    Key kin;      /* the key that an engine means by it, as with "localScale", or KEY_OTHER */
    bool synonym; /* not the key's own name, to which it gives way */
    uint8_t notes;
    Meaning meaning;
    Hint hint;
    uint64_t hash, folded_hash; /* of the name as it is spelled, and without its case and punctuation */
} KeyMatch;

/* Returns what a name stands for, whatever its case and punctuation. It lasts until the thread's next call. */
const KeyMatch *key_named(Span name);

/* Returns a known key's own name. */
const char *key_name(Key key);

/* Returns its role, or ROLE_NONE. */
Role key_role(Key key);

/* Returns the key that holds just what has this meaning, or KEY_OTHER, as for one component of a size. */
Key key_of_meaning(Meaning meaning);

/* Folds a value into a hash. */
static inline uint64_t hash_with(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_with_span(uint64_t hash, Span text)
{
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.start[i]) * 0x100000001b3;
    return hash_with(hash, text.length + 1);
}
