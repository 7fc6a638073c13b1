#include "read/json/suspects.h"
#include "read/record/vocabulary.h"
#include "read/wkt/simple_features.h"

#define DERIVED_WORDS                                                                                                 \
    "bounds bbox aabb boundingbox extent envelope centroid camera cameras view viewport window screen canvas sprite " \
    "sprites texture textures tileset atlas uv crop frame style shadow light lights label text expect expected "      \
    "history previous trajectory worldbounds mapbounds levelbounds localbounds"

/* Under these names one rectangle is the extent of the scene, but shapes further in are shapes. */
#define EXTENT_WORDS "world map level stage grid domain limits"

/* Under these names a size alone is a shape, and so is a row of numbers. */
#define COLLIDER_WORDS                                                                                               \
    "hitbox hitboxes hurtbox hurtboxes collider colliders collisionshape collisionbox fixture fixtures boxes rects " \
    "rectangles circles spheres polygons walls obstacles"

static bool is_compound(const cJSON *node)
{
    return json_is(node, cJSON_Raw | cJSON_Array | cJSON_Object);
}

static bool is_named(const cJSON *member, const char *words)
{
    char folded[FOLDED_ROOM];
    fold_name(span_of(member->string), folded);
    return word_in(folded, words);
}

static bool has_shape_keys(const cJSON *object)
{
    bool placed = false, sized = false, typed = false;
    int ends = 0;
    JSON_EACH (member, object) {
        const KeyMatch *match = key_named(span_of(member->string));
        Key key = match->key;
        Role role = match->meaning.role;
        bool compound = is_compound(member);
        if (key == KEY_TYPE && json_is(member, cJSON_String))
            typed |= shape_type_of_text(span_of(member->valuestring)) != SHAPE_TYPE_COUNT;
        bool nested = json_numbers(member) ? json_numbers(member)->width : is_compound(json_first(member));
        if ((key == KEY_VERTICES || key == KEY_COORDINATES) && nested)
            return true;
        ends += compound && (key == KEY_FROM || key == KEY_TO || key == KEY_ORIGIN || key == KEY_DIRECTION);
        placed |= role == ROLE_X || role == ROLE_CX || role == ROLE_XMIN || role == ROLE_VERTEX ||
                  (compound && key_in(key, SHAPE_KEYS));
        sized |= key_in(key, RADII | KEY_BIT(KEY_HALF)) || role == ROLE_WIDTH || role == ROLE_HX || role == ROLE_SX ||
                 role == ROLE_XMAX || role == ROLE_RADIUS || (role == ROLE_VERTEX && match->meaning.vertex > 1) ||
                 (compound && (key == KEY_SIZE || key == KEY_MAX));
    }
    return ends >= 2 || placed + sized + typed >= 2;
}

static bool is_or_has_shape(const cJSON *node);

static bool has_shape_within(const cJSON *node)
{
    JSON_EACH (child, node) {
        const Numbers *ring = json_is(node, cJSON_Array) ? json_numbers(child) : NULL;
        if ((ring && ring->width) ||
            (is_compound(child) && child->string ? holds_shapes(child) : is_or_has_shape(child)))
            return true;
    }
    return false;
}

static bool is_or_has_shape(const cJSON *node)
{
    if (json_is(node, cJSON_String))
        return may_be_wkt(span_of(node->valuestring)) && looks_like_wkt(node->valuestring);
    return (json_is(node, cJSON_Object) && has_shape_keys(node)) || has_shape_within(node);
}

static bool has_size_or_rows(const cJSON *node)
{
    JSON_EACH (child, node)
        if (child->string ? key_in(key_named(span_of(child->string))->key, SIZES | RADII) : has_size_or_rows(child))
            return true;
    return json_numbers(node) && json_numbers(node)->width;
}

bool holds_shapes(const cJSON *member)
{
    if (!is_or_has_shape(member))
        return has_size_or_rows(member) && is_named(member, COLLIDER_WORDS);
    return is_named(member, EXTENT_WORDS) ? has_shape_within(member) : !is_named(member, DERIVED_WORDS);
}

/* A text counts as a number if it is one, and as 2 if it is any other with a digit, such as "30 deg". */
static bool differs_from(Record *record, const Value *value, double idle)
{
    double number = 2;
    Numbers numbers = {&number, 1, 0};
    switch (value->kind) {
    case VALUE_NUMBER:
        return value->number != idle;
    case VALUE_TEXT: {
        const char *text = arena_text(&record->parsed->scratch, value->text.start, value->text.length);
        return number_parse(text, &number) ? number != idle : strpbrk(text, "123456789") != NULL;
    }
    case VALUE_BOOLEAN:
    case VALUE_FIELDS:
        return false;
    case VALUE_NUMBERS:
    case VALUE_TREE:
        if (!value_list(record, value, "xyz", &numbers))
            return value->tree->child;
        for (size_t i = 0; i < numbers.count; i++)
            if (numbers.values[i] != idle)
                return true;
        return false;
    }
    UNREACHABLE();
}

bool has_amount(Record *record, const Value *value)
{
    return differs_from(record, value, 0);
}

static bool is_raised(const Value *flag)
{
    return value_is_scalar(flag) && (flag->kind == VALUE_NUMBER ? flag->number != 0 : !value_is_idle(flag->text));
}

static bool is_line(const ShapeDef *def)
{
    bool line = def->type == SHAPE_SEGMENT || def->type == SHAPE_POLYLINE || def->type == SHAPE_RAY;
    for (size_t i = 0; def->type == SHAPE_MULTI && i < def->part_count; i++)
        line |= is_line(&def->parts[i]);
    return line;
}

static bool is_thin(const ShapeDef *def)
{
    bool thin = def->type == SHAPE_POINT || is_line(def);
    for (size_t i = 0; def->type == SHAPE_MULTI && i < def->part_count; i++)
        thin |= is_thin(&def->parts[i]);
    return thin;
}

static bool is_round(const ShapeDef *def)
{
    return def->type == SHAPE_CIRCLE || def->type == SHAPE_SPHERE;
}

static bool is_box(const ShapeDef *def)
{
    return def->type == SHAPE_OBB || def->type == SHAPE_AABB;
}

static bool can_turn(const ShapeDef *def)
{
    return !is_round(def) && def->type != SHAPE_POINT;
}

/* Whether it is a cylinder or a capsule that was given by its height. */
static bool is_upright(const ShapeFields *shape)
{
    return type_has_axis(shape->def->type) && shape->used & (KEY_BIT(KEY_HEIGHT) | KEY_BIT(KEY_LENGTH));
}

bool may_be_cylinder(const ShapeFields *shape, Role role)
{
    return shape->def->type == SHAPE_SPHERE && (role == ROLE_HEIGHT || role == ROLE_LENGTH);
}

/* Editors write a shape's width and height beside the numbers that they follow from. */
static bool repeats_a_size(const ShapeDef *def, const Value *value)
{
    const ShapeParams *m = &def->params;
    Vec3 size = def->type == SHAPE_AABB ? sub3(m->second, m->first) : scale3(m->second, 2);
    size = is_box(def) ? size : (Vec3){2 * m->radius, 2 * m->radius, 2 * m->radius};
    if (def->type == SHAPE_CYLINDER && def->span != SPAN_OF_DISC)
        size.z = def->span == SPAN_OF_ENDS ? distance3(m->first, m->second) : 2 * length3(m->second);
    Numbers numbers = value->kind == VALUE_NUMBERS ? value->numbers : (Numbers){&value->number, 1, 0};
    bool repeats = value->kind == VALUE_NUMBERS || value->kind == VALUE_NUMBER;
    for (size_t i = 0; repeats && i < numbers.count; i++) {
        repeats = false;
        for (int axis = 0; axis < def->dims; axis++)
            repeats |= size_repeats(numbers.values[i], part3(size, axis));
    }
    return repeats;
}

static HintKind effect_of_size(const ShapeFields *shape, Role role, const Value *value)
{
    const ShapeDef *def = shape->def;
    if (role == ROLE_LENGTH && def->type != SHAPE_RAY && is_line(def))
        return HINT_NONE;
    if (is_thin(def))
        return def->type == SHAPE_POINT || role == ROLE_LENGTH ? HINT_SIZE : HINT_WIDEN;
    /* Without a type or a width, even the height of the sphere is as likely that of a cylinder. */
    if (may_be_cylinder(shape, role) && shape->fields->type == SHAPE_TYPE_COUNT && !has(shape, SIZES))
        return HINT_SIZE;
    if (is_box(def) || is_round(def) || type_has_axis(def->type)) {
        bool derived = def->type == SHAPE_CAPSULE && (role == ROLE_LENGTH || role == ROLE_HEIGHT);
        return derived || (value && repeats_a_size(def, value)) ? HINT_NONE : HINT_SIZE;
    }
    /* An outline's width and height are those of its bounds. A width alone may be that of a path. */
    bool widens = role == ROLE_WIDTH && !has(shape, KEY_BIT(KEY_HEIGHT) | KEY_BIT(KEY_LENGTH));
    if (def->dims == 2 && role == ROLE_DEPTH)
        return HINT_SIZE;
    return widens || role == ROLE_DIAMETER || role == ROLE_RADIUS ? HINT_WIDEN : HINT_NONE;
}

HintKind effect_of_key(const ShapeFields *shape, Key key)
{
    const uint64_t sizes =
        SIZES | KEY_BIT(KEY_DIAMETER) | KEY_BIT(KEY_LENGTH) | KEY_BIT(KEY_HEIGHT) | KEY_BIT(KEY_DEPTH);
    const uint64_t points = KEY_BIT(KEY_FROM) | KEY_BIT(KEY_TO) | KEY_BIT(KEY_AT) | KEY_BIT(KEY_COORDINATES) |
                            (is_box(shape->def) ? 0 : KEY_BIT(KEY_VERTICES));
    const Value *value = &shape->fields->values[key];
    /* Unity numbers the axes from 0. */
    if (key == KEY_DIRECTION && is_upright(shape))
        return HINT_TURN;
    if (!key_in(key, sizes | points | KEY_BIT(KEY_Z) | KEY_BIT(KEY_CZ) | KEY_BIT(KEY_DIRECTION)) ||
        !has_amount(shape->record, value))
        return HINT_NONE;
    if (key_in(key, sizes))
        return effect_of_size(shape, key_role(key), value);
    if (key_in(key, points))
        return value_is_scalar(value) ? HINT_NONE : HINT_SIZE;
    if (key == KEY_DIRECTION)
        return is_box(shape->def) && !has(shape, ROTATIONS) ? HINT_TURN : HINT_NONE;
    return HINT_LIFT;
}

static HintKind effect_of_hint(const ShapeFields *shape, Hint hint, const char *folded, const Value *value)
{
    const ShapeDef *def = shape->def;
    bool counts = has_amount(shape->record, value);
    switch (hint.kind) {
    case HINT_TURN:
        counts &= can_turn(def) && !has(shape, ROTATIONS) && !(is_line(def) && !has(shape, BARE_POSITION));
        break;
    case HINT_FLAG:
        counts =
            is_raised(value) && can_turn(def) && !(is_box(def) && (strstr(folded, "flip") || strstr(folded, "mirror")));
        break;
    case HINT_SIZE:
        if (is_round(def))
            counts &= def->dims == 3 && (hint.role == ROLE_HEIGHT || hint.role == ROLE_LENGTH);
        else if (def->type == SHAPE_CYLINDER)
            counts &= hint.role == ROLE_RADIUS || hint.role == ROLE_DIAMETER;
        else
            counts &= is_thin(def) && effect_of_size(shape, hint.role, NULL);
        break;
    case HINT_WIDEN:
        counts &= is_thin(def);
        break;
    case HINT_LIFT:
        counts &= def->dims == 2;
        break;
    case HINT_GROW:
        break;
    case HINT_NONE:
    case HINT_SLIP:
    case HINT_SPLIT:
    case HINT_GROUP:
        return HINT_NONE;
    }
    return counts ? hint.kind : HINT_NONE;
}

static bool names_an_axis(const char *folded)
{
    return strchr("xyz", *folded) || strchr("xyz", strchr(folded, '\0')[-1]);
}

/* Of a tentative name with an amount. */
static HintKind effect_of_role(const ShapeFields *shape, const Meaning *meaning, const char *folded)
{
    const ShapeDef *def = shape->def;
    Role role = meaning->role;
    if (role == ROLE_ANGLE || role_in(role, ROLE_BIT(ROLE_QX) | ROLE_BIT(ROLE_QY) | ROLE_BIT(ROLE_QZ)))
        return can_turn(def) ? HINT_TURN : HINT_NONE;
    if (role == ROLE_TILT)
        return can_turn(def) && def->dims == 3 ? HINT_TURN : HINT_NONE;
    if (role == ROLE_Z || role == ROLE_CZ || ((role == ROLE_ZMIN || role == ROLE_ZMAX) && def->dims == 2))
        return HINT_LIFT;
    /* Left, top, a longitude and a corner's x1 tell where the shape is; pos_x may put it there. */
    if (role == ROLE_OFFSET || role == ROLE_POSITION ||
        ((role == ROLE_X || role == ROLE_Y) && (names_an_axis(folded) || meaning->unit)))
        return HINT_LIFT;
    const uint64_t sizes = ROLE_BIT(ROLE_HX) | ROLE_BIT(ROLE_HY) | ROLE_BIT(ROLE_HZ) | ROLE_BIT(ROLE_SX) |
                           ROLE_BIT(ROLE_SY) | ROLE_BIT(ROLE_SZ) | ROLE_BIT(ROLE_RADIUS) | ROLE_BIT(ROLE_DIAMETER) |
                           (NAMED_SIZE_ROLES & ~ROLE_BIT(ROLE_TOP) & ~ROLE_BIT(ROLE_BOTTOM));
    bool is_speed_or_letter = word_in(folded, "dx dy dz d l hd");
    if ((role_in(role, sizes) || role == ROLE_SIZE || role == ROLE_HALF) && !is_speed_or_letter)
        return effect_of_size(shape, role, NULL);
    return HINT_NONE;
}

bool may_hold_angle(const ShapeFields *shape, const Member *member)
{
    return json_is(member->node, cJSON_Object) && (is_box(shape->def) || is_upright(shape)) && !has(shape, ROTATIONS) &&
           is_named(member->node, "attributes attrs properties props params options data body state");
}

/* Whether a box that was placed by --anchor, or by default, says that its position is some other point of it. */
static bool has_other_anchor(const ShapeFields *shape, const Value *value)
{
    if (!(is_box(shape->def) || is_upright(shape)) || !(shape->used & BARE_POSITION) || value->kind == VALUE_BOOLEAN)
        return false;
    bool is_corner = shape->record->parsed->options->anchor == ANCHOR_CORNER;
    char folded[FOLDED_ROOM];
    fold_name(value->kind == VALUE_TEXT ? value->text : span_of(""), folded);
    if (is_letter(*folded))
        return !word_in(folded, is_corner ? "corner min top left topleft" : "center centre middle");
    return differs_from(shape->record, value, is_corner ? 0 : 0.5);
}

static HintKind effect_of_kin(const ShapeFields *shape, Key kin, const Value *value)
{
    const ShapeDef *def = shape->def;
    if (kin == KEY_PIVOT)
        return has_other_anchor(shape, value) ? HINT_LIFT : HINT_NONE;
    if (kin == KEY_DIRECTION)
        return is_upright(shape) ? HINT_TURN : HINT_NONE;
    /* Two corners are bounds in the world, whatever the object's own transform. */
    if (shape->used & KEY_BIT(KEY_MAX) || (kin != KEY_TRANSFORM && !has_amount(shape->record, value)))
        return HINT_NONE;
    if (kin == KEY_RADIUS)
        return shape->used & RADII ? HINT_SIZE : HINT_NONE;
    if (kin == KEY_SCALE)
        return differs_from(shape->record, value, 1) ? HINT_SIZE : HINT_NONE;
    if (kin == KEY_EULER)
        return can_turn(def) ? HINT_TURN : HINT_NONE;
    /* A pose that is one number is a frame of an animation, and such a shift is one of work. */
    bool moves = !value_is_scalar(value) && !changes_nothing(shape->record, value, kin);
    return moves && (kin != KEY_POSITION || is_unplaced(def)) ? HINT_LIFT : HINT_NONE;
}

HintKind effect_of_member(const ShapeFields *shape, const Member *member)
{
    const KeyMatch *match = &member->match;
    if (!(match->notes & NOTE_HINT))
        return HINT_NONE;
    Value value = value_of_tree(&shape->record->text, member->node);
    char folded[FOLDED_ROOM];
    fold_name(span_of(member->node->string), folded);
    Role role = match->meaning.role;
    if (role == ROLE_HOLE || text_is(folded, "closed"))
        return is_raised(&value) && (role == ROLE_HOLE || shape->def->type == SHAPE_POLYLINE) ? HINT_SIZE : HINT_NONE;
    if (match->kin != KEY_OTHER && (role == ROLE_NONE || role == ROLE_SCALE || match->kin == KEY_PIVOT))
        return effect_of_kin(shape, match->kin, &value);
    if (role == ROLE_SCALE)
        return differs_from(shape->record, &value, 1) ? HINT_SIZE : HINT_NONE;
    if (role == ROLE_NONE)
        return effect_of_hint(shape, match->hint, folded, &value);
    return has_amount(shape->record, &value) ? effect_of_role(shape, &match->meaning, folded) : HINT_NONE;
}

HintKind effect_of_attribute(const ShapeFields *shape, const Member *member)
{
    const KeyMatch *match = &member->match;
    Role role =
        match->meaning.role == ROLE_NONE && match->hint.role != ROLE_WIDTH ? match->hint.role : match->meaning.role;
    bool widens = role == ROLE_RADIUS || role == ROLE_DIAMETER || role == ROLE_WIDTH || match->hint.kind == HINT_GROW ||
                  (match->hint.kind == HINT_WIDEN && !starts_with_any_case(member->node->string, "stroke"));
    /* Alone, w is as often a weight. Before g, r is red. */
    const cJSON *node = member->node;
    if (!widens || !is_thin(shape->def) || text_is(node->string, "w") ||
        (text_is(node->string, "r") && node->next && text_is(node->next->string, "g")))
        return HINT_NONE;
    Value value = value_of_tree(&shape->record->text, member->node);
    return has_amount(shape->record, &value) ? HINT_WIDEN : HINT_NONE;
}

bool places_others(Record *record, const Member *member)
{
    const KeyMatch *match = &member->match;
    Value value = value_of_tree(&record->text, member->node);
    if (key_in(match->key, NEVER_APPLIED | ROTATIONS | BARE_POSITION | KEY_BIT(KEY_Z) | KEY_BIT(KEY_ORIGIN)))
        return !changes_nothing(record, &value, match->key) && has_amount(record, &value);
    Role role = match->meaning.role;
    if (key_in(match->kin, KEY_BIT(KEY_SCALE) | KEY_BIT(KEY_TRANSFORM) | KEY_BIT(KEY_POSITION)))
        return !value_is_scalar(&value) && !changes_nothing(record, &value, match->kin);
    if (match->key != KEY_OTHER || role == ROLE_QW)
        return false;
    bool places = role_in(role, ROLE_BIT(ROLE_ANGLE) | ROLE_BIT(ROLE_OFFSET) | ROLE_BIT(ROLE_QZ) | ROLE_BIT(ROLE_X) |
                                    ROLE_BIT(ROLE_Y) | ROLE_BIT(ROLE_Z)) ||
                  match->hint.kind == HINT_TURN;
    return match->hint.kind == HINT_FLAG ? is_raised(&value) : places && has_amount(record, &value);
}
