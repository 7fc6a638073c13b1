/* Two shapes on a small grid, from the bytes, and what must hold for any result. */
#include "collide/pair.h"
#include "fuzz.h"
#include "report/report.h"
#include "shape/def.h"

typedef struct {
    const uint8_t *at, *end;
    Arena arena;
    double step;
} Bytes;

static unsigned take(Bytes *bytes, unsigned limit)
{
    return bytes->at < bytes->end ? *bytes->at++ % limit : 0;
}

static double *take_numbers(Bytes *bytes, size_t count)
{
    double *numbers = NEW(&bytes->arena, double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = take(bytes, 12) * bytes->step;
    return numbers;
}

/* A prism on a ring, which is closed unless it lacks its last faces. Its top may be askew, or lie on its bottom. */
static void take_mesh(Bytes *bytes, ShapeDef *def)
{
    static const Vec2 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    enum { CORNERS = COUNT_OF(ell) };
    const double *origin = take_numbers(bytes, 3), *size = take_numbers(bytes, 3), *lean = take_numbers(bytes, 1);
    unsigned up = take(bytes, 3);
    double *coordinates = NEW(&bytes->arena, double, 6 * CORNERS);
    uint32_t *faces = NEW(&bytes->arena, uint32_t, 6 * CORNERS), *ends = NEW(&bytes->arena, uint32_t, CORNERS + 2);
    for (uint32_t i = 0; i < 2 * CORNERS; i++) {
        bool top = i >= CORNERS;
        const double at[3] = {ell[i % CORNERS].x * (size[0] + bytes->step) + top * *lean,
                              ell[i % CORNERS].y * (size[1] + bytes->step), top * size[2]};
        for (unsigned k = 0; k < 3; k++)
            coordinates[3 * i + k] = origin[k] + at[(k + up) % 3];
        faces[4 * CORNERS + i] = top ? i : CORNERS - 1 - i;
    }
    for (uint32_t i = 0; i < CORNERS; i++) {
        uint32_t next = (i + 1) % CORNERS;
        memcpy(&faces[(size_t)4 * i], (uint32_t[]){i, next, CORNERS + next, CORNERS + i}, 4 * sizeof *faces);
        ends[i] = 4 * (i + 1);
    }
    ends[CORNERS] = 5 * CORNERS;
    ends[CORNERS + 1] = 6 * CORNERS;
    *def = (ShapeDef){SHAPE_MESH,
                      3,
                      .coordinates = coordinates,
                      .vertex_count = (size_t)2 * CORNERS,
                      .ends = ends,
                      .end_count = CORNERS + 2 - (take(bytes, 2) ? take(bytes, CORNERS) : 0),
                      .face_vertices = faces};
}

static ShapeDef take_def(Bytes *bytes, int dims, bool is_part)
{
    ShapeDef def = {.type = (ShapeType)take(bytes, SHAPE_TYPE_COUNT - is_part), .dims = dims};
    ShapeParams *m = &def.params;
    if (def.type == SHAPE_MESH && dims == 3) {
        take_mesh(bytes, &def);
    } else if (def.type == SHAPE_MULTI) {
        ShapeDef *parts = NEW(&bytes->arena, ShapeDef, 4);
        for (size_t count = 1 + take(bytes, 4); def.part_count < count;)
            parts[def.part_count++] = take_def(bytes, dims, true);
        def.parts = parts;
    } else if (def.type == SHAPE_POLYGON || def.type == SHAPE_POLYLINE || def.type == SHAPE_POLYHEDRON) {
        uint32_t shell = 1 + take(bytes, 10), hole = def.type == SHAPE_POLYGON ? take(bytes, 5) : 0;
        def.coordinates = take_numbers(bytes, (size_t)dims * (def.vertex_count = shell + hole));
        def.ends = arena_copy(&bytes->arena, (uint32_t[]){shell, shell + hole}, 2 * sizeof(uint32_t));
        def.end_count = def.type == SHAPE_POLYGON ? 2 : 0;
    } else {
        memcpy(&m->first, take_numbers(bytes, (size_t)dims), (size_t)dims * sizeof(double));
        memcpy(&m->second, take_numbers(bytes, (size_t)dims), (size_t)dims * sizeof(double));
        bool is_round = def.type == SHAPE_CIRCLE || def.type == SHAPE_SPHERE || def.type == SHAPE_CAPSULE ||
                        def.type == SHAPE_CYLINDER;
        m->radius = is_round ? *take_numbers(bytes, 1) / 2 : 0;
        m->rotation = def.type == SHAPE_OBB ? (Rotation){ROTATION_DEGREES, {15.0 * take(bytes, 24)}} : m->rotation;
    }
    return def;
}

static const Shape *make(Bytes *bytes, NarrowPhase *narrow, ShapeDef def)
{
    static const LabelGroup group = {0};
    static const Labels labels = {.group = &group};
    Shape *shape =
        shape_make(&(ShapeBuilder){.arena = &bytes->arena, .scratch = &narrow->scratch, .keep_params = true}, &def);
    if (shape) {
        shape->id = "shape";
        shape->labels = &labels;
    }
    if (shape && getenv("FUZZ_SHOW")) { /* to see a case as JSON */
        Buffer text = {0};
        reporter_dump.listing(NULL, &(Listing){LISTING_SHAPE, .shape = shape}, &text);
        puts(buffer_text(&text));
        RELEASE(text);
    }
    return shape;
}

static ShapeDef moved(Bytes *bytes, ShapeDef def, Vec3 by)
{
    ShapeDef *parts = NEW(&bytes->arena, ShapeDef, def.part_count);
    double *coordinates = NEW(&bytes->arena, double, 3 * def.vertex_count);
    for (size_t i = 0; i < def.part_count; i++)
        parts[i] = moved(bytes, def.parts[i], by);
    for (size_t i = 0; i < def.vertex_count * (size_t)def.dims; i++)
        coordinates[i] = def.coordinates[i] + part3(by, (int)(i % (size_t)def.dims));
    def.parts = parts;
    def.coordinates = coordinates;
    if (!def.vertex_count)
        def.params.first = add3(def.params.first, by);
    if (def.type == SHAPE_AABB || def.type == SHAPE_CAPSULE || def.type == SHAPE_SEGMENT || def.type == SHAPE_CYLINDER)
        def.params.second = add3(def.params.second, by);
    return def;
}

static Result test(Bytes *bytes, NarrowPhase *narrow, const Shape *a, const Shape *b, double tolerance)
{
    Result result = {0};
    pair_test(narrow, a, b, &(Policy){.tolerance = tolerance}, true, &bytes->arena, &result);
    return result;
}

static void check(Bytes *bytes, NarrowPhase *narrow, const Shape *a, const Shape *b, ShapeDef of_b)
{
    const double slack = 1e-6 + 4 * (shape_facet_error(a) + shape_facet_error(b));
    bool by_triangles = shape_needs_triangles(a) || shape_needs_triangles(b);
    narrow->options = (TestOptions){.detail = true, .explain = take(bytes, 2)};
    simd_choose("plain");
    Result result = test(bytes, narrow, a, b, 0);
    simd_choose(NULL);
    narrow->options = (TestOptions){.brief = true};
    REQUIRE(test(bytes, narrow, a, b, 0).status == result.status);
    narrow->options = (TestOptions){0};
    Result swapped = test(bytes, narrow, b, a, 0);
    REQUIRE(swapped.status == result.status);
    REQUIRE(result.depth_is_bound || fabs(swapped.length - result.length) < slack);
    REQUIRE(fabs(length3(result.axis) - 1) < 1e-12 && result.length >= 0 && (by_triangles || !result.depth_is_bound));
    REQUIRE(result.status != STATUS_OVERLAP || by_triangles ||
            test(bytes, narrow, a, b, result.length + slack).status == STATUS_TOUCH);

    const Shape *after =
        make(bytes, narrow,
             moved(bytes, of_b, scale3(result.axis, result.status == STATUS_OVERLAP ? result.length : -result.length)));
    REQUIRE(!after || test(bytes, narrow, a, after, slack).status != STATUS_OVERLAP);
    REQUIRE(!after || result.depth_is_bound || test(bytes, narrow, a, after, slack).length < slack);
    if (result.collides) {
        const Shape *speck =
            make(bytes, narrow,
                 (ShapeDef){a->dims == 2 ? SHAPE_CIRCLE : SHAPE_SPHERE, a->dims, {result.point, .radius = slack}});
        REQUIRE(test(bytes, narrow, a, speck, 0).collides && test(bytes, narrow, b, speck, 0).collides);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static NarrowPhase narrow;
    Bytes bytes = {data, data + size};
    unsigned mode = take(&bytes, 4);
    bytes.step = mode % 2 ? 0.1 : 1;
    ShapeDef of_a = take_def(&bytes, 2 + (int)mode / 2, false), of_b = take_def(&bytes, of_a.dims, false);
    const Shape *a = make(&bytes, &narrow, of_a), *b = make(&bytes, &narrow, of_b);
    if (a && b)
        check(&bytes, &narrow, a, b, of_b);
    decomposition_cache_clear(&narrow.decompositions);
    narrow_phase_release(&narrow);
    arena_release(&bytes.arena);
    return 0;
}
