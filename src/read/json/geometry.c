#include "read/json/geometry.h"
#include "read/json/outline.h"
#include "read/record/vocabulary.h"

static const Key sizes_from_length[3] = {KEY_LENGTH, KEY_WIDTH, KEY_HEIGHT};
static const Key sizes_from_width[3] = {KEY_WIDTH, KEY_HEIGHT, KEY_DEPTH};

/* As in a table: length, width, height, or else width, height, depth. */
static bool take_named_sizes(ShapeFields *shape, Vec3 *size)
{
    if (!has(shape, KEY_BIT(KEY_LENGTH)))
        return take_components(shape, sizes_from_width, true, size);
    bool read = take_components(shape, sizes_from_length, true, size);
    stand_upright(shape->record, shape->def->dims, size);
    return read;
}

/* Annotation tools such as LabelMe give a shape of any type as points. `none_of` are the keys that it would have. */
static bool is_given_by_points(const ShapeFields *shape, uint64_t none_of)
{
    return has(shape, KEY_BIT(KEY_VERTICES)) && !has(shape, none_of | CENTERS);
}

/* Takes the list of points, which must have this many. */
static bool take_points(ShapeFields *shape, size_t count, const char *meaning, Vec3 points[2])
{
    Numbers vertices = {0};
    if (!value_vertices(shape->record, take_field(shape, KEY_VERTICES), KEY_VERTICES, &shape->def->dims, &vertices))
        return false;
    if (vertices.count != count * vertices.width)
        return record_fail(shape->record, "the points of a %s are %s; give just those, or another type",
                           shape_type_names[shape->def->type], meaning);
    for (size_t i = 0; i < count; i++)
        points[i] = vertex_at(vertices, i);
    return true;
}

static bool take_box_of_points(ShapeFields *shape)
{
    ShapeDef *def = shape->def;
    Numbers vertices = {0};
    if (!value_vertices(shape->record, field(shape->fields, KEY_VERTICES), KEY_VERTICES, &def->dims, &vertices))
        return false;
    if (vertices.count == (def->dims == 2 ? 4 : 8) * vertices.width) {
        def->type = SHAPE_POLYGON;
        return take_outline(shape, false);
    }
    Vec3 corners[2] = {0};
    if (!take_points(shape, 2, "two opposite corners, or all of them", corners))
        return false;
    Box3 box = box3_join((Box3){corners[0], corners[0]}, (Box3){corners[1], corners[1]});
    def->type = SHAPE_AABB;
    def->params.first = box.low;
    def->params.second = box.high;
    return true;
}

static bool take_box(ShapeFields *shape)
{
    ShapeDef *def = shape->def;
    ShapeParams *m = &def->params;
    if (is_given_by_points(shape, SIZES | KEY_BIT(KEY_MAX)))
        return take_box_of_points(shape);
    bool said_aabb = def->type == SHAPE_AABB;
    if (has(shape, KEY_BIT(KEY_MAX)) ? said_aabb || !has(shape, CENTERS) : !has(shape, SIZES) && said_aabb) {
        def->type = SHAPE_AABB;
        return take_vector(shape, KEY_MIN, &m->first) && take_vector(shape, KEY_MAX, &m->second);
    }
    bool half = has(shape, KEY_BIT(KEY_HALF)) || !has(shape, SIZES),
         from_min = !has(shape, CENTERS) && has(shape, KEY_BIT(KEY_MIN));
    Vec3 size = {0, 0, 0};
    bool sized = (!half && !has(shape, KEY_BIT(KEY_SIZE))) || take_vector(shape, half ? KEY_HALF : KEY_SIZE, &size);
    bool has_third_size = has(shape, KEY_BIT(has(shape, KEY_BIT(KEY_LENGTH)) ? KEY_HEIGHT : KEY_DEPTH));
    if (!sized || !take_position(shape, from_min ? KEY_MIN : KEY_CENTER, has_third_size, &m->first) ||
        (!half && !has(shape, KEY_BIT(KEY_SIZE)) && !take_named_sizes(shape, &size)) ||
        (!said_aabb && !take_rotation(shape)))
        return false;
    turn_about_up(shape);
    int anchor = shape->record->parsed->options->anchor;
    if (has(shape, CENTERS) || from_min || (half && anchor == ANCHOR_UNSET))
        anchor = from_min ? ANCHOR_CORNER : ANCHOR_CENTER;
    if (anchor == ANCHOR_UNSET &&
        !(has(shape, KEY_BIT(KEY_POSITION)) && span_is(field_text(shape->fields, KEY_TYPE), "obb")))
        return record_fail(shape->record, ANCHOR_PROBLEM);
    def->type = SHAPE_OBB;
    m->second = half ? size : scale3(size, 0.5);
    if (anchor == ANCHOR_CORNER)
        box_from_corner(def, m->first, scale3(m->second, 2));
    return true;
}

static bool take_radius(ShapeFields *shape)
{
    double *radius = &shape->def->params.radius;
    if (has(shape, KEY_BIT(KEY_RADIUS)) || !has(shape, RADII))
        return take_number(shape, KEY_RADIUS, radius);
    bool read = take_number(shape, KEY_DIAMETER, radius);
    *radius /= 2;
    return read;
}

static bool take_ends(ShapeFields *shape)
{
    ShapeDef *def = shape->def;
    ShapeParams *m = &def->params;
    Numbers ends = {0};
    if (has(shape, KEY_BIT(KEY_FROM)) || !has(shape, KEY_BIT(KEY_VERTICES) | KEY_BIT(KEY_A)))
        return take_vector(shape, KEY_FROM, &m->first) && take_vector(shape, KEY_TO, &m->second);
    if (has(shape, KEY_BIT(KEY_A)))
        return take_vector(shape, KEY_A, &m->first) && take_vector(shape, KEY_B, &m->second);
    if (!value_vertices(shape->record, take_field(shape, KEY_VERTICES), KEY_VERTICES, &def->dims, &ends))
        return false;
    if (ends.count != 2 * ends.width)
        return record_fail(shape->record, "a %s has two ends; use the type \"polyline\" for more",
                           shape_type_names[def->type]);
    memcpy(&m->first, ends.values, ends.width * sizeof(double));
    memcpy(&m->second, ends.values + ends.width, ends.width * sizeof(double));
    return true;
}

/* URDF and SDF give a cylinder a length. Theirs for a capsule leaves out the caps, and others' does not. */
static Key height_key(const ShapeFields *shape)
{
    bool by_length =
        shape->def->type == SHAPE_CYLINDER && has(shape, KEY_BIT(KEY_LENGTH)) && !has(shape, KEY_BIT(KEY_HEIGHT));
    return by_length ? KEY_LENGTH : KEY_HEIGHT;
}

static bool take_upright(ShapeFields *shape)
{
    double height = 0;
    if (!take_position(shape, KEY_CENTER, true, &shape->def->params.first) || !take_radius(shape) ||
        !take_number(shape, height_key(shape), &height) || !take_rotation(shape))
        return false;
    turn_about_up(shape);
    UprightPlace place = has(shape, KEY_BIT(KEY_POSITION)) ? PLACED_BY_POSITION : PLACED_BY_COORDINATES;
    return upright_from_height(shape->record, shape->def, height, has(shape, CENTERS) ? PLACED_BY_CENTER : place);
}

static bool take_along_axis(ShapeFields *shape)
{
    ShapeDef *def = shape->def;
    if (!has(shape, KEY_BIT(KEY_FROM) | KEY_BIT(KEY_TO) | KEY_BIT(KEY_VERTICES) | KEY_BIT(KEY_A)) &&
        has(shape, CENTERS | BARE_POSITION | KEY_BIT(KEY_HEIGHT)))
        return take_upright(shape);
    if (!take_ends(shape) || !take_radius(shape))
        return false;
    if (def->type != SHAPE_CYLINDER || !same3(def->params.first, def->params.second) ||
        !has(shape, KEY_BIT(KEY_DIRECTION)))
        return true;
    def->span = SPAN_OF_DISC;
    return take_vector(shape, KEY_DIRECTION, &def->params.second);
}

static bool take_round(ShapeFields *shape, bool typed)
{
    ShapeDef *def = shape->def;
    if (is_given_by_points(shape, RADII | BARE_POSITION)) {
        Vec3 points[2] = {0};
        bool read = take_points(shape, 2, "its centre and one on its rim", points);
        def->params.first = points[0];
        def->params.radius = length3(sub3(points[1], points[0]));
        return read;
    }
    if (!take_position(shape, KEY_CENTER, !typed || def->type == SHAPE_SPHERE, &def->params.first))
        return false;
    def->type = !typed && def->dims == 3 ? SHAPE_SPHERE : def->type;
    return take_radius(shape);
}

static bool take_point(ShapeFields *shape)
{
    if (!is_given_by_points(shape, KEY_BIT(KEY_AT) | BARE_POSITION))
        return take_position(shape, KEY_AT, true, &shape->def->params.first);
    Vec3 points[2] = {0};
    bool read = take_points(shape, 1, "a list of one", points);
    shape->def->params.first = points[0];
    return read;
}

static bool take_ray(ShapeFields *shape)
{
    ShapeParams *m = &shape->def->params;
    bool through = !has(shape, KEY_BIT(KEY_DIRECTION)) && has(shape, KEY_BIT(KEY_TO));
    if (!take_vector(shape, through ? KEY_TO : KEY_DIRECTION, &m->second) ||
        !take_position(shape, has(shape, KEY_BIT(KEY_FROM)) ? KEY_FROM : KEY_ORIGIN, true, &m->first))
        return false;
    m->second = through ? sub3(m->second, m->first) : m->second;
    return true;
}

bool take_native_geometry(ShapeFields *shape)
{
    ShapeDef *def = shape->def;
    bool typed = shape->fields->type != SHAPE_TYPE_COUNT;
    switch (def->type) {
    case SHAPE_OBB:
    case SHAPE_AABB:
        return take_box(shape);
    case SHAPE_POLYGON:
    case SHAPE_POLYLINE:
    case SHAPE_POLYHEDRON:
    case SHAPE_MESH:
        return take_outline(shape, typed);
    case SHAPE_CIRCLE:
    case SHAPE_SPHERE:
        shape->used |= ROTATIONS; /* turning changes nothing */
        return take_round(shape, typed);
    case SHAPE_POINT:
        shape->used |= ROTATIONS;
        return take_point(shape);
    case SHAPE_RAY:
        return take_ray(shape);
    case SHAPE_SEGMENT:
        return take_ends(shape);
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
        return take_along_axis(shape);
    case SHAPE_MULTI:
    case SHAPE_TYPE_COUNT:
        break;
    }
    UNREACHABLE();
}
