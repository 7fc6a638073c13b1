#include "read/3mf/package.h"
#include "base/limits.h"
#include "base/number.h"

static const char *next_block(void *zip, Span *block)
{
    return zip_read(zip, block);
}

const char *package_read(Package *package, const ZipEntry *entry, const char *path, XmlListener listener)
{
    uint32_t line = 0;
    const char *problem = zip_begin(package->zip, entry);
    if (!problem)
        problem = xml_stream(package->parsed, next_block, package->zip, listener, &line);
    return problem ? package_locate(package, path, line, problem) : NULL;
}

const char *package_locate(Package *package, const char *path, uint32_t line, const char *problem)
{
    Arena *arena = &package->arena;
    const char *name = text_excerpt(arena, span_of(path + (*path == '/')));
    return line ? arena_format(arena, "%s, line %u: %s", name, line, problem)
                : arena_format(arena, "%s: %s", name, problem);
}

const char *package_count(Package *package)
{
    if (++package->records <= LIMIT_3MF_RECORDS)
        return NULL;
    return arena_format(&package->arena,
                        "the file is past the limit of %d objects, components, items and settings; split it",
                        LIMIT_3MF_RECORDS);
}

const char *package_keep(Package *package, const char *text)
{
    return text && *text ? arena_text(&package->arena, text, strlen(text)) : NULL;
}

const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *attribute_of(const char **attributes, const char *name)
{
    const char *prefixed = NULL;
    for (; *attributes; attributes += 2) {
        if (text_is(attributes[0], name))
            return attributes[1];
        if (text_is(local_name(attributes[0]), name) && !starts_with(attributes[0], "xmlns:"))
            prefixed = attributes[1];
    }
    return prefixed;
}

bool index_parse(const char *text, uint32_t *index)
{
    double number = 0;
    const char *end = text ? number_read(skip_spaces(text), &number) : NULL;
    if (!end || *skip_spaces(end) || !(number >= 0 && number <= UINT32_MAX))
        return false;
    *index = (uint32_t)number;
    return *index == number;
}
