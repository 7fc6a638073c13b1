#include "read/level.h"
#include "base/limits.h"
#include "read/account.h"
#include "read/labels.h"

/* Names that would hold shapes, or turn or size them. */
#define GEOMETRY_WORDS                                                                                                \
    "objects entities shapes data chunks tiles points vertices angle rotation rotate radius scale scalex scaley w h " \
    "size polygon polyline ellipse capsule circle gid template offsetx offsety"

bool level_is_blank(const cJSON *node)
{
    if (json_numbers(node))
        return json_numbers(node)->count == 0;
    if (json_is(node, cJSON_String))
        return !*skip_spaces(node->valuestring);
    return !node || (json_is(node, cJSON_Array) && !node->child);
}

AccountEntry *level_locate(AccountEntry *entry, const Tags *tags)
{
    if (entry->count == 1)
        entry->source = tags->source;
    return entry;
}

const cJSON *level_list(ParsedChunk *parsed, const cJSON *node, const char *key, const Tags *owner)
{
    const cJSON *list = json_member(node, key);
    if (json_is(list, cJSON_Array | cJSON_Object) || level_is_blank(list) || parsed_drops(parsed, owner))
        return list;
    level_locate(account_left_out(parsed, WARN_LEFT_OUT, key, owner->layer.start, owner->line,
                                  "\"%s\" is no list of records, and is left out; save the file again in its editor",
                                  key),
                 owner);
    return NULL;
}

static bool holds_places(const cJSON *member)
{
    const cJSON *first = json_is(member, cJSON_Array) ? member->child : NULL;
    return (json_member(first, "x") && json_member(first, "y")) || json_member(first, "px") ||
           json_member(first, "objects") || json_member(member, "objects") ||
           (json_numbers(member) && json_numbers(member)->width == 2);
}

void level_account_key(ParsedChunk *parsed, const cJSON *member, bool may_be_marker, const Tags *owner)
{
    char folded[FOLDED_ROOM];
    Span name = span_of(member->string);
    fold_name(name, folded);
    double number = 0;
    bool is_idle = level_is_blank(member) || json_is(member, cJSON_NULL | cJSON_False) ||
                   (json_as_number(member, &number) && number == (starts_with(folded, "scale") ? 1 : 0));
    bool is_suspect = may_be_marker || word_in(folded, GEOMETRY_WORDS) || holds_places(member);
    if (is_idle || !is_suspect || parsed_drops(parsed, owner)) {
        account_unused(parsed, name);
        return;
    }
    AccountEntry *entry =
        account_suspect(parsed, name, owner->line,
                        "\"%s\" is not read here, but looks like geometry; save the file again in its "
                        "editor, or make it a custom property",
                        parsed_excerpt(parsed, name));
    if (entry->line == owner->line && !entry->source)
        entry->source = owner->source;
}

/* The tree keeps only the values of a list of numbers, so their spellings are found again in the text. */
static const Property *number_properties(ParsedChunk *parsed, const SourceText *text, const char *key,
                                         const cJSON *list, const Property *rest)
{
    const char *at = text->start + list->valueint;
    for (size_t i = 0; i < json_numbers(list)->count; i++) {
        at += strspn(at, "[], \t\r\n");
        Span number = {at, strcspn(at, "], \t\r\n")};
        rest = parsed_property(parsed, span_of(key), number, rest);
        at += number.length;
    }
    return rest;
}

const Property *level_property(ParsedChunk *parsed, const SourceText *text, const char *key, const cJSON *value,
                               const Property *rest)
{
    if (strlen(key) > LIMIT_TEXT_BYTES) /* each member would have a copy */
        return rest;
    if (json_numbers(value))
        return number_properties(parsed, text, key, value, rest);
    if (!json_is(value, cJSON_Array | cJSON_Object)) {
        Span spelling = json_spelling(text, value);
        return spelling.start ? parsed_property(parsed, span_of(key), spelling, rest) : rest;
    }
    JSON_EACH (item, value) {
        ArenaMark mark = arena_mark(&parsed->scratch);
        const char *inner = item->string ? arena_format(&parsed->scratch, "%s.%s", key, item->string) : key;
        rest = level_property(parsed, text, inner, item, rest);
        arena_rewind(&parsed->scratch, mark);
    }
    return rest;
}

/* As it is typed in a shell, with a glob that matches just this layer. */
static const char *solid_option(ParsedChunk *parsed, const char *layer)
{
    Buffer glob = {0};
    for (const char *at = layer; *at; at++) {
        if (strchr("*?[\\:", *at))
            buffer_add_char(&glob, '\\');
        if (*at == '\'')
            buffer_add_text(&glob, "'\\'");
        buffer_add_char(&glob, *at);
    }
    const char *option = parsed_format(parsed, "--solid '%s'", buffer_text(&glob));
    RELEASE(glob);
    return option;
}

void shapeless_add(ParsedChunk *parsed, ShapelessLayers *layers, const Tags *layer, uint64_t tiles)
{
    static const char what[] = "tiles with no collision shape";
    const char *name = layer->layer.start;
    if (!tiles)
        return;
    bool dropped = !parsed_wants_layer(parsed, name) || parsed_drops_whole(parsed, layer);
    AccountEntry *entry = dropped ? account_harmless(parsed, what, name, layer->line)
                                  : account_left_out(parsed, NO_WARNING, what, name, layer->line, NULL);
    level_locate(entry, layer)->count += tiles - 1;
    if (dropped || entry->option)
        return;
    entry->option = solid_option(parsed, entry->layer);
    PUSH_IN(&parsed->arena, *layers, entry);
}

static bool has_solid_layer(const ParsedChunk *parsed)
{
    for (const Item *item = parsed->items.items; item != END(parsed->items); item++)
        if (item->kind == ITEM_SHAPE &&
            (shape_kind(item->shape) == KIND_TILE_LAYER ||
             patterns_cover_layer(&parsed->options->solid, or_empty(item->shape->labels->group->layer), false)))
            return true;
    return false;
}

/* Whether --solid seems to have missed this file's walls. A miss by letter case has a warning of its own. */
static bool solid_misses(const ParsedChunk *parsed, const ShapelessLayers *layers)
{
    static const char *const words[] = {"wall", "colli", "solid", "obstacle", "block", "platform", "terrain"};
    const Patterns *solid = &parsed->options->solid;
    bool is_likely = patterns_go_beyond_layers(solid);
    for (size_t i = 0; i < layers->count; i++) {
        if (patterns_cover_layer(solid, layers->items[i]->layer, true))
            return false;
        for (size_t k = 0; k < COUNT_OF(words); k++)
            is_likely |= contains_any_case(layers->items[i]->layer, words[k]);
    }
    return is_likely && !has_solid_layer(parsed);
}

void shapeless_warn(ParsedChunk *parsed, const ShapelessLayers *layers)
{
    enum { LAYERS_NAMED = 20 };
    if (!layers->count || (parsed->options->solid.count && !solid_misses(parsed, layers)))
        return;
    const char *names = "";
    for (size_t i = 0; i < MIN(layers->count, LAYERS_NAMED); i++)
        names = parsed_format(parsed, "%s%s'%s'", names, i ? ", " : "",
                              parsed_excerpt(parsed, span_of(layers->items[i]->layer)));
    layers->items[0]->code = WARN_LEFT_OUT;
    layers->items[0]->message = parsed_format(
        parsed, "tiles with no collision shape are left out of %s%s%s; name the solid layers with --solid", names,
        layers->count > LAYERS_NAMED ? " and more" : "",
        parsed->options->solid.count ? ", and no --solid matches in this file" : "");
}
