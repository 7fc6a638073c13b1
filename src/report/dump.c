/* The report of --dump: records as native JSON Lines that read back to the same results. */
#include "report/escape.h"
#include "report/report.h"
#include "shape/def.h"

static void add_vector(Buffer *out, const char *key, Vec3 vector, int dims)
{
    buffer_format(out, ",\"%s\":", key);
    json_add_vector(out, vector, dims);
}

static void add_number(Buffer *out, const char *key, double number)
{
    buffer_format(out, ",\"%s\":", key);
    buffer_add_number(out, number);
}

static void add_rows(Buffer *out, const void *numbers, size_t count, int dims)
{
    for (size_t i = 0; i < count; i++) {
        Vec3 row = {0, 0, 0};
        memcpy(&row, (const double *)numbers + i * (size_t)dims, (size_t)dims * sizeof(double));
        buffer_add_char(out, i ? ',' : '[');
        json_add_vector(out, row, dims);
    }
    buffer_add_char(out, ']');
}

static void add_box(const Shape *shape, Buffer *out)
{
    const ShapeParams *m = shape_params(shape);
    const double *rotation = m->rotation.values;
    add_vector(out, shape->type == SHAPE_AABB ? "min" : "center", m->first, shape->dims);
    add_vector(out, shape->type == SHAPE_AABB ? "max" : "half_extents", m->second, shape->dims);
    if (m->rotation.kind == ROTATION_AXES) {
        buffer_add_text(out, ",\"axes\":");
        add_rows(out, rotation, 3, 3);
    } else if (m->rotation.kind == ROTATION_QUATERNION) {
        for (int i = 0; i < 4; i++) {
            buffer_add_text(out, i ? "," : ",\"quaternion\":[");
            buffer_add_number(out, rotation[i]);
        }
        buffer_add_char(out, ']');
    } else if (shape->type == SHAPE_OBB) {
        add_number(out, m->rotation.kind == ROTATION_RADIANS ? "angle_rad" : "angle",
                   m->rotation.kind == ROTATION_NONE ? 0 : rotation[0]);
    }
}

static void add_rings(const Shape *shape, Buffer *out)
{
    Rings rings = shape_rings(shape);
    for (uint32_t ring = 0; ring < rings.ring_count; ring++) {
        if (ring == 0)
            buffer_add_text(out, ",\"vertices\":");
        else
            buffer_add_text(out, ring == 1 ? ",\"holes\":[" : ",");
        add_rows(out, rings.vertices + ring_start(&rings, ring), rings.ends[ring] - ring_start(&rings, ring), 2);
    }
    buffer_add_text(out, rings.ring_count > 1 ? "]" : "");
}

static void add_core(const Shape *shape, Buffer *out)
{
    const Vec3 *ends = shape_data(shape);
    bool two_ends = shape->type == SHAPE_CAPSULE || shape->type == SHAPE_SEGMENT;
    const char *key = shape->type == SHAPE_POINT ? "at" : "center";
    add_vector(out, two_ends ? "from" : key, shape->dims == 3 ? ends[0] : lift(shape_vertices(shape)[0]), shape->dims);
    if (two_ends)
        add_vector(out, "to", shape->dims == 3 ? ends[1] : lift(shape_vertices(shape)[shape->count - 1]), shape->dims);
    if (shape->type != SHAPE_SEGMENT && shape->type != SHAPE_POINT)
        add_number(out, "radius", shape_radius(shape));
}

static void add_cylinder(const Cylinder *cylinder, Buffer *out)
{
    add_vector(out, "from", cylinder->from, 3);
    add_vector(out, "to", cylinder->to, 3);
    if (same3(cylinder->from, cylinder->to))
        add_vector(out, "direction", cylinder->axis, 3);
    add_number(out, "radius", cylinder->radius);
}

/* An instance is written where it lies, and wound as seen from outside even if it is mirrored. */
static void add_mesh(PlacedMesh placed, Buffer *out)
{
    const Mesh *mesh = placed.mesh;
    bool mirrors = placed_mirrors(placed);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        buffer_add_text(out, i ? "," : ",\"vertices\":[");
        json_add_vector(out, placed_vertex(placed, i), 3);
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->triangles[i].at;
        buffer_add_text(out, i ? "," : "],\"faces\":[");
        json_add_vector(out, (Vec3){at[0], at[1 + mirrors], at[2 - mirrors]}, 3);
    }
    buffer_add_text(out, mesh->convex ? "]" : "],\"convex\":false");
}

static void add_geometry(const Shape *shape, Buffer *out)
{
    buffer_format(out, "\"type\":\"%s\"", shape_type_names[shape->type]);
    switch ((ShapeType)shape->type) {
    case SHAPE_OBB:
    case SHAPE_AABB:
        add_box(shape, out);
        break;
    case SHAPE_POLYGON:
    case SHAPE_POLYLINE:
        add_rings(shape, out);
        break;
    case SHAPE_POLYHEDRON:
        buffer_add_text(out, ",\"vertices\":");
        add_rows(out, ((const Hull *)shape_data(shape))->vertices, ((const Hull *)shape_data(shape))->vertex_count, 3);
        break;
    case SHAPE_MESH:
        add_mesh(shape_mesh(shape)->placed, out);
        break;
    case SHAPE_CYLINDER:
        add_cylinder(shape_cylinder(shape), out);
        break;
    case SHAPE_RAY:
        add_vector(out, "origin", shape_ray(shape)->origin, shape->dims);
        add_vector(out, "direction", shape_ray(shape)->direction, shape->dims);
        break;
    case SHAPE_MULTI:
        for (size_t i = 0; i < shape->count; i++) {
            buffer_add_text(out, i ? "},{" : ",\"parts\":[{");
            add_geometry(shape_part(shape, i), out);
        }
        buffer_add_text(out, "}]");
        break;
    case SHAPE_CIRCLE:
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
    case SHAPE_SEGMENT:
    case SHAPE_POINT:
        add_core(shape, out);
        break;
    case SHAPE_TYPE_COUNT:
        UNREACHABLE();
    }
}

static void add_shape(const Shape *shape, Buffer *out)
{
    buffer_add_text(out, "{\"id\":");
    json_add_text(out, shape->id);
    json_add_member(out, "name", shape->labels->name);
    json_add_member(out, "layer", shape->labels->group->layer);
    json_add_member(out, "class", shape->labels->group->class_name);
    buffer_add_char(out, ',');
    add_geometry(shape, out);
    if (shape->labels->group->uncertainty > 0)
        add_number(out, "uncertainty", shape->labels->group->uncertainty);
    buffer_add_char(out, '}');
}

static void add_pair(const PairListing *pair, Buffer *out)
{
    for (int side = 0; side < 2; side++) {
        buffer_add_text(out, side ? ",\"b\":" : "{\"a\":");
        if (pair->ids[side])
            json_add_text(out, pair->ids[side]);
        else
            add_shape(pair->shapes[side], out);
    }
    json_add_member(out, "id", pair->id);
    buffer_add_char(out, '}');
}

static void add_scene(const SceneListing *scene, Buffer *out)
{
    buffer_add_text(out, "{\"id\":");
    json_add_text(out, scene->id);
    buffer_add_text(out, ",\"shapes\":[");
    for (size_t i = 0; i < scene->shape_count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_shape(scene->shapes[i], out);
    }
    buffer_add_text(out, scene->lists_pairs ? "],\"pairs\":[" : "");
    for (size_t i = 0; i < scene->pair_count; i++) {
        buffer_add_text(out, i ? "," : "");
        add_pair(&scene->pairs[i], out);
    }
    buffer_add_text(out, "]}");
}

static void write_listing(Report *report, const Listing *listing, Buffer *out)
{
    switch (listing->kind) {
    case LISTING_SHAPE:
        add_shape(listing->shape, out);
        break;
    case LISTING_PAIR:
        add_pair(&listing->pair, out);
        break;
    case LISTING_SCENE:
        add_scene(&listing->scene, out);
        break;
    }
    buffer_add_char(out, '\n');
}

const Reporter reporter_dump = {.name = "dump", .ending = ENDS_JSON_LINES, .listing = write_listing};
