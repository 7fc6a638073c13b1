/* STL, and the syntax of its text form. */
#include "base/os.h"
#include "read/account.h"
#include "read/mesh/stl_binary.h"
#include "read/mesh/text_mesh.h"

/* The end of the keyword if it is at `at`, in any case; else NULL. */
static inline const char *after(const char *at, const char *keyword)
{
    for (; *keyword; at++, keyword++)
        if ((*at | 0x20) != *keyword)
            return NULL;
    return is_space(*at) || !*at ? at : NULL;
}

/* A name runs to the end of the line, unless the whole file is on one. */
static const char *name_end(const char *at)
{
    for (; *at && *at != '\n'; at++) {
        const char *facet = is_space(*at) ? after(at + 1, "facet") : NULL;
        if (facet && after(skip_spaces(facet), "normal"))
            break;
    }
    return at;
}

static bool recognises(Span head)
{
    const char *at = skip_comment_lines(head.start), *name = starts_with_any_case(at, "solid") ? at + 5 : NULL;
    if (!name)
        return (at = after(at, "facet")) && after(skip_spaces(at), "normal");
    at = skip_comment_lines(name_end(name));
    if (!*at) /* a pipe has paused, or the file is cut off */
        return is_space(*name) && !strpbrk(name, ",;\t");
    return after(at, "facet") || starts_with_any_case(at, "endsolid") || after(at, "color");
}

/* Before the last line that begins a facet or a solid. */
static size_t find_cut(Input *input, Chunk *chunk)
{
    const char *text = input->pending.items, *from = text + input->scanned, *end = text + input->pending.count;
    input->scanned = input->pending.count;
    while ((end = find_last_byte(from, '\n', (size_t)(end - from)))) {
        const char *word = end + 1 + strspn(end + 1, " \t"), *rest = after(word, "facet");
        rest = rest ? rest : after(word, "solid");
        if (rest && *rest)
            return (size_t)(end + 1 - text);
    }
    return 0;
}

typedef struct {
    Batch *batch;
    const char *end;
    uint64_t line;
    bool in_facet;
    Indices corners;
    VertexCache cache;
} Scanner;

static inline const char *skip_gap(Scanner *scanner, const char *at)
{
    for (; is_space(*at); at++)
        scanner->line += *at == '\n';
    return at;
}

static inline const char *skip_word(const char *at)
{
    while ((unsigned char)*at > ' ')
        at++;
    return at;
}

static void refuse(Scanner *scanner, const char *problem)
{
    batch_mark(scanner->batch, MARK_FAULT, span_of(problem), scanner->line);
}

static const char *scan_vertex(Scanner *scanner, const char *at)
{
    double xyz[3] = {0};
    uint64_t line = scanner->line;
    bool is_good = true;
    for (int i = 0; i < 3; i++) {
        at = skip_gap(scanner, at);
        if (after(at, "vertex") || after(at, "endloop")) {
            is_good = false;
            break;
        }
        const char *end = coordinate_read(at, &xyz[i]);
        at = skip_word(end ? end : at);
        is_good &= at == end && fabs(xyz[i]) <= LIMIT_MAGNITUDE;
    }
    Vec3 vertex = is_good ? (Vec3){xyz[0], xyz[1], xyz[2]} : bad_vertex(line);
    PUSH(scanner->corners, batch_corner(vertex_cached(&scanner->cache, &scanner->batch->vertices, vertex)));
    scanner->in_facet = true;
    return at;
}

/* Normals are not needed, and are often nan or the like. */
static const char *skip_normal(Scanner *scanner, const char *at)
{
    for (int i = 0; i < 3; i++) {
        at = skip_gap(scanner, at);
        if (!after(at, "outer") && !after(at, "vertex"))
            at = skip_word(at);
    }
    return at;
}

static void end_loop(Scanner *scanner)
{
    if (scanner->corners.count < 3 || scanner->corners.count > LIMIT_VERTICES)
        refuse(scanner, "a facet does not have three vertices; correct it, or export the file again");
    else
        batch_add_face(scanner->batch, scanner->corners.items, scanner->corners.count, scanner->line);
    scanner->corners.count = 0;
    scanner->in_facet = false;
}

static void end_any_loop(Scanner *scanner)
{
    if (scanner->in_facet)
        end_loop(scanner);
}

static const char *scan_solid(Scanner *scanner, const char *at, MarkKind kind)
{
    end_any_loop(scanner);
    const char *end = name_end(at), *next = NULL;
    for (const char *word = at; kind == MARK_OBJECT_END && word < end; word++) /* files joined with no line end */
        if (starts_with_any_case(word, "solid") && after(skip_spaces(end), "facet") && !next)
            next = word;
    Span name = span_trimmed((Span){at, (size_t)(end - at)});
    if (name.length >= 2 && name.start[0] == '"' && name.start[name.length - 1] == '"')
        name = (Span){name.start + 1, name.length - 2};
    batch_mark(scanner->batch, kind, name, scanner->line);
    return next ? next : end;
}

/* Returns what follows the word at `at` and its values. */
static const char *scan_word(Scanner *scanner, const char *at)
{
    static const Note colours = {"appearance"};
    const char *rest = NULL;
    if ((rest = after(at, "vertex")))
        return scan_vertex(scanner, rest);
    if ((rest = after(at, "endloop")) || (rest = after(at, "endfacet")) || (rest = after(at, "facet"))) {
        end_any_loop(scanner);
        scanner->in_facet = lower_case(*at) == 'f';
        return rest;
    }
    if ((rest = after(at, "normal")))
        return skip_normal(scanner, rest);
    if ((rest = after(at, "outer")) || (rest = after(at, "loop")))
        return rest;
    if (starts_with_any_case(at, "solid"))
        return scan_solid(scanner, at + strlen("solid"), MARK_OBJECT);
    if (starts_with_any_case(at, "endsolid") || starts_with_any_case(at, "end solid"))
        return scan_solid(scanner, at + strlen("endsolid") + (at[3] == ' '), MARK_OBJECT_END);
    if (starts_with_any_case(at, "end loop") || starts_with_any_case(at, "end facet")) {
        end_any_loop(scanner);
        return skip_word(at + strlen("end "));
    }
    if (starts_with(at, "\xef\xbb\xbf"))
        return at + 3;
    const char *line_end = memchr(at, '\n', (size_t)(scanner->end - at));
    if (after(at, "color")) {
        batch_note(scanner->batch, &colours, scanner->line);
    } else if (*at == '#' || starts_with(at, "//")) {
        return line_end ? line_end : scanner->end;
    } else if (*at == '\x1a' || !*at) { /* padding */
        while (at < scanner->end && (*at == '\x1a' || !*at))
            at++;
        if (*skip_spaces(at))
            refuse(scanner, "the line holds a NUL or control byte, so the file is damaged; export it again");
        return at;
    } else if (skip_word(at) == scanner->end) {
        scanner->batch->ends_in_a_face = true;
    } else {
        refuse(scanner, "this line is not part of a facet; correct it, or export the file again");
    }
    return line_end ? line_end : scanner->end;
}

static void scan(const Chunk *chunk, Batch *batch)
{
    Scanner scanner = {batch, chunk->text.items + chunk->text.count, chunk->line};
    for (const char *at = chunk->text.items; (at = skip_gap(&scanner, at)) < scanner.end;)
        at = scan_word(&scanner, at);
    if (chunk->last)
        batch->ends_in_a_face |= scanner.in_facet;
    else
        end_any_loop(&scanner);
    batch_mark(batch, MARK_CHUNK_END, (Span){0}, scanner.line - (chunk->text.count && scanner.end[-1] == '\n'));
    RELEASE(scanner.corners);
}

static void add_objects(TextMesh *mesh)
{
    ParsedChunk *parsed = mesh->model.parsed;
    const FaceSet *last = mesh->sets.count ? LAST(mesh->sets) : NULL;
    bool looks_whole = last && !face_set_is_open(last) && !mesh->ends_in_an_empty_object;
    if (mesh->ends_in_a_face || (mesh->ends_in_an_object && !looks_whole))
        parsed_error(parsed, mesh->last_line, "the file is cut off within a solid; export or fetch it again");
    else if (mesh->ends_in_an_object)
        account_doubt(parsed, WARN_DOUBTFUL_READING, "no endsolid", mesh->last_line,
                      "the file ends without 'endsolid', so it may be cut off; export it again, or add that line");
    for (size_t i = 0; i < mesh->sets.count; i++)
        text_mesh_add(mesh, mesh->sets.items[i], mesh->sets.items[i]->name, NULL);
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    if (parsed->input->source.binary)
        stl_binary_read(parsed, (Span){chunk->text.items, chunk->text.count});
    else
        text_mesh_read(parsed, chunk->rest, &(TextMeshSyntax){scan, add_objects});
}

const Format format_stl = {.name = "stl",
                           .title = "STL",
                           .names = "stl",
                           .extensions = "stl",
                           .holds_parts = true,
                           .recognises_binary = stl_binary_recognises,
                           .recognises = recognises,
                           .find_cut = find_cut,
                           .reads_on = true,
                           .parse = parse};
