#include "read/mesh/obj_scan.h"
#include "base/limits.h"
#include "base/os.h"
#include "read/input.h"

typedef enum { SAYS_VERTEX, SAYS_FACE, SAYS_OBJECT, SAYS_GROUP, SAYS_OTHER, SAYS_UNKNOWN } Says;

typedef struct {
    const char *keywords;
    Says says;
    Note note;
} Statement;

static const Statement statements[] = {
    {"vn", SAYS_OTHER, {"normals"}},
    {"vt", SAYS_OTHER, {"texture coordinates"}},
    {"v", SAYS_VERTEX},
    {"f fo", SAYS_FACE},
    {"o", SAYS_OBJECT},
    {"g", SAYS_GROUP},
    {"s usemtl mtllib usemap maplib mg lod bevel c_interp d_interp shadow_obj trace_obj vc",
     SAYS_OTHER,
     {"appearance"}},
    {"l", SAYS_OTHER, {"lines", "lines ('l') are not checked, only faces; delete loose edges before exporting"}},
    {"p", SAYS_OTHER, {"points", "points ('p') are not checked, only faces; delete loose vertices before exporting"}},
    {"curv surf",
     SAYS_OTHER,
     {"curves and surfaces", "free-form curves and surfaces are not checked, only faces; export them as polygons"}},
    {"vp cstype deg bmat step curv2 parm trim hole scrv sp end con ctech stech", SAYS_OTHER, {"curve parameters"}},
    {"call", SAYS_OTHER, {"calls", "a file that 'call' names is not read; give both files, with --merge"}},
};

static const Statement unknown = {
    "", SAYS_UNKNOWN, {"unknown statements", "this line is no OBJ statement, and is not read; correct or delete it"}};

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool ends_statement(char c)
{
    return c == '\n' || c == '#' || !c;
}

static const Statement *statement_at(const char **at)
{
    char keyword[16];
    size_t length = 0;
    for (const char *from = *at; length < sizeof keyword - 1 && !is_space(from[length]) && from[length]; length++)
        keyword[length] = lower_case(from[length]);
    keyword[length] = 0;
    *at += length;
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (word_in(keyword, statements[i].keywords))
            return &statements[i];
    return &unknown;
}

/* Whether the line that ends at this line feed goes on in the next. */
static bool is_continued(const char *start, const char *line_feed)
{
    while (line_feed > start && is_blank(line_feed[-1]))
        line_feed--;
    return line_feed > start && line_feed[-1] == '\\';
}

typedef struct {
    Batch *batch;
    const char *end;
    uint64_t line, more_lines; /* where the statement starts, and how many it has been continued by */
    Indices corners;
} Scanner;

__attribute__((noinline)) static const char *skip_long_gap(Scanner *scanner, const char *at)
{
    for (;; at++) {
        const char *after = *at == '\\' ? at + 1 + strspn(at + 1, " \t\r") : at;
        if (after > at && *after == '\n') {
            scanner->more_lines++;
            at = after;
        } else if (!is_blank(*at)) {
            return at;
        }
    }
}

static inline const char *skip_gap(Scanner *scanner, const char *at)
{
    at += *at == ' ';
    return is_blank(*at) || *at == '\\' ? skip_long_gap(scanner, at) : at;
}

static inline bool ends_word(char c)
{
    return c == ' ' || ends_statement(c) || is_blank(c) || c == '\\';
}

/* A weight or a colour may follow the coordinates. */
static inline const char *scan_vertex(Scanner *scanner, const char *at)
{
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        at = skip_gap(scanner, at);
        const char *end = coordinate_read(at, &xyz[i]);
        if (!end || !ends_word(*end) || !(fabs(xyz[i]) <= LIMIT_MAGNITUDE)) {
            PUSH(scanner->batch->vertices, bad_vertex(scanner->line));
            return at;
        }
        at = end;
    }
    PUSH(scanner->batch->vertices, (Vec3){xyz[0], xyz[1], xyz[2]});
    return at;
}

/* Reads digits in padded text as a number of at most FARTHEST_INDEX, which is 0 if there are none. Up to seven are
 * taken in one word, by three multiplications that each join neighbours. */
static inline const char *read_index(const char *at, int64_t *index)
{
    uint64_t digits = load_word(at) ^ UINT64_C(0x3030303030303030);
    uint64_t others = (digits | (digits + UINT64_C(0x0606060606060606))) & UINT64_C(0xf0f0f0f0f0f0f0f0);
    int count = others ? __builtin_ctzll(others) / 8 : 0;
    if (count) {
        digits <<= 64 - 8 * count;
        digits = (digits * (10 * 0x100 + 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
        digits = (digits * (100 * 0x10000 + 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
        *index = (int64_t)(digits * (10000 * UINT64_C(0x100000000) + 1) >> 32);
        return at + count;
    }
    for (*index = 0; is_digit(*at); at++)
        *index = MIN(*index * 10 + (*at - '0'), FARTHEST_INDEX);
    return at;
}

static const char *refuse(Scanner *scanner, const char *at, const char *problem)
{
    batch_mark(scanner->batch, MARK_FAULT, span_of(problem), scanner->line);
    return at;
}

static const char *scan_face(Scanner *scanner, const char *at)
{
    Batch *batch = scanner->batch;
    Indices *corners = &scanner->corners;
    corners->count = 0;
    for (at = skip_gap(scanner, at); !ends_statement(*at); at = skip_gap(scanner, at)) {
        bool counts_back = *at == '-';
        int64_t index = 0;
        at = read_index(at + (counts_back || *at == '+'), &index);
        if (*at == '/') /* the texture's and the normal's follow */
            while (is_digit(*at) || *at == '/' || *at == '-')
                at++;
        if (!index || !ends_word(*at))
            return refuse(scanner, at,
                          "a corner of a face is not the number of a vertex, which counts from 1; correct it, or "
                          "export the file again");
        if (corners->count == LIMIT_VERTICES)
            return refuse(scanner, at, "a face has more corners than the limit; export it as triangles");
        int64_t place = (int64_t)batch->vertices.count - index;
        if (counts_back && place < batch->next.lowest.index)
            batch->next.lowest = (Mention){place, scanner->line};
        else if (!counts_back && index > batch->next.highest.index)
            batch->next.highest = (Mention){index, scanner->line};
        PUSH(*corners, counts_back ? batch_corner(place) : (uint32_t)index - 1);
    }
    if (corners->count >= 3)
        batch_add_face(batch, corners->items, corners->count, scanner->line);
    else if (at == scanner->end)
        batch->ends_in_a_face = true;
    else
        refuse(scanner, at, "a face has fewer than three corners; correct it, or export the file again");
    return at;
}

/* Takes the usual line, "f 1 2 3", at about half the cost, and leaves any other to scan_face(). */
static inline const char *scan_plain_face(Scanner *scanner, const char *start)
{
    int64_t a = 0, b = 0, c = 0;
    const char *at = read_index(start + 1, &a);
    if (*at == ' ')
        at = read_index(at + 1, &b);
    if (*at == ' ')
        at = read_index(at + 1, &c);
    at += *at == '\r';
    if (*at != '\n' || !a || !b || !c)
        return scan_face(scanner, start);
    Batch *batch = scanner->batch;
    int64_t highest = MAX(a, MAX(b, c));
    bool is_higher = highest > batch->next.highest.index;
    batch->next.highest.line = is_higher ? scanner->line : batch->next.highest.line;
    batch->next.highest.index = is_higher ? highest : batch->next.highest.index;
    batch_add_face(batch, (uint32_t[]){(uint32_t)a - 1, (uint32_t)b - 1, (uint32_t)c - 1}, 3, scanner->line);
    return at;
}

/* A name runs to the end of its line, with any spaces. A # within a word is part of it. */
static const char *scan_name(Scanner *scanner, const char *at, MarkKind kind)
{
    at = skip_gap(scanner, at);
    const char *end = at;
    while (*end && *end != '\n' && !(*end == '#' && is_blank(end[-1]) && is_space(end[1])))
        end++;
    Span name = span_trimmed((Span){at, (size_t)(end - at)});
    batch_mark(scanner->batch, kind, kind == MARK_GROUP && span_is(name, "default") ? span_of("") : name,
               scanner->line);
    return end;
}

__attribute__((noinline)) static const char *scan_statement(Scanner *scanner, const char *at)
{
    while (is_blank(*at) || *at == '\x1a' || starts_with(at, "\xef\xbb\xbf")) /* as joined or DOS files have them */
        at += *at == '\xef' ? 3 : 1;
    if (ends_statement(*at))
        return at;
    const Statement *statement = statement_at(&at);
    switch (statement->says) {
    case SAYS_VERTEX:
        return scan_vertex(scanner, at);
    case SAYS_FACE:
        return scan_face(scanner, at);
    case SAYS_OBJECT:
        return scan_name(scanner, at, MARK_OBJECT);
    case SAYS_GROUP:
        return scan_name(scanner, at, MARK_GROUP);
    case SAYS_OTHER:
    case SAYS_UNKNOWN:
        batch_note(scanner->batch, &statement->note, scanner->line);
        return at;
    }
    UNREACHABLE();
}

/* Returns the end of the statement. A backslash continues it only if numbers follow, since a path or a comment may end
 * in one. */
static const char *skip_rest(Scanner *scanner, const char *at)
{
    for (;; at++, scanner->more_lines++) {
        const char *start = at;
        at += strcspn(at, "\n");
        if (!*at && at < scanner->end) {
            refuse(scanner, at, "the line holds a NUL byte, so the file is damaged; export it again");
            at = memchr(at, '\n', (size_t)(scanner->end - at));
            return at ? at : scanner->end;
        }
        const char *next = *at ? at + 1 + strspn(at + 1, " \t") : at;
        if (!is_continued(start, at) || !(is_digit(*next) || *next == '-' || *next == '.'))
            return at;
    }
}

void obj_scan(const Chunk *chunk, Batch *batch)
{
    Scanner scanner = {batch, chunk->text.items + chunk->text.count, chunk->line};
    for (const char *at = chunk->text.items; at < scanner.end; at++) {
        if (at[0] == 'f' && at[1] == ' ')
            at = scan_plain_face(&scanner, at + 1);
        else if (at[0] == 'v' && at[1] == ' ')
            at = scan_vertex(&scanner, at + 1);
        else if (at[0] == 'v' && (at[1] == 'n' || at[1] == 't') && at[2] == ' ')
            batch_note(batch, &statements[at[1] == 't'].note, scanner.line);
        else
            at = scan_statement(&scanner, at);
        if (*at != '\n')
            at = skip_rest(&scanner, at);
        scanner.line += 1 + scanner.more_lines;
        scanner.more_lines = 0;
    }
    batch_mark(batch, MARK_CHUNK_END, (Span){0}, scanner.line - 1);
    RELEASE(scanner.corners);
}

size_t obj_find_cut(Input *input, Chunk *chunk)
{
    const char *text = input->pending.items, *from = text + input->scanned, *end = text + input->pending.count;
    input->scanned = input->pending.count;
    while ((end = find_last_byte(from, '\n', (size_t)(end - from))) && is_continued(text, end))
        continue;
    return end ? (size_t)(end + 1 - text) : 0;
}

static bool has_three_numbers(const char *at)
{
    for (int i = 0; i < 3; i++) {
        at += strspn(at, " \t");
        if (*at == '\\')
            return true;
        if (!is_digit(at[strspn(at, "+-.")]))
            return false;
        at += strcspn(at, " \t\n");
    }
    return true;
}

/* A table with blanks between its cells may have a row called v or f, but it has others too. */
bool obj_recognises(Span head)
{
    enum { STATEMENTS_JUDGED = 200, KNOWN_FOR_EACH_UNKNOWN = 4 };
    size_t known = 0, others = 0, vertices = 0;
    bool opens_well = false;
    for (const char *at = skip_comment_lines(head.start); *at && known + others < STATEMENTS_JUDGED;) {
        const char *start = at;
        Says says = statement_at(&at)->says;
        vertices += says == SAYS_VERTEX && has_three_numbers(at);
        if (!known && !others)
            opens_well = says == SAYS_OBJECT || says == SAYS_GROUP || says == SAYS_FACE ||
                         starts_with(start, "mtllib") || starts_with(start, "usemtl") || starts_with(start, "vn") ||
                         starts_with(start, "vt");
        *(says == SAYS_UNKNOWN ? &others : &known) += 1;
        while (*(at += strcspn(at, "\n")) && says != SAYS_UNKNOWN && is_continued(start, at))
            at++;
        at = skip_comment_lines(at);
    }
    if (!others)
        return vertices || opens_well;
    return vertices >= 3 && (known >= KNOWN_FOR_EACH_UNKNOWN * others || vertices > others);
}
