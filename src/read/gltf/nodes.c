#include "read/gltf/nodes.h"
#include "read/account.h"
#include "read/gltf/accessor.h"
#include "read/gltf/meshes.h"
#include "read/labels.h"
#include "read/level.h"

enum { TRANSLATION, ROTATION, SCALE, TRS_COUNT };

static const struct {
    const char *key, *attribute;
    uint32_t width;
} trs_parts[TRS_COUNT] = {[TRANSLATION] = {"translation", "TRANSLATION", 3},
                          [ROTATION] = {"rotation", "ROTATION", 4},
                          [SCALE] = {"scale", "SCALE", 3}};

typedef struct {
    double numbers[TRS_COUNT][4];
} Trs;

static const Trs no_trs = {{[ROTATION] = {0, 0, 0, 1}, [SCALE] = {1, 1, 1}}};

static Vec3 vector_at(const double *numbers)
{
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

static bool map_of(Gltf *gltf, const Trs *trs, Affine3 *map)
{
    const double *turn = trs->numbers[ROTATION], *scale = trs->numbers[SCALE];
    double size = fabs(turn[0]) + fabs(turn[1]) + fabs(turn[2]) + fabs(turn[3]);
    if (!(size > 0 && size < 1e6))
        return gltf_fail(gltf, "its rotation is no unit quaternion" EXPORT_AGAIN);
    Affine3 turned = affine3_of_quaternion(turn);
    *map = (Affine3){scale3(turned.x, scale[0]), scale3(turned.y, scale[1]), scale3(turned.z, scale[2]),
                     vector_at(trs->numbers[TRANSLATION])};
    return true;
}

static bool read_exactly(Gltf *gltf, const cJSON *node, const char *key, size_t count, double *numbers)
{
    Numbers given;
    if (!json_member(node, key))
        return true;
    if (!gltf_numbers(gltf, node, key, &given) || given.count != count)
        return gltf_fail(gltf, "its \"%s\" is not %zu numbers" EXPORT_AGAIN, key, count);
    memcpy(numbers, given.values, count * sizeof *numbers);
    return true;
}

bool gltf_node_placement(Gltf *gltf, const cJSON *node, Placement *placement)
{
    Trs trs = no_trs;
    Affine3 map = AFFINE3_IDENTITY;
    for (size_t i = 0; i < TRS_COUNT; i++)
        if (!read_exactly(gltf, node, trs_parts[i].key, trs_parts[i].width, trs.numbers[i]))
            return false;
    double m[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    if (!map_of(gltf, &trs, &map) || !read_exactly(gltf, node, "matrix", 16, m))
        return false;
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-5)
        return gltf_fail(gltf, "the last row of its \"matrix\" is not 0, 0, 0, 1; write it column by column");
    Affine3 matrix = {vector_at(m), vector_at(m + 4), vector_at(m + 8), vector_at(m + 12)};
    if (affine3_is_identity(&matrix)) {
        *placement = placement_of_quaternion(map, trs.numbers[ROTATION]);
        return true;
    }
    *placement = placement_of_matrix(matrix);
    return affine3_is_identity(&map) ||
           gltf_fail(gltf, "it has both a \"matrix\" and a translation, rotation or scale; keep one of the two");
}

const Property *gltf_extras(Gltf *gltf, const cJSON *object, const Property *rest)
{
    const cJSON *extras = parsed_wants_properties(gltf->parsed) ? json_member(object, "extras") : NULL;
    JSON_EACH (member, json_is(extras, cJSON_Object) ? extras : NULL)
        rest = level_property(gltf->parsed, &gltf->text, member->string, member, rest);
    return rest;
}

static bool is_morphed(Gltf *gltf, const cJSON *node, const cJSON *mesh)
{
    Numbers weights;
    if (!gltf_numbers(gltf, json_member(node, "weights") ? node : mesh, "weights", &weights))
        return true;
    for (size_t i = 0; i < weights.count; i++)
        if (weights.values[i] != 0)
            return true;
    return false;
}

static void account_for_node(Gltf *gltf, const cJSON *node, const cJSON *given, const GltfMesh *mesh, const Tags *tags)
{
    ParsedChunk *parsed = gltf->parsed;
    bool has_skin = json_member(node, "skin");
    if ((!mesh->has_lines && !mesh->has_targets && !has_skin) || parsed_drops_whole(parsed, tags))
        return;
    const char *name = parsed_excerpt(parsed, tags->id);
    if (mesh->has_lines)
        account_left_out(parsed, WARN_LEFT_OUT, "points and lines", NULL, tags->line,
                         "points and lines are left out, first those of '%s'; export the model without loose edges and "
                         "points",
                         name);
    if (has_skin)
        account_left_out(parsed, WARN_LEFT_OUT, "skins", NULL, tags->line,
                         "skins are not applied, so '%s' is checked as it was bound, wherever its joints are; apply "
                         "the pose before you export",
                         name);
    if (mesh->has_targets && is_morphed(gltf, node, given))
        account_left_out(parsed, WARN_LEFT_OUT, "morph weights", NULL, tags->line,
                         "morph weights are not applied, so '%s' is checked in its base shape; apply them before you "
                         "export",
                         name);
    else if (mesh->has_targets)
        account_harmless(parsed, "morph targets of no weight", NULL, tags->line);
}

static void add_object(Model *model, const Tags *tags, const GltfMesh *mesh, const Placement *placement)
{
    const Affine3 *map = &placement->map;
    if (largest3(map->x) == 0 && largest3(map->y) == 0 && largest3(map->z) == 0) {
        account_harmless(model->parsed, "nodes scaled to nothing", NULL, tags->line);
        return;
    }
    ModelComponent component = placement_component(placement, mesh->mesh, mesh->rounding, NULL);
    component.is_quantised = mesh->is_quantised;
    model_add(model, &(ModelObject){*tags, &component, 1});
}

/* The accessors of EXT_mesh_gpu_instancing. Any attribute tells how many instances there are. */
static bool find_instances(Gltf *gltf, const cJSON *attributes, const GltfAccessor **accessors, uint64_t *count)
{
    const cJSON *first = json_is(attributes, cJSON_Object) ? attributes->child : NULL;
    uint32_t index = 0;
    if (!first)
        return gltf_fail(gltf, "its instances have no \"attributes\"" EXPORT_AGAIN);
    if (!gltf_reference(gltf, attributes, first->string, &gltf->accessors, &index) ||
        !gltf_size(gltf, gltf->accessors.items[index], "count", count))
        return false;
    for (size_t i = 0; i < TRS_COUNT; i++) {
        if (!json_member(attributes, trs_parts[i].attribute))
            continue;
        if (!(accessors[i] = gltf_accessor(gltf, attributes, trs_parts[i].attribute, trs_parts[i].width)))
            return false;
        if (accessors[i]->count != *count)
            return gltf_fail(gltf, "the attributes of its instances differ in \"count\"" EXPORT_AGAIN);
    }
    return *count || gltf_fail(gltf, "its instances have no \"count\"" EXPORT_AGAIN);
}

static bool add_instances(Gltf *gltf, Model *model, const cJSON *instancing, Tags tags, const GltfMesh *mesh,
                          const Placement *outer)
{
    const GltfAccessor *accessors[TRS_COUNT] = {0};
    uint64_t count = 0;
    if (!find_instances(gltf, json_member(instancing, "attributes"), accessors, &count))
        return false;
    if (!model_admit(model, 0, count - 1, tags.line))
        return true;
    for (uint32_t i = 0; i < count; i++) {
        Trs trs = no_trs;
        Affine3 map = AFFINE3_IDENTITY;
        for (size_t k = 0; k < TRS_COUNT; k++)
            if (accessors[k])
                gltf_element(accessors[k], i, trs.numbers[k]);
        if (!map_of(gltf, &trs, &map)) {
            model_add(model, &(ModelObject){tags, .problem = gltf->problem});
            continue;
        }
        Placement inner = placement_of_floats(map, accessors[ROTATION] ? 2 * accessors[ROTATION]->step : 0);
        Placement placement = placement_within(&inner, outer);
        add_object(model, &tags, mesh, &placement);
    }
    return true;
}

static bool add_mesh(Gltf *gltf, Model *model, const cJSON *node, Tags *tags, const Placement *placement)
{
    uint32_t index = 0;
    if (!gltf_reference(gltf, node, "mesh", &gltf->meshes, &index))
        return false;
    const cJSON *given = gltf->meshes.items[index], *instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
    tags->class_name = span_of(gltf_name(given));
    if (!tags->name.length && tags->class_name.length)
        tags->id = tags->name = tags->class_name;
    tags->properties = gltf_extras(gltf, given, tags->properties);
    const GltfMesh *mesh = placement ? gltf_mesh(gltf, model, index) : NULL;
    if (!mesh)
        return false;
    account_for_node(gltf, node, given, mesh, tags);
    if (!mesh->mesh) {
        if (!mesh->has_lines)
            account_harmless(gltf->parsed, "meshes with no triangles", NULL, tags->line);
        return true;
    }
    /* Joints place a skinned mesh, and its node does not. */
    Placement used = json_member(node, "skin") ? NO_PLACEMENT : *placement;
    if (instancing)
        return add_instances(gltf, model, instancing, *tags, mesh, &used);
    add_object(model, tags, mesh, &used);
    return true;
}

void gltf_node_add(Gltf *gltf, Model *model, uint32_t index, Tags tags, const Placement *placement, const char *problem)
{
    const cJSON *node = gltf->nodes.items[index];
    if (!model_admit(model, 0, 1, tags.line))
        return;
    tags.name = span_of(gltf_name(node));
    tags.id = tags.name.length ? tags.name : span_of(arena_format(&gltf->parsed->scratch, "node%u", index));
    gltf->problem = problem;
    if (!add_mesh(gltf, model, node, &tags, problem ? NULL : placement))
        model_add(model, &(ModelObject){tags, .problem = gltf->problem});
}
