#include "read/svg/document.h"
#include "base/limits.h"
#include "base/uri.h"

#include <math.h>

typedef enum { UNDECLARED, NAMESPACE_SVG, NAMESPACE_XLINK, NAMESPACE_INKSCAPE, NAMESPACE_OTHER } Namespace;

const char *svg_attribute(const SvgElement *element, const char *name)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        if (**attribute == *name && text_is(*attribute, name))
            return attribute[1];
    return NULL;
}

const char *svg_href(const SvgElement *element)
{
    const char *href = svg_attribute(element, "href");
    return href ? href : or_empty(svg_attribute(element, "xlink:href"));
}

SvgElement *svg_referenced(const SvgDocument *document, const char *reference)
{
    const char *at = skip_spaces(reference);
    bool is_url = starts_with_any_case(at, "url(");
    if (is_url)
        at += strlen("url(") + strspn(at + strlen("url("), " '\"");
    if (*at != '#' || !document->ids)
        return NULL;
    Span span = span_trimmed((Span){at + 1, strcspn(at + 1, is_url ? "'\")" : "")});
    char id[LIMIT_TEXT_BYTES + 1];
    percent_decode((Span){span.start, MIN(span.length, LIMIT_TEXT_BYTES)}, id);
    const StringMapEntry *entry = string_map_find(document->ids, id);
    return entry ? document->named.items[entry->value - 1] : NULL;
}

static void release_map(void *map)
{
    string_map_release(map);
}

/* The name's value in a map that is made when it is first needed, and goes with the arena. */
static size_t *slot_in(SvgDocument *document, StringMap **map, const char *name)
{
    if (!*map)
        *map = arena_alloc_owner(document->arena, sizeof **map, release_map);
    return &string_map_add(*map, name, document->arena)->value;
}

static Namespace namespace_of_uri(const char *uri)
{
    if (!*uri || strstr(uri, "//www.w3.org/2000/svg"))
        return NAMESPACE_SVG;
    if (strstr(uri, "//www.w3.org/1999/xlink"))
        return NAMESPACE_XLINK;
    return strstr(uri, "inkscape.org/namespaces/inkscape") ? NAMESPACE_INKSCAPE : NAMESPACE_OTHER;
}

/* A prefix keeps its meaning until it is declared again. */
static Namespace namespace_of_name(const SvgDocument *document, const char *name)
{
    char prefix[64] = "";
    size_t length = strcspn(name, ":");
    memcpy(prefix, name, MIN(length, sizeof prefix - 1));
    const StringMapEntry *entry = document->namespaces ? string_map_find(document->namespaces, prefix) : NULL;
    if (entry)
        return (Namespace)entry->value;
    return text_is(prefix, "svg") ? NAMESPACE_SVG : UNDECLARED;
}

static const char *copy_of(SvgDocument *document, const char *text)
{
    size_t length = strlen(text);
    document->bytes += length;
    return arena_text(document->arena, text, length);
}

static const char *usual_name(SvgDocument *document, const char *name)
{
    const char *colon = strchr(name, ':');
    Namespace namespace = colon ? namespace_of_name(document, name) : UNDECLARED;
    if (namespace == NAMESPACE_XLINK || namespace == NAMESPACE_INKSCAPE)
        return arena_format(document->arena, "%s%s", namespace == NAMESPACE_XLINK ? "xlink" : "inkscape", colon);
    return copy_of(document, name);
}

static ElementKind kind_of_tag(const char *tag)
{
    static const struct {
        const char *tags;
        ElementKind kind;
    } kinds[] = {
        {"path rect circle ellipse line polyline polygon", ELEMENT_SHAPE},
        {"g a", ELEMENT_GROUP},
        {"use", ELEMENT_USE},
        {"svg", ELEMENT_SVG},
        {"switch", ELEMENT_SWITCH},
        {"symbol", ELEMENT_SYMBOL},
        {"text flowRoot textArea", ELEMENT_TEXT},
        {"image", ELEMENT_IMAGE},
        {"defs clipPath mask marker pattern linearGradient radialGradient meshgradient solidColor solidcolor hatch "
         "filter "
         "font font-face color-profile cursor view style",
         ELEMENT_DEFINITION},
        {"title desc metadata", ELEMENT_METADATA},
        {"animate animateMotion animateTransform animateColor set discard script", ELEMENT_ANIMATION},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (word_in(tag, kinds[i].tags))
            return kinds[i].kind;
    return ELEMENT_UNKNOWN;
}

static void set_tag(SvgDocument *document, SvgElement *element, const char *tag)
{
    const char *colon = strchr(tag, ':'), *uri = svg_attribute(element, "xmlns");
    Namespace namespace = colon ? namespace_of_name(document, tag) : namespace_of_uri(or_empty(uri));
    /* The root is taken at its word, whatever its namespace. */
    bool is_svg = namespace == NAMESPACE_SVG || !element->parent;
    element->tag = copy_of(document, colon && is_svg ? colon + 1 : tag);
    element->kind = kind_of_tag(colon ? colon + 1 : tag);
    /* A path in another namespace is not drawn, but someone may have meant it to be. */
    if (!is_svg)
        element->kind = element->kind == ELEMENT_SHAPE && namespace == UNDECLARED ? ELEMENT_UNKNOWN : ELEMENT_METADATA;
}

static void set_attributes(SvgDocument *document, SvgElement *element, const char **attributes)
{
    size_t count = 0, before = document->bytes;
    for (; attributes[count]; count += 2)
        if (starts_with(attributes[count], "xmlns:"))
            *slot_in(document, &document->namespaces, attributes[count] + strlen("xmlns:")) =
                namespace_of_uri(attributes[count + 1]);
    element->attributes = NEW_ZEROED(document->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i += 2) {
        element->attributes[i] = usual_name(document, attributes[i]);
        element->attributes[i + 1] = copy_of(document, attributes[i + 1]);
    }
    element->bytes = document->bytes - before;
    document->values += 1 + count / 2;
}

static void set_classes(SvgDocument *document, SvgElement *element)
{
    LIST(const char *) classes = {0};
    const char *at = skip_spaces(or_empty(svg_attribute(element, "class")));
    while (*at && ++document->values <= LIMIT_RECORD_VALUES) {
        size_t length = strcspn(at, " \t\r\n");
        const char *name = arena_text(document->arena, at, length);
        PUSH_IN(document->arena, classes, name);
        at = skip_spaces(at + length);
    }
    element->classes = classes.items;
    element->class_count = classes.count;
}

static void set_id(SvgDocument *document, SvgElement *element)
{
    const char *id = svg_attribute(element, "id");
    element->id = id && *id ? id : NULL;
    size_t *number = element->id ? slot_in(document, &document->ids, id) : NULL;
    if (number && !*number) { /* the first of that id is the one referred to */
        PUSH_IN(document->arena, document->named, element);
        *number = document->named.count;
    }
}

static const char *limit_passed(const SvgDocument *document)
{
    bool fits = document->values <= LIMIT_RECORD_VALUES && document->bytes <= LIMIT_FILE_BYTES;
    return fits ? NULL : "the XML is past the limit on values or on size; split the drawing";
}

const char *svg_document_open(SvgDocument *document, const char *tag, const char **attributes, uint32_t line)
{
    SvgElement *element = NEW(document->arena, SvgElement, 1), *parent = document->open;
    *element = (SvgElement){.line = line, .parent = parent};
    set_attributes(document, element, attributes);
    set_tag(document, element, tag);
    set_classes(document, element);
    set_id(document, element);
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
        parent->is_animated |= element->kind == ELEMENT_ANIMATION;
    } else {
        document->root = element;
    }
    document->open = element;
    return limit_passed(document);
}

static bool is_style_sheet(const SvgElement *element)
{
    return element->kind == ELEMENT_DEFINITION && text_is(element->tag, "style");
}

const char *svg_document_text(SvgDocument *document, Span text)
{
    assert(document->open);
    document->open->has_text |= span_trimmed(text).length > 0;
    document->bytes += text.length;
    if (is_style_sheet(document->open)) {
        RESERVE_IN(document->arena, document->text, text.length);
        memcpy(document->text.items + document->text.count, text.start, text.length);
        document->text.count += text.length;
    }
    return limit_passed(document);
}

void svg_document_close(SvgDocument *document)
{
    SvgElement *element = document->open;
    assert(element);
    if (is_style_sheet(element) && document->text.count) {
        element->text = arena_text(document->arena, document->text.items, document->text.count);
        document->text.count = 0;
        PUSH_IN(document->arena, document->style_sheets, element);
    }
    document->open = element->parent;
    if (element->parent && element->kind != ELEMENT_METADATA)
        element->parent->has_text |= element->has_text;
}

static void measure(SvgDocument *document, SvgElement *element, int depth);

static void measure_inner(SvgDocument *document, SvgElement *element, SvgElement *inner, int depth)
{
    measure(document, inner, depth + 1);
    element->expansion.elements += inner->expansion.elements;
    element->expansion.bytes += inner->expansion.bytes;
    element->expansion.height = MAX(element->expansion.height, inner->expansion.height + 1);
}

bool svg_holds_drawing(const SvgElement *element)
{
    ElementKind kind = element->kind;
    return kind == ELEMENT_SVG || kind == ELEMENT_GROUP || kind == ELEMENT_SWITCH || kind == ELEMENT_SYMBOL;
}

/* Counts a use as being followed, or as done, in itself and in all that draw it as their own content. */
static void mark_open(SvgElement *element, int change)
{
    element->expansion.open += change;
    while (element->kind != ELEMENT_SYMBOL && element->parent && svg_holds_drawing(element->parent)) {
        element = element->parent;
        element->expansion.open += change;
    }
}

static void measure_use(SvgDocument *document, SvgElement *use, int depth)
{
    SvgElement *target = svg_referenced(document, svg_href(use));
    mark_open(use, 1);
    use->is_circular = target && target->expansion.open;
    use->target = use->is_circular ? NULL : target;
    if (use->target)
        measure_inner(document, use, use->target, depth);
    mark_open(use, -1);
}

static void measure(SvgDocument *document, SvgElement *element, int depth)
{
    if (element->expansion.height)
        return;
    element->expansion.elements = depth < LIMIT_NESTING ? 1 : INFINITY;
    element->expansion.bytes = (double)element->bytes;
    element->expansion.height = 1;
    if (depth >= LIMIT_NESTING)
        return;
    if (element->kind == ELEMENT_USE)
        measure_use(document, element, depth);
    for (SvgElement *child = element->first_child; child && svg_holds_drawing(element); child = child->next)
        if (child->kind == ELEMENT_SYMBOL)
            element->expansion.elements++;
        else
            measure_inner(document, element, child, depth);
}

bool svg_document_link(SvgDocument *document)
{
    const SvgElement *root = document->root;
    measure(document, document->root, 0);
    return root->expansion.elements <= LIMIT_DRAWING_ENTITIES && root->expansion.bytes <= LIMIT_FILE_BYTES &&
           root->expansion.height <= LIMIT_NESTING;
}
