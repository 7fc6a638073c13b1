#include "read/mesh/model.h"
#include "base/address_map.h"
#include "base/files.h"
#include "base/limits.h"
#include "read/account.h"
#include "read/labels.h"
#include "read/mesh/bodies.h"
#include "read/mesh/rounding.h"

bool model_admit(Model *model, uint64_t triangles, uint64_t instances, uint64_t line)
{
    bool has_room = triangles <= LIMIT_TRIANGLES - model->triangles;
    if (has_room && instances <= LIMIT_INSTANCES - model->instances) {
        model->triangles += triangles;
        model->instances += instances;
        return true;
    }
    if (!model->is_full)
        parsed_error(model->parsed, line, "the file has more %s than the limit of %d, so not all is checked; %s",
                     has_room ? "objects and instances" : "triangles", has_room ? LIMIT_INSTANCES : LIMIT_TRIANGLES,
                     has_room ? "split it" : "export it more coarsely, or split it");
    model->is_full = true;
    return false;
}

static Span kept(Model *model, Span text)
{
    return text.length ? span_of(text_import(&model->arena, text)) : (Span){0};
}

void model_add(Model *model, const ModelObject *object)
{
    assert(object->problem || object->component_count);
    ModelObject copy = *object;
    Span *const texts[] = {&copy.tags.id, &copy.tags.name, &copy.tags.layer, &copy.tags.class_name, &copy.tags.scene};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = kept(model, *texts[i]);
    copy.problem = kept(model, span_of(object->problem)).start;
    copy.component_count = object->problem ? 0 : object->component_count;
    ModelComponent *components = NEW(&model->arena, ModelComponent, copy.component_count);
    for (size_t i = 0; i < copy.component_count; i++) {
        components[i] = object->components[i];
        components[i].name = kept(model, components[i].name);
        if (components[i].mesh->had_surplus)
            account_harmless(model->parsed, "meshes with back sides, or with strays of no area", NULL, copy.tags.line);
    }
    copy.components = components;
    PUSH_IN(&model->arena, model->objects, copy);
}

/* The objects that become one shape each. */
typedef struct {
    Model *model;
    LIST(ModelObject) parts;
    AddressMap splits; /* by mesh: its place in `bodies`, from 1 */
    LIST(Meshes) bodies;
} Parting;

static void add_part(Parting *parting, ModelObject part)
{
    PUSH_IN(&parting->model->arena, parting->parts, part);
}

/* Without its folder and extension. */
static Span file_stem(const Input *input)
{
    if (!input->file)
        return span_of("stdin");
    const char *name = path_name(input->file);
    size_t length = strlen(name);
    if (length > 3 && starts_with_any_case(name + length - 3, ".gz"))
        length -= 3;
    const char *dot = find_last_byte(name, '.', length);
    return (Span){name, dot && dot > name ? (size_t)(dot - name) : length};
}

/* Instances share their bodies as they did their mesh. */
static Meshes bodies_of(Parting *parting, const Mesh *mesh)
{
    Model *model = parting->model;
    size_t *known = address_map_add(&parting->splits, mesh);
    if (!*known) {
        PUSH_IN(&model->arena, parting->bodies, mesh_bodies(mesh, &model->parsed->arena, &model->parsed->scratch));
        *known = parting->bodies.count;
    }
    return parting->bodies.items[*known - 1];
}

static Span numbered(Model *model, Span id, size_t number)
{
    return span_of(arena_format(&model->arena, "%s/%zu", id.start, number));
}

/* `part` has one component. It `is_alone` if it is checked against no other. */
static void add_shells(Parting *parting, ModelObject part, bool is_alone)
{
    Model *model = parting->model;
    Meshes bodies = bodies_of(parting, part.components->mesh);
    if (bodies.count == 1 || !model_admit(model, 0, bodies.count - 1, part.tags.line)) {
        add_part(parting, part);
        return;
    }
    for (size_t i = 0; i < bodies.count; i++) {
        ModelComponent *component = arena_copy(&model->arena, part.components, sizeof *component);
        component->mesh = bodies.items[i];
        if (!component->is_quantised)
            component->rounding = rounding_of_shell(component->mesh, part.components->mesh, component->rounding);
        if (is_alone) /* the rounding of its placement moves all shells alike */
            component->drift = 0;
        ModelObject shell = {part.tags, component, 1};
        shell.tags.id = numbered(model, part.tags.id, i + 1);
        add_part(parting, shell);
    }
}

static void add_components(Parting *parting, const ModelObject *object, bool by_shells)
{
    Model *model = parting->model;
    if (object->component_count == 1) {
        add_shells(parting, *object, model->objects.count == 1 && !model->parsed->options->file_is_part);
        return;
    }
    Tags tags = object->tags;
    if (tags.name.length)
        tags.ancestors = parsed_ancestor(model->parsed, tags.name, tags.ancestors);
    for (size_t i = 0; i < object->component_count; i++) {
        ModelObject part = {tags, &object->components[i], 1};
        Span name = part.components->name;
        part.tags.ancestors = part.components->ancestors ? part.components->ancestors : tags.ancestors;
        part.tags.name = name.length ? name : tags.name;
        part.tags.id = name.length ? name : numbered(model, tags.id, i + 1);
        if (by_shells)
            add_shells(parting, part, false);
        else
            add_part(parting, part);
    }
}

/* One part for each scene, of all its objects. */
static void join_objects(Parting *parting, Span id)
{
    Model *model = parting->model;
    typedef LIST(ModelComponent) Components;
    Components *joined = NEW_ZEROED(&model->arena, Components, model->objects.count);
    StringMap scenes = {0};
    for (const ModelObject *object = model->objects.items; object != END(model->objects); object++) {
        if (object->problem) {
            add_part(parting, *object);
            continue;
        }
        StringMapEntry *scene = string_map_add(&scenes, or_empty(object->tags.scene.start), NULL);
        if (!scene->value) {
            Tags tags = {id, id, .scene = object->tags.scene, .line = object->tags.line, .source = object->tags.source};
            add_part(parting, (ModelObject){tags});
            scene->value = parting->parts.count;
        }
        Components *components = &joined[scene->value - 1];
        for (size_t i = 0; i < object->component_count; i++)
            PUSH_IN(&model->arena, *components, object->components[i]);
        parting->parts.items[scene->value - 1].components = components->items;
        parting->parts.items[scene->value - 1].component_count = components->count;
    }
    string_map_release(&scenes);
}

static void choose_parts(Parting *parting)
{
    Model *model = parting->model;
    const ReadOptions *options = model->parsed->options;
    Span stem = kept(model, file_stem(model->parsed->input));
    bool is_alone = model->objects.count == 1 && !model->has_others, is_usual = options->parts == PARTS_UNSET;
    bool is_whole_file = options->parts == PARTS_FILE || (is_usual && is_alone && options->file_is_part);
    for (ModelObject *object = model->objects.items; object != END(model->objects); object++) {
        Tags *tags = &object->tags;
        if (is_whole_file && is_alone)
            tags->id = stem;
        else if (tags->name.length)
            tags->id = tags->name;
        else if (!tags->id.length)
            tags->id = is_alone ? stem : numbered(model, stem, (size_t)(object - model->objects.items) + 1);
    }
    if (is_whole_file && !is_alone) {
        join_objects(parting, stem);
        return;
    }
    bool splits = options->parts == PARTS_SHELL || (is_usual && is_alone && !is_whole_file);
    for (const ModelObject *object = model->objects.items; object != END(model->objects); object++)
        if (splits && !object->problem)
            add_components(parting, object, options->parts == PARTS_SHELL);
        else
            add_part(parting, *object);
}

/* The second of a name is NAME#2, unless the file has such a name itself. */
static void make_ids_distinct(Parting *parting)
{
    Arena *arena = &parting->model->arena;
    StringMap uses = {0};
    for (const ModelObject *part = parting->parts.items; part != END(parting->parts); part++)
        string_map_add(&uses, part->tags.id.start, NULL);
    for (ModelObject *part = parting->parts.items; part != END(parting->parts); part++) {
        const char *id = part->tags.id.start;
        StringMapEntry *entry = string_map_find(&uses, id);
        if (++entry->value == 1)
            continue;
        const char *other = arena_format(arena, "%s#%zu", id, entry->value);
        while (string_map_find(&uses, other))
            other = arena_format(arena, "%s#%zu", id, ++entry->value);
        part->tags.id = span_of(other);
    }
    string_map_release(&uses);
}

static double placed_rounding(const ModelComponent *component)
{
    const Affine3 *map = &component->placement;
    return rounding_capped(affine3_stretch(map) * component->rounding + component->drift,
                           affine3_box(map, component->mesh->box));
}

static void add_shape(Model *model, ModelObject *part)
{
    ParsedChunk *parsed = model->parsed;
    if (part->component_count > LIMIT_PARTS)
        part->problem = parsed_format(parsed, "it has more components than the limit of %d; split it", LIMIT_PARTS);
    const Shape **made = NEW(&model->arena, const Shape *, part->component_count);
    Shape *shape = NULL;
    for (size_t i = 0; i < part->component_count && !part->problem; i++) {
        const ModelComponent *component = &part->components[i];
        if (instance_is_copied(&component->placement) &&
            !model_admit(model, component->mesh->triangle_count, 0, part->tags.line)) {
            part->problem =
                "its transform flattens it, and a copy of its triangles would pass the limit; correct the scale";
            break;
        }
        made[i] = shape = shape_make_instance(&parsed->builder, component->mesh, &component->placement);
        if (shape)
            part->tags.uncertainty = greater(part->tags.uncertainty, placed_rounding(component));
        else
            part->problem = parsed->builder.problem;
    }
    if (part->problem)
        parsed_refuse_shape(parsed, &part->tags, part->problem);
    else if (part->component_count == 1)
        parsed_add_made(parsed, &part->tags, shape);
    else
        parsed_add_made(parsed, &part->tags, shape_make_multi(&parsed->builder, made, part->component_count));
}

void model_finish(Model *model)
{
    Parting parting = {model};
    choose_parts(&parting);
    make_ids_distinct(&parting);
    for (ModelObject *part = parting.parts.items; part != END(parting.parts); part++)
        add_shape(model, part);
    address_map_release(&parting.splits);
    arena_release(&model->arena);
    *model =
        (Model){model->parsed, .triangles = model->triangles, .instances = model->instances, .is_full = model->is_full};
}
