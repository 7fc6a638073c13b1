#include "read/json/supply.h"
#include "read/labels.h"
#include "read/record/geometry_text.h"
#include "read/record/vocabulary.h"

typedef enum { SUPPLY_CHOSEN, SUPPLY_TURN, SUPPLY_MISSING } Stage;

typedef struct {
    Record *record;
    Fields *fields;
    Stage stage;
    Member *of[ROLE_LIMIT]; /* the best for each role */
} Supply;

static bool is_list(const cJSON *node)
{
    return json_is(node, cJSON_Raw | cJSON_Array | cJSON_Object);
}

static bool takes_list(Role role)
{
    static const bool lists[ROLE_LIMIT] = {
        [ROLE_POSITION] = true,  [ROLE_ORIGIN] = true,   [ROLE_AT] = true,    [ROLE_CENTER] = true,
        [ROLE_HALF] = true,      [ROLE_SIZE] = true,     [ROLE_MIN] = true,   [ROLE_MAX] = true,
        [ROLE_DIRECTION] = true, [ROLE_FROM] = true,     [ROLE_TO] = true,    [ROLE_QUATERNION] = true,
        [ROLE_AXES] = true,      [ROLE_VERTICES] = true, [ROLE_HOLES] = true, [ROLE_FACES] = true,
        [ROLE_PARTS] = true};
    return lists[role];
}

/* A tentative name gives way to a value that does not fit it. */
static bool may_supply(const Member *member)
{
    const Meaning *meaning = &member->match.meaning;
    double number = 0;
    if (member->chosen || json_is(member->node, cJSON_NULL))
        return !json_is(member->node, cJSON_NULL);
    if (member->waived || member->match.key != KEY_OTHER || meaning->odd_unit ||
        (meaning->role == ROLE_ANGLE ? meaning->unit != UNIT_NONE : meaning->angle_unit != ANGLE_UNSAID))
        return false;
    if (role_in(meaning->role, NUMBER_ROLES | ROLE_BIT(ROLE_VERTEX)))
        return meaning->role != ROLE_UNCERTAINTY && json_as_number(member->node, &number);
    return meaning->role == ROLE_GEOMETRY || (takes_list(meaning->role) && is_list(member->node));
}

/* The keys that say the same thing as this one in another way. */
static uint64_t rivals_of(Key key)
{
    if (key_in(key, ROTATIONS))
        return ROTATIONS;
    if (key_in(key, RADII))
        return RADII;
    if (key == KEY_HALF || key == KEY_SIZE)
        return SIZES | KEY_BIT(KEY_LENGTH) | KEY_BIT(KEY_HEIGHT) | KEY_BIT(KEY_DEPTH);
    if (key == KEY_WIDTH || key == KEY_LENGTH)
        return KEY_BIT(KEY_HALF) | KEY_BIT(KEY_SIZE);
    if (key == KEY_CENTER || key == KEY_POSITION)
        return CENTERS | BARE_POSITION | KEY_BIT(KEY_CZ) | KEY_BIT(KEY_Z);
    if (key == KEY_CX || key == KEY_X)
        return KEY_BIT(KEY_CENTER) | KEY_BIT(KEY_POSITION) | (key == KEY_CX ? BARE_POSITION : CENTERS);
    return key == KEY_VERTICES || key == KEY_GEOMETRY ? KEY_BIT(KEY_VERTICES) | KEY_BIT(KEY_GEOMETRY) : 0;
}

/* Sets the key from these members, which may be NULL, if it is this stage's to set. */
static void supply_key(Supply *supply, Key key, Value value, Member *const *members, size_t count)
{
    Fields *fields = supply->fields;
    bool chosen = false;
    for (size_t i = 0; i < count; i++)
        chosen |= members[i] && members[i]->chosen;
    uint64_t rivals = KEY_BIT(key) | rivals_of(key);
    if (supply->stage == SUPPLY_CHOSEN ? !chosen : fields->present & rivals)
        return;
    if (supply->stage == SUPPLY_TURN && !key_in(key, ROTATIONS))
        return;
    EACH_MEMBER (member, fields)
        if (key_in(member->gave, rivals) && (!member->chosen || member->gave == key)) {
            fields->present &= ~KEY_BIT(member->gave);
            member->gave = KEY_OTHER;
            member->waived = true;
        }
    for (size_t i = 0; i < count; i++)
        if (members[i])
            members[i]->gave = key;
    fields->values[key] = value;
    fields->present |= KEY_BIT(key);
    fields->supplied |= KEY_BIT(key);
    fields->clashing &= ~rivals;
    fields->synonyms &= ~KEY_BIT(key);
}

/* Where a member is missing or no number, the value is one that every key refuses. */
static Value numbers_of(Supply *supply, Member *const *members, size_t count, size_t width)
{
    double *numbers = NEW(&supply->record->parsed->scratch, double, count);
    for (size_t i = 0; i < count; i++)
        if (!members[i] || !json_as_number(members[i]->node, &numbers[i]))
            return (Value){VALUE_BOOLEAN, span_of("false")};
    return (Value){VALUE_NUMBERS, .numbers = {numbers, count, width}};
}

static void supply_vector(Supply *supply, Key key, Role x)
{
    Member *axes[4] = {supply->of[x], supply->of[role_along(x, 1)], supply->of[role_along(x, 2)], supply->of[ROLE_QW]};
    size_t count = axes[2] ? 3 : 2;
    count = key == KEY_QUATERNION ? 4 : count;
    if (axes[0] && axes[1] && axes[count - 1])
        supply_key(supply, key, numbers_of(supply, axes, count, 0), axes, count);
}

/* Of top and bottom, the lesser is ymin, whichever way y runs. One alone is the corner that the height starts from. */
static void settle_top_and_bottom(Supply *supply)
{
    Member *low = supply->of[ROLE_TOP], *high = supply->of[ROLE_BOTTOM];
    double top = 0, bottom = 0;
    if (!low || (high && json_as_number(low->node, &top) && json_as_number(high->node, &bottom) && bottom < top)) {
        low = high;
        high = supply->of[ROLE_TOP];
    }
    if (!supply->of[ROLE_YMIN] && !supply->of[ROLE_YMAX]) {
        supply->of[ROLE_YMIN] = low;
        supply->of[ROLE_YMAX] = high;
    }
}

/* From x1, y1, x2 and so on. They are counted from 0 or 1. */
static void supply_vertices(Supply *supply)
{
    Fields *fields = supply->fields;
    int first = 1, last = 0;
    size_t dims = 2, given = 0;
    bool are_ends = false;
    EACH_MEMBER (member, fields) {
        const Meaning *meaning = &member->match.meaning;
        if (meaning->role == ROLE_VERTEX && may_supply(member)) {
            first = MIN(first, meaning->vertex);
            last = MAX(last, meaning->vertex);
            dims = meaning->axis == 2 ? 3 : dims;
            are_ends |= meaning->segment_end || member->chosen;
            given++;
        }
    }
    size_t count = (size_t)(last - first + 1) * dims;
    if (!given || count > given)
        return;
    Member **members = NEW_ZEROED(&supply->record->parsed->scratch, Member *, count);
    EACH_MEMBER (member, fields) {
        const Meaning *meaning = &member->match.meaning;
        if (meaning->role != ROLE_VERTEX || !may_supply(member))
            continue;
        Member **slot = &members[(size_t)(meaning->vertex - first) * dims + (size_t)meaning->axis];
        *slot = *slot && (*slot)->chosen ? *slot : member;
    }
    bool is_typed = fields->type != SHAPE_TYPE_COUNT;
    if (count == 2 * dims && (is_typed ? fields->type == SHAPE_RAY : are_ends || fields->present & RADII)) {
        supply_key(supply, KEY_FROM, numbers_of(supply, members, dims, 0), members, dims);
        supply_key(supply, KEY_TO, numbers_of(supply, members + dims, dims, 0), members + dims, dims);
    } else {
        supply_key(supply, KEY_VERTICES, numbers_of(supply, members, count, dims), members, count);
    }
}

static void supply_one(Supply *supply, Member *member)
{
    Meaning meaning = member->match.meaning;
    Value value = value_of_tree(&supply->record->text, member->node);
    Key key = meaning.role == ROLE_SCENE ? KEY_OTHER : key_of_meaning(meaning);
    double angle = 0;
    if (key == KEY_GEOMETRY && json_is(member->node, cJSON_Raw | cJSON_Array))
        key = KEY_VERTICES;
    if (key == KEY_DEGREES && json_as_number(member->node, &angle)) {
        Rotation rotation = rotation_by(angle, meaning.angle_unit);
        key = rotation.kind == ROTATION_RADIANS ? KEY_RADIANS : key;
        value = (Value){VALUE_NUMBER, value.text, .number = rotation.values[0]};
    }
    if (key != KEY_OTHER)
        supply_key(supply, key, value, &member, 1);
}

static void supply_keys(Record *record, Fields *fields, Stage stage)
{
    Supply supply = {record, fields, stage};
    EACH_MEMBER (member, fields) {
        Member **best = &supply.of[member->match.meaning.role];
        if (may_supply(member) && (!*best || member->match.meaning.rank < (*best)->match.meaning.rank))
            *best = member;
    }
    supply_vector(&supply, KEY_QUATERNION, ROLE_QX);
    for (Role role = 0; role < ROLE_LIMIT; role++)
        if (supply.of[role])
            supply_one(&supply, supply.of[role]);
    fields->type = shape_type_of_text(field_text(fields, KEY_TYPE));
    settle_top_and_bottom(&supply);
    supply_vector(&supply, KEY_MIN, ROLE_XMIN);
    supply_vector(&supply, KEY_MAX, ROLE_XMAX);
    supply_vector(&supply, KEY_DIRECTION, ROLE_DX);
    supply_vector(&supply, KEY_HALF, ROLE_HX);
    /* dx is a ray's direction and a box's size. Beside a radius it is a speed. */
    if (fields->type != SHAPE_TYPE_COUNT || stage == SUPPLY_CHOSEN || !(fields->present & RADII))
        supply_vector(&supply, fields->type == SHAPE_RAY ? KEY_DIRECTION : KEY_SIZE, ROLE_SX);
    if (supply.of[ROLE_VERTEX])
        supply_vertices(&supply);
}

void fields_take_chosen(Record *record, Fields *fields)
{
    if (record->parsed->json && record->parsed->json->choices.count)
        supply_keys(record, fields, SUPPLY_CHOSEN);
}

bool fields_take_tentative(Record *record, Fields *fields)
{
    uint64_t before = fields->supplied;
    supply_keys(record, fields, SUPPLY_MISSING);
    /* "shape" is the type, unless it holds a geometry as a column of that name does. */
    Member *type = (Member *)fields_member(fields, KEY_TYPE);
    if (type && type->match.synonym && json_is(type->node, cJSON_String) && !(fields->present & SHAPE_KEYS) &&
        looks_like_geometry(type->node->valuestring)) {
        type->match.meaning.role = ROLE_GEOMETRY;
        fields->present &= ~KEY_BIT(KEY_TYPE);
        supply_one(&(Supply){record, fields, SUPPLY_MISSING}, type);
    }
    return fields->supplied != before;
}

void fields_from_tree(Record *record, const cJSON *object, Fields *fields)
{
    fields_list_members(record, object, fields);
    fields_take_firm(record, fields);
    fields_take_chosen(record, fields);
    if (fields->notes & NOTE_TURN && !json_choice_of(record->parsed, ROLE_ANGLE))
        supply_keys(record, fields, SUPPLY_TURN);
    fields->type = shape_type_of_text(field_text(fields, KEY_TYPE));
}

Fields *inner_fields(Record *record, const cJSON *object)
{
    Fields *fields = NEW(&record->parsed->scratch, Fields, 1);
    fields_from_tree(record, object, fields);
    fields->is_inner = true;
    return fields;
}

Fields *fields_with_tree(Record *record, const Fields *fields)
{
    Arena *scratch = &record->parsed->scratch;
    if (fields->tree)
        return arena_copy(scratch, fields, sizeof *fields);
    JsonScan scan = {.at = fields->text.start, .end = fields->text.start + fields->text.length};
    static const cJSON empty = {.type = cJSON_Object};
    const cJSON *tree = json_parse(&scan, scratch);
    record->text = source_text(fields->text.start, record->line);
    Fields *result = inner_fields(record, tree ? tree : &empty);
    result->is_inner = fields->is_inner;
    return result;
}

bool json_take_scene(Record *record, const Fields *fields, Tags *tags)
{
    ParsedChunk *parsed = record->parsed;
    Span scene = {0};
    const JsonMemory *memory = parsed->json;
    if (!memory)
        return true;
    for (size_t i = 0; i < memory->choices.count; i++) {
        const KeyChoice *choice = &memory->choices.items[i];
        EACH_MEMBER (member, fields) {
            Span text = json_spelling(&record->text, member->node);
            if (choice->meaning.role != ROLE_SCENE || member->match.folded_hash != choice->folded_hash || !text.start)
                continue;
            account_used(parsed, "scene", span_of(member->node->string));
            scene = !scene.start ? text
                                 : span_of(arena_format(&parsed->scratch, "%.*s/%.*s", (int)scene.length, scene.start,
                                                        (int)text.length, text.start));
        }
    }
    tags->scene = scene.start ? scene : tags->scene;
    return !scene.start || !memory->in_scene ||
           record_fail(record, "--columns gives it a scene, but it is in a scene object already; take the list out of "
                               "\"shapes\", or leave that role out");
}

const Property *json_properties(Record *record, const cJSON *object)
{
    const Property *list = NULL;
    JSON_EACH (member, json_is(object, cJSON_Object) ? object : NULL) {
        Span key = span_of(member->string), value = json_spelling(&record->text, member);
        if (value.start)
            list = parsed_property(record->parsed, key, value, list);
        JSON_EACH (element, json_is(member, cJSON_Array) ? member : NULL)
            if ((value = json_spelling(&record->text, element)).start)
                list = parsed_property(record->parsed, key, value, list);
    }
    return list;
}
