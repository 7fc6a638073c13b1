/* A native shape's labels and type, and the check that no key which would place it is left over. */
#include "read/json/native.h"
#include "base/fast_path.h"
#include "base/limits.h"
#include "read/json/accounting.h"
#include "read/json/geojson.h"
#include "read/json/geometry.h"
#include "read/json/supply.h"
#include "read/json/suspects.h"
#include "read/labels.h"
#include "read/record/vocabulary.h"

/* SHAPE_TYPE_COUNT if the keys do not settle it. */
static ShapeType type_from_keys(const ShapeFields *shape)
{
    const struct {
        uint64_t keys;
        ShapeType type;
    } signs[] = {{KEY_BIT(KEY_VERTICES), SHAPE_POLYGON},
                 {KEY_BIT(KEY_HALF) | KEY_BIT(KEY_SIZE), SHAPE_OBB},
                 {KEY_BIT(KEY_MAX), SHAPE_AABB},
                 {KEY_BIT(KEY_PARTS), SHAPE_MULTI},
                 {KEY_BIT(KEY_FROM), has(shape, RADII) ? SHAPE_CAPSULE : SHAPE_SEGMENT},
                 {RADII, SHAPE_CIRCLE},
                 {KEY_BIT(KEY_WIDTH), SHAPE_OBB},
                 {KEY_BIT(KEY_DIRECTION), SHAPE_RAY},
                 {KEY_BIT(KEY_AT), SHAPE_POINT},
                 {KEY_BIT(KEY_COORDINATES), SHAPE_POLYGON}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (has(shape, signs[i].keys))
            return signs[i].type;
    return SHAPE_TYPE_COUNT;
}

static bool read_tags(Record *record, const Fields *fields, Tags *tags)
{
    *tags = (Tags){field_text(fields, KEY_ID), field_text(fields, KEY_NAME), field_text(fields, KEY_LAYER),
                   field_text(fields, KEY_CLASS), .line = record->line};
    static const Key labels[] = {KEY_ID, KEY_NAME, KEY_LAYER, KEY_CLASS};
    const Span texts[COUNT_OF(labels)] = {tags->id, tags->name, tags->layer, tags->class_name};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (key_in(labels[i], fields->present & ~fields->synonyms) && !texts[i].start)
            return record_fail(record, "\"%s\" is a list or an object; give a text or a number", key_name(labels[i]));
    return !field(fields, KEY_UNCERTAINTY) ||
           value_number(record, field(fields, KEY_UNCERTAINTY), KEY_UNCERTAINTY, &tags->uncertainty);
}

static bool choose_type(ShapeFields *shape)
{
    const Fields *fields = shape->fields;
    Span said = field_text(fields, KEY_TYPE);
    shape->def->type = fields->type != SHAPE_TYPE_COUNT ? fields->type : type_from_keys(shape);
    /* "kind":"crate" says nothing of geometry, but "shape":"ellipse" does. */
    char folded[FOLDED_ROOM];
    if (fields->type == SHAPE_TYPE_COUNT && has(shape, KEY_BIT(KEY_TYPE))) {
        fold_name(said, folded);
        if (!(fields->synonyms & KEY_BIT(KEY_TYPE)) || word_in(folded, "ellipse oval ellipsoid cone arc mask points"))
            return record_fail(shape->record,
                               "the type \"%s\" is unknown; use polygon, obb, aabb, polyhedron, mesh, circle, sphere, "
                               "capsule, cylinder, segment, ray, point, polyline or multi",
                               parsed_excerpt(shape->record->parsed, said));
    }
    return shape->def->type != SHAPE_TYPE_COUNT ||
           record_fail(
               shape->record,
               "it has no \"type\", and no key such as \"vertices\", \"half_extents\", "
               "\"min\" or \"radius\" that settles one; add them, or if it is a scene, call its list \"shapes\"");
}

static bool take_parts(ShapeFields *shape, Tags *tags)
{
    const Value *parts = take_field(shape, KEY_PARTS);
    Record *record = shape->record;
    if (!parts || parts->kind != VALUE_TREE || !json_is(parts->tree, cJSON_Array))
        return fail_missing(shape, KEY_PARTS);
    LIST(ShapeDef) list = {0};
    Fields *fields = NEW(&record->parsed->scratch, Fields, 1);
    double uncertainty = 0;
    JSON_EACH (part, parts->tree) {
        Tags own;
        if (!json_is(part, cJSON_Object) || list.count >= LIMIT_PARTS)
            return record_fail(record, "\"parts\" needs a list of shapes, up to the limit of %d; correct it",
                               LIMIT_PARTS);
        fields_from_tree(record, part, fields);
        fields->is_inner = true;
        RESERVE_IN(&record->parsed->scratch, list, 1);
        ShapeRead read = json_read_shape(record, fields, &own, &list.items[list.count]);
        if (read == READ_FAILED) {
            record->problem = parsed_format(record->parsed, "in part %zu, %s", list.count + 1, record->problem);
            return false;
        }
        list.count += read == READ_SHAPE;
        uncertainty = greater(uncertainty, own.uncertainty);
    }
    tags->uncertainty += uncertainty;
    *shape->def = (ShapeDef){.type = SHAPE_MULTI,
                             .dims = list.count ? list.items[0].dims : 2,
                             .parts = list.items,
                             .part_count = list.count};
    return true;
}

static inline const Numbers *numbers_of_width(const Fields *fields, Key key, size_t width)
{
    const Value *value = &fields->values[key];
    return value->kind == VALUE_NUMBERS && value->numbers.width == width ? &value->numbers : NULL;
}

/* Fast path (4% of level): a 2D polygon or obb with just its own keys leaves nothing to choose or to check. */
static inline bool take_shape_fast(Record *record, const Fields *fields, ShapeDef *def)
{
    uint64_t keys = fields->present & ~TAG_KEYS;
    if (fields->notes & NOTE_PROPERTIES && parsed_wants_properties(record->parsed))
        return false;
    if (fields->type == SHAPE_POLYGON && keys == KEY_BIT(KEY_VERTICES)) {
        const Numbers *vertices = numbers_of_width(fields, KEY_VERTICES, 2);
        if (vertices)
            *def = (ShapeDef){SHAPE_POLYGON, 2, .coordinates = vertices->values, vertices->count / 2};
        return vertices;
    }
    if (fields->type != SHAPE_OBB || keys != (KEY_BIT(KEY_CENTER) | KEY_BIT(KEY_HALF) | KEY_BIT(KEY_ANGLE)))
        return false;
    const Numbers *center = numbers_of_width(fields, KEY_CENTER, 0), *half = numbers_of_width(fields, KEY_HALF, 0);
    if (!center || !half || center->count != 2 || half->count != 2 || fields->values[KEY_ANGLE].kind != VALUE_NUMBER)
        return false;
    *def = (ShapeDef){SHAPE_OBB, 2, {{center->values[0], center->values[1]}, {half->values[0], half->values[1]}}};
    parsed_bare_angle(record->parsed, fields->values[KEY_ANGLE].number, record->line, &def->params.rotation);
    return true;
}

static bool take_geometry(ShapeFields *shape, Tags *tags)
{
    const Fields *fields = shape->fields;
    ShapeDef *def = shape->def;
    *def = (ShapeDef){0};
    if (!choose_type(shape))
        return false;
    const Member *corner = key_in(KEY_VERTICES, fields->supplied) ? fields_member(fields, KEY_VERTICES) : NULL;
    if (corner && fields->type == SHAPE_TYPE_COUNT && corner->match.meaning.role == ROLE_VERTEX &&
        fields->values[KEY_VERTICES].kind == VALUE_NUMBERS &&
        fields->values[KEY_VERTICES].numbers.count == 2 * fields->values[KEY_VERTICES].numbers.width)
        return record_fail(shape->record,
                           "two corners may be a box or a segment; give it a \"type\", or for boxes pass "
                           "--columns xmin=x1,ymin=y1,xmax=x2,ymax=y2, and for segments --columns x1=x1");
    return def->type == SHAPE_MULTI ? take_parts(shape, tags) : take_native_geometry(shape);
}

static bool check_leftovers(const ShapeFields *shape)
{
    const Fields *fields = shape->fields;
    uint64_t twice = fields->clashing & shape->used & ~KEY_BIT(KEY_NAME) & ~KEY_BIT(KEY_CLASS);
    if (twice)
        return record_fail(shape->record, "\"%s\" is given twice, under that name or a synonym; keep one",
                           key_name((Key)__builtin_ctzll(twice)));
    uint64_t left = (fields->present & ~shape->used & PLACING) | (fields->clashing & NEVER_APPLIED);
    return !left || check_unapplied(shape->record, fields, left, shape_type_names[shape->def->type]);
}

/* Tentative names are read only if the firm ones make no shape, since they may also be ordinary data. */
static ShapeRead take_native(Record *record, const Fields *fields, Tags *tags, ShapeDef *def, bool may_retry)
{
    if (fields->tree && is_geojson(fields))
        return geojson_read(record, fields, tags, def);
    const Value *inner = field(fields, KEY_SHAPES);
    ShapeFields shape = {record, fields, def, TAG_KEYS};
    if (inner && inner->kind == VALUE_TREE && json_is(json_first(inner->tree), cJSON_Object)) {
        record_fail(record, "it has both a shape's keys and \"shapes\"; make it either a shape or a scene");
    } else if (take_geometry(&shape, tags)) {
        if (check_leftovers(&shape) && account_for_shape(&shape, tags))
            return READ_SHAPE;
    } else if (may_retry && def->type != SHAPE_MULTI) {
        Fields *more = fields_with_tree(record, fields);
        if (fields_take_tentative(record, more)) {
            record->problem = NULL;
            return take_native(record, more, tags, def, false);
        }
    }
    account_for_fault(record, fields);
    return READ_FAILED;
}

__attribute__((noinline)) static ShapeRead take_shape(Record *record, const Fields *fields, Tags *tags, ShapeDef *def)
{
    ParsedChunk *parsed = record->parsed;
    bool wants_properties = fields->notes & NOTE_PROPERTIES && parsed_wants_properties(parsed);
    if (!fields->tree && (wants_properties || (parsed->options->up == UP_Y && fields->synonyms & ANGLE_KEYS)))
        fields = fields_with_tree(record, fields);
    if (wants_properties)
        tags->properties = json_properties(record, json_member_like(fields->tree, "properties"));
    if (fields->tree && !fields->is_inner && !json_take_scene(record, fields, tags))
        return READ_FAILED;
    return take_native(record, fields, tags, def,
                       fields->notes & NOTE_TENTATIVE || fields->synonyms & KEY_BIT(KEY_TYPE));
}

ShapeRead json_read_shape(Record *record, const Fields *fields, Tags *tags, ShapeDef *def)
{
    if (!read_tags(record, fields, tags))
        return READ_FAILED;
    if (fields->tree || !fast_path(FAST_JSON_SHAPE) || !take_shape_fast(record, fields, def))
        return take_shape(record, fields, tags, def);
    /* The layout and the keys settle all that its account depends on. */
    uint64_t hash = reading_hash(fields, 1) + (fields->notes && is_unplaced(def));
    if (json_is_news(record->parsed, hash)) {
        account_for_shape(&(ShapeFields){record, fields, def, fields->present | TAG_KEYS}, tags);
        if (fields->notes &&
            record->parsed->options->filters.kept.count + record->parsed->options->filters.excluded.count)
            json_forget(record->parsed, hash);
    }
    return READ_SHAPE;
}

ShapeRead json_read_geometry(Record *record, const char *text, ShapeDef *def)
{
    Arena *scratch = &record->parsed->scratch;
    size_t length = strlen(text);
    char *padded = arena_zeroed(scratch, length + BUFFER_PADDING);
    JsonScan scan = {.at = memcpy(padded, text, length + 1), .end = padded + length};
    const cJSON *root = json_parse(&scan, scratch);
    Record inner = {record->parsed, source_text(padded, record->line), record->line, NULL};
    ShapeRead read = READ_FAILED;
    if (!root || *json_skip_space(scan.at)) {
        record_fail(&inner, "in the geometry, %s", root ? "something follows the JSON; remove it" : scan.problem);
    } else if (json_is(root, cJSON_Object)) {
        Fields *fields = NEW(scratch, Fields, 1);
        Tags tags;
        fields_from_tree(&inner, root, fields);
        fields->is_inner = true;
        read = json_read_shape(&inner, fields, &tags, def);
    } else if (json_numbers(root) && json_numbers(root)->width == 3) {
        *def = (ShapeDef){.type = SHAPE_POLYHEDRON,
                          .dims = 3,
                          .coordinates = json_numbers(root)->values,
                          .vertex_count = json_numbers(root)->count / 3};
        read = READ_SHAPE;
    } else {
        read = geojson_read_polygon(&inner, root, def);
    }
    record->problem = inner.problem;
    return read;
}
