#include "read/json/keys.h"

/* A key with a role has that role's names. The others are JSON's own, and have only the name here. */
static const struct {
    const char *name;
    Role role;
} keys[KEY_COUNT] = {
    [KEY_ID] = {"id", ROLE_ID},
    [KEY_NAME] = {"name", ROLE_NAME},
    [KEY_LAYER] = {"layer", ROLE_LAYER},
    [KEY_CLASS] = {"class", ROLE_CLASS},
    [KEY_TYPE] = {"type", ROLE_TYPE},
    [KEY_UNCERTAINTY] = {"uncertainty", ROLE_UNCERTAINTY},
    [KEY_VERTICES] = {"vertices", ROLE_VERTICES},
    [KEY_CENTER] = {"center", ROLE_CENTER},
    [KEY_HALF] = {"half_extents", ROLE_HALF},
    [KEY_SIZE] = {"size", ROLE_SIZE},
    [KEY_MIN] = {"min", ROLE_MIN},
    [KEY_MAX] = {"max", ROLE_MAX},
    [KEY_RADIUS] = {"radius", ROLE_RADIUS},
    [KEY_DIAMETER] = {"diameter", ROLE_DIAMETER},
    [KEY_FROM] = {"from", ROLE_FROM},
    [KEY_TO] = {"to", ROLE_TO},
    [KEY_ORIGIN] = {"origin", ROLE_ORIGIN},
    [KEY_DIRECTION] = {"direction", ROLE_DIRECTION},
    [KEY_AT] = {"at", ROLE_AT},
    [KEY_POSITION] = {"position", ROLE_POSITION},
    [KEY_X] = {"x", ROLE_X},
    [KEY_Y] = {"y", ROLE_Y},
    [KEY_Z] = {"z", ROLE_Z},
    [KEY_CX] = {"cx", ROLE_CX},
    [KEY_CY] = {"cy", ROLE_CY},
    [KEY_CZ] = {"cz", ROLE_CZ},
    [KEY_LENGTH] = {"length", ROLE_LENGTH},
    [KEY_WIDTH] = {"width", ROLE_WIDTH},
    [KEY_HEIGHT] = {"height", ROLE_HEIGHT},
    [KEY_DEPTH] = {"depth", ROLE_DEPTH},
    [KEY_HOLES] = {"holes", ROLE_HOLES},
    [KEY_FACES] = {"faces", ROLE_FACES},
    [KEY_CONVEX] = {"convex", ROLE_NONE},
    [KEY_PARTS] = {"parts", ROLE_PARTS},
    [KEY_ANGLE] = {"angle", ROLE_ANGLE},
    [KEY_DEGREES] = {"angle_deg", ROLE_ANGLE},
    [KEY_RADIANS] = {"angle_rad", ROLE_ANGLE},
    [KEY_QUATERNION] = {"quaternion", ROLE_QUATERNION},
    [KEY_AXES] = {"axes", ROLE_AXES},
    [KEY_SCALE] = {"scale", ROLE_SCALE},
    [KEY_OFFSET] = {"offset", ROLE_OFFSET},
    [KEY_TRANSFORM] = {"transform", ROLE_TRANSFORM},
    [KEY_EULER] = {"euler", ROLE_TILT},
    [KEY_PIVOT] = {"pivot", ROLE_PIVOT},
    [KEY_ANGLE_UNIT] = {"angle_unit", ROLE_ANGLE_UNIT},
    [KEY_A] = {"a", ROLE_NONE},
    [KEY_B] = {"b", ROLE_NONE},
    [KEY_SCENE] = {"scene", ROLE_SCENE},
    [KEY_FILE] = {"file", ROLE_NONE},
    [KEY_STATUS] = {"status", ROLE_NONE},
    [KEY_COLLIDES] = {"collides", ROLE_NONE},
    [KEY_DISTANCE] = {"distance", ROLE_NONE},
    [KEY_OUTSIDE_BY] = {"outside_by", ROLE_NONE},
    [KEY_AT_BOUNDARY] = {"at_boundary", ROLE_NONE},
    [KEY_SUMMARY] = {"summary", ROLE_NONE},
    [KEY_GEOMETRY] = {"geometry", ROLE_GEOMETRY},
    [KEY_COORDINATES] = {"coordinates", ROLE_NONE},
    [KEY_GEOMETRIES] = {"geometries", ROLE_NONE},
    [KEY_SHAPES] = {"shapes", ROLE_NONE},
    [KEY_PAIRS] = {"pairs", ROLE_NONE},
    [KEY_FEATURES] = {"features", ROLE_NONE},
    [KEY_DOCUMENT] = {"layers", ROLE_NONE},
};

/* With "layers", these show that an object may be a level editor's document. */
#define DOCUMENT_WORDS "levels worlds layerinstances"

/* In a game's records these name a sprite or a rank more often than a group of shapes. */
#define UNGROUPING_WORDS "image img picture photo level"

const char *key_name(Key key)
{
    assert(key < KEY_COUNT);
    return keys[key].name;
}

Role key_role(Key key)
{
    assert(key < KEY_COUNT);
    return keys[key].role;
}

Key key_of_meaning(Meaning meaning)
{
    if (meaning.role == ROLE_ANGLE && meaning.angle_unit)
        return meaning.angle_unit == ANGLE_RADIANS ? KEY_RADIANS : KEY_DEGREES;
    for (Key key = 0; key < KEY_COUNT && meaning.role != ROLE_NONE; key++)
        if (keys[key].role == meaning.role)
            return key;
    return KEY_OTHER;
}

/* Compares a folded name with a key's own, which has no capitals. */
static bool is_own_name(const char *folded, Key key)
{
    const char *own = keys[key].name;
    while (*folded && *(own += *own == '_') == *folded)
        own++, folded++;
    return !*own && !*folded;
}

/* Only the keys whose loss would not show as an error anyway, and the commonest others. */
static Key key_nearly_named(const char *folded)
{
    static const Key likely[] = {KEY_ANGLE,  KEY_RADIANS,  KEY_QUATERNION, KEY_POSITION,    KEY_HOLES,
                                 KEY_FACES,  KEY_LAYER,    KEY_CLASS,      KEY_UNCERTAINTY, KEY_RADIUS,
                                 KEY_CENTER, KEY_VERTICES, KEY_HALF,       KEY_DIRECTION,   KEY_PAIRS};
    for (size_t i = 0; i < COUNT_OF(likely); i++) {
        char own[FOLDED_ROOM];
        fold_name(span_of(keys[likely[i]].name), own);
        if (*folded == *own && one_slip_apart(folded, own))
            return likely[i];
    }
    return *folded == 'r' && one_slip_apart(folded, "rotation") ? KEY_ANGLE : KEY_OTHER;
}

/* Such a key is never applied, since only the engine knows what it is relative to. KEY_PIVOT stands for an anchor,
 * KEY_RADIUS for a second one, and KEY_DIRECTION for the axis of a cylinder. */
static Key key_akin_to(const char *folded)
{
    static const char *const spaces[] = {"mlocal", "local", "world", "global", "relative", "absolute", "lossy"};
    static const struct {
        Key key;
        const char *words;
    } kin[] = {
        {KEY_SCALE, "scale scale3d scalex scaley scalez scaling scalefactor imagexscale imageyscale"},
        {KEY_TRANSFORM, "transform transformation matrix matrixworld modelmatrix xform tf pose"},
        {KEY_POSITION, "position pos location translation xyz"},
        {KEY_OFFSET, "offset shift"},
        {KEY_EULER, "rpy skewx skewy imageangle"},
        {KEY_PIVOT, "anchor anchorpoint anchorx anchory originx originy"},
        {KEY_RADIUS, "radiusx radiusy radiusz radius2 radiustop radiusbottom outerradius"},
        {KEY_DIRECTION, "axis upaxis up normal"},
    };
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        folded += starts_with(folded, spaces[i]) ? strlen(spaces[i]) : 0;
    for (size_t i = 0; i < COUNT_OF(kin); i++)
        if (word_in(folded, kin[i].words))
            return kin[i].key;
    return KEY_OTHER;
}

static bool is_firm(Meaning meaning)
{
    return meaning.role != ROLE_NONE && !meaning.tentative &&
           (!meaning.angle_unit || meaning.angle_unit == ANGLE_DEGREES || meaning.angle_unit == ANGLE_RADIANS);
}

static uint8_t notes_of(const KeyMatch *match, const char *folded)
{
    Role role = match->meaning.role;
    if (role == ROLE_UNIT || role == ROLE_SCENE || match->hint.kind == HINT_GROUP)
        return NOTE_WATCHED;
    if (match->key != KEY_OTHER)
        return 0;
    if (role == ROLE_ANGLE || role == ROLE_QW)
        return NOTE_TURN | NOTE_HINT;
    if (role == ROLE_NONE && text_is(folded, "properties"))
        return NOTE_PROPERTIES;
    if (role != ROLE_NONE && !role_in(role, LABEL_ROLES))
        return NOTE_TENTATIVE | NOTE_HINT;
    return match->hint.kind != HINT_NONE || match->kin != KEY_OTHER || text_is(folded, "closed") ? NOTE_HINT : 0;
}

static KeyMatch match_name(Span name)
{
    char folded[FOLDED_ROOM];
    fold_name(name, folded);
    KeyMatch match = {KEY_OTHER,
                      KEY_OTHER,
                      KEY_OTHER,
                      .meaning = meaning_of_name(span_of(folded), NAME_OF_KEY),
                      .hint = {HINT_NONE, ROLE_NONE},
                      .folded_hash = text_hash(folded, 0)};
    if (!is_firm(match.meaning)) /* a unit shows by its punctuation */
        match.meaning = meaning_of_name(name, NAME_OF_KEY);
    if (is_firm(match.meaning))
        match.key = key_of_meaning(match.meaning);
    for (Key key = 0; key < KEY_COUNT; key++)
        match.key = is_own_name(folded, key) ? key : match.key;
    match.key = word_in(folded, DOCUMENT_WORDS) ? KEY_DOCUMENT : match.key;
    bool is_private = name.length && (name.start[0] == '_' || name.start[0] == '$' || name.start[0] == '@');
    match.synonym = match.key != KEY_OTHER && (is_private || !is_own_name(folded, match.key));
    if ((match.key == KEY_OTHER || match.key == KEY_FILE) && !word_in(folded, UNGROUPING_WORDS))
        match.hint = hint_of_name(name);
    if (match.key == KEY_OTHER && match.meaning.role == ROLE_NONE)
        match.meant = key_nearly_named(folded);
    if (match.key == KEY_OTHER)
        match.kin = key_akin_to(folded);
    match.notes = notes_of(&match, folded);
    return match;
}

/* The vocabulary is slow to search, so each thread remembers the names that it has met, by their hashes. */
const KeyMatch *key_named(Span name)
{
    enum { SLOTS = 512 };
    static _Thread_local KeyMatch slots[SLOTS];
    static _Thread_local size_t count;
    uint64_t hash = hash_with_span(0, name) | 1ULL << 63;
    size_t at = hash % SLOTS;
    while (slots[at].hash && slots[at].hash != hash)
        at = (at + 1) % SLOTS;
    if (slots[at].hash)
        return &slots[at];
    if (++count > SLOTS * 3 / 4) {
        memset(slots, 0, sizeof slots);
        count = 1;
        at = hash % SLOTS;
    }
    slots[at] = match_name(name);
    slots[at].hash = hash;
    return &slots[at];
}
