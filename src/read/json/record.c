#include "read/json/record.h"
#include "base/limits.h"
#include "read/json/native.h"
#include "read/ldtk.h"
#include "read/simple_features.h"
#include "read/tiled/tiled.h"

static const char *kept_text(Reading *reading, Span text)
{
    return text.start ? text_import(&reading->parcel->arena, text) : NULL;
}

static void take_shape(Reading *reading, const Fields *fields)
{
    Tags tags;
    Description description;
    ShapeRead read = json_read_shape(reading, fields, &tags, &description);
    if (read == READ_SHAPE)
        parcel_add_shape(reading->parcel, &tags, &description);
    else if (read == READ_EMPTY)
        parcel_warn(reading->parcel, reading->line, EMPTY_GEOMETRY, EMPTY_GEOMETRY);
    else
        parcel_refuse_shape(reading->parcel, &tags, reading->problem);
}

static void take_side(Reading *reading, const Value *value, int side, ListedPair *pair)
{
    Parcel *parcel = reading->parcel;
    const char *name = side ? "b" : "a";
    if (value && value->kind <= VALUE_TEXT && value->text.length <= LIMIT_TEXT_BYTES) {
        pair->ids[side] = kept_text(reading, value->text);
        return;
    }
    const Fields *fields = value && value->kind == VALUE_FIELDS ? value->fields : NULL;
    if (value && value->kind == VALUE_TREE && json_is(value->tree, cJSON_Object)) {
        Fields *read = NEW(&parcel->scratch, Fields, 1);
        fields_from_tree(&reading->text, value->tree, read);
        fields = read;
    }
    if (!fields) {
        pair->error = parcel_note(
            parcel, pair->place, "a pair needs \"%s\" to be a shape, or an id within the limit of %d bytes; correct it",
            name, LIMIT_TEXT_BYTES);
        return;
    }
    Tags tags;
    Description description;
    ShapeRead read = json_read_shape(reading, fields, &tags, &description);
    parcel_set_side(parcel, pair, side, &tags, read == READ_SHAPE ? &description : NULL, reading->problem);
}

static ListedPair *take_pair(Reading *reading, Span id, const Value *a, const Value *b)
{
    ListedPair *pair = parcel_add_pair(reading->parcel, reading->line, id);
    for (int side = 0; side < 2 && !pair->error; side++)
        take_side(reading, side ? b : a, side, pair);
    return pair;
}

static void take_pair_object(Reading *reading, const Fields *fields)
{
    Span status = field_text(fields, KEY_STATUS), id = field_text(fields, KEY_ID);
    bool listed = reading->parcel->input->kind == INPUT_PAIRS;
    /* Lines of an earlier run that name no pair of the scene. */
    if (listed && (field(fields, KEY_SUMMARY) || span_is(status, "error") || span_is(status, "outside")))
        return;
    ListedPair *pair = take_pair(reading, id, field(fields, KEY_A), field(fields, KEY_B));
    pair->scene = listed ? kept_text(reading, field_text(fields, KEY_SCENE)) : NULL;
    pair->file = listed ? kept_text(reading, field_text(fields, KEY_FILE)) : NULL;
    if (fields->clashing & (KEY_BIT(KEY_A) | KEY_BIT(KEY_B)))
        pair->error = parcel_note(reading->parcel, pair->place, "the pair has \"a\" or \"b\" twice; keep one of each");
}

void json_take_pair_list(Reading *reading, const cJSON *list)
{
    Value sides[2];
    const Numbers *numbers = json_numbers(list);
    size_t count = numbers && !numbers->width ? numbers->count : 0;
    const char *at = reading->text.start + list->valueint;
    for (size_t i = 0; i < count && i < 2; i++) {
        at = json_skip_space(at + 1);
        sides[i] = (Value){VALUE_TEXT, {at, strcspn(at, ",] \t\r\n")}};
        at = json_skip_space(at + sides[i].text.length);
    }
    JSON_EACH (element, list)
        if (count++ < 2)
            sides[count - 1] = value_of_tree(&reading->text, element);
    if (count == 2 && reading->parcel->input->kind != INPUT_BASELINE)
        take_pair(reading, (Span){0}, &sides[0], &sides[1]);
    else
        parcel_add(reading->parcel,
                   (Item){ITEM_BAD_RECORD, .note = parcel_note(reading->parcel, (Place){.line = reading->line},
                                                               "this list is neither shapes nor a pair of two ids; a "
                                                               "polygon is written {\"vertices\":[[x,y],...]}")});
}

static void take_known(Reading *reading, const Fields *fields)
{
    Known known = {.length = NAN};
    while (known.status < STATUS_COUNT && !span_is(field_text(fields, KEY_STATUS), status_name(known.status)))
        known.status++;
    if (field(fields, KEY_SUMMARY) || known.status == STATUS_ERROR)
        return;
    Span a = field_text(fields, KEY_A), b = field_text(fields, KEY_B);
    Key measure = known.status == STATUS_NEAR      ? KEY_DISTANCE
                  : known.status == STATUS_OUTSIDE ? KEY_OUTSIDE_BY
                                                   : KEY_DEPTH;
    if (!a.start || !b.start || known.status == STATUS_COUNT ||
        (field(fields, measure) && !value_number(reading, field(fields, measure), measure, &known.length))) {
        parcel_error(reading->parcel, reading->line,
                     "this is not a result with \"a\", \"b\" and \"status\"; a baseline is the JSON Lines output of an "
                     "earlier run");
        return;
    }
    bool collision = known.status == STATUS_TOUCH || known.status == STATUS_OVERLAP;
    if (known.status == STATUS_SEPARATE || (collision && span_is(field_text(fields, KEY_COLLIDES), "false")))
        return;
    known.a = kept_text(reading, a);
    known.b = kept_text(reading, b);
    known.id = kept_text(reading, field_text(fields, KEY_ID));
    known.scene = kept_text(reading, field_text(fields, KEY_SCENE));
    known.file = kept_text(reading, field_text(fields, KEY_FILE));
    known.hash = known_hash(known.a, known.b, known.id, known.scene);
    Vec3 point;
    int dims = 0;
    if ((id_is_position(known.a) || id_is_position(known.b)) && field(fields, KEY_AT) &&
        value_vector(reading, field(fields, KEY_AT), KEY_AT, &dims, &point))
        known.point = arena_copy(&reading->parcel->arena, &point, sizeof point);
    /* In the scratch arena, which lasts until the parcel is next used; only the texts need outlive it. */
    parcel_add(reading->parcel,
               (Item){ITEM_KNOWN, .known = arena_copy(&reading->parcel->scratch, &known, sizeof known)});
}

/* "a" and "b" may also be a segment's ends, or a colour. */
static bool is_pair(const Fields *fields)
{
    const uint64_t sides = KEY_BIT(KEY_A) | KEY_BIT(KEY_B);
    const uint64_t geometry = KEY_BIT(KEY_VERTICES) | KEY_BIT(KEY_CENTER) | KEY_BIT(KEY_MIN) | KEY_BIT(KEY_FROM) |
                              KEY_BIT(KEY_GEOMETRY) | KEY_BIT(KEY_X);
    return fields->present & sides && fields->type == SHAPE_TYPE_COUNT && !(fields->present & geometry);
}

void json_take_object(Reading *reading, const Fields *fields, bool among_pairs)
{
    InputKind kind = reading->parcel->input->kind;
    if (kind == INPUT_BASELINE)
        take_known(reading, fields);
    else if (kind == INPUT_PAIRS || among_pairs || is_pair(fields))
        take_pair_object(reading, fields);
    else if (fields->tree && is_tiled_document(fields->tree))
        tiled_read(reading->parcel, fields->tree, reading->text);
    else if (fields->tree && is_ldtk_document(fields->tree))
        ldtk_read(reading->parcel, fields->tree, reading->text);
    else
        take_shape(reading, fields);
}
