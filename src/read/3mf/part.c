#include "read/3mf/part.h"
#include "base/limits.h"
#include "base/number.h"
#include "read/3mf/volumes.h"
#include "read/account.h"

#include <stdio.h>

typedef enum {
    IN_OTHER,
    IN_MODEL,
    IN_RESOURCES,
    IN_OBJECT,
    IN_MESH,
    IN_VERTICES,
    IN_TRIANGLES,
    IN_COMPONENTS,
    IN_UNION,
    IN_BUILD,
} Within;

typedef struct {
    Package *package;
    const Settings *settings;
    ModelPart *part;
    Within open[LIMIT_NESTING];
    int depth;
    uint32_t line;
    Object *object;
    LIST(Vec3) vertices;
    MeshFaces triangles;
} PartReader;

typedef struct {
    char text[16];
} IdText;

static IdText id_text(uint32_t id)
{
    IdText text;
    snprintf(text.text, sizeof text.text, "%u", id);
    return text;
}

Object *part_object(const ModelPart *part, uint32_t id)
{
    const StringMapEntry *place = string_map_find(&part->ids, id_text(id).text);
    return place ? part->objects.items[place->value - 1] : NULL;
}

static const char *located(PartReader *reader, const char *problem)
{
    return package_locate(reader->package, reader->part->path, reader->line, problem);
}

static void spoil_object(PartReader *reader, const char *problem)
{
    if (!reader->object->problem)
        reader->object->problem = located(reader, problem);
}

/* What these add to an object is either read or named with that object. */
static bool is_known_extension(const char *uri)
{
    static const char *const known[] = {"core",  "material",    "production",        "trianglesets",
                                        "slice", "beamlattice", "booleanoperations", "displacement"};
    const char *name = strstr(uri, "/3dmanufacturing/");
    for (size_t i = 0; name && i < COUNT_OF(known); i++)
        if (starts_with(name + strlen("/3dmanufacturing/"), known[i]))
            return true;
    return false;
}

/* The attribute lists prefixes, not names. */
static void account_for_required(PartReader *reader, const char **attributes)
{
    ParsedChunk *parsed = reader->package->parsed;
    Arena *arena = &reader->package->arena;
    StringMap declared = {0};
    for (size_t i = 0; attributes[i]; i += 2)
        if (starts_with(attributes[i], "xmlns:"))
            string_map_add(&declared, local_name(attributes[i]), NULL)->value = i + 1;
    for (const char *at = skip_spaces(or_empty(attribute_of(attributes, "requiredextensions"))); *at;) {
        ArenaMark mark = arena_mark(arena);
        size_t length = strcspn(at, " \t\r\n");
        const char *prefix = arena_text(arena, at, length);
        const StringMapEntry *place = string_map_find(&declared, prefix);
        Span uri = span_of(place ? attributes[place->value] : prefix);
        if (!is_known_extension(uri.start))
            account_left_out(parsed, WARN_LEFT_OUT, "required extensions", NULL, 0,
                             "the extension %s is not applied, so shapes may be missing or wrong; export plain meshes",
                             text_import(arena, (Span){uri.start, MIN(uri.length, 100)}));
        arena_rewind(arena, mark);
        at = skip_spaces(at + length);
    }
    string_map_release(&declared);
}

static const char *open_model(PartReader *reader, const char *name, const char **attributes)
{
    const char *unit = attribute_of(attributes, "unit");
    char folded[FOLDED_ROOM];
    if (!text_is(name, "model"))
        return "it is no 3MF model" SAVE_AGAIN;
    fold_name(span_of(unit), folded);
    reader->part->unit = unit ? unit_named(folded) : UNIT_MILLIMETRE;
    if (!unit_is_physical(reader->part->unit))
        return "its unit is unknown; give micron, millimeter, centimeter, inch, foot or meter";
    account_for_required(reader, attributes);
    return NULL;
}

static const char *open_object(PartReader *reader, const char **attributes)
{
    Package *package = reader->package;
    Object *object = reader->object = NEW(&package->arena, Object, 1);
    *object = (Object){reader->part, 0, package_keep(package, attribute_of(attributes, "name")),
                       package_keep(package, attribute_of(attributes, "type"))};
    if (!index_parse(attribute_of(attributes, "id"), &object->id)) {
        parsed_error(package->parsed, 0, "%s", located(reader, "an object has no id" SAVE_AGAIN));
        return package_count(package);
    }
    PUSH_IN(&package->arena, reader->part->objects, object);
    StringMapEntry *place = string_map_add(&reader->part->ids, id_text(object->id).text, &package->arena);
    if (place->value)
        spoil_object(reader, "two objects have this id" SAVE_AGAIN);
    place->value = reader->part->objects.count;
    if (text_is(attribute_of(attributes, "meshresolution"), "lowres") ||
        word_in(or_empty(attribute_of(attributes, "modelresolution")), "lowres obfuscated"))
        object->unapplied = "slices and other finer forms";
    return package_count(package);
}

/* Twelve numbers, for row vectors: the images of the three axes and of the origin. */
static bool read_transform(const char *at, Placement *placement)
{
    double m[12];
    for (size_t i = 0; i < COUNT_OF(m); i++)
        if (!(at = number_read(skip_spaces(at), &m[i])) || (*at && !is_space(*at)))
            return false;
    *placement = placement_of_matrix(
        (Affine3){{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}});
    return !*skip_spaces(at);
}

static const char *add_reference(PartReader *reader, References *list, const char **attributes)
{
    Package *package = reader->package;
    const char *transform = attribute_of(attributes, "transform");
    Reference reference = {.path = package_keep(package, attribute_of(attributes, "path")),
                           .line = reader->line,
                           .placement = NO_PLACEMENT,
                           .part_number = package_keep(package, attribute_of(attributes, "partnumber")),
                           .is_unprintable = word_in(or_empty(attribute_of(attributes, "printable")), "0 false")};
    if (!index_parse(attribute_of(attributes, "objectid"), &reference.id))
        reference.problem = located(reader, "its \"objectid\" is missing or no whole number" SAVE_AGAIN);
    else if (transform && *transform && !read_transform(transform, &reference.placement))
        reference.problem = located(reader, "its \"transform\" is not 12 numbers" SAVE_AGAIN);
    PUSH_IN(&package->arena, *list, reference);
    return package_count(package);
}

static const char *add_vertex(PartReader *reader, const char **attributes)
{
    double numbers[3] = {NAN, NAN, NAN};
    for (; *attributes; attributes += 2) {
        size_t axis = (size_t)(attributes[0][0] - 'x');
        if (axis < 3 && !attributes[0][1] && !number_parse(attributes[1], &numbers[axis]))
            numbers[axis] = NAN;
    }
    if (!(fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) <= LIMIT_MAGNITUDE))
        spoil_object(reader, "a vertex needs x, y and z, as numbers with a decimal point and within the magnitude "
                             "limit" SAVE_AGAIN);
    if (reader->vertices.count == LIMIT_TRIANGLES)
        spoil_object(reader, "the object has more vertices than the limit on triangles; export it more coarsely");
    if (!reader->object->problem)
        PUSH(reader->vertices, (Vec3){numbers[0], numbers[1], numbers[2]});
    return NULL;
}

static const char *add_triangle(PartReader *reader, const char **attributes)
{
    MeshFace face = {{UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    if (reader->object->problem)
        return NULL;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0];
        if (name[0] == 'v' && name[1] >= '1' && name[1] <= '3' && !name[2] &&
            !index_parse(attributes[1], &face.at[name[1] - '1']))
            face.at[name[1] - '1'] = UINT32_MAX;
    }
    if (MAX(MAX(face.at[0], face.at[1]), face.at[2]) >= reader->vertices.count)
        spoil_object(reader,
                     arena_format(&reader->package->arena,
                                  "a triangle's index is missing or out of range for its %zu vertices" SAVE_AGAIN,
                                  reader->vertices.count));
    else if (!model_admit(&reader->package->model, 1, 0, 0))
        spoil_object(reader, "the limit on triangles is passed here; split the file");
    else
        PUSH(reader->triangles, face);
    return NULL;
}

static void close_mesh(PartReader *reader)
{
    Object *object = reader->object;
    if (!object->problem && reader->triangles.count) {
        TriangleSoup soup = {reader->vertices.items, reader->triangles.items, reader->vertices.count,
                             reader->triangles.count};
        const char *problem = volumes_make(reader->package, object, soup, reader->settings);
        if (problem)
            spoil_object(reader, problem);
    }
    reader->vertices.count = reader->triangles.count = 0;
}

static void note_unknown(PartReader *reader, const char *name)
{
    if (text_is(name, "beamlattice"))
        reader->object->unapplied = "beam lattices";
    else if (!word_in(name, "metadatagroup metadata trianglesets alternatives") && !reader->object->unapplied)
        reader->object->unapplied = arena_format(&reader->package->arena, "<%s> elements",
                                                 text_excerpt(&reader->package->arena, span_of(name)));
}

static const char *open_in_object(PartReader *reader, const char *name, const char **attributes, Within *opened)
{
    Object *object = reader->object;
    if (text_is(name, "mesh")) {
        *opened = IN_MESH;
    } else if (text_is(name, "displacementmesh")) {
        *opened = IN_MESH;
        object->unapplied = "displacements";
    } else if (text_is(name, "components")) {
        *opened = IN_COMPONENTS;
    } else if (text_is(name, "booleanshape")) {
        const char *operation = attribute_of(attributes, "operation");
        if (!operation || text_is(operation, "union"))
            *opened = IN_UNION;
        else
            object->unapplied = "boolean differences and intersections";
        return add_reference(reader, &object->components, attributes);
    } else {
        note_unknown(reader, name);
    }
    return NULL;
}

static const char *open_within(PartReader *reader, Within within, const char *name, const char **attributes,
                               Within *opened)
{
    switch (within) {
    case IN_VERTICES:
        return text_is(name, "vertex") ? add_vertex(reader, attributes) : NULL;
    case IN_TRIANGLES:
        if (text_is(name, "triangle"))
            return add_triangle(reader, attributes);
        break;
    case IN_MODEL:
        if (text_is(name, "resources"))
            *opened = IN_RESOURCES;
        else if (text_is(name, "build"))
            *opened = IN_BUILD;
        else if (!text_is(name, "metadata"))
            account_unused(reader->package->parsed, span_of(name));
        return NULL;
    case IN_RESOURCES:
        if (!text_is(name, "object")) {
            account_harmless(reader->package->parsed, "materials and other resources", NULL, 0);
            return NULL;
        }
        *opened = IN_OBJECT;
        return open_object(reader, attributes);
    case IN_OBJECT:
        return open_in_object(reader, name, attributes, opened);
    case IN_MESH:
        if (!word_in(name, "vertices triangles"))
            break;
        *opened = text_is(name, "vertices") ? IN_VERTICES : IN_TRIANGLES;
        return NULL;
    case IN_COMPONENTS:
    case IN_UNION:
        if (text_is(name, within == IN_UNION ? "boolean" : "component"))
            return add_reference(reader, &reader->object->components, attributes);
        break;
    case IN_BUILD:
        if (text_is(name, "item"))
            return add_reference(reader, &reader->part->items, attributes);
        account_left_out(reader->package->parsed, WARN_LEFT_OUT, "other elements of the build", NULL, 0,
                         "the build holds more than items, and the rest is left out" SAVE_AGAIN);
        return NULL;
    case IN_OTHER:
        return NULL;
    }
    note_unknown(reader, name);
    return NULL;
}

static const char *open_element(XmlListener *listener, const char *tag, const char **attributes, uint32_t line)
{
    PartReader *reader = listener->context;
    Within *opened = &reader->open[reader->depth];
    reader->line = line;
    *opened = reader->depth++ ? IN_OTHER : IN_MODEL;
    if (*opened == IN_MODEL)
        return open_model(reader, local_name(tag), attributes);
    return open_within(reader, opened[-1], local_name(tag), attributes, opened);
}

static void close_element(void *context)
{
    PartReader *reader = context;
    if (reader->open[--reader->depth] == IN_MESH)
        close_mesh(reader);
}

static void release_part(void *part)
{
    string_map_release(&((ModelPart *)part)->ids);
}

ModelPart *part_read(Package *package, const ZipEntry *entry, const char *path, const Settings *settings)
{
    ModelPart *part = arena_alloc_owner(&package->arena, sizeof *part, release_part);
    PartReader reader = {package, settings, part};
    part->path = path;
    part->problem = package_read(package, entry, path, (XmlListener){&reader, open_element, .close = close_element});
    RELEASE(reader.vertices);
    RELEASE(reader.triangles);
    return part;
}
