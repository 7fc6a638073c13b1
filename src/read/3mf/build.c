#include "read/3mf/build.h"
#include "base/address_map.h"
#include "base/limits.h"
#include "read/3mf/part.h"
#include "read/account.h"
#include "read/labels.h"

#include <stdio.h>

typedef struct {
    Package *package;
    Settings settings;
    ModelPart *root;
    LIST(ModelPart *) parts;
    AddressMap entries;  /* by ZIP entry: its place in `parts`, from 1 */
    StringMap instances; /* by an object's id: its items so far */

    /* Of the item being placed. */
    Tags tags;
    bool is_dropped; /* by the filters, so that its faults need no message */
    LIST(ModelComponent) components;
    const char *problem; /* the first */
} Build;

static ModelPart *part_at(Build *build, const ZipEntry *entry, const char *path)
{
    Package *package = build->package;
    size_t *place = address_map_add(&build->entries, entry);
    if (!*place) {
        PUSH_IN(&package->arena, build->parts, part_read(package, entry, path, build->root ? NULL : &build->settings));
        *place = build->parts.count;
    }
    return build->parts.items[*place - 1];
}

PRINTF_LIKE(4)
static void refuse(Build *build, const ModelPart *from, Reference *reference, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_vformat(&build->package->arena, format, arguments);
    va_end(arguments);
    reference->problem = package_locate(build->package, from->path, reference->line, problem);
}

static void find_target(Build *build, const ModelPart *from, Reference *reference)
{
    Package *package = build->package;
    const ZipEntry *entry = reference->path ? zip_find(package->zip, reference->path) : NULL;
    const ModelPart *part = entry ? part_at(build, entry, reference->path) : from;
    if (reference->path && !entry)
        refuse(build, from, reference, "the archive has no '%s'" SAVE_AGAIN,
               text_excerpt(&package->arena, span_of(reference->path)));
    else if (part->problem)
        reference->problem = part->problem;
    else if (!(reference->target = part_object(part, reference->id)))
        refuse(build, from, reference, "there is no object %u" SAVE_AGAIN, reference->id);
    else
        reference->problem = reference->target->problem;
    if (reference->problem || part->unit == from->unit)
        return;
    account_doubt(package->parsed, WARN_DOUBTFUL_READING, "units of parts", 0,
                  "its model parts differ in unit, and are converted, which not all programs do; save it in one unit");
    double by = length_in((Length){1, part->unit}, from->unit);
    reference->placement = placement_within(&(Placement){{{by, 0, 0}, {0, by, 0}, {0, 0, by}}}, &reference->placement);
}

/* Finds the target and measures its tree, each object once, so that no tree is walked before it is known to be small.
 */
static void resolve(Build *build, const ModelPart *from, Reference *reference, uint32_t depth)
{
    if (!reference->problem)
        find_target(build, from, reference);
    if (reference->problem)
        return;
    Object *object = reference->target;
    if (object->state == RESOLVING) {
        refuse(build, from, reference, "object %u holds itself, through a cycle of components" SAVE_AGAIN, object->id);
        return;
    }
    if (depth + object->height >= LIMIT_NESTING) {
        refuse(build, from, reference, "the components are past the limit of %d on nesting; flatten the assembly",
               LIMIT_NESTING);
        return;
    }
    if (object->state == RESOLVED)
        return;
    object->state = RESOLVING;
    object->size = object->components.count ? object->volumes.count + 1 : MAX(object->volumes.count, 1);
    for (Reference *inner = object->components.items; inner != END(object->components); inner++) {
        resolve(build, object->part, inner, depth + 1);
        object->size = MIN(object->size + (inner->problem ? 1 : inner->target->size), LIMIT_INSTANCES + 1);
        object->height = MAX(object->height, inner->problem ? 0 : inner->target->height + 1);
    }
    object->state = RESOLVED;
}

static const char *item_title(Build *build)
{
    return build->tags.name.length
               ? arena_format(&build->package->arena, "'%s'", text_excerpt(&build->package->arena, build->tags.name))
               : "an item without a name";
}

/* Whether the role is material. Otherwise it enters the volume in the account. */
static bool is_material(Build *build, VolumeRole role)
{
    ParsedChunk *parsed = build->package->parsed;
    switch (role) {
    case VOLUME_MATERIAL:
        return true;
    case VOLUME_MODIFIER:
        account_harmless(parsed, "modifiers, support blockers and enforcers", NULL, 0);
        return false;
    case VOLUME_NEGATIVE:
        if (!build->is_dropped)
            account_left_out(
                parsed, WARN_LEFT_OUT, "negative parts", NULL, 0,
                "negative parts are not subtracted, so %s is checked without its cuts; export it as one mesh",
                item_title(build));
        return false;
    }
    UNREACHABLE();
}

static void account_for_object(Build *build, const Object *object)
{
    ParsedChunk *parsed = build->package->parsed;
    if (text_is(object->type, "other"))
        account_left_out(parsed, WARN_LEFT_OUT, "objects of type other", NULL, 0,
                         "objects of the type \"other\" are left out, first in %s; make them of the type \"model\"",
                         item_title(build));
    else if (object->unapplied)
        account_left_out(parsed, WARN_LEFT_OUT, object->unapplied, NULL, 0,
                         "%s are not applied, so only the plain meshes of %s are checked; export it as one mesh",
                         object->unapplied, item_title(build));
    else if (!object->volumes.count && !object->components.count)
        account_left_out(parsed, WARN_EMPTY_GEOMETRY, "empty objects", NULL, 0,
                         "an object of %s has no triangles; remove it, or export it again", item_title(build));
}

static const char *own_name(const Build *build, const Object *object)
{
    const ObjectSettings *own = object->part == build->root ? settings_of_object(&build->settings, object->id) : NULL;
    return own && own->name ? own->name : object->name;
}

/* An object of one component is that component, under the outermost name that either has. */
static const char *name_of(const Build *build, const Object *object)
{
    const char *name = own_name(build, object);
    if (name || object->components.count != 1 || object->components.items->problem)
        return name;
    return name_of(build, object->components.items->target);
}

/* The first fault of an item is held back, in case it is all that there is to say of it. */
static void take_fault(Build *build, Reference *reference)
{
    if (!build->problem)
        build->problem = reference->problem;
    else if (!build->is_dropped && !reference->is_told)
        parsed_error(build->package->parsed, 0, "%s", reference->problem);
    reference->is_told |= !build->is_dropped;
}

static void place(Build *build, Object *object, const Placement *placement, const char *name)
{
    if (!build->is_dropped)
        account_for_object(build, object);
    if (text_is(object->type, "other"))
        return;
    if (!name)
        name = own_name(build, object);
    bool is_one = object->volumes.count + object->components.count == 1;
    for (const Volume *volume = object->volumes.items; volume != END(object->volumes); volume++)
        if (is_material(build, volume->role))
            PUSH(build->components,
                 placement_component(placement, volume->mesh, object->rounding, is_one && name ? name : volume->name));
    for (size_t i = 0; i < object->components.count; i++) {
        Reference *inner = &object->components.items[i];
        const VolumeSettings *settings =
            object->part == build->root ? settings_of_component(&build->settings, object->id, i, inner->id) : NULL;
        if (settings && !is_material(build, settings->role))
            continue;
        const char *given = settings ? settings->name : NULL;
        Placement within = placement_within(&inner->placement, placement);
        if (inner->problem)
            take_fault(build, inner);
        else
            place(build, inner->target, &within, is_one && name ? name : given);
    }
}

/* With one plate there is nothing to tell apart, so an item that is on none joins it. */
static const char *scene_of(Build *build, const Reference *item)
{
    char id[16];
    snprintf(id, sizeof id, "%u", item->id);
    size_t instance = string_map_add(&build->instances, id, &build->package->arena)->value++;
    if (build->settings.plates.count <= 1)
        return build->settings.plates.count ? build->settings.plates.items[0] : NULL;
    const char *plate = settings_plate(&build->settings, item->id, (uint32_t)instance);
    return plate ? plate : "no plate";
}

static void add_item(Build *build, Reference *item)
{
    Package *package = build->package;
    ParsedChunk *parsed = package->parsed;
    const char *scene = scene_of(build, item);
    resolve(build, build->root, item, 0);
    if (item->is_unprintable || (scene && !parsed_wants_scene(parsed, scene))) {
        account_harmless(
            parsed, item->is_unprintable ? "items that are not printable" : "items that --scene leaves out", NULL, 0);
        package->model.has_others |= !item->is_unprintable;
        return;
    }
    if (!model_admit(&package->model, 0, item->problem ? 1 : item->target->size, 0))
        return;
    const char *name = item->target ? name_of(build, item->target) : NULL,
               *type = item->target ? item->target->type : NULL;
    build->tags = (Tags){.name = span_of(name ? name : item->part_number),
                         .class_name = span_of(text_is(type, "model") ? NULL : type),
                         .scene = span_of(scene)};
    Tags labelled = build->tags;
    labelled.id = labelled.name;
    build->is_dropped = parsed_drops(parsed, &labelled);
    build->components.count = 0;
    build->problem = item->problem;
    if (!item->problem)
        place(build, item->target, &item->placement, NULL);
    if (build->components.count && build->problem && !build->is_dropped)
        parsed_error(parsed, 0, "%s", build->problem);
    if (build->components.count)
        model_add(&package->model, &(ModelObject){build->tags, build->components.items, build->components.count});
    else if (build->problem)
        model_add(&package->model, &(ModelObject){build->tags, .problem = build->problem});
}

static void account_for_unplaced(Build *build)
{
    for (size_t i = 0; i < build->parts.count; i++) {
        const ModelPart *part = build->parts.items[i];
        for (size_t k = 0; !part->problem && k < part->objects.count; k++)
            if (part->objects.items[k]->state == UNRESOLVED && !part->objects.items[k]->problem)
                account_harmless(build->package->parsed, "objects that are not built", NULL, 0);
    }
}

void build_add(Package *package, const ZipEntry *root, const char *path)
{
    Build build = {package, settings_read(package)};
    build.root = part_at(&build, root, path);
    if (build.root->problem) {
        parsed_error(package->parsed, 0, "%s", build.root->problem);
    } else {
        parsed_set_unit(package->parsed, build.root->unit);
        for (Reference *item = build.root->items.items; item != END(build.root->items); item++)
            add_item(&build, item);
        account_for_unplaced(&build);
    }
    string_map_release(&build.settings.places);
    address_map_release(&build.entries);
    string_map_release(&build.instances);
    RELEASE(build.components);
}
