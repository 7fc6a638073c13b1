#include "read/registry.h"
#include "base/files.h"
#include "base/os.h"

#include <pthread.h>
#include <stdio.h>

extern const Format format_geojson, format_wkt, format_tiled, format_ldtk, format_dxf, format_svg, format_stl,
    format_obj, format_gltf, format_3mf, format_foreign_json;

/* In the order in which lists show them. The first that recognises a file gets it. */
static const Format *const formats[] = {
    &format_json, &format_csv, &format_geojson, &format_wkt,  &format_tiled, &format_ldtk, &format_dxf,
    &format_svg,  &format_stl, &format_obj,     &format_gltf, &format_3mf,   &format_xml,  &format_foreign_json,
};

const Format *format_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const Format *format = formats[i];
        if (word_in(name, or_empty(format->names)) || word_in(name, or_empty(format->aliases)))
            return format;
        if (word_in(name, or_empty(format->json.names)))
            return &format_json;
        if (word_in(name, or_empty(format->xml.names)))
            return &format_xml;
    }
    return NULL;
}

const Format *format_of_content(Span head)
{
    assert(head.start && !head.start[head.length]);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognises && formats[i]->recognises(head))
            return formats[i];
    return &format_csv;
}

const Format *format_of_binary(Span head)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognises_binary && formats[i]->recognises_binary(head))
            return formats[i];
    return NULL;
}

void file_extension(const char *path, char extension[EXTENSION_ROOM])
{
    const char *name = path_name(path), *end = name + strlen(name);
    if (end - name > 3 && starts_with_any_case(end - 3, ".gz"))
        end -= 3;
    const char *dot = find_last_byte(name, '.', (size_t)(end - name));
    size_t length = dot && end - dot <= EXTENSION_ROOM ? (size_t)(end - dot - 1) : 0;
    for (size_t i = 0; i < length; i++)
        extension[i] = lower_case(dot[i + 1]);
    extension[length] = 0;
}

NameKind file_name_kind(const char *path)
{
    char extension[EXTENSION_ROOM];
    file_extension(path, extension);
    for (size_t i = 0; *extension && i < COUNT_OF(formats); i++) {
        if (word_in(extension, or_empty(formats[i]->extensions)))
            return NAME_SURE;
        if (word_in(extension, or_empty(formats[i]->shared_extensions)))
            return NAME_SHARED;
    }
    return NAME_NOT_OURS;
}

const Format *format_of_json_document(const struct cJSON *root)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->json.recognises_document && formats[i]->json.recognises_document(root))
            return formats[i];
    return NULL;
}

const Format *format_of_xml_root(const char *tag)
{
    const char *colon = strchr(tag, ':');
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (word_in(colon && formats[i]->xml.listen ? colon + 1 : tag, or_empty(formats[i]->xml.roots)))
            return formats[i];
    return NULL;
}

/* Words as a sentence lists them. The last is held back until it is known to be the last. */
typedef struct {
    char text[512];
    Span held;
} WordList;

static WordList name_list, title_list;

static void write_held(WordList *list, const char *separator)
{
    size_t used = strlen(list->text);
    assert(used + strlen(separator) + list->held.length < sizeof list->text);
    if (list->held.start)
        snprintf(list->text + used, sizeof list->text - used, "%s%.*s", used ? separator : "", (int)list->held.length,
                 list->held.start);
}

static void add_words(WordList *list, const char *words)
{
    for (const char *at = or_empty(words); *at; at = skip_spaces(at + list->held.length)) {
        write_held(list, ", ");
        list->held = (Span){at, strcspn(at, " ")};
    }
}

static void make_lists(void)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        add_words(&name_list, formats[i]->names);
        add_words(&name_list, formats[i]->json.names);
        add_words(&name_list, formats[i]->xml.names);
        add_words(&title_list, formats[i]->title);
    }
    write_held(&name_list, " or ");
    write_held(&title_list, " or ");
}

static pthread_once_t lists_made = PTHREAD_ONCE_INIT;

const char *format_name_list(void)
{
    pthread_once(&lists_made, make_lists);
    return name_list.text;
}

const char *format_title_list(void)
{
    pthread_once(&lists_made, make_lists);
    return title_list.text;
}
