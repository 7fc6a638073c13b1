/* 3MF packages. Only its directory tells one from another ZIP archive, so those are named here too. */
#include "base/os.h"
#include "read/3mf/build.h"
#include "read/foreign.h"

#define USUAL_ROOT "3D/3dmodel.model"

static bool holds(Span bytes, const char *text)
{
    return find_bytes(bytes.start, bytes.length, text, strlen(text)) != NULL;
}

/* A spreadsheet shows itself early, and is left alone so that it is named under --from csv too. */
static bool recognises_binary(Span head)
{
    return head.length >= 4 && starts_with(head.start, "PK\3\4") && !holds(head, "xl/workbook.") &&
           !holds(head, "xl/worksheets/") && !holds(head, "mimetypeapplication/");
}

typedef struct {
    Package *package;
    const char *target;
} RootFinder;

static const char *open_relationship(XmlListener *listener, const char *tag, const char **attributes, uint32_t line)
{
    RootFinder *finder = listener->context;
    if (!finder->target && glob_matches("*/3dmodel", or_empty(attribute_of(attributes, "Type"))))
        finder->target = package_keep(finder->package, attribute_of(attributes, "Target"));
    return NULL;
}

/* Returns NULL, or why nothing can be read. */
static const char *read_package(Package *package, bool *is_3mf)
{
    static const char path[] = "_rels/.rels";
    const ZipEntry *relationships = zip_find(package->zip, path);
    RootFinder finder = {package};
    const char *problem =
        relationships ? package_read(package, relationships, path, (XmlListener){&finder, open_relationship}) : NULL;
    const char *root = finder.target ? finder.target : USUAL_ROOT;
    const ZipEntry *entry = zip_find(package->zip, root);
    *is_3mf |= finder.target || entry;
    if (problem)
        return problem;
    if (!entry)
        return package_locate(package, root, 0, "the archive lacks this, its root model" SAVE_AGAIN);
    build_add(package, entry, root);
    model_finish(&package->model);
    return NULL;
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    Span bytes = {chunk->text.items, chunk->text.count};
    char extension[EXTENSION_ROOM];
    file_extension(or_empty(parsed->input->file), extension);
    bool is_3mf = text_is(extension, "3mf") || parsed->options->format;
    Package package = {parsed, .model = {parsed}};
    const char *problem = "it is no ZIP archive, so it is no 3MF file; leave out --from 3mf";
    if (parsed->input->source.binary)
        package.zip = zip_open(chunk->text, &package.arena, &problem);
    if (package.zip)
        problem = read_package(&package, &is_3mf);
    else
        is_3mf |= holds(bytes, USUAL_ROOT) || holds(bytes, "_rels/.rels");
    if (problem && !is_3mf)
        problem = foreign_content(&package.arena, bytes, parsed->input->file, false).message;
    if (problem)
        parsed_error(parsed, 0, "%s", problem);
    arena_release(&package.arena);
}

const Format format_3mf = {
    .name = "3mf",
    .title = "3MF",
    .names = "3mf",
    .extensions = "3mf",
    .holds_parts = true,
    .recognises_binary = recognises_binary,
    .parse = parse,
};
