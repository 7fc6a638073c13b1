#include "read/csv/audit.h"
#include "base/number.h"
#include "read/csv/derived.h"
#include "read/record/vocabulary.h"
#include "read/wkt/simple_features.h"

#define SIZE_ROLES                                                                                       \
    (ROLE_BIT(ROLE_HX) | ROLE_BIT(ROLE_HY) | ROLE_BIT(ROLE_HZ) | ROLE_BIT(ROLE_SX) | ROLE_BIT(ROLE_SY) | \
     ROLE_BIT(ROLE_SZ) | ROLE_BIT(ROLE_HEIGHT) | ROLE_BIT(ROLE_LENGTH))

typedef enum { LIKE_POINT, LIKE_LINE, LIKE_ROUND, LIKE_CAPSULE, LIKE_BOX, LIKE_OUTLINE } Likeness;

static Likeness likeness_of_type(ShapeType type)
{
    switch (type) {
    case SHAPE_POINT:
        return LIKE_POINT;
    case SHAPE_SEGMENT:
    case SHAPE_POLYLINE:
    case SHAPE_RAY:
        return LIKE_LINE;
    case SHAPE_CIRCLE:
    case SHAPE_SPHERE:
        return LIKE_ROUND;
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
        return LIKE_CAPSULE;
    case SHAPE_OBB:
    case SHAPE_AABB:
        return LIKE_BOX;
    case SHAPE_POLYGON:
    case SHAPE_POLYHEDRON:
    case SHAPE_MESH:
    case SHAPE_MULTI:
        return LIKE_OUTLINE;
    case SHAPE_TYPE_COUNT:
        break;
    }
    UNREACHABLE();
}

static Likeness likeness_of(const ShapeDef *def)
{
    if (def->type == SHAPE_MULTI && def->part_count)
        return likeness_of(def->parts);
    if (def->type == SHAPE_POLYGON && def->vertex_count <= 2)
        return def->vertex_count == 2 ? LIKE_LINE : LIKE_POINT;
    return likeness_of_type(def->type);
}

void audit_suspect(ParsedChunk *parsed, const Table *table, const Column *column, Hint hint, uint64_t line)
{
    const Columns *side = &table->sides[column->meaning.side];
    const Column *holder =
        hint.role < ROLE_COUNT && has_role(side, hint.role) ? &table->columns.items[side->of[hint.role]] : NULL;
    const char *name = column->name;
    /* Saying that no column has the role would drop the one that does. */
    if (holder && holder->used)
        account_suspect(parsed, span_of(name), line,
                        "the column '%s' is ignored, but may be the %s, as '%s' is; choose one with --columns %s=NAME",
                        name, role_name(hint.role), holder->name, role_name(hint.role));
    else
        account_suspect(parsed, span_of(name), line, "the column '%s' is ignored, but %s", name,
                        hint_advice(&parsed->scratch, hint, name));
}

static bool outline_spans(const ShapeDef *def, int axis, double value)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < def->vertex_count; i++) {
        low = fmin(low, def->coordinates[i * (size_t)def->dims + (size_t)axis]);
        high = fmax(high, def->coordinates[i * (size_t)def->dims + (size_t)axis]);
    }
    return value >= low && value <= high;
}

static bool lies_off_outline(RowRecord *row, const Columns *side, const ShapeDef *def, Role role)
{
    double value = 0;
    return def->vertex_count && cell_value(row_cell(row->row, side->of[role]), &value) &&
           !outline_spans(def, role_in(role, Y_ROLES), value);
}

static bool is_well_known(RowRecord *row, const Columns *side)
{
    const char *text = row_cell(row->row, side->of[ROLE_GEOMETRY]).start;
    return *text && (looks_like_wkt(text) || looks_like_wkb(text));
}

/* A GIS writes WKT and WKB where they lie, and other columns only describe them. But an outline at the origin may be a
 * part that those columns place. */
static bool is_in_place(RowRecord *row, const Columns *side, const ShapeDef *def)
{
    const ShapeDef *first = def->type == SHAPE_MULTI && def->part_count ? def->parts : def;
    return !(outline_spans(first, 0, 0) && outline_spans(first, 1, 0)) && is_well_known(row, side);
}

/* Whether it is a cylinder or a capsule that was given by its height. */
static bool is_upright(const RowRecord *row, const Columns *side, const ShapeDef *def)
{
    return type_has_axis(def->type) && !row->from_corners && !filled(row, side, ROLE_GEOMETRY);
}

/* Of a size on a sphere or a cylinder. */
static const char *why_size_matters(RowRecord *row, const Columns *side, const ShapeDef *def, Role role)
{
    const ShapeParams *m = &def->params;
    Role named = row->table->columns.items[side->of[role]].meaning.role;
    double size = 0;
    if (!cell_value(row_cell(row->row, side->of[role]), &size))
        return NULL;
    size *= role == ROLE_HX || role == ROLE_HY || role == ROLE_HZ ? 2 : 1;
    bool may_be_cylinder = named == ROLE_HEIGHT && !filled(row, side, ROLE_TYPE);
    if (size_repeats(size, 2 * m->radius) && !may_be_cylinder)
        return NULL;
    if (def->type == SHAPE_SPHERE)
        return named == ROLE_HEIGHT ? "a sphere has no height, as the type \"cylinder\" has" : NULL;
    double height = def->span == SPAN_OF_ENDS ? distance3(m->first, m->second) : 2 * length3(m->second);
    return size_repeats(size, height) ? NULL : "the cylinder has no such size";
}

/* Why a number that the shape did not use may matter, or NULL if it only describes the shape. */
static const char *why_it_matters(RowRecord *row, const Columns *side, const ShapeDef *def, Role role)
{
    Likeness like = likeness_of(def);
    const Column *column = &row->table->columns.items[side->of[role]];
    bool in_cell = filled(row, side, ROLE_GEOMETRY), listed = in_cell || def->vertex_count || row->from_corners;
    const char *as_given = in_cell ? "a geometry is taken where it is given" : "corners are taken where they are given";
    bool is_thin = like == LIKE_POINT || like == LIKE_LINE;
    if (role == ROLE_ANGLE || role_in(role, QUATERNION_ROLES & ~ROLE_BIT(ROLE_QW))) {
        if (listed)
            return column->meaning.tentative && is_in_place(row, side, def) ? NULL : as_given;
        if (def->type == SHAPE_AABB && !(row->read & ROLE_BIT(ROLE_QW)))
            return "min and max make a box that is not turned";
        return def->type == SHAPE_RAY ? "a ray goes by its direction" : NULL;
    }
    if (role == ROLE_X || role == ROLE_Y || role == ROLE_CX || role == ROLE_CY) {
        bool is_geographic = !strpbrk(column->name, "xXyY");
        if (!listed || is_in_place(row, side, def) || (is_geographic && is_well_known(row, side)))
            return NULL;
        bool may_be_label = role == ROLE_CX || role == ROLE_CY || is_well_known(row, side);
        return !may_be_label || lies_off_outline(row, side, def, role) ? as_given : NULL;
    }
    if (role == ROLE_Z || role == ROLE_CZ || role == ROLE_ZMIN || role == ROLE_ZMAX) {
        bool varies = !span_is(column->first, row_cell(row->row, side->of[role]).start);
        if (def->dims == 3 || !(varies || role == row->own_z))
            return NULL;
        if (role != row->own_z)
            return "the shapes are read as 2D (a box in 3D needs cx,cy,cz, or x,y,z with --anchor)";
        return like == LIKE_ROUND ? "circles are 2D" : "the boxes have no third size";
    }
    if (role == ROLE_RADIUS || role == ROLE_DIAMETER) {
        if (is_thin)
            return in_cell ? "a geometry is not widened" : "the shape has no radius";
        return like == LIKE_OUTLINE && !in_cell ? "an outline has no radius" : NULL;
    }
    if ((role == ROLE_DX || role == ROLE_DY) && is_upright(row, side, def))
        return "only an angle or a quaternion turns the shape";
    if (role == ROLE_DX || role == ROLE_DY)
        return like == LIKE_BOX && !(row->read & ROLE_BIT(ROLE_ANGLE)) ? "a box is turned only by an angle" : NULL;
    if ((def->type == SHAPE_SPHERE || def->type == SHAPE_CYLINDER) && !in_cell && role_in(role, SIZE_ROLES))
        return why_size_matters(row, side, def, role);
    Role named = column->meaning.role;
    if (named == ROLE_WIDTH && is_thin)
        return "lines and points have no width";
    bool is_size = named == ROLE_SX || named == ROLE_SY || named == ROLE_HX || named == ROLE_HY;
    return is_size && like == LIKE_POINT ? "a point has no size" : NULL;
}

static void audit_numbers(RowRecord *row, const Columns *side, const ShapeDef *def)
{
    RowLog *seen = row->seen;
    ptrdiff_t at = side - row->table->sides;
    Likeness like = likeness_of(def);
    /* Turning these changes nothing, so it is as good as done. */
    if ((like == LIKE_ROUND || like == LIKE_POINT) && !row->from_corners && !filled(row, side, ROLE_GEOMETRY))
        row->read |= ROLE_BIT(ROLE_ANGLE) | QUATERNION_ROLES;
    seen->read[at] |= row->read;
    for (uint64_t left = side->numbers & ~row->read & ~seen->warned[at]; left; left &= left - 1) {
        Role role = (Role)__builtin_ctzll(left);
        Span cell = row_cell(row->row, side->of[role]);
        if (cell_is_blank(cell))
            continue;
        bool idle = value_is_idle(cell), lifts = role_in(role, Z_ROLES) && role != row->own_z && role != ROLE_QZ;
        seen->passed[at] |= idle ? 0 : ROLE_BIT(role);
        const char *why = idle && !lifts ? NULL : why_it_matters(row, side, def, role);
        if (!why)
            continue;
        const Column *column = &row->table->columns.items[side->of[role]];
        Meaning meaning = {role == ROLE_SX || role == ROLE_SY ? column->meaning.role : role, (int)at};
        seen->warned[at] |= ROLE_BIT(role);
        account_suspect(row->record.parsed, span_of(column->name), row->row->line,
                        "the column '%s' is ignored, since %s; pass --columns %s= to say so", column->name, why,
                        meaning_name(&row->record.parsed->scratch, meaning));
    }
}

static void audit_type(RowRecord *row, const Column *column, Span cell, const ShapeDef *def, bool *warned)
{
    char folded[FOLDED_ROOM];
    fold_name(cell, folded);
    ShapeType type = shape_type_named(folded);
    Likeness like = likeness_of(def), said = type == SHAPE_TYPE_COUNT ? like : likeness_of_type(type);
    bool differs = word_in(folded, ROUND_TYPES OTHER_TYPES)
                       ? like == LIKE_BOX
                       : said != like && !(said == LIKE_BOX && like == LIKE_OUTLINE);
    differs |= type == SHAPE_CYLINDER && def->dims == 3 && (like == LIKE_ROUND || def->type == SHAPE_CAPSULE);
    /* Among other words, "path" or "ball" may well be a layer. */
    if (!differs || filled(row, &row->table->sides[column->meaning.side], ROLE_GEOMETRY) ||
        (*column->odd_type && !column->mostly_types && !word_in(folded, "circle sphere capsule polyline " ROUND_TYPES)))
        return;
    ParsedChunk *parsed = row->record.parsed;
    *warned = true;
    if (*column->odd_type)
        account_doubt(parsed, WARN_DOUBTFUL_READING, "types", row->row->line,
                      "the column '%s' has \"%s\", which is no type, so it is not taken as the type, and \"%s\" is "
                      "read as %s; correct it, or pass --columns type=%s or --columns layer=%s",
                      column->name, column->odd_type, parsed_excerpt(parsed, cell), shape_type_names[def->type],
                      column->name, column->name);
    else
        account_suspect(
            parsed, span_of(column->name), row->row->line,
            "the column '%s' is ignored, so \"%s\" is read as %s; pass --columns type=%s if it is the type, "
            "or --columns type= if not",
            column->name, parsed_excerpt(parsed, cell), shape_type_names[def->type], column->name);
}

/* The likes of 4'-6", N 89°30' E, pi/2, R90 or (Pitch=0,Yaw=90), but not a part's number such as SKF 6204. */
static bool is_written_amount(Span cell, const char *folded)
{
    size_t letters = strspn(folded, "mr");
    bool is_board_turn = letters && folded[letters - 1] == 'r' && word_in(folded + letters, "45 90 180 270");
    if (is_board_turn || strstr(cell.start, "pi/") || word_in(folded, "pi") || strstr(cell.start, "π"))
        return true;
    return strpbrk(cell.start, "123456789") &&
           (strpbrk(cell.start, "='\"") || strstr(cell.start, "°") || (is_digit(*folded) && strchr(folded, 'x')));
}

static bool cell_bears_out(Hint hint, Span cell)
{
    char folded[FOLDED_ROOM];
    if (value_is_idle(cell))
        return false;
    fold_name(cell, folded);
    return hint.kind == HINT_FLAG || cell_is_number(cell) || cell_is_vector(cell) || is_written_amount(cell, folded) ||
           cell_is_formula_error(cell) ||
           (hint.kind == HINT_TURN && word_in(folded, "n e s w ne nw se sw north east south west vertical portrait"));
}

/* Named sizes go to the axes in order, so one that is not understood shifts the others. */
static bool shifts_sizes(const Table *table, const Columns *side, const Column *column)
{
    if (!has_role(side, ROLE_SX) || (column->hint.role != ROLE_LENGTH && column->hint.role != ROLE_WIDTH) ||
        strcspn(column->name, "_ -") + strlen(" (") < strcspn(column->name, "(["))
        return false;
    bool named = false;
    for (int axis = 0; axis < 3; axis++) {
        int of = side->of[role_along(ROLE_SX, axis)];
        const Column *size = of == NO_COLUMN ? NULL : &table->columns.items[of];
        if (size && size->meaning.role == column->hint.role)
            return false;
        named |= size && role_in(size->meaning.role, NAMED_SIZE_ROLES) && !size->chosen_as;
    }
    return named;
}

static bool hint_matters(RowRecord *row, const Columns *side, const ShapeDef *def, const Column *column)
{
    Likeness like = likeness_of(def);
    Role role = column->hint.role;
    bool can_turn = like != LIKE_ROUND && like != LIKE_POINT;
    switch (column->hint.kind) {
    case HINT_TURN:
        /* A line's bearing, or a second angle, only describes the shape. */
        return can_turn && like != LIKE_LINE && (like != LIKE_CAPSULE || is_upright(row, side, def)) &&
               !(row->read & ROLE_BIT(ROLE_QW)) &&
               (!(row->read & ROLE_BIT(ROLE_ANGLE)) || def->dims == 3 || def->params.rotation.values[0] == 0) &&
               !is_in_place(row, side, def);
    case HINT_FLAG:
        return can_turn && !is_in_place(row, side, def);
    case HINT_SIZE:
        if (like == LIKE_LINE)
            return role == ROLE_WIDTH || role == ROLE_RADIUS || role == ROLE_DIAMETER;
        if (def->type == SHAPE_CYLINDER)
            return role == ROLE_RADIUS || role == ROLE_DIAMETER;
        if (like == LIKE_POINT)
            return role != ROLE_HEIGHT && role != ROLE_DEPTH;
        return like == LIKE_BOX && shifts_sizes(row->table, side, column);
    case HINT_WIDEN:
        return like == LIKE_LINE;
    case HINT_LIFT:
        return def->dims == 2;
    case HINT_GROW:
    case HINT_GROUP:
        return true;
    case HINT_SPLIT:
    case HINT_SLIP:
    case HINT_NONE:
        return false;
    }
    UNREACHABLE();
}

static void audit_hint(RowRecord *row, const ShapeDef *def, const Column *column, Span cell, Watch *watch)
{
    Hint hint = column->hint;
    if (hint.kind == HINT_GROUP || hint.kind == HINT_LIFT) {
        if (!cell_is_blank(cell) && (hint.kind == HINT_GROUP || cell_is_number(cell)))
            PUSH(watch->strata, (Stratum){cell.start, row->row->line});
        return;
    }
    /* No role gives a line a width. */
    if (hint.kind == HINT_SIZE && hint.role == ROLE_WIDTH && likeness_of(def) == LIKE_LINE)
        hint = (Hint){HINT_WIDEN, ROLE_NONE};
    watch->warned = cell_bears_out(hint, cell);
    if (watch->warned)
        audit_suspect(row->record.parsed, row->table, column, hint, row->row->line);
}

bool audit_alarm(ParsedChunk *parsed, const Column *column, Span cell, uint64_t line)
{
    if (!column->alarms || !cell.length || !column->alarms(cell))
        return false;
    account_suspect(parsed, span_of(column->name), line, "%s", column->alarm);
    return true;
}

void audit_shape(RowRecord *row, const Columns *side, const ShapeDef *def)
{
    const Table *table = row->table;
    if (side->numbers & ~row->read)
        audit_numbers(row, side, def);
    else
        row->seen->read[side - table->sides] |= row->read;
    for (size_t i = 0; i < table->watched.count; i++) {
        const Column *column = &table->columns.items[table->watched.items[i]];
        Watch *watch = &row->seen->watches[i];
        Span cell = row_cell(row->row, table->watched.items[i]);
        if (watch->warned || (column->meaning.side != SIDE_ONLY && &table->sides[column->meaning.side] != side))
            continue;
        if (audit_alarm(row->record.parsed, column, cell, row->row->line)) {
            watch->warned = true;
        } else if (column->odd_type) {
            audit_type(row, column, cell, def, &watch->warned);
        } else if (column->hint.kind != HINT_NONE && hint_matters(row, side, def, column)) {
            audit_hint(row, def, column, cell, watch);
        }
    }
}

static uint64_t first_change(const Watch *watch)
{
    for (const Stratum *each = watch->strata.items; each != END(watch->strata); each++)
        if (!text_is(each->value, watch->strata.items->value))
            return each->line;
    return 0;
}

void audit_strata(ParsedChunk *parsed, const Table *table, RowLog *seen)
{
    for (size_t i = 0; i < table->watched.count; i++) {
        const Column *column = &table->columns.items[table->watched.items[i]];
        Watch *watch = &seen->watches[i];
        uint64_t line = first_change(watch);
        if (line && !column->parts_ids)
            line = strata_first_overlap(parsed, watch->strata.items, watch->strata.count);
        if (line)
            audit_suspect(parsed, table, column, column->hint, line);
        RELEASE(watch->strata);
    }
}

void audit_quotes(ParsedChunk *parsed, const Table *table, const Row *row)
{
    for (size_t i = 0; i < MIN(row->cells.count, table->width); i++) {
        Span cell = row->cells.items[i];
        if (table->columns.items[i].meaning.role == ROLE_GEOMETRY || !memchr(cell.start, '\n', cell.length))
            continue;
        size_t separators = 0, numbers = 0;
        for (const char *at = cell.start; *at; at++) {
            separators += *at == table->separator;
            numbers += (*at == table->separator || *at == '\n') && is_digit(at[1 + strspn(at + 1, " -")]);
        }
        bool has_shape = numbers >= 2 || (has_role(table->sides, ROLE_GEOMETRY) && strpbrk(cell.start, "(["));
        if (separators + 2 >= table->width && separators && has_shape)
            account_left_out(
                parsed, WARN_LEFT_OUT, "rows within a quoted cell", NULL, row->line,
                "a quote in the column '%s' makes one cell of what seem to be rows, which are not checked; "
                "remove it, or write it as \"\"\"\"",
                table->columns.items[i].name);
    }
}
