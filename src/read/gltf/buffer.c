#include "read/gltf/buffer.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/uri.h"

static void release_buffer(void *buffer)
{
    RELEASE(*(Buffer *)buffer);
}

static bool read_data(Gltf *gltf, const char *uri, Buffer *bytes)
{
    const char *comma = strchr(uri, ',');
    if (!comma || comma - uri < 7 || !starts_with_any_case(comma - 7, ";base64") || !base64_decode(comma + 1, bytes))
        return gltf_fail(gltf, "its data: URI is not base64" EXPORT_AGAIN);
    return true;
}

/* One letter before the colon is a drive. */
static bool is_remote(const char *uri)
{
    size_t scheme = 0;
    while (is_letter(uri[scheme]) || is_digit(uri[scheme]))
        scheme++;
    return (scheme > 1 && uri[scheme] == ':') || starts_with(uri, "//");
}

static bool read_file(Gltf *gltf, const char *uri, uint64_t length, Buffer *bytes)
{
    ParsedChunk *parsed = gltf->parsed;
    char *name = NEW(&parsed->scratch, char, strlen(uri) + 1);
    if (is_remote(uri) || percent_decode(span_of(uri), name) != strlen(name) || is_remote(name))
        return gltf_fail(gltf, "'%s' is no path of a local file, and nothing else is read; export one GLB file",
                         parsed_excerpt(parsed, span_of(uri)));
    if ((gltf->buffer_bytes += length) > LIMIT_FILE_BYTES)
        return gltf_fail(gltf, "the buffers are past the limit of %d MiB; split the model", LIMIT_FILE_BYTES >> 20);
    const char *path = path_beside(parsed->input->file, name, &parsed->scratch);
    Source source;
    if (source_open(&source, path, true))
        source_read_bytes(&source, bytes, length);
    source_close(&source);
    return !source.problem[0] || gltf_fail(gltf, "the file '%s' is needed, but %s; put it where this file expects it%s",
                                           parsed_excerpt(parsed, span_of(path)), source.problem,
                                           parsed->input->file ? "" : ", or name the model on the command line");
}

/* What is returned may be shorter than the buffer claims, so that the start of a file that was cut off is of use. */
static const Span *load(Gltf *gltf, uint32_t index)
{
    Arena *scratch = &gltf->parsed->scratch;
    const cJSON *buffer = gltf->buffers.items[index];
    const char *uri = json_text_or(buffer, "uri", NULL);
    if (!uri && index == 0 && gltf->binary.start)
        return arena_copy(scratch, &gltf->binary, sizeof(Span));
    Buffer *bytes = arena_alloc_owner(scratch, sizeof(Buffer), release_buffer);
    uint64_t length = 0;
    bool loaded = false;
    if (!uri)
        gltf_fail(gltf, "it has no \"uri\", and no GLB chunk holds it" EXPORT_AGAIN);
    else if (starts_with_any_case(uri, "data:"))
        loaded = read_data(gltf, uri, bytes);
    else
        loaded = gltf_size(gltf, buffer, "byteLength", &length) && read_file(gltf, uri, length, bytes);
    return loaded ? arena_copy(scratch, &(Span){buffer_text(bytes), bytes->count}, sizeof(Span)) : NULL;
}

bool gltf_view(Gltf *gltf, const cJSON *object, GltfView *view)
{
    uint32_t index = 0, buffer = 0;
    uint64_t offset = 0, length = 0;
    if (!gltf_reference(gltf, object, "bufferView", &gltf->views, &index))
        return false;
    const cJSON *given = gltf->views.items[index];
    if (!gltf_reference(gltf, given, "buffer", &gltf->buffers, &buffer) ||
        !gltf_size(gltf, given, "byteOffset", &offset) || !gltf_size(gltf, given, "byteLength", &length) ||
        !gltf_size(gltf, given, "byteStride", &view->stride))
        return gltf_fail(gltf, "bufferViews[%u]: %s", index, gltf->problem);
    if ((gltf_extension(given, "EXT_meshopt_compression") || gltf_extension(given, "KHR_meshopt_compression")) &&
        !json_member(gltf->buffers.items[buffer], "uri"))
        return gltf_fail(gltf, "it has meshopt compression, which is not read; export the model without compression");
    GltfResult *result = &gltf->read_buffers[buffer];
    if (!result->value && !result->problem && !(result->value = load(gltf, buffer)))
        result->problem = gltf->problem;
    if (!result->value)
        return gltf_fail(gltf, "buffers[%u]: %s", buffer, result->problem);
    const Span *bytes = result->value;
    if (offset + length > bytes->length)
        return gltf_fail(gltf,
                         "bufferViews[%u] ends past the %zu bytes of its buffer; check that the file was not cut off",
                         index, bytes->length);
    view->bytes = (Span){bytes->start + offset, length};
    return true;
}
