/* The reports of --inspect: each file's account, as a JSON line or as a short table. */
#include "report/escape.h"
#include "report/report.h"
#include "report/sentence.h"

#include <inttypes.h>

static void add_json_layers(const FileAccount *account, Buffer *out)
{
    buffer_add_text(out, ",\"layers\":[");
    for (size_t i = 0; i < account->layer_count; i++) {
        const LayerCount *layer = &account->layers[i];
        buffer_add_text(out, i ? ",{\"layer\":" : "{\"layer\":");
        json_add_text(out, or_empty(layer->name));
        buffer_format(out, ",\"shapes\":%" PRIu64 ",\"classes\":{", layer->shapes);
        for (size_t k = 0; k < layer->class_count; k++) {
            buffer_add_text(out, k ? "," : "");
            json_add_text(out, layer->classes[k].name);
            buffer_format(out, ":%" PRIu64, layer->classes[k].shapes);
        }
        buffer_add_text(out, "}}");
    }
    buffer_add_char(out, ']');
}

/* A role that has several names in one file keeps the first. */
static bool is_first_with_role(const FileAccount *account, const AccountEntry *entry)
{
    for (const AccountEntry *earlier = account->entries.items; earlier < entry; earlier++)
        if (earlier->kind == ENTRY_USED && text_is(earlier->what, entry->what))
            return false;
    return true;
}

static void add_json_entry(const AccountEntry *entry, Buffer *out)
{
    if (entry->kind == ENTRY_USED || entry->kind == ENTRY_UNUSED) {
        json_add_text(out, entry->what);
        if (entry->kind == ENTRY_USED) {
            buffer_add_char(out, ':');
            json_add_text(out, or_empty(entry->name));
        }
        return;
    }
    buffer_add_text(out, "{\"what\":");
    json_add_text(out, entry->what);
    json_add_member(out, "layer", entry->layer);
    buffer_format(out, ",\"count\":%" PRIu64, entry->count);
    if (entry->line)
        buffer_format(out, ",\"line\":%" PRIu64, entry->line);
    json_add_member(out, "option", entry->option);
    buffer_add_char(out, '}');
}

static void add_json_entries(const FileAccount *account, EntryKind kind, const char *key, Buffer *out)
{
    buffer_format(out, ",\"%s\":%c", key, kind == ENTRY_USED ? '{' : '[');
    size_t start = out->count;
    for (const AccountEntry *entry = account->entries.items; entry != END(account->entries); entry++)
        if (entry->kind == kind && (kind != ENTRY_USED || is_first_with_role(account, entry))) {
            buffer_add_text(out, out->count > start ? "," : "");
            add_json_entry(entry, out);
        }
    buffer_add_char(out, kind == ENTRY_USED ? '}' : ']');
}

static void write_json(Report *report, const FileAccount *account, Buffer *out)
{
    if (!account->format)
        return; /* it could not be read, which is an error */
    buffer_add_text(out, "{\"file\":");
    json_add_text(out, account->file);
    json_add_member(out, "format", account->format);
    json_add_member(out, "unit", unit_name(account->unit));
    if (account->shapes)
        buffer_format(out, ",\"dims\":%d", account->dims);
    buffer_format(out, ",\"shapes\":%" PRIu64, account->shapes);
    for (int end = 0; end < 2 && account->shapes; end++) {
        buffer_add_text(out, end ? ",\"max\":" : ",\"min\":");
        json_add_vector(out, end ? account->box.high : account->box.low, account->dims);
    }
    for (size_t i = 0; i < account->scene_count; i++) {
        buffer_add_text(out, i ? "," : ",\"scenes\":[");
        json_add_text(out, account->scenes[i]);
    }
    buffer_add_text(out, account->scene_count ? "]" : "");
    add_json_layers(account, out);
    add_json_entries(account, ENTRY_USED, "used", out);
    add_json_entries(account, ENTRY_UNUSED, "unused", out);
    add_json_entries(account, ENTRY_LEFT_OUT, "left_out", out);
    add_json_entries(account, ENTRY_HARMLESS, "harmless", out);
    buffer_add_text(out, "}\n");
}

enum { LISTED = 12, ROWS = 40, WIDEST_NAME = 30 };

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; width++)
        utf8_next(&text);
    return width;
}

static const char *layer_title(const LayerCount *layer)
{
    return layer->name ? layer->name : "(none)";
}

/* Starts the next of a row's items, and returns false once there are enough. */
static bool begin_item(Buffer *out, const char *title, size_t *count)
{
    if (*count == 0 && title)
        buffer_format(out, "  %-10s", title);
    else if (*count <= LISTED)
        buffer_add_text(out, *count ? ", " : "  ");
    buffer_add_text(out, *count == LISTED ? "..." : "");
    return (*count)++ < LISTED;
}

static void add_layer_table(const FileAccount *account, Buffer *out)
{
    size_t width = strlen("layer"), classes = 0;
    for (size_t i = 0; i < account->layer_count; i++) {
        width = MAX(width, MIN(width_of(layer_title(&account->layers[i])), WIDEST_NAME));
        classes += account->layers[i].class_count;
    }
    if (!account->layer_count || (account->layer_count == 1 && !account->layers->name && !classes))
        return;
    buffer_format(out, "  %-*s  shapes%s\n", (int)width, "layer", classes ? "  classes" : "");
    for (const LayerCount *layer = account->layers; layer < account->layers + MIN(account->layer_count, ROWS);
         layer++) {
        buffer_add_text(out, "  ");
        buffer_add_printable(out, layer_title(layer));
        buffer_format(out, "%*s  %6" PRIu64, (int)(width - MIN(width, width_of(layer_title(layer)))), "",
                      layer->shapes);
        for (size_t count = 0; count < layer->class_count && begin_item(out, NULL, &count);) {
            buffer_add_printable(out, layer->classes[count - 1].name);
            buffer_format(out, " (%" PRIu64 ")", layer->classes[count - 1].shapes);
        }
        buffer_add_char(out, '\n');
    }
    if (account->layer_count > ROWS)
        buffer_format(out, "  and %zu more layers, which -f jsonl lists\n", account->layer_count - ROWS);
}

static void add_fields(const FileAccount *account, EntryKind kind, const char *title, Buffer *out)
{
    size_t count = 0;
    for (const AccountEntry *entry = account->entries.items; entry != END(account->entries); entry++) {
        if (entry->kind != kind || !begin_item(out, title, &count))
            continue;
        buffer_add_printable(out, entry->what);
        if (kind == ENTRY_USED && !text_is(entry->what, entry->name)) {
            buffer_add_char(out, '=');
            buffer_add_printable(out, or_empty(entry->name));
        }
    }
    buffer_add_text(out, count && kind == ENTRY_UNUSED ? "; give one a role with --columns ROLE=NAME" : "");
    buffer_add_text(out, count ? "\n" : "");
}

static void add_rows(const FileAccount *account, EntryKind kind, const char *title, Arena *arena, Buffer *out)
{
    size_t count = 0;
    for (const AccountEntry *entry = account->entries.items; entry != END(account->entries); entry++)
        if (entry->kind == kind && count++ < ROWS) {
            buffer_format(out, "  %-10s", title);
            buffer_add_printable(out, entry_phrase(entry, arena));
            buffer_add_char(out, '\n');
        }
    if (count > ROWS)
        buffer_format(out, "  %-10sand %zu more kinds, which -f jsonl lists\n", title, count - ROWS);
}

static void write_table(Report *report, const FileAccount *account, Buffer *out)
{
    if (!account->format)
        return;
    Arena arena = {0};
    location_write(out, (Location){account->file});
    buffer_format(out, "%s, %s", account->format, counted(account->shapes, "shape", &arena));
    if (account->shapes)
        buffer_format(out, " in %dD from %s to %s", account->dims, vector_text(account->box.low, account->dims, &arena),
                      vector_text(account->box.high, account->dims, &arena));
    buffer_format(out, "%s%s\n", account->unit ? ", in " : "", or_empty(unit_name(account->unit)));
    add_layer_table(account, out);
    for (size_t count = 0; count < account->scene_count && begin_item(out, "scenes", &count);)
        buffer_add_printable(out, account->scenes[count - 1]);
    buffer_add_text(out, account->scene_count ? "\n" : "");
    add_fields(account, ENTRY_USED, "used", out);
    add_fields(account, ENTRY_UNUSED, "unused", out);
    add_rows(account, ENTRY_LEFT_OUT, "left out", &arena, out);
    add_rows(account, ENTRY_HARMLESS, "harmless", &arena, out);
    arena_release(&arena);
}

const Reporter inspection_jsonl = {
    .name = "jsonl", .ending = ENDS_JSON_LINES, .opening = "{\"file\":", .account = write_json};
const Reporter inspection_text = {.name = "text", .ending = ENDS_TEXT, .account = write_table};
