#include "read/gltf/meshes.h"
#include "base/limits.h"
#include "read/gltf/accessor.h"
#include "read/mesh/rounding.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

/* A quantiser fills the range of 8 bits or more. Smaller whole numbers are a lattice, and exact. */
enum { LEAST_QUANTISED = 100 };

typedef struct {
    Gltf *gltf;
    Model *model;
    GltfMesh made;
    LIST(Vec3) vertices;
    MeshFaces triangles;
    Box3 box;    /* of the vertices in use */
    double step; /* the coarsest of its accessors */
} MeshReader;

typedef struct {
    const GltfAccessor *positions, *indices;
    uint32_t corners;
    size_t first; /* of its vertices */
    /* Primitives may each use a few of one long list of positions. Those are then copied corner by corner. */
    bool by_corner;
} Primitive;

static Vec3 position_at(const GltfAccessor *positions, uint32_t index)
{
    double numbers[3];
    gltf_element(positions, index, numbers);
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

static bool take_corner(MeshReader *reader, const Primitive *primitive, uint32_t corner, uint32_t *vertex)
{
    double index = corner;
    if (primitive->indices)
        gltf_element(primitive->indices, corner, &index);
    if (index < 0 || index >= primitive->positions->count)
        return gltf_fail(reader->gltf, "the index %.0f is out of range for its %u vertices" EXPORT_AGAIN, index,
                         primitive->positions->count);
    *vertex = (uint32_t)primitive->first + (primitive->by_corner ? corner : (uint32_t)index);
    if (primitive->by_corner)
        PUSH(reader->vertices, position_at(primitive->positions, (uint32_t)index));
    Vec3 at = reader->vertices.items[*vertex];
    if (!(fabs(at.x) + fabs(at.y) + fabs(at.z) <= LIMIT_MAGNITUDE))
        return gltf_fail(reader->gltf, "its vertex %.0f is not finite, or past the magnitude limit of %g" EXPORT_AGAIN,
                         index, LIMIT_MAGNITUDE);
    reader->box = box3_with(reader->box, at);
    return true;
}

static bool add_triangles(MeshReader *reader, Primitive *primitive, int mode)
{
    primitive->first = reader->vertices.count;
    primitive->by_corner = primitive->positions->count > primitive->corners;
    for (uint32_t i = 0; !primitive->by_corner && i < primitive->positions->count; i++)
        PUSH(reader->vertices, position_at(primitive->positions, i));
    uint32_t first = 0, before = 0, last = 0, vertex = 0;
    for (uint32_t i = 0; i < primitive->corners; i++, before = last, last = vertex) {
        if (!take_corner(reader, primitive, i, &vertex))
            return false;
        first = i ? first : vertex;
        if (i < 2 || (mode == MODE_TRIANGLES && i % 3 != 2))
            continue;
        MeshFace face = {{mode == MODE_FAN ? first : before, last, vertex}};
        if (mode == MODE_STRIP && i % 2)
            SWAP(uint32_t, face.at[0], face.at[1]);
        /* Strips are joined by triangles that repeat a vertex. Their edges are not the surface's. */
        const Vec3 *at = reader->vertices.items;
        if (mode != MODE_STRIP ||
            !(same3(at[before], at[last]) || same3(at[last], at[vertex]) || same3(at[before], at[vertex])))
            PUSH(reader->triangles, face);
    }
    return true;
}

static bool find_accessors(Gltf *gltf, const cJSON *given, Primitive *primitive)
{
    bool is_indexed = json_member(given, "indices");
    if (!(primitive->positions = gltf_accessor(gltf, json_member(given, "attributes"), "POSITION", 3)) ||
        (is_indexed && !(primitive->indices = gltf_accessor(gltf, given, "indices", 1))))
        return false;
    const GltfAccessor *order = is_indexed ? primitive->indices : primitive->positions;
    if (is_indexed && order->step != 1)
        return gltf_fail(gltf, "its indices are not whole numbers" EXPORT_AGAIN);
    if (!(order->start || order->sparse.count) || !(primitive->positions->start || primitive->positions->sparse.count))
        return gltf_fail(gltf, "its positions or indices are in no buffer view; export the model without compression");
    primitive->corners = order->count;
    return true;
}

static bool add_primitive(MeshReader *reader, const cJSON *given)
{
    Gltf *gltf = reader->gltf;
    uint64_t mode = MODE_TRIANGLES;
    if (json_member(given, "mode") && !gltf_size(gltf, given, "mode", &mode))
        return false;
    if (mode > MODE_FAN)
        return gltf_fail(gltf, "its \"mode\" is unknown" EXPORT_AGAIN);
    if (mode < MODE_TRIANGLES) {
        reader->made.has_lines = true;
        return true;
    }
    Primitive primitive = {0};
    if (!find_accessors(gltf, given, &primitive)) {
        if (gltf_extension(given, "KHR_draco_mesh_compression"))
            gltf_fail(gltf, "it has Draco compression, which is not read; export the model without compression");
        return false;
    }
    if (mode == MODE_TRIANGLES ? primitive.corners % 3 : primitive.corners < 3)
        return gltf_fail(gltf, "its %u corners do not make whole triangles" EXPORT_AGAIN, primitive.corners);
    uint32_t count = mode == MODE_TRIANGLES ? primitive.corners / 3 : primitive.corners - 2;
    if (!model_admit(reader->model, count, 0, gltf_line(gltf, given)))
        return gltf_fail(gltf, "its %u triangles take the file past the limit of %d; split it", count, LIMIT_TRIANGLES);
    reader->made.has_targets |= json_first(json_member(given, "targets")) != NULL;
    reader->step = greater(reader->step, primitive.positions->step);
    return add_triangles(reader, &primitive, (int)mode);
}

static double rounding_of(const MeshReader *reader)
{
    Box3 box = reader->box;
    if (reader->step == 0)
        return rounding_of_floats((Vec3[]){box.low, box.high}, 2);
    bool is_lattice = reader->step == 1 && greater(largest3(box.low), largest3(box.high)) < LEAST_QUANTISED;
    return is_lattice ? 0 : rounding_capped(sqrt(3) / 2 * reader->step, box);
}

static const GltfMesh *read_mesh(Gltf *gltf, Model *model, uint32_t index)
{
    ParsedChunk *parsed = gltf->parsed;
    MeshReader reader = {gltf, model, .box = EMPTY_BOX3};
    const cJSON *primitives = json_member(gltf->meshes.items[index], "primitives");
    bool is_read = json_is(primitives, cJSON_Array) || (json_numbers(primitives) && !json_numbers(primitives)->count) ||
                   gltf_fail(gltf, "meshes[%u] has no list of \"primitives\"" EXPORT_AGAIN, index);
    unsigned number = 0;
    for (const cJSON *primitive = json_first(primitives); is_read && primitive; primitive = primitive->next, number++)
        is_read = add_primitive(&reader, primitive) ||
                  gltf_fail(gltf, "meshes[%u].primitives[%u]: %s", index, number, gltf->problem);
    if (is_read && reader.triangles.count) {
        reader.made.rounding = rounding_of(&reader);
        reader.made.is_quantised = reader.step > 0;
        TriangleSoup soup = {reader.vertices.items, reader.triangles.items, reader.vertices.count,
                             reader.triangles.count, reader.made.rounding};
        ArenaMark mark = arena_mark(&parsed->scratch);
        reader.made.mesh = mesh_make(&soup, &parsed->arena, &parsed->scratch);
        arena_rewind(&parsed->scratch, mark);
    }
    RELEASE(reader.vertices);
    RELEASE(reader.triangles);
    return is_read ? arena_copy(&parsed->scratch, &reader.made, sizeof reader.made) : NULL;
}

const GltfMesh *gltf_mesh(Gltf *gltf, Model *model, uint32_t index)
{
    GltfResult *result = &gltf->read_meshes[index];
    if (!result->value && !result->problem && !(result->value = read_mesh(gltf, model, index)))
        result->problem = gltf->problem;
    gltf->problem = result->problem;
    return result->value;
}
