#include "read/json/accounting.h"
#include "read/json/supply.h"
#include "read/json/suspects.h"
#include "read/record/vocabulary.h"

#define WATCHED_KEYS (KEY_BIT(KEY_SCENE) | KEY_BIT(KEY_FILE))
#define WAIVER "or pass --ignore-warning unused-field"

/* One object's members, as they are entered. */
typedef struct {
    const ShapeFields *shape;
    const Tags *tags;
    bool are_attributes; /* of a GIS feature */
    bool are_properties;
    bool held_back; /* a warning, because the filters drop the shape */
} Entering;

static Span name_of(const Member *member)
{
    return span_of(member->node->string);
}

static const char *quoted_name(Record *record, const Member *member)
{
    return parsed_excerpt(record->parsed, name_of(member));
}

static void enter_unused(ParsedChunk *parsed, const Member *member)
{
    if (parsed->json && json_is_news(parsed, hash_with(member->match.hash, 0)))
        account_unused(parsed, name_of(member));
}

static void enter_used(Record *record, const Member *member)
{
    ParsedChunk *parsed = record->parsed;
    Meaning meaning = member->match.meaning;
    if (member->gave == KEY_COORDINATES || member->gave == KEY_GEOMETRIES)
        meaning.role = ROLE_GEOMETRY;
    if (meaning.unit && !key_in(member->gave, LABEL_KEYS))
        json_declare_unit(record, span_of(unit_name(meaning.unit)));
    if (!parsed->json || !json_is_news(parsed, hash_with(member->match.hash, 1 + meaning.role)))
        return;
    /* The key that stands in for a chosen one must not hide that no record has the chosen one. */
    if (meaning.role != ROLE_VERTEX &&
        (!role_name(meaning.role) || (!member->chosen && json_choice_of(parsed, meaning.role))))
        return;
    account_used(parsed, meaning_name(&parsed->scratch, meaning), name_of(member));
}

/* Whether to word a warning: it is the first of this name, on a shape that is checked. */
static bool should_warn(Entering *entering, const Member *member)
{
    ParsedChunk *parsed = entering->shape->record->parsed;
    uint64_t hash = hash_with(member->match.hash, 1 + ROLE_LIMIT);
    if (!json_is_news(parsed, hash))
        return false;
    if (!parsed_drops(parsed, entering->tags))
        return true;
    json_forget(parsed, hash);
    entering->held_back = true;
    return false;
}

static void warn_of_shapes(Record *record, const Member *member)
{
    account_suspect(record->parsed, name_of(member), record->line,
                    "the key \"%s\" holds shapes, which are not checked; move them to \"shapes\" or \"parts\", " WAIVER,
                    quoted_name(record, member));
}

static void warn_of_slip(Record *record, const Member *member)
{
    account_suspect(record->parsed, name_of(member), record->line, "the key \"%s\" is ignored; did you mean \"%s\"?",
                    quoted_name(record, member), key_name(member->match.meant));
}

static void warn_of_effect(const Entering *entering, const Member *member, HintKind effect)
{
    Record *record = entering->shape->record;
    ParsedChunk *parsed = record->parsed;
    const char *name = quoted_name(record, member), *type = shape_type_names[entering->shape->def->type];
    if (entering->are_attributes && effect == HINT_WIDEN) {
        const char *role = member->match.meaning.role == ROLE_RADIUS || member->match.hint.role == ROLE_RADIUS ||
                                   member->match.hint.kind == HINT_GROW
                               ? "radius"
                               : "diameter";
        account_suspect(parsed, name_of(member), record->line,
                        "the property \"%s\" is ignored, but may widen points and lines; pass --columns %s=%s if it is "
                        "in the coordinates' unit, or --columns %s= if it is only data",
                        name, role, name, role);
    } else if (effect == HINT_TURN && member->match.meaning.role == ROLE_NONE && member->match.hint.kind != HINT_NONE &&
               !entering->are_attributes) {
        account_suspect(parsed, name_of(member), record->line, "the key \"%s\" is ignored, but %s", name,
                        hint_advice(&parsed->scratch, member->match.hint, name));
    } else if (effect == HINT_SIZE &&
               may_be_cylinder(entering->shape, member->match.meaning.role == ROLE_NONE ? member->match.hint.role
                                                                                        : member->match.meaning.role)) {
        account_suspect(parsed, name_of(member), record->line,
                        "the key \"%s\" is not applied to this 3D %s, but may resize it; give it \"type\":\"cylinder\" "
                        "if it is one, " WAIVER,
                        name, type);
    } else {
        const char *verb = effect == HINT_TURN || effect == HINT_FLAG ? "turn" : "resize";
        account_suspect(parsed, name_of(member), record->line,
                        "the key \"%s\" is not applied to this %dD %s, but may %s it; take it into the shape's type "
                        "and coordinates, " WAIVER,
                        name, entering->shape->def->dims, type, effect == HINT_LIFT ? "move" : verb);
    }
}

/* A key such as "frame" is a warning if the shapes of one scene that are checked have several values of it. */
static void state_group(Entering *entering, const Member *member)
{
    Record *record = entering->shape->record;
    ParsedChunk *parsed = record->parsed;
    uint64_t value = hash_with_span(0, json_spelling(&record->text, member->node));
    if (!json_should_state(parsed, member->match.folded_hash, value))
        return;
    if (parsed_drops(parsed, entering->tags)) {
        entering->held_back = true;
        return;
    }
    const char *name = quoted_name(record, member);
    const char *advice = parsed->json->in_scene ? "put the shapes of each value in a scene object of their own"
                                                : arena_format(&parsed->scratch, "pass --columns scene=%s if so", name);
    const char *message = parsed_format(parsed,
                                        "the key \"%s\" has several values, and may put the shapes in separate scenes; "
                                        "%s, or --columns scene= if they are one",
                                        name, advice);
    json_state(parsed, (SharedValue){member->match.folded_hash, value,
                                     .warning = {ENTRY_UNUSED, text_import(&parsed->arena, name_of(member)),
                                                 .line = record->line, .code = WARN_UNUSED_FIELD, .message = message}});
}

/* Returns whether the member declares the unit. */
static bool takes_unit(Record *record, const Member *member)
{
    if (member->match.meaning.role != ROLE_UNIT || member->waived || !json_is(member->node, cJSON_String) ||
        !json_declare_unit(record, span_of(member->node->valuestring)))
        return false;
    enter_used(record, member);
    return true;
}

static bool may_group_shapes(const Entering *entering, const Member *member)
{
    Record *record = entering->shape->record;
    Span value = json_spelling(&record->text, member->node);
    return member->match.notes & NOTE_WATCHED && member->match.meaning.role != ROLE_UNIT && value.length &&
           !entering->shape->fields->is_inner && !json_choice_of(record->parsed, ROLE_SCENE);
}

static bool is_slip(const Fields *fields, const Member *member)
{
    Key meant = member->match.meant;
    return meant != KEY_OTHER && !(fields->present & (key_in(meant, ROTATIONS) ? ROTATIONS : KEY_BIT(meant)));
}

static bool is_settled(const ParsedChunk *parsed, const Member *member, HintKind effect)
{
    if (effect == HINT_WIDEN || effect == HINT_GROW)
        return json_choice_of(parsed, ROLE_RADIUS) || json_choice_of(parsed, ROLE_DIAMETER);
    if (effect == HINT_TURN)
        return json_choice_of(parsed, ROLE_ANGLE);
    return member->match.hint.role != ROLE_NONE && json_choice_of(parsed, member->match.hint.role);
}

static HintKind effect_of(const Entering *entering, const Member *member)
{
    const ShapeFields *shape = entering->shape;
    Key key = member->match.key;
    if (entering->are_attributes) {
        /* Outside its properties, these place a feature's geometry in the formats that have them. */
        bool places =
            !entering->are_properties && !key_in(key, BARE_POSITION & ~KEY_BIT(KEY_POSITION)) &&
            (key_in(key, NEVER_APPLIED | ROTATIONS | KEY_BIT(KEY_POSITION)) || member->match.notes & NOTE_TURN);
        return places && places_others(shape->record, member) ? HINT_LIFT : effect_of_attribute(shape, member);
    }
    if (key == KEY_OTHER)
        return effect_of_member(shape, member);
    return member->gave == key ? effect_of_key(shape, key) : HINT_NONE;
}

/* A coordinate that is an object may have more than coordinates: a pose's theta, or the bulge of an arc. */
static void enter_coordinate(Entering *entering, const Member *owner, const cJSON *coordinate)
{
    Record *record = entering->shape->record;
    JSON_EACH (node, json_is(coordinate, cJSON_Object) ? coordinate : NULL) {
        if (strlen(node->string) < 2)
            continue;
        Member member = {node, *key_named(span_of(node->string))};
        Value value = value_of_tree(&record->text, node);
        bool turns = member.match.meaning.role == ROLE_ANGLE && owner->gave != KEY_VERTICES &&
                     entering->shape->def->type != SHAPE_POINT && !(entering->shape->used & RADII);
        if ((turns || text_is(node->string, "bulge")) && has_amount(record, &value) && should_warn(entering, &member))
            account_suspect(record->parsed, name_of(&member), record->line,
                            "the key \"%s\" within \"%s\" is ignored, but may turn or bend the shape; %s",
                            quoted_name(record, &member), quoted_name(record, owner),
                            turns ? "make it a key of the shape" : "give the arc as corners");
    }
}

static void enter_leftover(Entering *entering, const Member *member)
{
    Record *record = entering->shape->record;
    bool is_read = entering->are_attributes && !entering->are_properties && member->match.notes & NOTE_PROPERTIES;
    if (is_read || (!entering->are_properties && takes_unit(record, member)))
        return;
    enter_unused(record->parsed, member);
    if (member->waived || json_is(member->node, cJSON_NULL))
        return;
    if (entering->are_attributes && !entering->are_properties && text_is(member->node->string, "crs"))
        json_declare_crs(record, member->node);
    HintKind effect = effect_of(entering, member);
    bool lists_pairs =
        member->match.key == KEY_PAIRS && json_is(member->node, cJSON_Array | cJSON_Raw) && !entering->are_properties;
    if (!entering->are_properties && holds_shapes(member->node)) {
        if (should_warn(entering, member))
            warn_of_shapes(record, member);
    } else if (!entering->are_attributes && is_slip(entering->shape->fields, member)) {
        if (should_warn(entering, member))
            warn_of_slip(record, member);
    } else if (effect != HINT_NONE && !is_settled(record->parsed, member, effect)) {
        if (should_warn(entering, member))
            warn_of_effect(entering, member, effect);
    } else if (may_group_shapes(entering, member)) {
        state_group(entering, member);
    } else if (!entering->are_attributes && may_hold_angle(entering->shape, member)) {
        enter_coordinate(entering, member, member->node);
    } else if (lists_pairs && should_warn(entering, member)) {
        account_suspect(record->parsed, name_of(member), record->line,
                        "the \"pairs\" of a shape are not tested; list them beside the scene's \"shapes\"");
    }
}

/* Of a box with a "size" and a "sample_token". */
static void doubt_nuscenes(const ShapeFields *shape)
{
    if (shape->def->dims == 3 && shape->fields->values[KEY_SIZE].kind == VALUE_NUMBERS)
        account_doubt(shape->record->parsed, WARN_DOUBTFUL_READING, "nuScenes", shape->record->line,
                      "\"size\" is read along x, y and z, but nuScenes lists the width before the length; replace it "
                      "with the keys \"length\", \"width\" and \"height\"");
}

static bool enter_members(Entering *entering, const Fields *fields, uint64_t used)
{
    Record *record = entering->shape->record;
    Unit unit = UNIT_NONE;
    EACH_MEMBER (member, fields) {
        const Meaning *meaning = &member->match.meaning;
        Value value = value_of_tree(&record->text, member->node);
        if (key_in(member->gave, used & ~KEY_BIT(KEY_OTHER))) {
            if (unit && meaning->unit && meaning->unit != unit)
                return record_fail(record, "its lengths are in both %s and %s; give them all in one unit",
                                   unit_name(unit), unit_name(meaning->unit));
            unit = meaning->unit ? meaning->unit : unit;
            enter_used(record, member);
            if (member->gave == KEY_SIZE && json_member(fields->tree, "sample_token"))
                doubt_nuscenes(entering->shape);
            if (value.kind == VALUE_TREE && key_in(member->gave, KEY_BIT(KEY_POSITION) | KEY_BIT(KEY_CENTER)))
                enter_coordinate(entering, member, member->node);
            JSON_EACH (vertex, member->gave == KEY_VERTICES ? member->node : NULL)
                enter_coordinate(entering, member, vertex);
        } else if (!member->chosen || meaning->role == ROLE_UNIT) {
            enter_leftover(entering, member);
        } else if (role_in(meaning->role, LABEL_ROLES) || !has_amount(record, &value)) {
            continue;
        } else if (meaning->role == ROLE_ANGLE || entering->are_attributes) {
            return record_fail(record, "--columns makes \"%s\" its %s, which cannot apply to a %s; leave that role out",
                               quoted_name(record, member), meaning_name(&record->parsed->scratch, *meaning),
                               shape_type_names[entering->shape->def->type]);
        } else if (should_warn(entering, member)) {
            warn_of_effect(entering, member, role_in(meaning->role, Z_ROLES) ? HINT_LIFT : HINT_SIZE);
        }
    }
    return true;
}

/* What warnings on the known keys that are left over depend on. */
static uint64_t hash_of_leftovers(const ShapeFields *shape, uint64_t hash)
{
    const Fields *fields = shape->fields;
    for (uint64_t left = fields->present & ~shape->used; left; left &= left - 1) {
        Key key = (Key)__builtin_ctzll(left);
        if (fields->values[key].kind == VALUE_FIELDS)
            hash = hash_with_span(hash, fields->values[key].fields->text);
        else if (key_in(key, WATCHED_KEYS) ||
                 (fields->values[key].kind == VALUE_TEXT && may_be_wkt(fields->values[key].text)))
            hash = hash_with_span(hash, field_text(fields, key));
        else
            hash = hash_with(hash, effect_of_key(shape, key));
    }
    return hash;
}

bool account_for_shape(const ShapeFields *shape, const Tags *tags)
{
    Record *record = shape->record;
    const Fields *fields = shape->fields;
    if (fields->tree)
        return enter_members(&(Entering){shape, tags}, fields, shape->used);
    uint64_t hash = hash_with(reading_hash(fields, shape->used), 4 * shape->def->type + (uint64_t)shape->def->dims);
    hash = hash_of_leftovers(shape, hash) + (fields->notes && is_unplaced(shape->def));
    if (!json_is_news(record->parsed, hash))
        return true;
    ShapeFields again = {record, fields_with_tree(record, fields), shape->def, shape->used};
    Entering entering = {&again, tags};
    bool entered = enter_members(&entering, again.fields, shape->used);
    if (entering.held_back)
        json_forget(record->parsed, hash);
    return entered;
}

bool account_for_feature(const ShapeFields *shape, const Fields *properties, uint64_t used_properties, const Tags *tags)
{
    return enter_members(&(Entering){shape, tags, true}, shape->fields, shape->used) &&
           (!properties || enter_members(&(Entering){shape, tags, true, true}, properties, used_properties));
}

void account_for_fault(Record *record, const Fields *fields)
{
    if (!fields->tree && !json_is_news(record->parsed, reading_hash(fields, 0)))
        return;
    fields = fields_with_tree(record, fields);
    EACH_MEMBER (member, fields)
        if (member->gave != KEY_OTHER && member->match.meaning.role != ROLE_NONE)
            enter_used(record, member);
        else
            enter_unused(record->parsed, member);
}

void account_for_outer_member(Record *record, const Member *member, const char *whose, bool placed)
{
    if (takes_unit(record, member))
        return;
    enter_unused(record->parsed, member);
    if (member->waived)
        return;
    Key key = member->match.key;
    bool is_outline = (key == KEY_VERTICES || key == KEY_COORDINATES) && json_numbers(member->node) &&
                      json_numbers(member->node)->width;
    if (is_outline || holds_shapes(member->node))
        warn_of_shapes(record, member);
    else if (member->match.meant == KEY_PAIRS)
        warn_of_slip(record, member);
    else if (placed && places_others(record, member))
        account_suspect(record->parsed, name_of(member), record->line,
                        "the key \"%s\" of a %s is not applied, but may move or turn its shapes; apply it to their "
                        "coordinates, " WAIVER,
                        quoted_name(record, member), whose);
}

void account_for_pair(Record *record, const Fields *fields)
{
    const uint64_t own = KEY_BIT(KEY_ID) | KEY_BIT(KEY_A) | KEY_BIT(KEY_B);
    if (!fields->tree && !(fields->present & NEVER_APPLIED) && !json_is_news(record->parsed, reading_hash(fields, own)))
        return;
    fields = fields_with_tree(record, fields);
    EACH_MEMBER (member, fields)
        if (key_in(member->gave, own))
            enter_used(record, member);
        else
            account_for_outer_member(record, member, "pair",
                                     key_in(member->match.key, NEVER_APPLIED & ~KEY_BIT(KEY_SCALE)));
}
