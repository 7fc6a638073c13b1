#include "read/json/fields.h"
#include "read/vocabulary.h"

Value value_of_tree(const JsonText *text, const cJSON *node)
{
    if (json_is(node, cJSON_Number))
        return (Value){VALUE_NUMBER, json_spelling(text, node), .number = node->valuedouble};
    if (json_is(node, cJSON_String | cJSON_True | cJSON_False))
        return (Value){json_is(node, cJSON_String) ? VALUE_TEXT : VALUE_TRUTH, json_spelling(text, node)};
    return json_numbers(node) ? (Value){VALUE_NUMBERS, .numbers = *json_numbers(node)}
                              : (Value){VALUE_TREE, .tree = node};
}

void fields_from_tree(const JsonText *text, const cJSON *object, Fields *fields)
{
    fields->present = fields->synonyms = fields->clashing = 0;
    fields->tree = object;
    JSON_EACH (member, object) {
        KeyMatch match = key_named(span_of(member->string));
        if (match.key >= KEY_COUNT || (json_is(member, cJSON_NULL) && match.key != KEY_GEOMETRY))
            continue;
        uint64_t bit = KEY_BIT(match.key);
        /* A key's own name settles a label. For geometry, two values are one too many. */
        bool settled = match.key <= KEY_TYPE && (match.synonym || fields->synonyms & bit);
        if (fields->present & bit && !settled)
            fields->clashing |= bit;
        if (fields->present & bit && (match.synonym || !(fields->synonyms & bit)))
            continue;
        fields->present |= bit;
        fields->synonyms = match.synonym ? fields->synonyms | bit : fields->synonyms & ~bit;
        fields->values[match.key] = value_of_tree(text, member);
    }
    fields->type = shape_type_of_text(field_text(fields, KEY_TYPE));
}

/* The first quote, backslash or control character, found eight bytes at a time. */
static inline const char *text_stop(const char *at)
{
    const uint64_t ones = 0x0101010101010101;
    for (;; at += 8) {
        uint64_t word = load_word(at), quotes = word ^ ones * '"', slashes = word ^ ones * '\\';
        uint64_t stops = ((quotes - ones) | (slashes - ones) | (word - ones * ' ')) & ~word & ones * 0x80;
        if (stops)
            return at + __builtin_ctzll(stops) / 8;
    }
}

/* A short text as two words, with a mark that keeps it from being zero. False if it is too long for that. */
static inline bool text_words(Span text, uint64_t words[2])
{
    size_t bits = 8 * text.length;
    words[0] = bits < 64 ? load_word(text.start) & ((1ULL << bits) - 1) : load_word(text.start);
    words[1] = (bits > 64 ? load_word(text.start + 8) & ((1ULL << (bits & 63)) - 1) : 0) | 1ULL << 63;
    return text.length < 16;
}

static inline size_t slot_of(const uint64_t words[2], size_t slots)
{
    return (size_t)((words[0] + words[1]) * 0x9e3779b97f4a7c15 >> 40) % slots;
}

static inline Key key_of(FastLane *lane, Span name, bool *synonym)
{
    uint64_t words[2];
    bool is_short = text_words(name, words);
    /* Two slots to a key, so that two keys of one file seldom push each other out. */
    size_t slot = slot_of(words, COUNT_OF(lane->keys));
    slot ^= lane->keys[slot].words[0] != words[0] && lane->keys[slot].words[1];
    if (!is_short || lane->keys[slot].words[0] != words[0] || lane->keys[slot].words[1] != words[1]) {
        KeyMatch match = key_named(name);
        lane->keys[slot].words[0] = words[0];
        lane->keys[slot].words[1] = is_short ? words[1] : 0;
        lane->keys[slot].meaning = (uint8_t)match.key;
        lane->keys[slot].synonym = match.synonym;
    }
    *synonym = lane->keys[slot].synonym;
    return (Key)lane->keys[slot].meaning;
}

static inline ShapeType type_of(FastLane *lane, Span name)
{
    uint64_t words[2];
    if (!text_words(name, words))
        return shape_type_of_text(name);
    size_t slot = slot_of(words, COUNT_OF(lane->types));
    slot ^= lane->types[slot].words[0] != words[0] && lane->types[slot].words[1];
    if (lane->types[slot].words[0] != words[0] || lane->types[slot].words[1] != words[1]) {
        memcpy(lane->types[slot].words, words, sizeof words);
        lane->types[slot].meaning = (uint8_t)shape_type_of_text(name);
    }
    return (ShapeType)lane->types[slot].meaning;
}

static const char *read_object(FastLane *lane, const char *at, const char *end, Fields *fields, int depth);

static inline const char *read_value(FastLane *lane, const char *at, const char *end, Key key, Value *value, int depth)
{
    const char *after = NULL;
    if (*at == '[') {
        size_t before = lane->numbers.count;
        after = json_number_list(at, &lane->numbers, NULL, &value->numbers.width);
        value->kind = VALUE_NUMBERS;
        value->numbers.values = lane->numbers.items + before;
        value->numbers.count = lane->numbers.count - before;
    } else if (*at == '"') {
        after = text_stop(at + 1);
        value->kind = VALUE_TEXT;
        value->text = (Span){at + 1, (size_t)(after - at - 1)};
        after = *after == '"' ? after + 1 : NULL;
    } else if (*at == '{' && depth == 1 && (key == KEY_A || key == KEY_B)) {
        value->kind = VALUE_FIELDS;
        value->fields = &lane->sides[key == KEY_B];
        after = read_object(lane, at, end, &lane->sides[key == KEY_B], depth + 1);
    } else {
        value->kind = *at == 't' || *at == 'f' ? VALUE_TRUTH : VALUE_NUMBER;
        after = value->kind == VALUE_NUMBER ? json_number(at, &value->number)
                : starts_with(at, "true")   ? at + 4
                : starts_with(at, "false")  ? at + 5
                                            : NULL;
        value->text = (Span){at, after ? (size_t)(after - at) : 0};
    }
    return after;
}

static const char *skip_value(const char *at, const char *end, int depth)
{
    if (*at == '"' && *text_stop(at + 1) == '"')
        return text_stop(at + 1) + 1;
    JsonScan scan = {.at = at, .end = end, .depth = depth};
    return json_scan(&scan) ? scan.at : NULL;
}

static const char *read_object(FastLane *lane, const char *at, const char *end, Fields *fields, int depth)
{
    uint64_t present = 0, synonyms = 0;
    do {
        at = json_skip_space(at + 1);
        const char *stop = *at == '"' ? text_stop(at + 1) : NULL;
        if (!stop || *stop != '"')
            return NULL;
        bool synonym = false;
        Key key = key_of(lane, (Span){at + 1, (size_t)(stop - at - 1)}, &synonym);
        at = stop[1] == ':' ? stop + 1 : json_skip_space(stop + 1);
        if (*at != ':')
            return NULL;
        at = json_skip_space(at + 1);
        bool gives_way = key <= KEY_TYPE && synonym && present & KEY_BIT(key);
        if (key == KEY_OTHER || gives_way || (key < KEY_SUMMARY && *at == 'n')) {
            at = skip_value(at, end, depth);
        } else if (key < KEY_SUMMARY && !(present & KEY_BIT(key))) {
            present |= KEY_BIT(key);
            synonyms |= (uint64_t)synonym << key;
            at = read_value(lane, at, end, key, &fields->values[key], depth);
        } else {
            return NULL;
        }
        if (!at)
            return NULL;
        at = json_skip_space(at);
    } while (*at == ',');
    fields->present = present;
    fields->synonyms = synonyms;
    fields->clashing = 0;
    fields->tree = NULL;
    Span type = field_text(fields, KEY_TYPE);
    fields->type = type.start ? type_of(lane, type) : SHAPE_TYPE_COUNT;
    return *at == '}' ? at + 1 : NULL;
}

const char *fields_from_text(FastLane *lane, const char *at, const char *end, Fields *fields)
{
    if (!lane->numbers.capacity)
        RESERVE(lane->numbers, 256);
    for (;;) {
        size_t capacity = lane->numbers.capacity;
        lane->numbers.count = 0;
        const char *after = read_object(lane, at, end, fields, 1);
        if (!after || lane->numbers.capacity == capacity) /* else the numbers moved, and earlier lists point nowhere */
            return after;
    }
}
