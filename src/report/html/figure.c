#include "report/html/figure.h"
#include "base/text.h"
#include "report/escape.h"
#include "shape/surface.h"

#include <inttypes.h>

enum { MOST_PROPERTIES = 12, ROW_PUNCTUATION = 8 };

static void add_point(Copier *copier, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        PUSH(copier->draft.numbers, part3(point, axis));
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
    PUSH(copier->draft.parts, (GeometryPart){kind, radius});
}

static void add_outline(Copier *copier, const char *kind, const Shape *shape)
{
    Rings rings = shape_rings(shape);
    begin_part(copier, kind, shape_radius(shape));
    LAST(copier->draft.parts).ring_count = rings.ring_count;
    for (uint32_t i = 0; i < rings.ring_count; i++)
        PUSH(copier->draft.ring_sizes, rings.ends[i] - (i ? rings.ends[i - 1] : 0));
    for (uint32_t i = 0; i < shape->count; i++) {
        PUSH(copier->draft.numbers, rings.vertices[i].x);
        PUSH(copier->draft.numbers, rings.vertices[i].y);
    }
}

static void add_two_points(Copier *copier, const char *kind, double radius, Vec3 first, Vec3 second)
{
    begin_part(copier, kind, radius);
    add_point(copier, first);
    add_point(copier, second);
}

static bool is_copy_of(const PageMesh *copy, const Mesh *mesh)
{
    return copy->vertex_count == mesh->vertex_count && copy->triangle_count == mesh->triangle_count &&
           memcmp((const char *)copy->vertices, mesh->vertices, mesh->vertex_count * sizeof(Vec3)) == 0 &&
           memcmp(copy->triangles, mesh->triangles, mesh->triangle_count * sizeof(MeshFace)) == 0;
}

/* Instances are known by their content, since a stream may put another mesh at the address of one that is gone. */
static PageMesh *copy_of_mesh(Copier *copier, const Mesh *mesh)
{
    Vec3 sample = add3(mesh->vertices[mesh->vertex_count / 2], add3(mesh->box.low, scale3(mesh->box.high, 3)));
    const char *key =
        arena_format(&copier->scratch, "%" PRIu32 " %a %a %a", mesh->triangle_count, sample.x, sample.y, sample.z);
    StringMapEntry *slot = string_map_add(&copier->meshes, key, &copier->mesh_keys);
    if (slot->value && is_copy_of(copier->mesh_list.items[slot->value - 1], mesh))
        return copier->mesh_list.items[slot->value - 1];
    RESERVE(copier->mesh_list, 1);
    PageMesh *copy = page_mesh_new(mesh->vertex_count, mesh->triangle_count);
    memcpy(copy->vertices, mesh->vertices, mesh->vertex_count * sizeof(Vec3));
    memcpy(copy->triangles, mesh->triangles, mesh->triangle_count * sizeof(MeshFace));
    PUSH(copier->mesh_list, copy);
    slot->value = copier->mesh_list.count;
    return copy;
}

static void add_mesh(Copier *copier, const Shape *shape)
{
    PlacedMesh placed = shape_surface(shape, PRISM_SIDES, &copier->scratch);
    begin_part(copier, "mesh", 0);
    add_placement(copier, placed.placement ? *placed.placement : AFFINE3_IDENTITY);
    LAST(copier->draft.parts).mesh = copy_of_mesh(copier, placed.mesh);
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
}

static Geometry geometry_of(Copier *copier, const Shape *shape)
{
    Draft *draft = &copier->draft;
    draft->parts.count = draft->ring_sizes.count = draft->numbers.count = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++)
        add_part(copier, shape_part(shape, i));
    return geometry_new(draft);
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

void figure_replace(Figure *figure, const Draft *draft)
{
    Geometry less = geometry_new(draft);
    geometry_free(&figure->geometry);
    figure->geometry = less;
    figure->is_partial = true;
}

void figure_reduce(Figure *figure)
{
    Vec3 low = figure->box.low, high = figure->box.high;
    double corners[] = {low.x, low.y, low.z, high.x, high.y, high.z};
    figure_replace(figure, &(Draft){.parts = {&(GeometryPart){"extent"}, 1}, .numbers = {corners, COUNT_OF(corners)}});
}

Cost figure_cost(const Figure *figure)
{
    const Geometry *geometry = &figure->geometry;
    Cost cost = {ROW_PUNCTUATION + strlen(figure->labels) + geometry->bytes +
                 (figure->group->is_paid ? 0 : strlen(figure->group->json))};
    for (uint32_t i = 0; i < geometry->part_count; i++) {
        const PageMesh *mesh = geometry->parts[i].mesh;
        cost.stored += mesh && !mesh->is_paid ? mesh->triangle_count : 0;
        cost.placed += mesh ? mesh->triangle_count : 0;
    }
    return cost;
}

void figure_mark_paid(Figure *figure, bool is_paid)
{
    figure->group->is_paid = is_paid;
    for (uint32_t i = 0; i < figure->geometry.part_count; i++)
        if (figure->geometry.parts[i].mesh)
            figure->geometry.parts[i].mesh->is_paid = is_paid;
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
    RELEASE(copier->draft.parts);
    RELEASE(copier->draft.ring_sizes);
    RELEASE(copier->draft.numbers);
}
