#include "read/sniff.h"
#include "base/files.h"
#include "read/foreign.h"
#include "read/parsed_chunk.h"

/* Goes by the first tag that is no declaration, instruction or comment. */
static bool xml_holds_geometry(Arena *arena, const char *at)
{
    while (at && (at = strchr(at, '<')) && (at[1] == '?' || at[1] == '!'))
        at = starts_with(at, "<!--") ? strstr(at, "-->") : at + 1;
    if (!at)
        return false;
    const char *tag = arena_text(arena, at + 1, strcspn(at + 1, " \t\r\n/>")), *colon = strchr(tag, ':');
    return format_of_xml_root(colon ? colon + 1 : tag) || foreign_xml(arena, tag).holds_geometry;
}

/* A document cannot be parsed from its start alone, and a level need not be, so these go by their keys. */
static const struct {
    const char *quoted;
    bool tells_geometry, opens_level;
} keys[] = {
    {"\"__header__\"", .tells_geometry = true, .opens_level = true},
    {"\"compressionlevel\"", .tells_geometry = true, .opens_level = true},
    {"\"infinite\"", .tells_geometry = true, .opens_level = true},
    {"\"tiledversion\"", .opens_level = true},
    {"\"tilewidth\"", .tells_geometry = true},
    {"\"tilelayer\"", .tells_geometry = true},
    {"\"objectgroup\"", .tells_geometry = true},
    {"\"jsonVersion\"", .tells_geometry = true},
    {"\"layerInstances\"", .tells_geometry = true},
    {"\"coordinates\"", .tells_geometry = true},
    {"\"vertices\"", .tells_geometry = true},
    {"\"file_name\"", .tells_geometry = true},
    {"\"arcs\"", .tells_geometry = true},
    {"\"accessors\"", .tells_geometry = true},
};

static bool has_telling_key(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        for (const char *at = text; keys[i].tells_geometry && (at = strstr(at, keys[i].quoted)); at++)
            if (*skip_spaces(at + strlen(keys[i].quoted)) == ':')
                return true;
    return false;
}

/* Or shows itself to be a document of some format. */
static bool start_gives_shape(Input *input)
{
    Chunk chunk = {0};
    ParsedChunk parsed = {0};
    bool found = false;
    while (!found && input_next(input, &chunk)) {
        input_parse(input, &chunk, &parsed);
        found = parsed.format != input->format;
        for (const Item *item = parsed.items.items; item != END(parsed.items); item++)
            found |= item->kind == ITEM_SHAPE || (item->kind == ITEM_PAIR && item->pair->shapes[0]);
    }
    parsed_release(&parsed);
    RELEASE(chunk.text);
    return found;
}

static bool content_holds_geometry(Input *input)
{
    while (input->pending.count < CHUNK_BYTES && input_more(input, -1))
        continue;
    input->source.ended = true;
    if (input->source.binary)
        return true;
    Span head = {buffer_text(&input->pending), input->pending.count};
    const Format *format = format_of_content(head);
    Foreign foreign = foreign_content(&input->arena, head, input->file, format == &format_csv);
    if (foreign.message)
        return foreign.holds_geometry;
    if (format == &format_xml)
        return xml_holds_geometry(&input->arena, head.start);
    if (format == &format_json && has_telling_key(head.start))
        return true;
    return (format != &format_json && format != &format_csv) || start_gives_shape(input);
}

bool file_holds_geometry(const char *path)
{
    FileStatus status = file_status(path);
    if (status.kind != FILE_REGULAR || !status.size)
        return false;
    if (file_name_kind(path) == NAME_SURE || foreign_name_holds_geometry(path))
        return true;
    /* With no anchor, a table of x, y, width and height would give no shape. */
    const ReadOptions options = {.anchor = ANCHOR_CORNER};
    Input input;
    input_open(&input, text_is(path, "-") ? "./-" : path, INPUT_SHAPES, &options);
    bool holds = !input.problem && content_holds_geometry(&input);
    input_close(&input);
    return holds;
}

bool file_is_object_code(const char *path)
{
    /* COFF for x86, x64, ARM and ARM64, and its large form; ELF; and LLVM bitcode. */
    static const Span marks[] = {{"\x4c\x01", 2},     {"\x64\x86", 2}, {"\xc4\x01", 2},  {"\x64\xaa", 2},
                                 {"\0\0\xff\xff", 4}, {"\177ELF", 4},  {"BC\xc0\xde", 4}};
    char extension[EXTENSION_ROOM], head[8] = {0};
    file_extension(path, extension);
    if (!text_is(extension, "obj"))
        return false;
    file_read_head(path, head, sizeof head);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (memcmp(head, marks[i].start, marks[i].length) == 0)
            return true;
    return false;
}

bool file_is_damaged(const char *path)
{
    char head[4096] = "\n";
    file_read_head(path, head + 1, sizeof head - 1);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].opens_level && strstr(head, keys[i].quoted))
            return true;
    return strstr(head, "\n<<<<<<< ") || strstr(head, "\noid sha256:"); /* a merge conflict, or a Git LFS pointer */
}
