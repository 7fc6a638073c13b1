#include "read/gltf/document.h"

#include <math.h>

static GltfList list_of(ParsedChunk *parsed, const cJSON *root, const char *key)
{
    const cJSON *member = json_member(root, key), *list = json_is(member, cJSON_Array) ? member : NULL;
    GltfList made = {key, NEW(&parsed->scratch, const cJSON *, cJSON_GetArraySize(list))};
    JSON_EACH (item, list)
        made.items[made.count++] = item;
    if (member && !list && !(json_numbers(member) && !json_numbers(member)->count))
        parsed_error(parsed, 0, "\"%s\" is no list of objects" EXPORT_AGAIN, key);
    return made;
}

Gltf gltf_open(ParsedChunk *parsed, const cJSON *root, SourceText text)
{
    Gltf gltf = {.parsed = parsed, .root = root, .text = text};
    gltf.buffers = list_of(parsed, root, "buffers");
    gltf.views = list_of(parsed, root, "bufferViews");
    gltf.accessors = list_of(parsed, root, "accessors");
    gltf.meshes = list_of(parsed, root, "meshes");
    gltf.nodes = list_of(parsed, root, "nodes");
    gltf.scenes = list_of(parsed, root, "scenes");
    gltf.read_buffers = NEW_ZEROED(&parsed->scratch, GltfResult, gltf.buffers.count);
    gltf.read_accessors = NEW_ZEROED(&parsed->scratch, GltfResult, gltf.accessors.count);
    gltf.read_meshes = NEW_ZEROED(&parsed->scratch, GltfResult, gltf.meshes.count);
    return gltf;
}

bool gltf_fail(Gltf *gltf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gltf->problem = arena_vformat(&gltf->parsed->arena, format, arguments);
    va_end(arguments);
    return false;
}

uint64_t gltf_line(Gltf *gltf, const cJSON *value)
{
    return gltf->is_glb ? 0 : json_line_of(&gltf->text, value);
}

static bool is_whole_below(double number, double end)
{
    return number >= 0 && number < end && number == floor(number);
}

bool gltf_index(Gltf *gltf, const GltfList *list, double number, uint32_t *index)
{
    if (!is_whole_below(number, list->count))
        return gltf_fail(gltf, "the index %.10g is out of range for the %u \"%s\"" EXPORT_AGAIN, number, list->count,
                         list->key);
    *index = (uint32_t)number;
    return json_is(list->items[*index], cJSON_Object) ||
           gltf_fail(gltf, "%s[%u] is no object" EXPORT_AGAIN, list->key, *index);
}

bool gltf_reference(Gltf *gltf, const cJSON *object, const char *key, const GltfList *list, uint32_t *index)
{
    double number = json_number_or(object, key, NAN);
    if (isnan(number))
        return gltf_fail(gltf, "\"%s\" is missing or no number" EXPORT_AGAIN, key);
    return gltf_index(gltf, list, number, index);
}

bool gltf_size(Gltf *gltf, const cJSON *object, const char *key, uint64_t *size)
{
    double number = json_number_or(object, key, 0);
    if (!is_whole_below(number, 0x1p32))
        return gltf_fail(gltf, "\"%s\" is no whole number from 0 to the limit of 2^32" EXPORT_AGAIN, key);
    *size = (uint64_t)number;
    return true;
}

bool gltf_numbers(Gltf *gltf, const cJSON *object, const char *key, Numbers *numbers)
{
    const cJSON *member = json_member(object, key);
    *numbers = (Numbers){0};
    if (json_numbers(member) && !json_numbers(member)->width)
        *numbers = *json_numbers(member);
    else if (member && (!json_is(member, cJSON_Array) || member->child))
        return gltf_fail(gltf, "\"%s\" is no list of numbers" EXPORT_AGAIN, key);
    return true;
}

const char *gltf_name(const cJSON *object)
{
    const char *name = json_text_or(object, "name", "");
    return *name ? name : NULL;
}

const cJSON *gltf_extension(const cJSON *object, const char *name)
{
    return json_member(json_member(object, "extensions"), name);
}
