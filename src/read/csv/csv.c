/* A chunk of a table. */
#include "base/os.h"
#include "read/csv/audit.h"
#include "read/csv/derived.h"
#include "read/csv/detect.h"
#include "read/csv/entries.h"
#include "read/csv/id_pairs.h"
#include "read/csv/shapes.h"
#include "read/csv/vertices.h"

static bool lacks_id(const Table *table, const Row *row)
{
    return !row_cell(row, table->sides[SIDE_ONLY].of[ROLE_ID]).length;
}

static bool last_line_lacks_id(const Table *table, const char *text, size_t length)
{
    while (length && is_space(text[length - 1]))
        length--;
    const char *before = find_last_byte(text, '\n', length), *start = before ? before + 1 : text;
    Arena arena = {0};
    Rows rows = rows_of_copy(&arena, (Span){start, (size_t)(text + length - start)}, 1, table->separator);
    Row row = {0};
    bool lacks = rows_next(&rows, &row) && row.cells.count == table->width && lacks_id(table, &row);
    RELEASE(row.cells);
    arena_release(&arena);
    return lacks;
}

static void doubt_sums(ParsedChunk *parsed, uint64_t line)
{
    account_doubt(parsed, WARN_DOUBTFUL_READING, "total", line,
                  "the last row has no id, and is read as a shape; remove it if it holds sums");
}

static size_t find_cut(Input *input, Chunk *chunk)
{
    Table *table = input->state;
    size_t from = input->scanned;
    input->scanned = input->pending.count;
    size_t cut = rows_scan(&table->scan, input->pending.items, from, input->pending.count, table->separator);
    if (cut && table->may_end_in_sums)
        table->cut_after_unnamed = last_line_lacks_id(table, input->pending.items, cut);
    return cut;
}

static void take_row(ParsedChunk *parsed, const Table *table, const Row *row, RowLog *seen, VertexTable *vertices)
{
    RowRecord record = {{.parsed = parsed, .line = row->line}, table, row, seen};
    switch (table->kind) {
    case TABLE_SHAPES:
        row_take_shape(&record);
        break;
    case TABLE_PAIRS:
        row_take_pair(&record);
        break;
    case TABLE_ID_PAIRS:
        id_pairs_take(parsed, table, row);
        break;
    case TABLE_VERTICES:
        vertices_take_row(vertices, &record);
        break;
    }
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    const Table *table = parsed->input->state;

    Rows rows = {chunk->text.items, chunk->text.items + chunk->text.count, chunk->line, table->separator};
    RowLog seen = {.watches = NEW_ZEROED(&parsed->scratch, Watch, table->watched.count)};
    VertexTable *vertices = table->kind == TABLE_VERTICES ? vertices_begin(parsed, table, &seen) : NULL;
    const bool derives = table->columns.count > table->width;
    const char header_mark = *table->columns.items[table->width - 1].name; /* tells most rows from a repeated header */
    parsed_set_unit(parsed, table->unit);
    Row row = {0}, whole;
    while (rows_next(&rows, &row)) {
        bool plain = !row.commented && *LAST(row.cells).start != header_mark && row.cells.count == table->width;
        if (!plain && !row_is_data(parsed, table, &row))
            continue;
        if (rows.line > row.line + 1 && !row.problem)
            audit_quotes(parsed, table, &row);
        ArenaMark mark = arena_mark(&parsed->scratch);
        if (derives)
            whole = row_with_derived(table, &row, &parsed->scratch);
        take_row(parsed, table, derives ? &whole : &row, &seen, vertices);
        if (!vertices)
            arena_rewind(&parsed->scratch, mark);
        if (table->may_end_in_sums && rows.end - rows.at < 3 && chunk->last && lacks_id(table, &row))
            doubt_sums(parsed, row.line);
    }
    if (chunk->last && !chunk->text.count && table->cut_after_unnamed) /* a pipe may close well after its last row */
        doubt_sums(parsed, chunk->line - 1);
    RELEASE(row.cells);
    if (vertices)
        vertices_end(vertices);
    audit_strata(parsed, table, &seen);
    if (rows.comments)
        account_harmless(parsed, "comments", NULL, rows.first_comment)->count += rows.comments - 1;
    if (chunk->first)
        table_enter(parsed, table, &seen, chunk->last);
}

const Format format_csv = {.name = "csv",
                           .title = "CSV",
                           .names = "csv tsv",
                           .shared_extensions = "csv tsv",
                           .begin = table_detect,
                           .find_cut = find_cut,
                           .parse = parse};
