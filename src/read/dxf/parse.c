#include "read/dxf/parse.h"
#include "base/os.h"
#include "read/account.h"
#include "read/dxf/code_page.h"
#include "read/dxf/entity.h"
#include "read/dxf/hatch.h"
#include "read/dxf/scanner.h"

#define TEXTS "TEXT MTEXT ATTRIB ATTDEF TOLERANCE ACAD_TABLE"
#define DIMENSIONS "DIMENSION ARC_DIMENSION LARGE_RADIAL_DIMENSION LEADER MLEADER MULTILEADER"

/* Entities mostly repeat the names of the one before. */
typedef struct {
    const char *raw;
    uint32_t number;
} Recent;

typedef struct {
    Drawing *drawing;
    Scanner scanner;
    Recent layer, linetype;
    Groups groups, vertex;
    StringMap dictionaries; /* by handle: an owner, from 1 */
    LIST(const char *) owners, clips;
} Reader;

static const char *lowered(Arena *arena, const char *name)
{
    char *key = arena_text(arena, name, strlen(name));
    for (char *c = key; *c; c++)
        *c = lower_case(*c);
    return key;
}

static uint32_t layer_number(Drawing *drawing, const char *raw)
{
    Arena *scratch = &drawing->parsed->scratch;
    const char *name = dxf_decode(drawing, *raw ? raw : "0");
    StringMapEntry *slot = string_map_add(&drawing->layer_numbers, lowered(scratch, name), NULL);
    if (!slot->value) {
        PUSH_IN(scratch, drawing->layers, (Layer){name, LINETYPE_CONTINUOUS});
        slot->value = drawing->layers.count;
    }
    return (uint32_t)slot->value - 1;
}

/* Small files use the standard linetypes without defining them. */
static bool is_named_as_dashed(const char *name)
{
    static const char *const starts[] = {"acad_iso", "border", "center", "centre", "dash",
                                         "divide",   "dot",    "hidden", "phantom"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(name, starts[i]))
            return true;
    return false;
}

static uint32_t linetype_number(Drawing *drawing, const char *raw)
{
    Arena *scratch = &drawing->parsed->scratch;
    const char *name = lowered(scratch, *raw ? raw : "bylayer");
    StringMapEntry *slot = string_map_add(&drawing->linetype_numbers, name, NULL);
    if (!slot->value) {
        PUSH_IN(scratch, drawing->dashed, is_named_as_dashed(name));
        slot->value = drawing->dashed.count;
    }
    return (uint32_t)slot->value - 1;
}

static uint32_t number_of(Reader *reader, Recent *recent, uint32_t (*look_up)(Drawing *, const char *))
{
    if (!text_is(reader->scanner.value, recent->raw))
        *recent = (Recent){reader->scanner.value, look_up(reader->drawing, reader->scanner.value)};
    return recent->number;
}

static bool is_numeric(int code)
{
    return (code >= 10 && code < 100) || (code >= 210 && code < 240);
}

/* Reads the entity that the current group starts. A value that is no number is kept as NAN. */
static void read_groups(Reader *reader, Groups *groups)
{
    Scanner *scanner = &reader->scanner;
    groups_begin(groups, scanner->value);
    groups->line = scanner_line(scanner);
    bool repeats = text_is(groups->type, "LWPOLYLINE") || text_is(groups->type, "SPLINE"),
         is_hatch = text_is(groups->type, "HATCH"), embedded = false;
    for (scanner_next(scanner); scanner->code > 0; scanner_next(scanner)) {
        int code = scanner->code;
        embedded |= code == 101;
        if (is_numeric(code) && !embedded) {
            groups_add(groups, code, scanner_number(scanner), repeats);
            if (is_hatch)
                PUSH(groups->numbers, (Number){code, groups->values[code]});
        } else if (code == 5 && !groups->handle) {
            groups->handle = scanner->value;
        } else if (code == 2 && !groups->name) {
            groups->name = scanner->value;
        } else if (code == 8) {
            groups->layer = number_of(reader, &reader->layer, layer_number);
        } else if (code == 6) {
            groups->linetype = number_of(reader, &reader->linetype, linetype_number);
        } else if (code == 330) {
            groups->owner = scanner->value;
        }
    }
}

static void read_vertices(Reader *reader)
{
    enum { SPLINE_FRAME = 16 };
    Groups *groups = &reader->groups, *vertex = &reader->vertex;
    groups->has_width = group_or(groups, 40, 0) != 0 || group_or(groups, 41, 0) != 0;
    while (reader->scanner.code == 0 && text_is(reader->scanner.value, "VERTEX")) {
        read_groups(reader, vertex);
        groups->has_width |= group_or(vertex, 40, 0) != 0 || group_or(vertex, 41, 0) != 0;
        if (!(group_flags(vertex) & SPLINE_FRAME))
            PUSH(groups->points, (ControlPoint){group_point(vertex, 10), group_or(vertex, 42, 0)});
    }
}

static void count_unread(Drawing *drawing, Block *block, const Groups *groups, const char *what, bool is_harmless)
{
    enum { COMPARED = 16 };
    for (size_t i = block->unread.count; i > 0 && i + COMPARED > block->unread.count; i--) {
        Unread *unread = &block->unread.items[i - 1];
        if (unread->layer == groups->layer && text_is(unread->what, what)) {
            unread->count++;
            return;
        }
    }
    PUSH_IN(&drawing->parsed->scratch, block->unread, (Unread){what, is_harmless, groups->layer, groups->line, 1});
}

/* Returns what kind of annotation the entity is, or NULL. */
static const char *annotation_kind(const Drawing *drawing, const Groups *groups)
{
    if (word_in(groups->type, TEXTS))
        return "text";
    bool on_defpoints = starts_with_any_case(drawing->layers.items[groups->layer].name, "defpoints");
    if (word_in(groups->type, DIMENSIONS) || (on_defpoints && text_is(groups->type, "POINT")))
        return "dimensions";
    return text_is(groups->type, "VIEWPORT") ? "paper space" : NULL;
}

static void add_entity(Drawing *drawing, Block *block, Groups *groups)
{
    enum { POLYLINE_MESHES = 16 | 64 };
    Arena *scratch = &drawing->parsed->scratch;
    bool is_hatch = text_is(groups->type, "HATCH"), is_invisible = group_or(groups, 60, 0) == 1;
    if (text_is(groups->type, "SEQEND"))
        return;
    if (block == &drawing->model && group_or(groups, 67, 0) == 1) {
        count_unread(drawing, block, groups, "paper space", true);
    } else if (is_hatch) {
        Entity hatch = {.layer = groups->layer, .line = groups->line, .handle = groups->handle};
        if (!is_invisible && hatch_make(scratch, groups, &hatch))
            PUSH(block->entities, hatch);
        else
            count_unread(drawing, block, groups, is_invisible ? "hatches" : "HATCH with a broken boundary",
                         is_invisible);
    } else if (!entity_is_read(groups->type)) {
        const char *kind = annotation_kind(drawing, groups);
        count_unread(drawing, block, groups, kind ? kind : groups->type, kind != NULL);
    } else if (text_is(groups->type, "POLYLINE") && group_flags(groups) & POLYLINE_MESHES) {
        count_unread(drawing, block, groups, "POLYLINE mesh", false);
    } else if (is_invisible) {
        count_unread(drawing, block, groups, "marked invisible", false);
    } else {
        PUSH(block->entities, entity_make(scratch, groups));
    }
}

static Block *begin_block(Drawing *drawing, const Groups *groups)
{
    enum { ATTACHED = 4, OVERLAID = 8 };
    if (word_in(or_empty(groups->name), "*model_space $model_space"))
        return &drawing->model;
    Arena *scratch = &drawing->parsed->scratch;
    Block *block = NEW(scratch, Block, 1);
    *block = (Block){.base = group_point(groups, 10), .external = group_flags(groups) & (ATTACHED | OVERLAID)};
    PUSH_IN(scratch, drawing->blocks, block);
    string_map_add(&drawing->block_numbers, or_empty(groups->name), NULL)->value = drawing->blocks.count;
    return block;
}

static Unit unit_numbered(double number)
{
    static const Unit units[] = {
        [1] = UNIT_INCH,       [2] = UNIT_FOOT,        [3] = UNIT_MILE,       [4] = UNIT_MILLIMETRE,
        [5] = UNIT_CENTIMETRE, [6] = UNIT_METRE,       [7] = UNIT_KILOMETRE,  [9] = UNIT_MIL,
        [10] = UNIT_YARD,      [13] = UNIT_MICROMETRE, [14] = UNIT_DECIMETRE, [21] = UNIT_SURVEY_FOOT};
    size_t count = COUNT_OF(units);
    return number > 0 && number < (double)count ? units[(size_t)number] : UNIT_NONE;
}

static void read_header(Reader *reader)
{
    Scanner *scanner = &reader->scanner;
    ParsedChunk *parsed = reader->drawing->parsed;
    const char *variable = "", *version = "", *code_page = "";
    for (; scanner->code > 0; scanner_next(scanner)) {
        variable = scanner->code == 9 ? scanner->value : variable;
        version = scanner->code == 1 && text_is(variable, "$ACADVER") ? scanner->value : version;
        code_page = scanner->code == 3 && text_is(variable, "$DWGCODEPAGE") ? scanner->value : code_page;
        if (scanner->code == 70 && text_is(variable, "$INSUNITS"))
            parsed_set_unit(parsed, unit_numbered(scanner_number(scanner)));
    }
    if (!parsed->options->encoding && !parsed->input->source.encoding && strcmp(version, "AC1021") < 0)
        reader->drawing->code_page = code_page_named(&parsed->scratch, code_page);
}

/* Of what stands outside every block, only this bears on the geometry. */
static void take_record(Reader *reader)
{
    enum { FROZEN = 1 };
    Drawing *drawing = reader->drawing;
    Arena *scratch = &drawing->parsed->scratch;
    const Groups *groups = &reader->groups;
    if (text_is(groups->type, "LAYER") && groups->name) {
        uint32_t layer = layer_number(drawing, groups->name);
        drawing->layers.items[layer].hidden = group_or(groups, 62, 0) < 0 || group_flags(groups) & FROZEN;
        drawing->layers.items[layer].linetype = groups->linetype;
    } else if (text_is(groups->type, "LTYPE") && groups->name) {
        uint32_t linetype = linetype_number(drawing, groups->name);
        drawing->dashed.items[linetype] |= linetype > LINETYPE_CONTINUOUS && group_or(groups, 73, 0) > 1;
    } else if (text_is(groups->type, "DICTIONARY") && groups->handle && groups->owner) {
        PUSH_IN(scratch, reader->owners, groups->owner);
        string_map_add(&reader->dictionaries, groups->handle, NULL)->value = reader->owners.count;
    } else if (text_is(groups->type, "SPATIAL_FILTER") && groups->owner && group_or(groups, 71, 1) != 0) {
        PUSH_IN(scratch, reader->clips, groups->owner);
    } else if (entity_is_read(groups->type)) {
        count_unread(drawing, &drawing->model, groups, "outside every block and the ENTITIES section", false);
    }
}

static void read_section(Reader *reader)
{
    Drawing *drawing = reader->drawing;
    Scanner *scanner = &reader->scanner;
    Groups *groups = &reader->groups;
    assert(drawing);
    scanner_next(scanner);
    const char *section = scanner->code == 2 ? scanner->value : "";
    if (text_is(section, "HEADER"))
        read_header(reader);
    while (scanner->code > 0)
        scanner_next(scanner);
    Block *block = text_is(section, "ENTITIES") ? &drawing->model : NULL;
    bool has_blocks = text_is(section, "BLOCKS");
    while (scanner->code == 0 && !word_in(scanner->value, "ENDSEC SECTION EOF")) {
        read_groups(reader, groups);
        if (groups->name && word_in(groups->type, "BLOCK INSERT"))
            groups->name = lowered(&drawing->parsed->scratch, groups->spelling = dxf_decode(drawing, groups->name));
        if (text_is(groups->type, "POLYLINE"))
            read_vertices(reader);
        if (scanner->code < 0)
            return; /* it may be only half there */
        if (has_blocks && word_in(groups->type, "BLOCK ENDBLK"))
            block = groups->type[0] == 'B' ? begin_block(drawing, groups) : NULL;
        else if (block)
            add_entity(drawing, block, groups);
        else
            take_record(reader);
    }
}

/* A clip belongs to a dictionary, which is in the extension dictionary of its insert. */
static void find_clipped_inserts(Reader *reader)
{
    for (size_t i = 0; i < reader->clips.count; i++) {
        const char *handle = reader->clips.items[i];
        for (int level = 0; level < 2; level++) {
            const StringMapEntry *slot = string_map_find(&reader->dictionaries, handle);
            handle = slot ? reader->owners.items[slot->value - 1] : handle;
        }
        string_map_add(&reader->drawing->clipped, handle, NULL);
    }
}

static void check_end(const Scanner *scanner)
{
    if (scanner->code < 0 && !scanner->broken)
        parsed_error(scanner->parsed, scanner->code_bytes ? 0 : scanner->line - 1,
                     "the drawing ends without its EOF mark; check that the file was not cut off");
    else if (find_bytes(scanner->at, (size_t)(scanner->end - scanner->at), "ENTITIES", strlen("ENTITIES")))
        account_left_out(scanner->parsed, WARN_LEFT_OUT, "entities after the EOF mark", NULL, scanner_line(scanner),
                         "another drawing follows the EOF mark, and is left out; give each as a file of its own");
}

void drawing_parse(Drawing *drawing, char *bytes, size_t length)
{
    ParsedChunk *parsed = drawing->parsed;
    bool binary = parsed->input->source.binary;
    Reader reader = {drawing, scanner_open(parsed, bytes, length, binary)};
    Scanner *scanner = &reader.scanner;
    drawing->code_page = binary ? parsed->options->encoding : NULL; /* text has been decoded already */
    layer_number(drawing, "0");
    linetype_number(drawing, "bylayer");
    linetype_number(drawing, "byblock");
    linetype_number(drawing, "continuous");
    while (scanner->code >= 0 && !(scanner->code == 0 && starts_with(scanner->value, "EOF"))) {
        if (scanner->code == 0 && text_is(scanner->value, "SECTION")) {
            read_section(&reader);
        } else if (scanner->code == 0 && entity_is_read(scanner->value)) {
            read_groups(&reader, &reader.groups);
            take_record(&reader);
        } else {
            scanner_next(scanner);
        }
    }
    check_end(scanner);
    find_clipped_inserts(&reader);
    groups_release(&reader.groups);
    groups_release(&reader.vertex);
    string_map_release(&reader.dictionaries);
}
