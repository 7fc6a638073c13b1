/* glTF 2.0 models, as JSON or in the binary container GLB. */
#include "base/bytes.h"
#include "read/gltf/extensions.h"
#include "read/gltf/scenes.h"
#include "read/json/document.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static bool recognises_document(const cJSON *root)
{
    const cJSON *asset = json_member(root, "asset");
    bool has_nodes = json_member(root, "nodes"), has_scenes = json_member(root, "scenes");
    return asset && (json_member(root, "accessors") || (has_nodes && has_scenes) ||
                     (json_member(asset, "version") && (has_nodes || has_scenes || json_member(root, "meshes"))));
}

static void read_model(ParsedChunk *parsed, const cJSON *root, SourceText text, const Span *binary)
{
    Span version = json_spelling(&text, json_member(json_member(root, "asset"), "version"));
    if (version.length && version.start[0] != '2') {
        parsed_error(parsed, 0, "it is glTF %s, which is not read; export it as glTF 2.0",
                     parsed_excerpt(parsed, version));
        return;
    }
    parsed_set_unit(parsed, UNIT_METRE);
    Gltf gltf = gltf_open(parsed, root, text);
    gltf.is_glb = binary != NULL;
    gltf.binary = binary ? *binary : (Span){0};
    gltf_account_for_rest(&gltf);
    gltf_add_scenes(&gltf);
}

static void read_document(ParsedChunk *parsed, const cJSON *root, SourceText text)
{
    read_model(parsed, root, text, NULL);
}

/* The version's high bytes tell it from text that starts with the word. */
static bool recognises_binary(Span head)
{
    return head.length >= 8 && starts_with(head.start, "glTF") && little_endian(head.start + 4, 4) < 256;
}

/* Sets the first chunk of each type. Returns false if the file ends early; the chunks then hold what is left. */
static bool find_chunks(Span file, Span *json, Span *binary)
{
    if (file.length < GLB_HEADER)
        return false;
    size_t stated = little_endian(file.start + 8, 4), at = GLB_HEADER;
    while (at + CHUNK_HEADER <= MIN(file.length, stated)) {
        size_t length = little_endian(file.start + at, 4), left = file.length - at - CHUNK_HEADER;
        const char *type = file.start + at + 4;
        if (!json->start && memcmp(type, "JSON", 4) == 0 && length <= left)
            *json = (Span){type + 4, length};
        else if (!binary->start && memcmp(type, "BIN", 4) == 0)
            *binary = (Span){type + 4, MIN(length, left)};
        if (length > left)
            return false;
        at += CHUNK_HEADER + length;
    }
    return stated <= file.length;
}

static void parse_json(ParsedChunk *parsed, Buffer content, const Span *binary)
{
    SourceText text;
    const cJSON *root = json_parse_document(parsed, &content, NULL, &text);
    if (json_member(root, "asset"))
        read_model(parsed, root, text, binary);
    else if (root)
        parsed_error(parsed, 0, "its JSON has no \"asset\", so it is no glTF model; check what wrote it");
}

static void parse_glb(ParsedChunk *parsed, Span file)
{
    Span json = {0}, binary = {0};
    assert(recognises_binary(file));
    uint32_t version = little_endian(file.start + 4, 4);
    if (version != 2) {
        parsed_error(parsed, 0, "it is version %u of GLB, which is not read; export it as glTF 2.0", version);
        return;
    }
    if (!find_chunks(file, &json, &binary))
        parsed_error(parsed, 0, "the GLB file is cut off; fetch or export it again");
    else if (!json.start)
        parsed_error(parsed, 0, "the GLB file has no JSON chunk" EXPORT_AGAIN);
    if (!json.start)
        return;
    while (json.length && !json.start[json.length - 1]) /* it should be padded with spaces */
        json.length--;
    Buffer content = {arena_zeroed(&parsed->scratch, json.length + BUFFER_PADDING), json.length};
    memcpy(content.items, json.start, json.length);
    parse_json(parsed, content, &binary);
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    if (parsed->input->source.binary)
        parse_glb(parsed, (Span){chunk->text.items, chunk->text.count});
    else
        parse_json(parsed, chunk->text, NULL);
}

const Format format_gltf = {
    .name = "gltf",
    .title = "glTF",
    .names = "gltf",
    .aliases = "glb",
    .extensions = "gltf glb",
    .holds_parts = true,
    .recognises_binary = recognises_binary,
    .parse = parse,
    .json.recognises_document = recognises_document,
    .read_document = read_document,
};
