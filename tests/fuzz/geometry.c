/* Two shapes on a small grid, from the bytes, and what must hold for any result. */
#include "collide/pair.h"
#include "fuzz.h"
#include "report/report.h"
#include "scene/describe.h"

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

static Description take_description(Bytes *bytes, int dims, bool is_part)
{
    Description description = {.type = (ShapeType)take(bytes, SHAPE_TYPE_COUNT - is_part), .dims = dims};
    Measures *m = &description.measures;
    if (description.type == SHAPE_MULTI) {
        Description *parts = NEW(&bytes->arena, Description, 4);
        for (size_t count = 1 + take(bytes, 4); description.part_count < count;)
            parts[description.part_count++] = take_description(bytes, dims, true);
        description.parts = parts;
    } else if (description.type == SHAPE_POLYGON || description.type == SHAPE_POLYLINE ||
               description.type == SHAPE_POLYHEDRON) {
        uint32_t shell = 1 + take(bytes, 10), hole = description.type == SHAPE_POLYGON ? take(bytes, 5) : 0;
        description.coordinates = take_numbers(bytes, (size_t)dims * (description.corner_count = shell + hole));
        description.ends = arena_copy(&bytes->arena, (uint32_t[]){shell, shell + hole}, 2 * sizeof(uint32_t));
        description.end_count = description.type == SHAPE_POLYGON ? 2 : 0;
    } else {
        memcpy(&m->first, take_numbers(bytes, (size_t)dims), (size_t)dims * sizeof(double));
        memcpy(&m->second, take_numbers(bytes, (size_t)dims), (size_t)dims * sizeof(double));
        m->radius =
            description.type >= SHAPE_CIRCLE && description.type <= SHAPE_CAPSULE ? *take_numbers(bytes, 1) / 2 : 0;
        m->turn = description.type == SHAPE_OBB ? (Turn){TURN_DEGREES, {15.0 * take(bytes, 24)}} : m->turn;
    }
    return description;
}

static const Shape *make(Bytes *bytes, Collider *collider, Description description)
{
    static const LabelGroup group = {0};
    static const Labels labels = {.group = &group};
    Shape *shape = shape_make(&(Workshop){.arena = &bytes->arena, .scratch = &collider->scratch, .keep_measures = true},
                              &description);
    if (shape) {
        shape->id = "shape";
        shape->labels = &labels;
    }
    if (shape && getenv("FUZZ_SHOW")) { /* to see a case as JSON */
        Buffer text = {0};
        shape_write(shape, &text);
        puts(buffer_text(&text));
        RELEASE(text);
    }
    return shape;
}

static Description moved(Bytes *bytes, Description description, Vec3 by)
{
    Description *parts = NEW(&bytes->arena, Description, description.part_count);
    double *coordinates = NEW(&bytes->arena, double, 3 * description.corner_count);
    for (size_t i = 0; i < description.part_count; i++)
        parts[i] = moved(bytes, description.parts[i], by);
    for (size_t i = 0; i < description.corner_count * (size_t)description.dims; i++)
        coordinates[i] = description.coordinates[i] + part3(by, (int)(i % (size_t)description.dims));
    description.parts = parts;
    description.coordinates = coordinates;
    if (!description.corner_count)
        description.measures.first = add3(description.measures.first, by);
    if (description.type == SHAPE_AABB || description.type == SHAPE_CAPSULE || description.type == SHAPE_SEGMENT)
        description.measures.second = add3(description.measures.second, by);
    return description;
}

static Result test(Bytes *bytes, Collider *collider, const Shape *a, const Shape *b, double tolerance)
{
    Result result = {0};
    pair_test(collider, a, b, &(Policy){.tolerance = tolerance}, true, &bytes->arena, &result);
    return result;
}

static void check(Bytes *bytes, Collider *collider, const Shape *a, const Shape *b, Description of_b)
{
    const double slack = 1e-6;
    collider->method = (Method){.detail = true, .explain = take(bytes, 2)};
    simd_choose("plain");
    Result result = test(bytes, collider, a, b, 0);
    simd_choose(NULL);
    collider->method = (Method){.brief = true};
    REQUIRE(test(bytes, collider, a, b, 0).status == result.status);
    collider->method = (Method){0};
    Result swapped = test(bytes, collider, b, a, 0);
    REQUIRE(swapped.status == result.status && fabs(swapped.length - result.length) < slack);
    REQUIRE(fabs(length3(result.axis) - 1) < 1e-12 && result.length >= 0 && !result.depth_is_bound);
    REQUIRE(result.status != STATUS_OVERLAP ||
            test(bytes, collider, a, b, result.length + slack).status == STATUS_TOUCH);

    const Shape *after =
        make(bytes, collider,
             moved(bytes, of_b, scale3(result.axis, result.status == STATUS_OVERLAP ? result.length : -result.length)));
    REQUIRE(!after || test(bytes, collider, a, after, slack).status != STATUS_OVERLAP);
    REQUIRE(!after || test(bytes, collider, a, after, slack).length < slack);
    if (result.collides) {
        const Shape *speck =
            make(bytes, collider,
                 (Description){a->dims == 2 ? SHAPE_CIRCLE : SHAPE_SPHERE, a->dims, {result.point, .radius = slack}});
        REQUIRE(test(bytes, collider, a, speck, 0).collides && test(bytes, collider, b, speck, 0).collides);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Collider collider;
    Bytes bytes = {data, data + size};
    unsigned mode = take(&bytes, 4);
    bytes.step = mode % 2 ? 0.1 : 1;
    Description of_a = take_description(&bytes, 2 + (int)mode / 2, false),
                of_b = take_description(&bytes, of_a.dims, false);
    const Shape *a = make(&bytes, &collider, of_a), *b = make(&bytes, &collider, of_b);
    if (a && b)
        check(&bytes, &collider, a, b, of_b);
    cut_cache_clear(&collider.cuts);
    collider_release(&collider);
    arena_release(&bytes.arena);
    return 0;
}
