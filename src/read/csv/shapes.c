#include "read/csv/shapes.h"
#include "base/number.h"
#include "geom/trig.h"
#include "read/csv/audit.h"
#include "read/record/geometry_text.h"
#include "read/record/vocabulary.h"

static inline bool take_vector(RowRecord *row, const Columns *side, Role first, int dims, Vec3 *vector)
{
    return take_number(row, side, first, &vector->x) && take_number(row, side, role_along(first, 1), &vector->y) &&
           (dims == 2 || take_number(row, side, role_along(first, 2), &vector->z));
}

static inline void set_angle(RowRecord *row, double angle, AngleUnit unit, Rotation *rotation)
{
    if (unit == ANGLE_UNSAID)
        parsed_bare_angle(row->record.parsed, angle, row->row->line, rotation);
    else
        *rotation = rotation_by(angle, unit);
}

static bool take_angle_unit(RowRecord *row, const Columns *side, AngleUnit *unit)
{
    side = has_role(side, ROLE_ANGLE_UNIT) ? side : &row->table->sides[SIDE_ONLY];
    if (!filled(row, side, ROLE_ANGLE_UNIT))
        return true;
    char folded[FOLDED_ROOM];
    Span cell = row_cell(row->row, side->of[ROLE_ANGLE_UNIT]);
    fold_name(cell, folded);
    AngleUnit said = angle_unit_named(folded), before = *unit;
    *unit = said;
    return (said && (!before || before == said)) ||
           record_fail(&row->record,
                       "the column '%s' has \"%s\", which is %s; give deg, rad, gon, mrad or turns, in one place",
                       column_name(row, side->of[ROLE_ANGLE_UNIT]), parsed_excerpt(row->record.parsed, cell),
                       said ? "not the angle's own unit" : "no unit of angles");
}

static bool take_angle(RowRecord *row, const Columns *side, Rotation *rotation)
{
    Span cell = row_cell(row->row, side->of[ROLE_ANGLE]), number = cell;
    while (number.length && (is_letter(number.start[number.length - 1]) || number.start[number.length - 1] & 0x80))
        number.length--;
    Meaning own = {.role = ROLE_ANGLE};
    if (number.length < cell.length)
        meaning_take_unit(&own, (Span){cell.start + number.length, cell.length - number.length});
    double angle = 0;
    if (!(own.angle_unit ? row_unusual_number(row, side->of[ROLE_ANGLE], number, &angle)
                         : row_number(row, side->of[ROLE_ANGLE], &angle)))
        return false;
    AngleUnit unit = own.angle_unit ? own.angle_unit : side->angle_unit;
    if (!take_angle_unit(row, side, &unit))
        return false;
    row->read |= ROLE_BIT(ROLE_ANGLE);
    set_angle(row, angle, unit, rotation);
    return true;
}

static bool take_rotation(RowRecord *row, const Columns *side, Rotation *rotation)
{
    if (!has_role(side, ROLE_QW) || !(filled(row, side, ROLE_QW) || filled(row, side, ROLE_QX) ||
                                      filled(row, side, ROLE_QY) || filled(row, side, ROLE_QZ)))
        return !filled(row, side, ROLE_ANGLE) || take_angle(row, side, rotation);
    rotation->kind = ROTATION_QUATERNION;
    static const Role components[4] = {ROLE_QX, ROLE_QY, ROLE_QZ, ROLE_QW};
    for (int i = 0; i < 4; i++)
        if (!take_number(row, side, components[i], &rotation->values[i]))
            return false;
    return true;
}

static Role position_role(const RowRecord *row, const Columns *side)
{
    bool bare_first = side->chosen[ROLE_X] && !side->chosen[ROLE_CX];
    if (has_role(side, ROLE_CX) && !bare_first && (filled(row, side, ROLE_CX) || !filled(row, side, ROLE_X)))
        return ROLE_CX;
    return has_role(side, ROLE_X) || !has_role(side, ROLE_XMIN) ? ROLE_X : ROLE_XMIN;
}

static bool take_bounds(RowRecord *row, const Columns *side, ShapeDef *def)
{
    ShapeParams *m = &def->params;
    def->type = SHAPE_AABB;
    def->dims = filled(row, side, ROLE_ZMIN) || filled(row, side, ROLE_ZMAX) ? 3 : 2;
    if (!take_vector(row, side, ROLE_XMIN, def->dims, &m->first) ||
        !take_vector(row, side, ROLE_XMAX, def->dims, &m->second) || !take_rotation(row, side, &m->rotation))
        return false;
    if (side->either_order && m->first.y > m->second.y)
        SWAP(double, m->first.y, m->second.y);
    bool turned = m->rotation.values[0] != 0 || m->rotation.values[1] != 0 || m->rotation.values[2] != 0;
    m->rotation.kind = ROTATION_NONE;
    if (turned && row->read & ROLE_BIT(ROLE_ANGLE) &&
        row->table->columns.items[side->of[ROLE_ANGLE]].meaning.tentative) {
        row->read &= ~ROLE_BIT(ROLE_ANGLE); /* which leaves it to a warning */
        return true;
    }
    return !turned || record_fail(&row->record, "it has a turn, but its min and max make a box that is not turned; "
                                                "give a centre and sizes, or pass --columns angle=");
}

static bool take_box(RowRecord *row, const Columns *side, ShapeDef *def)
{
    bool half = filled(row, side, ROLE_HX) || !has_role(side, ROLE_SX),
         sized = filled(row, side, half ? ROLE_HX : ROLE_SX);
    if (has_role(side, ROLE_XMAX) && (!sized || (filled(row, side, ROLE_XMAX) && !filled(row, side, ROLE_CX))))
        return take_bounds(row, side, def);
    Role position = position_role(row, side), size = half && has_role(side, ROLE_HX) ? ROLE_HX : ROLE_SX;
    position = position == ROLE_X && filled(row, side, ROLE_XMIN) ? ROLE_XMIN : position;
    def->type = SHAPE_OBB;
    def->dims = filled(row, side, role_along(position, 2)) && filled(row, side, role_along(size, 2)) ? 3 : 2;
    row->own_z = role_along(position, 2);
    ShapeParams *m = &def->params;
    if (!take_vector(row, side, position, def->dims, &m->first) ||
        !take_vector(row, side, size, def->dims, &m->second) || !take_rotation(row, side, &m->rotation))
        return false;
    rotation_about_up(row->record.parsed->options, def->dims, &m->rotation);
    int anchor = (int)row->record.parsed->options->anchor;
    if (position != ROLE_X)
        anchor = position == ROLE_CX ? ANCHOR_CENTER : ANCHOR_CORNER;
    if (anchor == ANCHOR_UNSET && size == ROLE_SX)
        return record_fail(&row->record, ANCHOR_PROBLEM);
    m->second = scale3(m->second, size == ROLE_SX ? 0.5 : 1);
    if (anchor == ANCHOR_CORNER)
        box_from_corner(def, m->first, scale3(m->second, 2));
    return true;
}

static bool take_radius(RowRecord *row, const Columns *side, double *radius)
{
    bool diameter = !filled(row, side, ROLE_RADIUS) && has_role(side, ROLE_DIAMETER),
         read = take_number(row, side, diameter ? ROLE_DIAMETER : ROLE_RADIUS, radius);
    *radius /= diameter ? 2 : 1;
    return read;
}

static bool is_round(const RowRecord *row, const Columns *side)
{
    return filled(row, side, ROLE_RADIUS) || filled(row, side, ROLE_DIAMETER);
}

/* Two vertices can be several things. */
static bool take_ends(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    ShapeParams *m = &def->params;
    assert(def->vertex_count == 2);
    size_t size = (size_t)def->dims * sizeof(double);
    memcpy(&m->first, def->coordinates, size);
    memcpy(&m->second, def->coordinates + def->dims, size);
    def->vertex_count = 0;
    if (type == SHAPE_TYPE_COUNT && !side->vertices_are_ends && side->vertices.count == 2 && !is_round(row, side))
        return record_fail(&row->record, "two corners may be a box or a segment; for boxes pass --columns "
                                         "xmin=x1,ymin=y1,xmax=x2,ymax=y2, and for segments --columns x1=x1");
    if (type == SHAPE_TYPE_COUNT)
        def->type = is_round(row, side) ? SHAPE_CAPSULE : SHAPE_SEGMENT;
    else
        def->type = type == SHAPE_OBB ? SHAPE_AABB : type;
    if (type == SHAPE_RAY)
        m->second = sub3(m->second, m->first);
    return !type_has_axis(def->type) || take_radius(row, side, &m->radius);
}

static bool take_vertices(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    assert(side->vertices.count > 0);
    const VertexColumns *vertices = side->vertices.items;
    size_t count = side->vertices.count, dims = cell_is_blank(row_cell(row->row, vertices[0].axes[2])) ? 2 : 3;
    while (count > 1 && cell_is_blank(row_cell(row->row, vertices[count - 1].axes[0])) &&
           cell_is_blank(row_cell(row->row, vertices[count - 1].axes[1])))
        count--;
    double *numbers = NEW(&row->record.parsed->scratch, double, count *dims);
    for (size_t i = 0; i < count * dims; i++) {
        if (vertices[i / dims].axes[i % dims] == NO_COLUMN)
            return record_fail(&row->record, "corner %zu has no column for %c; add it", i / dims + 1,
                               (char)('x' + i % dims));
        if (!row_number(row, vertices[i / dims].axes[i % dims], &numbers[i]))
            return false;
    }
    ShapeType outline = dims == 3 ? SHAPE_POLYHEDRON : SHAPE_POLYGON;
    *def = (ShapeDef){.type = type == SHAPE_POLYLINE ? type : outline,
                      .dims = (int)dims,
                      .coordinates = numbers,
                      .vertex_count = count};
    row->from_corners = true;
    for (size_t i = 1; i < count && dims == 2; i++)
        if (!value_is_idle(row_cell(row->row, vertices[i].axes[2])) &&
            !cell_is_blank(row_cell(row->row, vertices[i].axes[2])))
            return record_fail(&row->record, "corner %zu has a z, but the first has none; fill it in", i + 1);
    if (count == 1 && type == SHAPE_TYPE_COUNT && (filled(row, side, ROLE_SX) || filled(row, side, ROLE_HX)))
        return record_fail(&row->record, "it has one corner and a size; give a box's position as cx,cy or xmin,ymin");
    if (count == 2 && type != SHAPE_POLYGON && type != SHAPE_POLYLINE && !type_has_faces(type) &&
        type != SHAPE_CIRCLE && type != SHAPE_SPHERE && type != SHAPE_POINT)
        return take_ends(row, side, type, def);
    if (count == 1 && is_round(row, side) && type != SHAPE_CYLINDER) {
        *def = (ShapeDef){.type = dims == 3 ? SHAPE_SPHERE : SHAPE_CIRCLE, .dims = (int)dims};
        memcpy(&def->params.first, numbers, dims * sizeof *numbers);
        return take_radius(row, side, &def->params.radius);
    }
    bool fits = type == SHAPE_TYPE_COUNT || type == SHAPE_POLYGON || type == SHAPE_POLYLINE || type_has_faces(type) ||
                (type == SHAPE_POINT && count == 1) || ((type == SHAPE_OBB || type == SHAPE_AABB) && count >= 4);
    return fits || record_fail(&row->record, "a %s cannot have %zu corners; correct the type or the corners",
                               shape_type_names[type], count);
}

static bool take_placed(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    Role position = position_role(row, side), direction = has_role(side, ROLE_DX) ? ROLE_DX : ROLE_SX;
    def->dims = filled(row, side, role_along(position, 2)) && type != SHAPE_CIRCLE ? 3 : 2;
    if (type != SHAPE_TYPE_COUNT)
        def->type = type;
    else if (filled(row, side, ROLE_DX))
        def->type = SHAPE_RAY;
    else
        def->type = def->dims == 3 ? SHAPE_SPHERE : SHAPE_CIRCLE;
    row->own_z = role_along(position, 2);
    if (!take_vector(row, side, position, def->dims, &def->params.first))
        return false;
    if (position == ROLE_XMIN && !filled(row, side, ROLE_TYPE))
        account_doubt(row->record.parsed, WARN_DOUBTFUL_READING, "corners", row->row->line,
                      "the column '%s' gives a box's corner, but no column gives its size, so it is read as a %s; name "
                      "them with --columns xmax=NAME,ymax=NAME, or this one with --columns x=NAME",
                      column_name(row, side->of[ROLE_XMIN]), shape_type_names[def->type]);
    if (def->type == SHAPE_RAY)
        return take_vector(row, side, direction, def->dims, &def->params.second);
    return def->type == SHAPE_POINT || take_radius(row, side, &def->params.radius);
}

/* Returns the role that a filled column of this name has come to play, or ROLE_NONE. */
static Role role_of_size(const RowRecord *row, const Columns *side, Role named)
{
    const Role roles[] = {named, ROLE_SX, ROLE_SY, ROLE_SZ};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (filled(row, side, roles[i]) && row->table->columns.items[side->of[roles[i]]].meaning.role == named)
            return roles[i];
    return ROLE_NONE;
}

/* As in JSON, only a cylinder's length is its height. */
static bool take_height(RowRecord *row, const Columns *side, const ShapeDef *def, double *height)
{
    Role role = role_of_size(row, side, ROLE_HEIGHT);
    if (role == ROLE_NONE && def->type == SHAPE_CYLINDER)
        role = role_of_size(row, side, ROLE_LENGTH);
    if (role == ROLE_NONE)
        role = role_of_size(row, side, def->dims == 2 || row->record.parsed->options->up == UP_Y ? ROLE_SY : ROLE_SZ);
    if (role != ROLE_NONE)
        return take_number(row, side, role, height);
    return record_fail(&row->record,
                       "a %s needs a height, or its ends in x1,y1,z1,x2,y2,z2; add them, or pass --columns height=NAME",
                       shape_type_names[def->type]);
}

static bool take_upright(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    Role position = position_role(row, side);
    ShapeParams *m = &def->params;
    double height = 0;
    def->type = type;
    def->dims = filled(row, side, role_along(position, 2)) ? 3 : 2;
    if (position == ROLE_XMIN)
        return record_fail(&row->record, "a %s has no corner; give its centre as cx,cy,cz", shape_type_names[type]);
    if (!take_vector(row, side, position, def->dims, &m->first) || !take_radius(row, side, &m->radius) ||
        !take_height(row, side, def, &height) || !take_rotation(row, side, &m->rotation))
        return false;
    rotation_about_up(row->record.parsed->options, def->dims, &m->rotation);
    return upright_from_height(&row->record, def, height,
                               position == ROLE_CX ? PLACED_BY_CENTER : PLACED_BY_COORDINATES);
}

/* Annotation tools give a box as two corners, and a circle as its centre and a point of its rim. */
static void interpret_two_points(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    const double *xy = def->coordinates;
    Vec3 a = {xy[0], xy[1], 0}, b = {xy[2], xy[3], 0};
    if (type == SHAPE_OBB || type == SHAPE_AABB)
        *def = (ShapeDef){SHAPE_AABB, 2, {{fmin(a.x, b.x), fmin(a.y, b.y), 0}, {fmax(a.x, b.x), fmax(a.y, b.y), 0}}};
    else if (type == SHAPE_CIRCLE)
        *def = (ShapeDef){SHAPE_CIRCLE, 2, {a, .radius = trig_hypot(b.x - a.x, b.y - a.y)}};
    else if (type == SHAPE_TYPE_COUNT && *row_cell(row->row, side->of[ROLE_GEOMETRY]).start == '(')
        account_doubt(row->record.parsed, WARN_DOUBTFUL_READING, "two corners", row->row->line,
                      "two points in the column '%s' are read as a segment, but PostgreSQL writes a box so; add a "
                      "column type with box or segment",
                      column_name(row, side->of[ROLE_GEOMETRY]));
}

static ShapeRead take_geometry(RowRecord *row, const Columns *side, ShapeType type, ShapeDef *def)
{
    Span cell = row_cell(row->row, side->of[ROLE_GEOMETRY]);
    if (strlen(cell.start) != cell.length &&
        !record_fail(&row->record, "the geometry holds a NUL byte; save the file again"))
        return READ_FAILED;
    ShapeRead read = geometry_text_read(&row->record, cell.start, def);
    if (read == READ_SHAPE && type == SHAPE_POLYLINE && def->type == SHAPE_POLYGON && def->end_count <= 1)
        def->type = type;
    if (read == READ_SHAPE && def->type == SHAPE_POLYGON && def->dims == 2 && def->vertex_count == 2 &&
        !is_letter(*cell.start))
        interpret_two_points(row, side, type, def);
    return read;
}

/* Takes the likes of 12.5, and declines all else without a problem. */
static inline bool read_number_fast(const RowRecord *row, int column, double *value)
{
    Span cell = row_cell(row->row, column);
    return cell.length && simd.read_decimal(cell.start, value) == cell.start + cell.length;
}

/* Fast path (8% of level as CSV): where the columns can only make a 2D box, a row of plain numbers leaves nothing to
 * choose or to check. */
static inline bool take_box_fast(RowRecord *row, const Columns *side, ShapeDef *def)
{
    Role size = has_role(side, ROLE_HX) ? ROLE_HX : ROLE_SX;
    Vec3 center = {0, 0, 0}, half = {0, 0, 0};
    double angle = 0;
    if (!point_is_decimal(row->table) || !read_number_fast(row, side->of[ROLE_CX], &center.x) ||
        !read_number_fast(row, side->of[ROLE_CY], &center.y) || !read_number_fast(row, side->of[size], &half.x) ||
        !read_number_fast(row, side->of[role_along(size, 1)], &half.y) ||
        (has_role(side, ROLE_ANGLE) && !read_number_fast(row, side->of[ROLE_ANGLE], &angle)))
        return false;
    *def = (ShapeDef){SHAPE_OBB, 2, {center, scale3(half, size == ROLE_SX ? 0.5 : 1)}};
    if (has_role(side, ROLE_ANGLE))
        set_angle(row, angle, side->angle_unit, &def->params.rotation);
    return true;
}

__attribute__((noinline)) static ShapeRead take_shape(RowRecord *row, const Columns *side, ShapeDef *def)
{
    ShapeType type = SHAPE_TYPE_COUNT;
    if (!row_type(row, side, &type))
        return READ_FAILED;
    if (filled(row, side, ROLE_GEOMETRY))
        return take_geometry(row, side, type, def);
    *def = (ShapeDef){0};
    bool sized = filled(row, side, ROLE_HX) || filled(row, side, ROLE_SX) || filled(row, side, ROLE_XMAX),
         typed = type != SHAPE_TYPE_COUNT;
    bool can_be_round = has_role(side, ROLE_RADIUS) || has_role(side, ROLE_DIAMETER),
         can_be_box =
             has_role(side, ROLE_HX) || has_role(side, ROLE_SX) || has_role(side, ROLE_SY) || has_role(side, ROLE_XMAX);
    if (side->vertices.count && !cell_is_blank(row_cell(row->row, side->vertices.items[0].axes[0])))
        return take_vertices(row, side, type, def) ? READ_SHAPE : READ_FAILED;
    if (has_role(side, ROLE_GEOMETRY) &&
        !((sized || is_round(row, side) || typed) && filled(row, side, position_role(row, side))))
        return READ_EMPTY;
    if (!typed && sized && is_round(row, side)) {
        record_fail(&row->record, "it has both a size and a radius; add a type column, such as with \"cylinder\", or "
                                  "pass --columns radius= or --columns angle=NAME");
        return READ_FAILED;
    }
    bool read = false, only_vertices = side->vertices.count && !has_role(side, ROLE_X) && !has_role(side, ROLE_CX);
    bool is_point = !typed && !can_be_round && !has_role(side, ROLE_DX) && !has_role(side, ROLE_CX);
    ShapeType placed = is_point ? SHAPE_POINT : type;
    if (typed ? type == SHAPE_OBB || type == SHAPE_AABB
              : sized || (can_be_box && !is_round(row, side) && !filled(row, side, ROLE_DX)))
        read = take_box(row, side, def);
    else if (!typed || type == SHAPE_CIRCLE || type == SHAPE_SPHERE || type == SHAPE_RAY || type == SHAPE_POINT)
        read = only_vertices ? take_vertices(row, side, type, def) : take_placed(row, side, placed, def);
    else if (type_has_axis(type) && filled(row, side, position_role(row, side)))
        read = take_upright(row, side, type, def);
    else
        record_fail(&row->record, "a %s needs its corners in x1,y1,x2,y2,... or in a geometry column; add them",
                    shape_type_names[type]);
    return read ? READ_SHAPE : READ_FAILED;
}

static inline ShapeRead read_side(RowRecord *row, const Columns *side, Tags *tags, ShapeDef *def)
{
    if (!row_begin(row, side, tags))
        return READ_FAILED;
    if (side->only_boxes && take_box_fast(row, side, def)) {
        row->read = side->numbers;
        if (row->table->watched.count)
            audit_shape(row, side, def);
        return READ_SHAPE;
    }
    row->read = 0;
    row->own_z = ROLE_NONE;
    row->from_corners = false;
    ShapeRead read = take_shape(row, side, def);
    if (read == READ_SHAPE)
        audit_shape(row, side, def);
    return read;
}

void row_take_shape(RowRecord *row)
{
    Tags tags;
    ShapeDef def;
    record_add_shape(&row->record, read_side(row, &row->table->sides[SIDE_ONLY], &tags, &def), &tags, &def);
}

void row_take_pair(RowRecord *row)
{
    ParsedChunk *parsed = row->record.parsed;
    Span id = row_cell(row->row, row->table->sides[SIDE_ONLY].of[ROLE_ID]);
    ListedPair *pair = parsed_add_pair(parsed, row->row->line, id.length ? id : (Span){0});
    for (int side = 0; side < 2 && !pair->error; side++) {
        Tags tags;
        ShapeDef def;
        ShapeRead read = read_side(row, &row->table->sides[side ? SIDE_B : SIDE_A], &tags, &def);
        parsed_set_side(parsed, pair, side, &tags, read == READ_SHAPE ? &def : NULL, row->record.problem);
    }
}
