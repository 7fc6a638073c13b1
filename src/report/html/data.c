#include "report/html/data.h"
#include "base/text.h"
#include "report/escape.h"

#include <inttypes.h>

/* Little-endian values, written in base64 as they come. */
typedef struct {
    Buffer *out;
    uint32_t bits, bit_count;
} Base64;

static void add_digits(Base64 *encoder)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; encoder->bit_count >= 6; encoder->bit_count -= 6)
        buffer_add_char(encoder->out, digits[encoder->bits >> (encoder->bit_count - 6) & 63]);
}

static void add_value(Base64 *encoder, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++, value >>= 8) {
        encoder->bits = encoder->bits << 8 | (uint32_t)(value & 255);
        encoder->bit_count += 8;
        add_digits(encoder);
    }
}

static void add_double(Base64 *encoder, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    add_value(encoder, bits, sizeof bits);
}

static Base64 begin_base64(Buffer *out, const char *key)
{
    buffer_format(out, ",\"%s\":\"", key);
    return (Base64){out};
}

static void end_base64(Base64 *encoder)
{
    const char *padding = encoder->bit_count == 2 ? "==\"" : "=\"";
    if (!encoder->bit_count) {
        buffer_add_char(encoder->out, '"');
        return;
    }
    *encoder = (Base64){encoder->out, encoder->bits << (6 - encoder->bit_count), 6};
    add_digits(encoder);
    buffer_add_text(encoder->out, padding);
}

static void add_count(Buffer *out, const char *key, uint64_t count)
{
    buffer_format(out, ",\"%s\":%" PRIu64, key, count);
}

static void add_comma(Buffer *out, size_t index)
{
    buffer_add_text(out, index ? ",\n" : "");
}

static void add_run(const Contents *contents, const Tally *tally, Buffer *out)
{
    buffer_format(out, "{\"version\":\"" SATCHECK_VERSION "\",\"strict\":%s,\"hasBaseline\":%s",
                  tally->fails_on_warnings ? "true" : "false", tally->has_baseline ? "true" : "false");
    add_count(out, "shapes", tally->shapes);
    add_count(out, "findings", tally->findings);
    add_count(out, "failing", tally->failing);
    add_count(out, "known", tally->known);
    add_count(out, "resolved", tally->resolved);
    add_count(out, "explained", contents->explained);
    add_count(out, "faultyScenesLeftOut", contents->faulty_left_out);
    add_count(out, "otherScenesLeftOut", contents->others_left_out);
    buffer_add_text(out, ",\"statuses\":{");
    for (int status = 0; status < STATUS_COUNT; status++)
        buffer_format(out, "%s\"%s\":%" PRIu64, status ? "," : "", status_name((Status)status),
                      contents->statuses[status]);
    buffer_add_text(out, "}}");
}

static void add_notes(const Contents *contents, Buffer *out)
{
    static const char *const keys[NOTE_KIND_COUNT] = {[NOTE_ERROR] = "errors",
                                                      [NOTE_WARNING] = "warnings",
                                                      [NOTE_LEFT_OUT] = "leftOut",
                                                      [NOTE_PASSED_OVER] = "passedOver"};
    for (int kind = 0; kind < NOTE_KIND_COUNT; kind++) {
        const Notes *notes = &contents->notes[kind];
        buffer_format(out, ",\n\"%s\":{\"count\":%" PRIu64 ",\"kept\":[", keys[kind], notes->count);
        for (size_t i = 0; i < notes->kept.count; i++) {
            const Note *note = &notes->kept.items[i];
            add_comma(out, i);
            buffer_format(out, "{\"line\":%" PRIu64, note->location.line);
            json_add_member(out, "file", note->location.file);
            json_add_member(out, "text", note->text);
            buffer_add_char(out, '}');
        }
        buffer_add_text(out, "]}");
    }
}

/* The groups and meshes, in the order in which the page first uses them. */
typedef struct {
    Arena *arena;
    LIST(const FigureGroup *) groups;
    LIST(const PageMesh *) meshes;
} Shared;

static void add_figures(const PageScene *scene, Shared *shared, Buffer *out)
{
    buffer_add_text(out, ",\"rows\":[");
    for (size_t i = 0; i < scene->figures.count; i++) {
        Figure *figure = scene->figures.items[i];
        figure->number = i;
        if (!figure->group->number) {
            PUSH_IN(shared->arena, shared->groups, figure->group);
            figure->group->number = shared->groups.count;
        }
        add_comma(out, i);
        buffer_format(out, "[%zu,", figure->group->number - 1);
        geometry_add_parts(&figure->geometry, out);
        buffer_format(out, ",%s]", figure->labels);
    }
    buffer_add_char(out, ']');
}

static void add_geometry(const PageScene *scene, Shared *shared, Buffer *out)
{
    Base64 encoder = begin_base64(out, "numbers");
    for (Figure **figure = scene->figures.items; figure != END(scene->figures); figure++)
        for (size_t i = 0; i < (*figure)->geometry.number_count; i++)
            add_double(&encoder, (*figure)->geometry.numbers[i]);
    end_base64(&encoder);
    buffer_add_text(out, ",\"meshes\":[");
    size_t uses = 0;
    for (Figure **figure = scene->figures.items; figure != END(scene->figures); figure++)
        for (size_t i = 0; i < (*figure)->geometry.part_count; i++) {
            PageMesh *mesh = (*figure)->geometry.parts[i].mesh;
            if (!mesh)
                continue;
            if (!mesh->number) {
                PUSH_IN(shared->arena, shared->meshes, mesh);
                mesh->number = shared->meshes.count;
            }
            buffer_format(out, "%s%zu", uses++ ? "," : "", mesh->number - 1);
        }
    buffer_add_char(out, ']');
}

static const char *upward_of(const Contents *contents, const PageScene *scene)
{
    if (scene->dims == 2)
        return scene->y_down ? "-y" : "y";
    return scene->file && string_map_find(&contents->y_up_files, scene->file) ? "y" : "z";
}

static void add_scene(const Contents *contents, const PageScene *scene, Shared *shared, Buffer *out)
{
    size_t partial = 0;
    for (size_t i = 0; i < scene->figures.count; i++)
        partial += scene->figures.items[i]->is_partial;
    buffer_format(out, "{\"dims\":%d", scene->dims);
    json_add_member(out, "file", scene->file);
    json_add_member(out, "id", scene->id);
    json_add_member(out, "unit", unit_name(scene->unit));
    json_add_member(out, "up", upward_of(contents, scene));
    add_count(out, "findings", scene->findings);
    add_count(out, "shapesLeftOut", scene->shapes - scene->figures.count);
    add_count(out, "shapesReduced", partial);
    add_figures(scene, shared, out);
    add_geometry(scene, shared, out);
    buffer_add_char(out, '}');
}

static void add_mesh(const PageMesh *mesh, Buffer *out)
{
    size_t index_bytes = mesh->vertex_count <= UINT16_MAX ? 2 : 4;
    buffer_format(out, "{\"indexBytes\":%zu", index_bytes);
    Base64 encoder = begin_base64(out, "vertices");
    for (size_t i = 0; i < (size_t)3 * mesh->vertex_count; i++)
        add_double(&encoder, part3(mesh->vertices[i / 3], (int)(i % 3)));
    end_base64(&encoder);
    encoder = begin_base64(out, "triangles");
    for (size_t i = 0; i < (size_t)3 * mesh->triangle_count; i++)
        add_value(&encoder, mesh->triangles[i / 3].at[i % 3], index_bytes);
    end_base64(&encoder);
    buffer_add_char(out, '}');
}

static void add_entry(const Entry *entry, Buffer *out)
{
    buffer_format(out, "{\"scene\":%zu,\"a\":%zu", entry->scene->number, entry->figures[0]->number);
    if (entry->figures[1])
        add_count(out, "b", entry->figures[1]->number);
    if (entry->figures[0]->is_partial || (entry->figures[1] && entry->figures[1]->is_partial))
        buffer_add_text(out, ",\"isRough\":true");
    buffer_format(out, "%s}", entry->members);
}

static void add_all(Contents *contents, const Tally *tally, Buffer *out)
{
    Shared shared = {&contents->scratch};
    buffer_add_text(out, "{\"run\":");
    add_run(contents, tally, out);
    add_notes(contents, out);
    buffer_add_text(out, ",\n\"scenes\":[");
    for (size_t i = 0; i < contents->scenes.count; i++) {
        add_comma(out, i);
        add_scene(contents, contents->scenes.items[i], &shared, out);
    }
    buffer_add_text(out, "],\n\"groups\":[");
    for (size_t i = 0; i < shared.groups.count; i++) {
        add_comma(out, i);
        buffer_add_text(out, shared.groups.items[i]->json);
    }
    buffer_add_text(out, "],\n\"meshes\":[");
    for (size_t i = 0; i < shared.meshes.count; i++) {
        add_comma(out, i);
        add_mesh(shared.meshes.items[i], out);
    }
    buffer_add_text(out, "],\n\"entries\":[");
    for (size_t i = 0; i < contents->entries.count; i++) {
        add_comma(out, i);
        add_entry(contents->entries.items[i], out);
    }
    buffer_add_text(out, "]}");
}

void data_write(Contents *contents, const Tally *tally, Buffer *out)
{
    contents->text.count = 0;
    add_all(contents, tally, &contents->text);
    for (const char *at = buffer_text(&contents->text); *at;) {
        size_t length = strcspn(at, "<");
        buffer_add(out, at, length);
        at += length;
        if (*at) { /* JSON has one only within a string */
            buffer_add_text(out, "\\u003c");
            at++;
        }
    }
}
