#include "read/csv/layout.h"
#include "base/fast_path.h"
#include "read/csv/derived.h"
#include "read/csv/guess.h"
#include "read/csv/units.h"

static const char *assign(Table *table, size_t index)
{
    const Column *column = &table->columns.items[index];
    Meaning meaning = column->meaning;
    Columns *side = &table->sides[meaning.side];
    int *slot = role_in(meaning.role, TEXT_ROLES | NUMBER_ROLES) ? &side->of[meaning.role] : NULL;
    if (meaning.role == ROLE_VERTEX) {
        while (side->vertices.count <= (size_t)meaning.vertex)
            PUSH_IN(table->arena, side->vertices, (VertexColumns){{NO_COLUMN, NO_COLUMN, NO_COLUMN}});
        slot = &side->vertices.items[meaning.vertex].axes[meaning.axis];
        side->vertices_are_ends |= meaning.segment_end;
    }
    if (!slot)
        return NULL;
    const Column *rival = *slot == NO_COLUMN ? NULL : &table->columns.items[*slot];
    bool decisive = meaning.role == ROLE_GEOMETRY || (!role_in(meaning.role, TEXT_ROLES) && meaning.role != ROLE_ORDER);
    if (rival && decisive &&
        (meaning.role == ROLE_GEOMETRY || meaning.role == ROLE_ANGLE || rival->meaning.rank == meaning.rank ||
         MIN(rival->meaning.rank, meaning.rank) > 0)) {
        if (rival->meaning.rank != CHOSEN_RANK && meaning.rank != CHOSEN_RANK && !meaning.tentative &&
            !rival->meaning.tentative) {
            const char *role = meaning.role == ROLE_VERTEX
                                   ? arena_format(table->arena, "%c%d", 'x' + meaning.axis, meaning.vertex)
                                   : role_name(meaning.role);
            return arena_format(table->arena,
                                "both '%s' and '%s' could be the %s column; choose one with --columns %s=NAME",
                                rival->name, column->name, role, role);
        }
    }
    if (!rival || meaning.rank < rival->meaning.rank)
        *slot = (int)index;
    if (meaning.role != ROLE_VERTEX)
        side->chosen[meaning.role] |= meaning.rank == CHOSEN_RANK;
    return NULL;
}

static void move_role(Columns *side, Role from, Role to)
{
    if (!has_role(side, to)) {
        side->of[to] = side->of[from];
        side->chosen[to] = side->chosen[from];
    }
    side->of[from] = NO_COLUMN;
}

static bool may_have_heights(const Columns *side)
{
    return has_role(side, ROLE_TYPE) && (has_role(side, ROLE_RADIUS) || has_role(side, ROLE_DIAMETER));
}

static void keep_unless_moved(Columns *side, Role role, int column)
{
    if (column != side->of[ROLE_SX] && column != side->of[ROLE_SY] && column != side->of[ROLE_SZ])
        side->of[role] = column;
}

static void resolve_sizes(Columns *side, const ReadOptions *options)
{
    int height = side->of[ROLE_HEIGHT], length = side->of[ROLE_LENGTH];
    /* The named sizes that there are go to x, y and z in this order. Furniture is given as width, depth, height. */
    Role sizes[] = {ROLE_LENGTH, ROLE_WIDTH, ROLE_HEIGHT, ROLE_DEPTH};
    if (side->of[ROLE_DEPTH] < side->of[ROLE_HEIGHT] && !(has_role(side, ROLE_LENGTH) && has_role(side, ROLE_WIDTH)))
        SWAP(Role, sizes[2], sizes[3]);
    if (options->up == UP_Y && has_role(side, ROLE_HEIGHT) &&
        (has_role(side, ROLE_Z) || has_role(side, ROLE_CZ) || has_role(side, ROLE_ZMIN)))
        move_role(side, ROLE_HEIGHT, ROLE_SY);
    bool y_is_taken = options->up == UP_Y && has_role(side, ROLE_SY);
    int axis = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        while (axis < 3 && ((axis == 1 && y_is_taken) || chosen_column(options, role_name(role_along(ROLE_SX, axis)))))
            axis++;
        if (has_role(side, sizes[i]) && axis < 3)
            move_role(side, sizes[i], role_along(ROLE_SX, axis++));
    }
    /* Where the boxes have sizes of their own, these are left for the cylinders and capsules. */
    if (may_have_heights(side)) {
        keep_unless_moved(side, ROLE_HEIGHT, height);
        keep_unless_moved(side, ROLE_LENGTH, length);
    }
    side->either_order = has_role(side, ROLE_TOP) && has_role(side, ROLE_BOTTOM);
    move_role(side, has_role(side, ROLE_TOP) ? ROLE_TOP : ROLE_BOTTOM, ROLE_YMIN);
    move_role(side, ROLE_BOTTOM, ROLE_YMAX);
}

static void resolve_synonyms(Table *table, Columns *side, const ReadOptions *options)
{
    resolve_sizes(side, options);
    if (has_role(side, ROLE_QZ) && !has_role(side, ROLE_QW) && text_is(chosen_column(options, "angle"), "")) {
        table->columns.items[side->of[ROLE_QZ]].dismissed = true;
        side->of[ROLE_QZ] = NO_COLUMN;
    }
    if (has_role(side, ROLE_QZ) && !has_role(side, ROLE_QW) && has_role(side, ROLE_ANGLE) &&
        table->columns.items[side->of[ROLE_ANGLE]].meaning.tentative)
        side->of[ROLE_ANGLE] = NO_COLUMN;
    /* Three rotations without a fourth are Euler angles, of which only the one about z is applied. */
    for (int i = 0; i < 3 && !has_role(side, ROLE_QW); i++) {
        Role role = role_along(ROLE_QX, i);
        if (has_role(side, role) && (role != ROLE_QZ || has_role(side, ROLE_ANGLE)))
            table->columns.items[side->of[role]].meaning.role = ROLE_TILT;
        move_role(side, role, role == ROLE_QZ ? ROLE_ANGLE : role);
    }
    if (!has_role(side, ROLE_ID) && !chosen_column(options, "id"))
        side->of[ROLE_ID] = side->of[ROLE_NAME];
    if (!has_role(side, ROLE_ID) && !chosen_column(options, "id"))
        move_role(side, has_role(side, ROLE_RING) && !has_role(side, ROLE_PART) ? ROLE_RING : ROLE_PART, ROLE_ID);
    if (has_role(side, ROLE_ANGLE))
        side->angle_unit = table->columns.items[side->of[ROLE_ANGLE]].meaning.angle_unit;
    size_t kept = 0;
    for (size_t i = 0; i < side->vertices.count; i++)
        if (side->vertices.items[i].axes[0] != NO_COLUMN || side->vertices.items[i].axes[1] != NO_COLUMN)
            side->vertices.items[kept++] = side->vertices.items[i];
    side->vertices.count = kept;
    /* A lone x1,y1 is a position like any other. */
    if (kept == 1 && !has_role(side, ROLE_X) && !has_role(side, ROLE_CX) && !has_role(side, ROLE_XMIN)) {
        for (int i = 0; i < 3; i++)
            side->of[role_along(ROLE_X, i)] = side->vertices.items[0].axes[i];
        side->vertices.count = 0;
    }
}

static bool has_extent(const Columns *side)
{
    static const Role extents[] = {ROLE_GEOMETRY, ROLE_HX,   ROLE_HY,     ROLE_SX,       ROLE_SY,
                                   ROLE_XMAX,     ROLE_YMAX, ROLE_RADIUS, ROLE_DIAMETER, ROLE_DX};
    for (size_t i = 0; i < COUNT_OF(extents); i++)
        if (has_role(side, extents[i]))
            return true;
    return side->vertices.count > 1;
}

static bool makes_only_boxes(const Columns *side)
{
    Role size = has_role(side, ROLE_HX) ? ROLE_HX : ROLE_SX;
    bool fits = !side->vertices.count;
    const uint64_t harmless = (LABEL_ROLES & ~ROLE_BIT(ROLE_TYPE)) | ROLE_BIT(ROLE_ANGLE) | ROLE_BIT(ROLE_UNCERTAINTY);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        bool needed = role == ROLE_CX || role == ROLE_CY || role == size || role == role_along(size, 1);
        fits &= has_role(side, role) == needed || role_in(role, harmless);
    }
    return fits;
}

static bool has_position(const Columns *side)
{
    return has_role(side, ROLE_GEOMETRY) || side->vertices.count || has_role(side, ROLE_X) || has_role(side, ROLE_CX) ||
           has_role(side, ROLE_XMIN);
}

/* The roles that a table of this kind can read from one of its sides. */
static uint64_t roles_in_use(const Table *table, const Sample *sample, int at)
{
    const uint64_t units = ROLE_BIT(ROLE_UNIT) | ROLE_BIT(ROLE_ANGLE_UNIT),
                   labels = LABEL_ROLES | ROLE_BIT(ROLE_UNCERTAINTY) | units,
                   of_vertices = ROLE_BIT(ROLE_RING) | ROLE_BIT(ROLE_HOLE) | ROLE_BIT(ROLE_PART) | ROLE_BIT(ROLE_ORDER);
    const Columns *side = &table->sides[at];
    if (table->kind == TABLE_PAIRS && at == SIDE_ONLY)
        return ROLE_BIT(ROLE_ID) | units;
    if (table->kind != TABLE_PAIRS && at != SIDE_ONLY)
        return 0;
    if (table->kind == TABLE_VERTICES)
        return labels | of_vertices | ROLE_BIT(ROLE_X) | ROLE_BIT(ROLE_Y) | ROLE_BIT(ROLE_Z);
    /* A row without a geometry falls back on the numbers. */
    if (has_role(side, ROLE_GEOMETRY) &&
        count_cells(sample, (size_t)side->of[ROLE_GEOMETRY], cell_is_blank).filled == sample->count)
        return labels | ROLE_BIT(ROLE_GEOMETRY);
    return (TEXT_ROLES | NUMBER_ROLES | ROLE_BIT(ROLE_VERTEX)) & ~of_vertices & ~NAMED_SIZE_ROLES;
}

static bool is_upright_size(const Columns *side, Role role)
{
    return (role == ROLE_HEIGHT || role == ROLE_LENGTH) && may_have_heights(side);
}

static void mark_used(Table *table, const Sample *sample, int at)
{
    Columns *side = &table->sides[at];
    uint64_t roles = roles_in_use(table, sample, at);
    bool makes_shapes = table->kind == (at == SIDE_ONLY ? TABLE_SHAPES : TABLE_PAIRS);
    const uint64_t placing = NUMBER_ROLES & ~ROLE_BIT(ROLE_ORDER) & ~ROLE_BIT(ROLE_UNCERTAINTY);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (!has_role(side, role))
            continue;
        Column *column = &table->columns.items[side->of[role]];
        column->used |= role_in(role, roles) || (role_in(ROLE_RADIUS, roles) && is_upright_size(side, role));
        column->audited |= makes_shapes && role_in(role, placing);
        side->numbers |= makes_shapes ? ROLE_BIT(role) & placing : 0;
    }
    for (size_t i = 0; i < 3 * side->vertices.count && role_in(ROLE_VERTEX, roles); i++)
        if (side->vertices.items[i / 3].axes[i % 3] != NO_COLUMN)
            table->columns.items[side->vertices.items[i / 3].axes[i % 3]].used = true;
}

static void find_decimal_mark(Table *table, const Sample *sample)
{
    bool points = false, commas = false;
    for (size_t i = 0; i < sample->count; i++)
        for (size_t k = 0; k < table->columns.count; k++) {
            Span cell = row_cell(&sample->items[i], (int)k);
            double value = 0;
            char shown = 0;
            /* Once a point is proven, only a comma has more to tell. */
            if (points && !memchr(cell.start, ',', cell.length))
                continue;
            if (table->columns.items[k].used &&
                role_in(table->columns.items[k].meaning.role, NUMBER_ROLES | ROLE_BIT(ROLE_VERTEX)) &&
                cell_number(cell, '.', &value, &shown) == NUMBER_READ) {
                points |= shown == '.';
                commas |= shown == ',';
                table->guessed_point |= !shown && strchr(cell.start, '.');
                table->marks_mixed |= !shown && strchr(cell.start, ',');
            }
        }
    /* Semicolons are there because the comma is the decimal mark. */
    commas |= !points && table->separator == ';' && table->marks_mixed;
    /* For the same reason, 1.500 among semicolons may well be thousands. */
    table->marks_mixed = points == commas && (points || table->separator == ';');
    table->decimal_mark = 0;
    if (points != commas)
        table->decimal_mark = points ? '.' : ',';
    table->guessed_point &= !points && !commas;
}

/* With --up y, the turn about y is the angle of a 3D table, and the one about z is a tilt. */
static void turn_about_y(Table *table)
{
    bool is_3d = false, has_quaternion = false;
    for (const Column *column = table->columns.items; column != END(table->columns); column++) {
        is_3d |= role_in(column->meaning.role, Z_ROLES & ~QUATERNION_ROLES) || role_is_vector(column->meaning.role);
        has_quaternion |= column->meaning.role == ROLE_QW;
    }
    for (Column *column = table->columns.items; column != END(table->columns) && is_3d && !has_quaternion; column++)
        if (column->meaning.role != ROLE_NONE && (column->meaning.about == 'y' || column->meaning.about == 'z'))
            column->meaning.role = column->meaning.about == 'y' ? ROLE_ANGLE : ROLE_TILT;
}

static void derive_sample(Table *table, Sample *sample)
{
    for (Row *row = sample->items; row != END(*sample) && table->columns.count > table->width; row++)
        *row = row_with_derived(table, row, table->arena);
}

static const char *assign_all(Table *table, Sample *sample, const ReadOptions *options)
{
    for (Columns *side = table->sides; side < table->sides + SIDE_COUNT; side++)
        for (Role role = 0; role < ROLE_COUNT; role++)
            side->of[role] = NO_COLUMN;
    if (options->up == UP_Y)
        turn_about_y(table);
    derive_sample(table, sample);
    size_t named = table->columns.count;
    for (size_t i = 0; i < named; i++)
        table_check_guess(table, sample, i);
    table_find_quaternion(table, options);
    table_split_vectors(table, sample, options);
    derive_sample(table, sample);
    const char *problem = NULL;
    for (size_t i = 0; i < table->columns.count && !problem; i++) {
        if (i >= named)
            table_check_guess(table, sample, i);
        problem = assign(table, i);
    }
    return problem;
}

/* Beside another id, a column such as part_id tells the parts of a shape apart. */
static void find_part_column(Table *table, const ReadOptions *options)
{
    Columns *side = &table->sides[SIDE_ONLY];
    for (int i = 0; i < (int)table->width && !has_role(side, ROLE_PART) && !chosen_column(options, "part"); i++) {
        const Column *column = &table->columns.items[i];
        if (column->meaning.role == ROLE_ID && i != side->of[ROLE_ID] && column->meaning.side == SIDE_ONLY &&
            hint_of_name(span_of(column->name)).role == ROLE_PART)
            side->of[ROLE_PART] = i;
    }
    /* Where holes are flagged, they are numbered among the parts. */
    if (has_role(side, ROLE_HOLE) && !has_role(side, ROLE_RING) && !side->chosen[ROLE_PART])
        move_role(side, ROLE_PART, ROLE_RING);
}

static void warn_of_lone_side(Table *table, const Columns *side)
{
    for (Column *column = table->columns.items; column != END(table->columns); column++)
        if (&table->sides[column->meaning.side] == side && !role_in(column->meaning.role, LABEL_ROLES)) {
            column->warning = arena_format(
                table->arena,
                "the column '%s' is ignored, but seems to belong to a second shape; start the columns of a pair with "
                "a_ and b_",
                column->name);
            return;
        }
}

const char *table_settle(Table *table, Sample *sample, const ReadOptions *options)
{
    const char *problem = assign_all(table, sample, options);
    if (problem)
        return problem;
    for (Columns *side = table->sides; side < table->sides + SIDE_COUNT; side++)
        resolve_synonyms(table, side, options);
    Columns *only = &table->sides[SIDE_ONLY];
    if (has_position(&table->sides[SIDE_A]) && has_position(&table->sides[SIDE_B]))
        table->kind = TABLE_PAIRS;
    else if (!has_position(only))
        return "no column gives a position or a geometry; name them with --columns, such as --columns cx=East,cy=North";
    else if (!has_extent(only) && has_role(only, ROLE_X))
        table->kind = TABLE_VERTICES;
    if (table->kind == TABLE_VERTICES)
        find_part_column(table, options);
    for (int at = 0; at < SIDE_COUNT; at++) {
        Columns *side = &table->sides[at];
        mark_used(table, sample, at);
        side->only_boxes = fast_path(FAST_CSV_BOX) && makes_only_boxes(side) && !has_role(only, ROLE_ANGLE_UNIT);
        if (at != SIDE_ONLY && table->kind != TABLE_PAIRS && has_position(side) && has_extent(side))
            warn_of_lone_side(table, side);
    }
    for (const Column *column = table->columns.items; column != END(table->columns); column++)
        table->has_unapplied |= role_in(column->meaning.role, UNAPPLIED_ROLES);
    if (options->decimal_mark)
        table->decimal_mark = options->decimal_mark;
    else
        find_decimal_mark(table, sample);
    problem = table_settle_units(table, sample, options);
    table_find_suspects(table, sample, options);
    return problem;
}
