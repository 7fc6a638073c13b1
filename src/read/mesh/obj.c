/* Wavefront OBJ: which of its objects and groups are parts. */
#include "read/account.h"
#include "read/labels.h"
#include "read/mesh/bodies.h"
#include "read/mesh/obj_scan.h"
#include "read/mesh/text_mesh.h"

enum { MOST_GROUP_NAMES = 64 };

static bool group_has_name(const char *group, Span name)
{
    for (size_t length; *group; group = skip_spaces(group + length)) {
        length = strcspn(group, " \t\n\v\f\r");
        if (length == name.length && memcmp(group, name.start, length) == 0)
            return true;
    }
    return false;
}

/* The groups that hold all of the set. A `g` may list several, or have one name with spaces. */
static const Ancestor *ancestors_of(ParsedChunk *parsed, const FaceSet *set, const Ancestor *rest)
{
    if (!parsed->options->keep_ancestors || !set->groups.count)
        return rest;
    const char *first = set->groups.items[0], *at = first;
    for (int names = 0; *at && names < MOST_GROUP_NAMES; names++) {
        Span name = {at, strcspn(at, " \t\n\v\f\r")};
        size_t holders = 1;
        while (holders < set->groups.count && group_has_name(set->groups.items[holders], name))
            holders++;
        if (holders == set->groups.count)
            rest = parsed_ancestor(parsed, name, rest);
        at = skip_spaces(at + name.length);
    }
    return set->groups.count == 1 && strpbrk(first, " \t") ? parsed_ancestor(parsed, span_of(first), rest) : rest;
}

static void add_object(TextMesh *mesh, const FaceSet *set, const char *name)
{
    text_mesh_add(mesh, set, name, ancestors_of(mesh->model.parsed, set, NULL));
}

/* Returns one set, with its mesh, of the faces of several. */
static FaceSet *joined(TextMesh *mesh, FaceSet *const *sets, size_t count)
{
    if (count == 1)
        return sets[0];
    FaceSet *whole = NEW(&mesh->arena, FaceSet, 1);
    *whole = (FaceSet){sets[0]->name, sets[0]->object, .line = sets[0]->line};
    for (size_t i = 0; i < count; i++)
        face_set_add_all(whole, sets[i]);
    face_set_make(whole, &mesh->store, &mesh->maker);
    face_set_release_faces(whole);
    size_t groups = 0;
    const char **kept = NEW(&mesh->arena, const char *, whole->groups.count);
    for (size_t i = 0; i < whole->groups.count; i++)
        if (!groups || !text_is(kept[groups - 1], whole->groups.items[i]))
            kept[groups++] = whole->groups.items[i];
    RELEASE(whole->groups);
    whole->groups.items = kept;
    whole->groups.count = groups;
    return whole;
}

/* Returns the open sets as one, if they are patches of solids: if together they close what they do not apart. */
static FaceSet *solid_of_patches(TextMesh *mesh, FaceSet *const *open, size_t count)
{
    if (count < 2)
        return NULL;
    uint64_t closed_apart = 0;
    for (size_t i = 0; i < count; i++)
        closed_apart += open[i]->mesh->solid_count;
    FaceSet *whole = joined(mesh, open, count);
    return whole->mesh->solid_count > closed_apart ? whole : NULL;
}

typedef LIST(ModelComponent) Components;

/* Groups are objects where the file declares none, and otherwise the components of its only one. */
static void add_group(TextMesh *mesh, const FaceSet *set, const char *name, Components *components)
{
    if (!set->name || set->problem) {
        add_object(mesh, set, *name ? name : set->name);
        return;
    }
    ModelComponent component = face_set_component(set);
    component.name = span_of(name);
    component.ancestors =
        ancestors_of(mesh->model.parsed, set, parsed_ancestor(mesh->model.parsed, span_of(set->name), NULL));
    PUSH_IN(&mesh->arena, *components, component);
}

static Meshes bodies_of(TextMesh *mesh, const FaceSet *set)
{
    return mesh_bodies(set->mesh, &mesh->maker.arena, &mesh->maker.scratch);
}

static void add_bodies(TextMesh *mesh, const FaceSet *set, Meshes bodies, const char *name, Components *components)
{
    for (size_t i = 0; i < bodies.count; i++) {
        FaceSet body = *set;
        body.mesh = bodies.items[i];
        add_group(mesh, &body, name, components);
    }
}

/* Returns a set for each `g` statement of the group, or NULL if that would cut through one of its bodies. */
static FaceSet *runs_of(TextMesh *mesh, const FaceSet *group, size_t bodies)
{
    size_t count = group->restarts.count + 1, bodies_apart = 0;
    if (count > bodies)
        return NULL;
    FaceSet *runs = NEW(&mesh->arena, FaceSet, count);
    Restart from = {.line = group->line};
    Restart end = {(uint32_t)group->fans.triangles.count, (uint32_t)group->fans.polygons.count};
    for (size_t i = 0; i < count; i++) {
        Restart to = i + 1 < count ? group->restarts.items[i] : end;
        runs[i] = (FaceSet){group->name, group->object, .line = from.line};
        runs[i].groups = group->groups;
        face_set_add_faces(&runs[i], &group->fans, &(Mark){.triangles = from.triangles, .polygons = from.polygons},
                           &(Mark){.triangles = to.triangles, .polygons = to.polygons}, 0);
        face_set_make(&runs[i], &mesh->store, &mesh->maker);
        face_set_release_faces(&runs[i]);
        bodies_apart += bodies_of(mesh, &runs[i]).count;
        from = to;
    }
    return bodies_apart == bodies ? runs : NULL;
}

/* A name that comes up again may continue a part, or be that of another, as Body1 often is. */
static void add_namesakes(TextMesh *mesh, const FaceSet *group, Components *components)
{
    const char *name = group->groups.items[0];
    Meshes bodies = group->restarts.count && !group->problem ? bodies_of(mesh, group) : (Meshes){0};
    if (bodies.count < 2 || !model_admit(&mesh->model, 0, bodies.count - 1, group->line)) {
        add_group(mesh, group, name, components);
        return;
    }
    const FaceSet *runs = runs_of(mesh, group, bodies.count);
    if (!runs)
        add_bodies(mesh, group, bodies, name, components);
    for (size_t i = 0; runs && i <= group->restarts.count; i++)
        add_group(mesh, &runs[i], name, components);
}

static void add_groups(TextMesh *mesh, FaceSet *const *groups, size_t count)
{
    FaceSets open = {0};
    for (size_t i = 0; i < count; i++)
        if (face_set_is_open(groups[i]))
            PUSH_IN(&mesh->arena, open, groups[i]);
    const FaceSet *solid = solid_of_patches(mesh, open.items, open.count);
    if (solid && open.count == mesh->sets.count) {
        add_object(mesh, solid, solid->name);
        return;
    }
    Components components = {0};
    for (size_t i = 0; i < count; i++)
        if (!solid || !face_set_is_open(groups[i]))
            add_namesakes(mesh, groups[i], &components);
    Meshes bodies = solid ? bodies_of(mesh, solid) : (Meshes){0};
    if (bodies.count > open.count && !model_admit(&mesh->model, 0, bodies.count - open.count, solid->line))
        bodies.count = 0;
    add_bodies(mesh, solid, bodies, "", &components);
    if (!components.count)
        return;
    Tags tags = {.name = span_of(groups[0]->name), .line = groups[0]->line};
    FaceSet all = {0};
    for (size_t i = 0; i < count; i++)
        PUSH_IN(&mesh->arena, all.groups, groups[i]->groups.items[0]);
    tags.ancestors = ancestors_of(mesh->model.parsed, &all, NULL);
    model_add(&mesh->model, &(ModelObject){tags, components.items, components.count});
}

static bool is_patch_of(const FaceSet *set, const char *group)
{
    return face_set_is_open(set) && set->groups.count == 1 && *group && text_is(set->groups.items[0], group);
}

/* Some CAD programs write a group for each part, and within it an object for each face. */
static void add_declared(TextMesh *mesh, FaceSet *const *objects, size_t count)
{
    for (size_t first = 0, end; first < count; first = end) {
        const char *group = objects[first]->groups.items[0];
        for (end = first; end < count && is_patch_of(objects[end], group);)
            end++;
        const FaceSet *solid = solid_of_patches(mesh, objects + first, end - first);
        end = MAX(end, first + 1);
        if (solid && !face_set_is_open(solid) && solid->mesh->shell_count == 1)
            add_object(mesh, solid, group);
        else
            for (size_t i = first; i < end; i++)
                add_object(mesh, objects[i], objects[i]->name);
    }
}

static void add_objects(TextMesh *mesh)
{
    ParsedChunk *parsed = mesh->model.parsed;
    FaceSets sets = mesh->sets;
    if (mesh->ends_in_a_face)
        parsed_error(parsed, mesh->last_line, "the file is cut off within a face; export or fetch it again");
    else if (mesh->ends_with_bare_vertices && !sets.count)
        parsed_error(parsed, 0, "it has vertices but no faces, so it is a point cloud or is cut off; export a mesh");
    else if (mesh->ends_with_bare_vertices)
        account_left_out(parsed, WARN_LEFT_OUT, "vertices with no faces", NULL, mesh->last_line,
                         "the last vertices have no faces, so the file may be cut off; export it again");
    size_t groups = 0;
    while (groups < sets.count && !sets.items[groups]->object)
        groups++;
    if (!groups)
        return;
    FaceSet **rest = sets.items + groups;
    if (sets.items[0]->name && (groups == 1 || groups < sets.count)) {
        FaceSet **objects = NEW(&mesh->arena, FaceSet *, 1 + sets.count - groups);
        objects[0] = joined(mesh, sets.items, groups);
        memcpy(objects + 1, rest, (sets.count - groups) * sizeof(FaceSet *));
        add_declared(mesh, objects, 1 + sets.count - groups);
    } else {
        add_groups(mesh, sets.items, groups);
        add_declared(mesh, rest, sets.count - groups);
    }
}

static void parse(ParsedChunk *parsed, const Chunk *chunk)
{
    text_mesh_read(parsed, chunk->rest, &(TextMeshSyntax){obj_scan, add_objects});
}

const Format format_obj = {.name = "obj",
                           .title = "OBJ",
                           .names = "obj",
                           .extensions = "obj",
                           .holds_parts = true,
                           .recognises = obj_recognises,
                           .find_cut = obj_find_cut,
                           .reads_on = true,
                           .parse = parse};
