#include "read/gltf/extensions.h"
#include "read/account.h"

static bool matches_any(const char *name, const char *const *globs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (glob_matches(globs[i], name))
            return true;
    return false;
}

static void account_for_extension(Gltf *gltf, const cJSON *place, const char *name, bool is_required)
{
    /* These are applied, or refused, where they occur. */
    static const char *const known[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                        "KHR_draco_mesh_compression", "*_meshopt_compression"};
    static const char *const harmless[] = {
        "*_materials_*", "*_texture_*",       "*_lights_*",        "*_xmp*",
        "*_audio*",      "*_techniques_*",    "*_animation_*",     "*_metadata",
        "*_features",    "KHR_interactivity", "EXT_mesh_manifold", "KHR_node_*ility"};
    static const char *const physics[] = {"*physics*", "*colli*", "*rigid_bod*", "KHR_implicit_shapes"};
    ParsedChunk *parsed = gltf->parsed;
    if (matches_any(name, known, COUNT_OF(known)))
        return;
    uint64_t line = gltf_line(gltf, place);
    if (matches_any(name, harmless, COUNT_OF(harmless)))
        account_harmless(parsed, name, NULL, line);
    else if (matches_any(name, physics, COUNT_OF(physics)))
        account_left_out(parsed, WARN_LEFT_OUT, name, NULL, line,
                         "the colliders of %s are left out, and only the nodes' meshes are checked; export the "
                         "colliders as meshes",
                         parsed_excerpt(parsed, span_of(name)));
    else if (is_required || text_is(name, "CESIUM_RTC"))
        account_left_out(parsed, WARN_LEFT_OUT, name, NULL, line,
                         "the extension %s is not applied, so shapes may be missing or misplaced; export the model "
                         "without it",
                         parsed_excerpt(parsed, span_of(name)));
    else
        account_unused(parsed, span_of(name));
}

static void account_for_names(Gltf *gltf, const char *key, bool are_required)
{
    JSON_EACH (name, json_member(gltf->root, key))
        if (json_is(name, cJSON_String))
            account_for_extension(gltf, name, name->valuestring, are_required);
}

static void account_for_members(Gltf *gltf, const cJSON *object)
{
    JSON_EACH (member, json_member(object, "extensions"))
        if (member->string)
            account_for_extension(gltf, member, member->string, false);
}

void gltf_account_for_rest(Gltf *gltf)
{
    account_for_names(gltf, "extensionsRequired", true);
    account_for_names(gltf, "extensionsUsed", false);
    /* Some writers do not declare what they use. */
    if (!json_member(gltf->root, "extensionsUsed")) {
        account_for_members(gltf, gltf->root);
        for (uint32_t i = 0; i < gltf->nodes.count; i++)
            account_for_members(gltf, gltf->nodes.items[i]);
    }
    JSON_EACH (member, gltf->root) {
        const char *key = member->string;
        if (word_in(key, "materials textures images samplers cameras animations")) {
            if (member->child)
                account_harmless(gltf->parsed, key, NULL, gltf_line(gltf, member))->count +=
                    (uint64_t)cJSON_GetArraySize(member) - 1;
        } else if (!word_in(key, "asset scene scenes nodes meshes accessors bufferViews buffers skins extras "
                                 "extensions extensionsUsed extensionsRequired")) {
            account_unused(gltf->parsed, span_of(key));
        }
    }
}
