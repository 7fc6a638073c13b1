#include "read/mesh/stl_binary.h"
#include "base/bytes.h"
#include "base/limits.h"
#include "read/account.h"
#include "read/foreign.h"
#include "read/mesh/batch.h"
#include "read/mesh/model.h"
#include "read/mesh/rounding.h"

enum { COUNT_AT = 80, RECORDS_AT = 84, RECORD_BYTES = 50, RECORDS_JUDGED = 32 };

/* A record has the normal, and then the three corners. */
static inline Vec3 vector_at(Span file, size_t record, size_t index)
{
    const char *at = file.start + RECORDS_AT + record * RECORD_BYTES + index * 12;
    uint32_t words[3] = {little_endian(at, 4), little_endian(at + 4, 4), little_endian(at + 8, 4)};
    float xyz[3];
    memcpy(xyz, words, sizeof xyz);
    return (Vec3){xyz[0], xyz[1], xyz[2]};
}

static size_t records_in(Span file)
{
    return (file.length - RECORDS_AT) / RECORD_BYTES;
}

static bool is_within(Vec3 v, double limit)
{
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

/* Other bytes, read as floats, are mostly huge or tiny. */
static bool looks_like_triangle(Span file, size_t record, bool needs_normal)
{
    Vec3 a = vector_at(file, record, 1), b = vector_at(file, record, 2), c = vector_at(file, record, 3);
    double reach = greater(largest3(a), greater(largest3(b), largest3(c)));
    if (!is_within(a, 1e12) || !is_within(b, 1e12) || !is_within(c, 1e12) || reach < 1e-12)
        return false;
    double length = length3(vector_at(file, record, 0));
    return !needs_normal || length == 0 || isnan(length) || fabs(length - 1) < 0.01;
}

/* Whether most of the first records from `first` on do. */
static bool look_like_triangles(Span file, size_t first, bool needs_normal)
{
    size_t count = MIN(records_in(file) - first, RECORDS_JUDGED), good = 0;
    for (size_t i = 0; i < count; i++)
        good += looks_like_triangle(file, first + i, needs_normal);
    return 2 * good > count;
}

bool stl_binary_recognises(Span head)
{
    if (head.length < RECORDS_AT || foreign_has_signature(head))
        return false;
    uint64_t count = little_endian(head.start + COUNT_AT, 4);
    if (head.length == RECORDS_AT + count * RECORD_BYTES)
        return true;
    if (!memchr(head.start, 0, MIN(head.length, RECORDS_AT + RECORDS_JUDGED * RECORD_BYTES)))
        return false;
    return look_like_triangles(head, 0, !count || count > LIMIT_TRIANGLES);
}

/* How many records to read, where the count and the size disagree. */
static size_t triangle_count(ParsedChunk *parsed, Span file)
{
    size_t stated = little_endian(file.start + COUNT_AT, 4), stored = records_in(file), count = stated;
    if (stated > stored) {
        parsed_error(parsed, 0,
                     "it is cut off, with %zu of the %zu triangles that it states%s; export or fetch it again", stored,
                     stated, stated > LIMIT_TRIANGLES ? ", which is also past the limit" : "");
        return stored;
    }
    if (!stated || look_like_triangles(file, stated, false)) {
        count = stored;
        while (count > stated && !looks_like_triangle(file, count - 1, false))
            count--;
    }
    if (stated && count > stated)
        account_doubt(parsed, WARN_DOUBTFUL_READING, "triangle count", 0,
                      "it states %zu triangles but holds %zu, and all are read; export it again", stated, count);
    const char *rest = file.start + RECORDS_AT + count * RECORD_BYTES, *end = file.start + file.length, *at = rest;
    while (at < end && (!*at || is_space(*at)))
        at++;
    if (!stated && at < end && end - rest < RECORD_BYTES && !starts_with_any_case(at, "end"))
        parsed_error(parsed, 0, "it is cut off within a triangle; export or fetch it again");
    else if (end - at >= RECORD_BYTES)
        account_left_out(parsed, WARN_LEFT_OUT, "trailing bytes", NULL, 0,
                         "%zu bytes after the last triangle are not read; if files were joined, give each on its own",
                         (size_t)(end - rest));
    else if (rest < end)
        account_harmless(parsed, "trailing bytes", NULL, 0);
    return count;
}

static void add_triangles(Model *model, Span file, size_t count)
{
    ParsedChunk *parsed = model->parsed;
    MeshFace *triangles = NEW(&parsed->scratch, MeshFace, count);
    VertexCache *cache = NEW_ZEROED(&parsed->scratch, VertexCache, 1);
    Vertices vertices = {0};
    size_t kept = 0, first_bad = 0;
    for (size_t i = 0; i < count; i++) {
        Vec3 corners[3] = {vector_at(file, i, 1), vector_at(file, i, 2), vector_at(file, i, 3)};
        if (!is_within(corners[0], LIMIT_MAGNITUDE) || !is_within(corners[1], LIMIT_MAGNITUDE) ||
            !is_within(corners[2], LIMIT_MAGNITUDE)) {
            first_bad = first_bad ? first_bad : i + 1;
            continue;
        }
        for (int k = 0; k < 3; k++)
            triangles[kept].at[k] = vertex_cached(cache, &vertices, corners[k]);
        kept++;
    }
    if (first_bad)
        parsed_error(
            parsed, 0,
            "triangle %zu has a vertex that is not finite or is past the magnitude limit, and any such is left "
            "out (%zu in all); repair the mesh",
            first_bad, count - kept);
    if (kept) {
        double rounding = rounding_of_floats(vertices.items, vertices.count);
        TriangleSoup soup = {vertices.items, triangles, vertices.count, kept, rounding};
        ModelComponent whole = {mesh_make(&soup, &parsed->arena, &parsed->scratch), AFFINE3_IDENTITY,
                                .rounding = rounding};
        model_add(model, &(ModelObject){.components = &whole, 1});
    }
    RELEASE(vertices);
}

void stl_binary_read(ParsedChunk *parsed, Span file)
{
    assert(file.length >= RECORDS_AT);
    Model model = {parsed};
    size_t count = triangle_count(parsed, file);
    if (model_admit(&model, count, 1, 0))
        add_triangles(&model, file, count);
    model_finish(&model);
}
