#include "read/csv/cells.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/os.h"

#include <math.h>

static inline bool is_padding(char c, char separator)
{
    return c == ' ' || c == '\r' || (c == '\t' && separator != '\t');
}

/* "#7" and "#crate" may be ids, and "####" a value that a spreadsheet could not show, so those are left to the caller.
 */
static inline bool is_plain_comment(const char *at, char separator)
{
    if (at[0] == '#')
        return at[1] == ' ' || (at[1] == '#' && at[strspn(at, "#")] != separator);
    return at[0] == '/' && at[1] == '/';
}

static Span take_quoted(Rows *rows, Row *row)
{
    char *start = ++rows->at, *out = start, *at = start;
    for (; at < rows->end && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        rows->line += *at == '\n';
        if (*at != '\r' || at[1] != '\n')
            *out++ = *at;
    }
    if (at == rows->end)
        row->problem = "a quoted cell is never closed; add the closing quote, or check that the file was not cut off";
    for (at += at < rows->end; at < rows->end && *at != rows->separator && *at != '\n'; at++)
        if (!is_padding(*at, rows->separator))
            row->problem = "text follows a cell's closing quote; double the quotes that are within the cell";
    rows->at = at;
    return (Span){start, (size_t)(out - start)};
}

/* Where cells may end, among the SIMD_BYTES bytes from `start`. */
typedef struct {
    char *start;
    uint64_t ends;
} Window;

static inline char *cell_end(const Rows *rows, Window *window, char *at)
{
    for (;;) {
        uint64_t ends = at - window->start < SIMD_BYTES ? window->ends >> (at - window->start) : 0;
        if (ends)
            return MIN(at + __builtin_ctzll(ends), rows->end);
        at = MAX(at, window->start + SIMD_BYTES);
        if (at >= rows->end)
            return rows->end;
        *window = (Window){at, simd.mark_cell_ends(at, rows->separator)};
    }
}

/* Returns whether any cell has content. */
static bool take_row(Rows *rows, Row *row)
{
    size_t count = 0;
    char *at = rows->at, *const end = rows->end, separator = rows->separator, stop = separator;
    Window window = {at, simd.mark_cell_ends(at, separator)};
    *row = (Row){.cells = row->cells, .line = rows->line, .commented = *at == '#'};
    row->cells.count = 0;
    RESERVE(row->cells, SIMD_BYTES);
    /* First the cells within the window that have no quotes or padding to see to, which is most often all. */
    Span *cells = row->cells.items;
    for (uint64_t ends = window.ends; ends && stop == separator; ends &= ends - 1) {
        char *after = window.start + __builtin_ctzll(ends);
        if (after == at || after >= end || *at <= '"' || after[-1] <= ' ')
            break;
        cells[count++] = (Span){at, (size_t)(after - at)};
        stop = *after;
        *after = '\0';
        at = after + 1;
    }
    row->cells.count = count;
    size_t content = (size_t)(at - window.start) - count;
    while (stop == separator) {
        while (is_padding(*at, separator))
            at++;
        Span cell = {at, 0};
        if (*at == '"') {
            rows->at = at;
            cell = take_quoted(rows, row);
            at = rows->at;
        } else {
            at = cell_end(rows, &window, at);
            cell.length = (size_t)(at - cell.start);
            while (cell.length && is_padding(cell.start[cell.length - 1], separator))
                cell.length--;
        }
        stop = *at;
        at += at < end;
        ((char *)cell.start)[cell.length] = '\0';
        content += cell.length;
        if (row->cells.count < LIMIT_COLUMNS)
            PUSH(row->cells, cell);
        else
            row->problem = "the row is past the limit on columns; put a long outline in one geometry cell";
    }
    row->terminated = stop == '\n';
    rows->at = at;
    rows->line++;
    return row->problem || content > (row->cells.items[0].start[0] == '\x1a'); /* DOS ended a file with Ctrl-Z */
}

bool rows_next(Rows *rows, Row *row)
{
    while (rows->at < rows->end) {
        if (is_plain_comment(rows->at, rows->separator)) {
            char *newline = memchr(rows->at, '\n', (size_t)(rows->end - rows->at));
            rows->at = newline ? newline + 1 : rows->end;
            rows->first_comment = rows->comments++ ? rows->first_comment : rows->line;
            rows->line++;
        } else if (take_row(rows, row)) {
            return true;
        }
    }
    return false;
}

Rows rows_of_copy(Arena *arena, Span text, uint64_t line, char separator)
{
    char *copy = memcpy(arena_zeroed(arena, text.length + BUFFER_PADDING), text.start, text.length);
    return (Rows){copy, copy + text.length, line, separator};
}

Row row_copy(Arena *arena, const Row *row)
{
    Row copy = *row;
    copy.cells.items = arena_copy(arena, row->cells.items, row->cells.count * sizeof(Span));
    return copy;
}

size_t rows_scan(RowScan *scan, const char *text, size_t from, size_t to, char separator)
{
    assert(from <= to);
    size_t cut = 0;
    const char *newline =
        scan->quoted || memchr(text + from, '"', to - from) ? NULL : find_last_byte(text + from, '\n', to - from);
    for (size_t at = newline ? (size_t)(newline - text) : from; at < to; at++) {
        char c = text[at];
        if (scan->quoted) {
            scan->quoted = c != '"'; /* a doubled quote closes the cell and opens it again */
        } else if (c == '\n') {
            *scan = (RowScan){0};
            cut = at + 1;
        } else {
            scan->comment |= !scan->within_row && is_plain_comment(text + at, separator);
            scan->within_row = true;
            scan->quoted = c == '"' && !scan->within_cell && !scan->comment;
            scan->within_cell = c != separator && !scan->quoted && (scan->within_cell || !is_padding(c, separator));
        }
    }
    return cut;
}

/* The length of a space or apostrophe of any kind, which only ever separates thousands. */
static size_t spacer_length(const char *at)
{
    static const char *const spacers[] = {" ", "'", "\xc2\xa0", "\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99"};
    for (size_t i = 0; i < COUNT_OF(spacers); i++)
        if (starts_with(at, spacers[i]))
            return strlen(spacers[i]);
    return 0;
}

/* Groups of three digits, or in the Indian manner of two before the last three. */
static bool is_grouped(const char *digits, size_t length, char separator)
{
    size_t run = 0, groups = 0;
    for (size_t i = 0; i < length; i++) {
        if (is_digit(digits[i])) {
            run++;
            continue;
        }
        if (digits[i] != separator || run == 0 || run > 3 || (groups && run < 2) || digits[0] == '0')
            return false;
        groups++;
        run = 0;
    }
    return !groups || run == 3;
}

/* Copies the cell with every spacer as a space, and a typographic minus as a plain one. */
static bool simplify(Span cell, char *out, size_t room)
{
    const char *at = cell.start, *end = at + cell.length;
    char *start = out;
    while (at < end && out + 1 < start + room) {
        size_t spacer = spacer_length(at);
        bool minus = starts_with(at, "\xe2\x88\x92");
        if (spacer) {
            if (out > start)
                *out++ = ' ';
            at += spacer;
        } else {
            *out++ = (char)(minus ? '-' : *at);
            at += minus ? 3 : 1;
        }
    }
    while (out > start && out[-1] == ' ')
        out--;
    *out = '\0';
    return at >= end && strlen(start) == (size_t)(out - start);
}

NumberRead cell_number(Span cell, char mark, double *value, char *shown)
{
    char text[400];
    *shown = 0;
    if (!simplify(cell, text, sizeof text))
        return NUMBER_NONE;
    char *digits = text + (*text == '-' || *text == '+');
    size_t length = strspn(digits, "0123456789., "), last = length;
    while (last > 0 && digits[last - 1] != '.' && digits[last - 1] != ',')
        last--;
    char final = (char)(last ? digits[last - 1] : 0), other = final == '.' ? ',' : '.';
    bool thousands = last && is_grouped(digits, length, final) && !digits[length];
    bool repeated = last && memchr(digits, final, last - 1);
    if (thousands && !repeated && !mark && final == ',')
        return NUMBER_AMBIGUOUS;
    if (last && (!thousands || repeated))
        *shown = (char)(repeated ? other : final);
    size_t whole = !last || (thousands && (repeated || mark == other)) ? length : last - 1;
    char separator = (char)(whole == length ? final : other);
    if (memchr(digits, ' ', whole))
        separator = ' ';
    if (!is_grouped(digits, whole, separator))
        return NUMBER_NONE;
    char *out = digits;
    for (size_t i = 0; digits[i]; i++)
        if (i >= whole || is_digit(digits[i]))
            *out++ = (char)(i == whole && whole < length ? '.' : digits[i]);
    *out = '\0';
    return number_parse(text, value) ? NUMBER_READ : NUMBER_NONE;
}

bool cell_value(Span cell, double *value)
{
    char shown = 0;
    if (cell.length && number_read(cell.start, value) == cell.start + cell.length && isfinite(*value))
        return true;
    while (cell.length && (is_letter(cell.start[cell.length - 1]) || cell.start[cell.length - 1] & 0x80))
        cell.length--;
    return cell.length && cell_number(cell, '.', value, &shown) == NUMBER_READ;
}

bool cell_is_formula_error(Span cell)
{
    return *cell.start == '#' && !strpbrk(cell.start, "abcdefghijklmnopqrstuvwxyz ") &&
           (strpbrk(cell.start, "!?") || word_in(cell.start, "#N/A #NV #N/D #N/B #Н/Д"));
}

bool cell_is_number(Span cell)
{
    double value = 0;
    return cell_value(cell, &value);
}
