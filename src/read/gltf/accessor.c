#include "read/gltf/accessor.h"
#include "base/bytes.h"
#include "base/limits.h"
#include "read/gltf/buffer.h"

#include <math.h>

static bool read_component(Gltf *gltf, const cJSON *object, GltfComponent *component)
{
    static const GltfComponent components[] = {{5120, 1, true}, {5121, 1}, {5122, 2, true},
                                               {5123, 2},       {5125, 4}, {5126, 4, true, true}};
    double code = json_number_or(object, "componentType", 0);
    for (size_t i = 0; i < COUNT_OF(components); i++)
        if (components[i].code == code) {
            *component = components[i];
            return true;
        }
    return gltf_fail(gltf, "its \"componentType\" is missing or unknown" EXPORT_AGAIN);
}

/* Finds `count` elements of `size` bytes by the object's view and offset. Without `stride` they are packed. */
static bool locate(Gltf *gltf, const cJSON *object, uint64_t count, size_t size, const char **start, size_t *stride)
{
    GltfView view;
    uint64_t offset = 0;
    if (!gltf_view(gltf, object, &view) || !gltf_size(gltf, object, "byteOffset", &offset))
        return false;
    uint64_t step = stride && view.stride ? view.stride : size;
    if (step < size)
        return gltf_fail(gltf, "its \"byteStride\" is less than the size of an element" EXPORT_AGAIN);
    if (offset + (count ? (count - 1) * step + size : 0) > view.bytes.length)
        return gltf_fail(gltf, "its %llu elements end past their buffer view" EXPORT_AGAIN, (unsigned long long)count);
    *start = view.bytes.start + offset;
    if (stride)
        *stride = step;
    return true;
}

static uint32_t sparse_index(const GltfAccessor *accessor, size_t at)
{
    return little_endian(accessor->sparse.indices + at * accessor->sparse.index_bytes, accessor->sparse.index_bytes);
}

static bool read_sparse(Gltf *gltf, const cJSON *sparse, GltfAccessor *accessor)
{
    const cJSON *indices = json_member(sparse, "indices");
    GltfComponent component = {0};
    uint64_t count = 0;
    if (!gltf_size(gltf, sparse, "count", &count) || !read_component(gltf, indices, &component) ||
        !locate(gltf, indices, count, component.bytes, &accessor->sparse.indices, NULL) ||
        !locate(gltf, json_member(sparse, "values"), count, accessor->width * accessor->component.bytes,
                &accessor->sparse.values, NULL))
        return false;
    if ((gltf->sparse_values += count) > LIMIT_TRIANGLES)
        return gltf_fail(gltf, "the model is past the limit of %d sparse elements; split it", LIMIT_TRIANGLES);
    accessor->sparse.count = (uint32_t)count;
    accessor->sparse.index_bytes = component.bytes;
    for (size_t i = 0; i < count; i++)
        if (sparse_index(accessor, i) >= accessor->count ||
            (i && sparse_index(accessor, i) <= sparse_index(accessor, i - 1)))
            return gltf_fail(gltf, "its sparse index %u is out of range or out of order" EXPORT_AGAIN,
                             sparse_index(accessor, i));
    return true;
}

static bool read_accessor(Gltf *gltf, const cJSON *given, GltfAccessor *accessor)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < COUNT_OF(types); i++)
        if (text_is(json_text_or(given, "type", NULL), types[i]))
            accessor->width = i + 1;
    uint64_t count = 0;
    if (!accessor->width)
        return gltf_fail(gltf, "its \"type\" is no scalar or vector" EXPORT_AGAIN);
    if (!read_component(gltf, given, &accessor->component) || !gltf_size(gltf, given, "count", &count))
        return false;
    accessor->count = (uint32_t)count;
    GltfComponent component = accessor->component;
    accessor->step = !component.is_float;
    if (json_is(json_member(given, "normalized"), cJSON_True))
        accessor->step /= ldexp(1, 8 * component.bytes - component.is_signed) - 1;
    const cJSON *sparse = json_member(given, "sparse");
    if (json_member(given, "bufferView")) {
        if (!locate(gltf, given, count, accessor->width * component.bytes, &accessor->start, &accessor->stride))
            return false;
    } else if (count > LIMIT_VERTICES) {
        return gltf_fail(gltf, "it has no buffer view, and is past the limit of %d elements for that" EXPORT_AGAIN,
                         LIMIT_VERTICES);
    }
    return !sparse || read_sparse(gltf, sparse, accessor);
}

const GltfAccessor *gltf_accessor(Gltf *gltf, const cJSON *object, const char *key, uint32_t width)
{
    uint32_t index = 0;
    if (!gltf_reference(gltf, object, key, &gltf->accessors, &index))
        return NULL;
    GltfResult *result = &gltf->read_accessors[index];
    if (!result->value && !result->problem) {
        GltfAccessor accessor = {index};
        if (read_accessor(gltf, gltf->accessors.items[index], &accessor))
            result->value = arena_copy(&gltf->parsed->scratch, &accessor, sizeof accessor);
        else
            result->problem = parsed_format(gltf->parsed, "accessors[%u]: %s", index, gltf->problem);
    }
    const GltfAccessor *accessor = result->value;
    if (accessor && accessor->width == width)
        return accessor;
    if (accessor)
        gltf_fail(gltf, "accessors[%u] has the wrong \"type\" for %s" EXPORT_AGAIN, index, key);
    else
        gltf->problem = result->problem;
    return NULL;
}

static const char *element_at(const GltfAccessor *accessor, uint32_t index)
{
    for (size_t low = 0, high = accessor->sparse.count; low < high;) {
        size_t middle = (low + high) / 2;
        uint32_t found = sparse_index(accessor, middle);
        if (found == index)
            return accessor->sparse.values + middle * accessor->width * accessor->component.bytes;
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->start ? accessor->start + index * accessor->stride : NULL;
}

static double number_at(const GltfAccessor *accessor, const char *at)
{
    if (accessor->component.is_float) {
        uint32_t bits = little_endian(at, 4);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    int64_t value = little_endian(at, accessor->component.bytes), range = (int64_t)1 << 8 * accessor->component.bytes;
    if (accessor->component.is_signed && value >= range / 2)
        value -= range;
    return accessor->step == 1 ? (double)value : fmax((double)value * accessor->step, -1);
}

void gltf_element(const GltfAccessor *accessor, uint32_t index, double *numbers)
{
    assert(index < accessor->count);
    const char *at = element_at(accessor, index);
    for (size_t i = 0; i < accessor->width; i++)
        numbers[i] = at ? number_at(accessor, at + i * accessor->component.bytes) : 0;
}
