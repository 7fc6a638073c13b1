#include "report/html/figure.h"
#include "base/text.h"
#include "report/escape.h"
#include "shape/surface.h"

#include <inttypes.h>

enum { MOST_PROPERTIES = 12, ROW_PUNCTUATION = 7 };

static void add_point(Copier *copier, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        PUSH(copier->numbers, part3(point, axis));
}

static void add_placement(Copier *copier, Affine3 placement)
{
    add_point(copier, placement.x);
    add_point(copier, placement.y);
    add_point(copier, placement.z);
    add_point(copier, placement.origin);
}

static void begin_part(Copier *copier, const char *kind, double radius)
{
    buffer_add_text(&copier->text, "[\"");
    buffer_add_text(&copier->text, kind);
    buffer_add_text(&copier->text, "\",");
    buffer_add_number(&copier->text, radius);
}

static void add_outline(Copier *copier, const char *kind, const Shape *shape)
{
    Rings rings = shape_rings(shape);
    begin_part(copier, kind, shape_radius(shape));
    for (uint32_t i = 0; i < rings.ring_count; i++) {
        buffer_add_char(&copier->text, ',');
        buffer_add_number(&copier->text, rings.ends[i] - (i ? rings.ends[i - 1] : 0));
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        PUSH(copier->numbers, rings.vertices[i].x);
        PUSH(copier->numbers, rings.vertices[i].y);
    }
}

static void add_two_points(Copier *copier, const char *kind, double radius, Vec3 first, Vec3 second)
{
    begin_part(copier, kind, radius);
    add_point(copier, first);
    add_point(copier, second);
}

static bool is_copy_of(const MeshCopy *copy, const Mesh *mesh)
{
    return copy->vertex_count == mesh->vertex_count && copy->triangle_count == mesh->triangle_count &&
           memcmp((const char *)copy->vertices, mesh->vertices, mesh->vertex_count * sizeof(Vec3)) == 0 &&
           memcmp(copy->triangles, mesh->triangles, mesh->triangle_count * sizeof(MeshFace)) == 0;
}

/* Instances are known by their content, since a stream may put another mesh at the address of one that is gone. */
static MeshCopy *copy_of_mesh(Copier *copier, const Mesh *mesh)
{
    Vec3 sample = add3(mesh->vertices[mesh->vertex_count / 2], add3(mesh->box.low, scale3(mesh->box.high, 3)));
    const char *key =
        arena_format(&copier->scratch, "%" PRIu32 " %a %a %a", mesh->triangle_count, sample.x, sample.y, sample.z);
    StringMapEntry *slot = string_map_add(&copier->meshes, key, &copier->mesh_keys);
    if (slot->value && is_copy_of(copier->mesh_list.items[slot->value - 1], mesh))
        return copier->mesh_list.items[slot->value - 1];
    size_t vertex_bytes = mesh->vertex_count * sizeof(Vec3), triangle_bytes = mesh->triangle_count * sizeof(MeshFace);
    RESERVE(copier->mesh_list, 1);
    MeshCopy *copy = mem_alloc(sizeof *copy + vertex_bytes + triangle_bytes);
    *copy = (MeshCopy){.vertex_count = mesh->vertex_count, .triangle_count = mesh->triangle_count};
    copy->vertices = memcpy(copy + 1, mesh->vertices, vertex_bytes);
    copy->triangles = memcpy(copy->vertices + mesh->vertex_count, mesh->triangles, triangle_bytes);
    PUSH(copier->mesh_list, copy);
    slot->value = copier->mesh_list.count;
    return copy;
}

static void add_mesh(Copier *copier, const Shape *shape)
{
    PlacedMesh placed = shape_surface(shape, PRISM_SIDES, &copier->scratch);
    begin_part(copier, "mesh", 0);
    add_placement(copier, placed.placement ? *placed.placement : AFFINE3_IDENTITY);
    PUSH(copier->used, copy_of_mesh(copier, placed.mesh));
}

static void add_box(Copier *copier, const OrientedBox *box)
{
    begin_part(copier, "box", 0);
    add_placement(copier, (Affine3){scale3(box->axes[0], box->half.x), scale3(box->axes[1], box->half.y),
                                    scale3(box->axes[2], box->half.z), box->center});
}

static void add_cylinder(Copier *copier, const Cylinder *cylinder)
{
    add_two_points(copier, "cylinder", cylinder->radius, cylinder->from, cylinder->to);
    add_point(copier, cylinder->axis);
}

static void add_part(Copier *copier, const Shape *part)
{
    const Vec3 *ends = shape_data(part);
    switch (shape_form(part)) {
    case FORM_CONVEX:
    case FORM_RINGS:
        add_outline(copier, "rings", part);
        break;
    case FORM_CHAIN:
        add_outline(copier, "chain", part);
        break;
    case FORM_RAY:
        add_two_points(copier, "ray", 0, shape_ray(part)->origin, shape_ray(part)->unit);
        break;
    case FORM_BOX:
        add_box(copier, shape_data(part));
        break;
    case FORM_SEGMENT3:
        add_two_points(copier, "capsule", shape_radius(part), ends[0], ends[1]);
        break;
    case FORM_CYLINDER:
        add_cylinder(copier, shape_cylinder(part));
        break;
    case FORM_HULL:
    case FORM_MESH:
        add_mesh(copier, part);
        break;
    case FORM_MULTI:
    case FORM_MULTI3:
        UNREACHABLE();
    }
    buffer_add_char(&copier->text, ']');
}

static Geometry geometry_new(const char *parts, const double *numbers, size_t number_count, MeshCopy *const *meshes,
                             size_t mesh_count)
{
    size_t length = strlen(parts) + 1;
    Geometry geometry = {mem_alloc(number_count * sizeof(double) + mesh_count * sizeof(MeshCopy *) + length),
                         .number_count = number_count, .mesh_count = mesh_count};
    memcpy(geometry.numbers, numbers, number_count * sizeof(double));
    geometry.meshes = (MeshCopy **)(geometry.numbers + number_count);
    for (size_t i = 0; i < mesh_count; i++) {
        geometry.meshes[i] = meshes[i];
        meshes[i]->users++;
    }
    geometry.parts = memcpy(geometry.meshes + mesh_count, parts, length);
    return geometry;
}

static void geometry_free(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->mesh_count; i++)
        if (--geometry->meshes[i]->users == 0)
            free(geometry->meshes[i]);
    free(geometry->numbers);
}

static Geometry geometry_of(Copier *copier, const Shape *shape)
{
    copier->text.count = copier->numbers.count = copier->used.count = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        buffer_add_char(&copier->text, i ? ',' : '[');
        add_part(copier, shape_part(shape, i));
    }
    buffer_add_char(&copier->text, ']');
    return geometry_new(buffer_text(&copier->text), copier->numbers.items, copier->numbers.count, copier->used.items,
                        copier->used.count);
}

static const char *role_of(const Shape *shape, bool is_boundary)
{
    if (shape_kind(shape) == KIND_LEFT_OUT)
        return "unchecked";
    if (is_boundary)
        return "boundary";
    return shape_is_terrain(shape) ? "terrain" : "object";
}

static FigureGroup *group_of(Copier *copier, const Shape *shape, bool is_boundary)
{
    const LabelGroup *labels = shape->labels->group;
    Buffer *text = &copier->text;
    text->count = 0;
    buffer_add_text(text, "{\"role\":");
    json_add_text(text, role_of(shape, is_boundary));
    json_add_member(text, "layer", labels->layer);
    json_add_member(text, "class", labels->class_name);
    json_add_member(text, "file", labels->source);
    buffer_add_char(text, '}');
    StringMapEntry *slot = string_map_add(&copier->groups, buffer_text(text), &copier->arena);
    if (!slot->value) {
        PUSH_IN(&copier->arena, copier->group_list,
                arena_copy(&copier->arena, &(FigureGroup){slot->name}, sizeof(FigureGroup)));
        slot->value = copier->group_list.count;
    }
    return copier->group_list.items[slot->value - 1];
}

static const char *labels_of(Copier *copier, const Shape *shape)
{
    Buffer *text = &copier->text;
    const Property *property = shape->labels->group->properties;
    text->count = 0;
    json_add_text(text, shape->id);
    buffer_add_char(text, ',');
    buffer_add_number(text, shape->line);
    if (shape->labels->name || property) {
        buffer_add_char(text, ',');
        json_add_text(text, or_empty(shape->labels->name));
    }
    for (int i = 0; property && i < MOST_PROPERTIES; i++, property = property->next) {
        buffer_add_char(text, ',');
        json_add_text(text,
                      arena_format(&copier->scratch, "%s: %s", text_excerpt(&copier->scratch, span_of(property->key)),
                                   text_excerpt(&copier->scratch, span_of(or_empty(property->value)))));
    }
    return buffer_text(text);
}

Figure *figure_new(Copier *copier, const Shape *shape, bool is_boundary)
{
    Figure made = {shape_box(shape),           group_of(copier, shape, is_boundary),
                   geometry_of(copier, shape), .line = shape->line,
                   .dims = shape->dims,        .is_boundary = is_boundary};
    const char *labels = labels_of(copier, shape);
    size_t length = strlen(labels) + 1;
    Figure *figure = mem_alloc(sizeof made + length);
    *figure = made;
    memcpy(figure->labels, labels, length);
    arena_clear(&copier->scratch);
    return figure;
}

void figure_free(Figure *figure)
{
    geometry_free(&figure->geometry);
    free(figure);
}

void figure_reduce(Figure *figure)
{
    Vec3 low = figure->box.low, high = figure->box.high;
    Geometry box =
        geometry_new("[[\"extent\",0]]", (double[]){low.x, low.y, low.z, high.x, high.y, high.z}, 6, NULL, 0);
    geometry_free(&figure->geometry);
    figure->geometry = box;
    figure->is_partial = true;
}

Cost figure_cost(const Figure *figure)
{
    const Geometry *geometry = &figure->geometry;
    size_t in_base64 = (geometry->number_count * sizeof(double) * 4 + 2) / 3;
    Cost cost = {ROW_PUNCTUATION + strlen(figure->labels) + strlen(geometry->parts) + in_base64 +
                 (figure->group->is_paid ? 0 : strlen(figure->group->json))};
    for (size_t i = 0; i < geometry->mesh_count; i++) {
        const MeshCopy *mesh = geometry->meshes[i];
        cost.stored += mesh->is_paid ? 0 : mesh->triangle_count;
        cost.placed += mesh->triangle_count;
    }
    return cost;
}

void figure_mark_paid(Figure *figure, bool is_paid)
{
    figure->group->is_paid = is_paid;
    for (size_t i = 0; i < figure->geometry.mesh_count; i++)
        figure->geometry.meshes[i]->is_paid = is_paid;
}

void copier_end_scene(Copier *copier)
{
    string_map_release(&copier->meshes);
    arena_clear(&copier->mesh_keys);
    copier->mesh_list.count = 0;
}

void copier_release(Copier *copier)
{
    string_map_release(&copier->groups);
    string_map_release(&copier->meshes);
    arena_release(&copier->arena);
    arena_release(&copier->mesh_keys);
    arena_release(&copier->scratch);
    RELEASE(copier->mesh_list);
    RELEASE(copier->text);
    RELEASE(copier->numbers);
    RELEASE(copier->used);
}
