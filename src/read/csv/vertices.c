#include "read/csv/vertices.h"
#include "base/number.h"
#include "base/sort.h"
#include "read/csv/audit.h"
#include "read/record/vocabulary.h"

typedef struct {
    Vec3 at;
    double order;
    Span ring, part;
    uint32_t next; /* of the same shape, from 1 */
    bool in_hole, has_z;
} Vertex;

typedef struct {
    Tags tags;
    ShapeType type;
    uint32_t first, last, count;
    const char *problem;
    const Row *row; /* its first, if any column is watched */
} Group;

struct VertexTable {
    ParsedChunk *parsed;
    RowLog *seen;
    const Table *table;
    const Columns *side;
    LIST(Vertex) vertices;
    LIST(Group) groups;
    StringMap by_key;
    bool heights_differ;
};

static bool read_vertex(RowRecord *row, const Columns *side, Vertex *vertex)
{
    char hole[FOLDED_ROOM];
    fold_name(row_cell(row->row, side->of[ROLE_HOLE]), hole);
    vertex->in_hole = *hole && !word_in(hole, "0 false f no n outer exterior shell");
    vertex->ring = span_of("");
    if (has_role(side, ROLE_RING) || vertex->in_hole)
        vertex->ring = row_cell(row->row, side->of[has_role(side, ROLE_RING) ? ROLE_RING : ROLE_HOLE]);
    vertex->part = row_cell(row->row, side->of[ROLE_PART]);
    vertex->has_z = !cell_is_blank(row_cell(row->row, side->of[ROLE_Z]));
    if (!has_role(side, ROLE_Y))
        return record_fail(&row->record, "it needs a column for y; name one with --columns y=NAME");
    return row_number(row, side->of[ROLE_X], &vertex->at.x) && row_number(row, side->of[ROLE_Y], &vertex->at.y) &&
           (!vertex->has_z || row_number(row, side->of[ROLE_Z], &vertex->at.z)) &&
           (!has_role(side, ROLE_ORDER) || row_number(row, side->of[ROLE_ORDER], &vertex->order));
}

static Group *group_for(VertexTable *all, const Tags *tags)
{
    Group *last = all->groups.count ? &LAST(all->groups) : NULL;
    if (last && tags->id.length && span_is(last->tags.id, tags->id.start) &&
        span_is(last->tags.scene, tags->scene.start))
        return last;
    const char *key = tags->scene.length ? arena_format(&all->parsed->scratch, "%zu %s%s", tags->scene.length,
                                                        tags->scene.start, tags->id.start)
                                         : tags->id.start;
    StringMapEntry *slot = tags->id.length ? string_map_add(&all->by_key, key, NULL) : NULL;
    if (slot && slot->value)
        return &all->groups.items[slot->value - 1];
    PUSH(all->groups, (Group){.tags = *tags, .type = SHAPE_TYPE_COUNT});
    if (slot)
        slot->value = all->groups.count;
    return &LAST(all->groups);
}

static void link_vertex(VertexTable *all, Group *group, uint32_t number)
{
    *(group->count++ ? &all->vertices.items[group->last - 1].next : &group->first) = number;
    group->last = number;
}

static bool label_differs(Span first, Span own)
{
    return first.length && own.length && !span_is(first, own.start);
}

/* What differs between the rows of a shape may tell several shapes apart. An angle that does is its corners' own. */
static void compare_with_first(VertexTable *all, Group *group, const Row *row, const Tags *tags)
{
    const Table *table = all->table;
    if (label_differs(group->tags.layer, tags->layer))
        account_doubt(all->parsed, WARN_DOUBTFUL_READING, "layers", row->line,
                      "the rows of '%s' are one shape, but differ in the column '%s'; if they are several, join the "
                      "columns, as in --columns id=%s+%s",
                      parsed_excerpt(all->parsed, tags->id), table->columns.items[all->side->of[ROLE_LAYER]].name,
                      table->columns.items[all->side->of[ROLE_LAYER]].name,
                      table->columns.items[all->side->of[ROLE_ID]].name);
    if (table->watched.count && !group->row) {
        Row copy = row_copy(&all->parsed->scratch, row);
        group->row = arena_copy(&all->parsed->scratch, &copy, sizeof copy);
    }
    for (size_t i = 0; i < table->watched.count; i++) {
        int index = table->watched.items[i];
        HintKind kind = table->columns.items[index].hint.kind;
        Watch *watch = &all->seen->watches[i];
        watch->warned =
            watch->warned || audit_alarm(all->parsed, &table->columns.items[index], row_cell(row, index), row->line);
        if (watch->warned || !label_differs(row_cell(group->row, index), row_cell(row, index)))
            continue;
        if (kind == HINT_SPLIT || kind == HINT_GROUP)
            audit_suspect(all->parsed, table, &table->columns.items[index], table->columns.items[index].hint,
                          row->line);
        watch->warned = kind == HINT_SPLIT || kind == HINT_GROUP || kind == HINT_TURN;
    }
}

void vertices_take_row(VertexTable *all, RowRecord *row)
{
    Tags tags;
    Vertex vertex = {0};
    ShapeType type = SHAPE_TYPE_COUNT;
    bool read =
        row_begin(row, all->side, &tags) && row_type(row, all->side, &type) && read_vertex(row, all->side, &vertex);
    if (read && has_role(all->side, ROLE_ID) && !tags.id.length)
        read = record_fail(&row->record, "the row has no id, so it is a corner of no shape; repeat the id on each row");
    Group *group = group_for(all, &tags);
    if (!read && !group->problem) {
        group->problem = row->record.problem;
        group->tags.line = row->row->line;
    }
    group->type = type != SHAPE_TYPE_COUNT ? type : group->type;
    all->heights_differ |= read && all->vertices.count && vertex.at.z != all->vertices.items[0].at.z;
    if (!read)
        return;
    compare_with_first(all, group, row->row, &tags);
    PUSH(all->vertices, vertex);
    link_vertex(all, group, (uint32_t)all->vertices.count);
}

typedef struct {
    double *coordinates;
    Indices ends;
    LIST(bool) holes;
} Outline;

/* Orders the vertices by ring, in the order that the rings first appear, and then by the order column. */
static Outline order_vertices(VertexTable *all, const Group *group, size_t dims)
{
    Arena *scratch = &all->parsed->scratch;
    Ranked *order = NEW(scratch, Ranked, group->count);
    StringMap rings = {0};
    for (uint32_t i = 0, at = group->first; at; at = all->vertices.items[at - 1].next) {
        const Vertex *vertex = &all->vertices.items[at - 1];
        StringMapEntry *ring = string_map_add(
            &rings, vertex->in_hole ? arena_format(scratch, "\n%s", vertex->ring.start) : vertex->ring.start, NULL);
        double number = 0;
        ring->value = ring->value ? ring->value : rings.count;
        order[i++] = (Ranked){!has_role(all->side, ROLE_HOLE) && number_parse(vertex->ring.start, &number)
                                  ? number
                                  : vertex->in_hole * 1e9 + (double)ring->value,
                              vertex->order, at - 1};
    }
    string_map_release(&rings);
    sort_ranked(order, group->count, scratch);
    Outline outline = {.coordinates = NEW(scratch, double, dims * group->count)};
    for (uint32_t i = 0, start = 0; i < group->count; i++) {
        const Vertex *vertex = &all->vertices.items[order[i].index];
        memcpy(outline.coordinates + dims * i, &vertex->at, dims * sizeof(double));
        /* With only a flag for holes, a repeat of its first vertex is what ends one hole and starts the next. */
        bool closes = vertex->in_hole && i > start + 2 && same3(vertex->at, all->vertices.items[order[start].index].at);
        if (i + 1 == group->count || order[i + 1].major != order[i].major || closes) {
            PUSH_IN(scratch, outline.holes, has_role(all->side, ROLE_HOLE) ? vertex->in_hole : outline.ends.count > 0);
            PUSH_IN(scratch, outline.ends, i + 1);
            start = i + 1;
        }
    }
    return outline;
}

/* Several rings that are not holes are the parts of a multi, and each hole goes to the first that holds it. */
static ShapeDef polygons_def(Arena *scratch, const Outline *outline, size_t shells)
{
    const Rings rings = {(const void *)outline->coordinates, outline->ends.items, (uint32_t)outline->ends.count};
    ShapeDef *parts = NEW(scratch, ShapeDef, shells);
    bool *placed = NEW_ZEROED(scratch, bool, rings.ring_count);
    for (uint32_t shell = 0; shell < shells; shell++) {
        Points vertices = {0};
        Indices ends = {0};
        for (uint32_t ring = shell; ring < rings.ring_count; ring = MAX(ring + 1, (uint32_t)shells)) {
            uint32_t start = ring_start(&rings, ring);
            if (ring > shell && (placed[ring] || (shell + 1 < shells &&
                                                  ring_side(vertices.items, ends.items[0], rings.vertices[start]) < 0)))
                continue;
            placed[ring] = true;
            for (uint32_t i = start; i < rings.ends[ring]; i++)
                PUSH_IN(scratch, vertices, rings.vertices[i]);
            PUSH_IN(scratch, ends, (uint32_t)vertices.count);
        }
        parts[shell] = (ShapeDef){.type = SHAPE_POLYGON,
                                  .dims = 2,
                                  .coordinates = (const void *)vertices.items,
                                  .vertex_count = vertices.count,
                                  .ends = ends.items,
                                  .end_count = ends.count};
    }
    return shells == 1 ? *parts : (ShapeDef){.type = SHAPE_MULTI, .dims = 2, .parts = parts, .part_count = shells};
}

/* Makes `def` of a group's vertices, or returns a problem. */
static const char *group_def(VertexTable *all, const Group *group, ShapeDef *def)
{
    ShapeType type = group->type;
    bool is_3d = type_has_faces(type) || (all->heights_differ && all->vertices.items[group->first - 1].has_z);
    Outline outline = order_vertices(all, group, is_3d ? 3 : 2);
    *def = (ShapeDef){.type = is_3d ? SHAPE_POLYHEDRON : SHAPE_POLYLINE,
                      .dims = is_3d ? 3 : 2,
                      .coordinates = outline.coordinates,
                      .vertex_count = group->count};
    size_t shells = 0;
    while (shells < outline.holes.count && !outline.holes.items[shells])
        shells++;
    if (type == SHAPE_CIRCLE || type == SHAPE_SPHERE || type_has_axis(type) || type == SHAPE_RAY)
        return parsed_format(all->parsed, "a %s needs columns for its radius or direction; name them with --columns",
                             shape_type_names[type]);
    if (!shells)
        return "all its rows are marked as holes; mark the outline's rows as not";
    if (is_3d && (type == SHAPE_POLYLINE || outline.ends.count > 1))
        return "rings and polylines are 2D, but its z varies; pass --columns z= to drop it";
    if ((type == SHAPE_POLYLINE || type == SHAPE_SEGMENT) && outline.ends.count > 1)
        return "a line has no rings; if they are its parts, name their column with --columns part=NAME";
    if ((type == SHAPE_OBB || type == SHAPE_AABB) && group->count == 2) {
        const Vertex *first = &all->vertices.items[group->first - 1], *second = &all->vertices.items[group->last - 1];
        Vec3 a = first->at, b = second->at;
        *def = (ShapeDef){SHAPE_AABB,
                          def->dims,
                          {{fmin(a.x, b.x), fmin(a.y, b.y), is_3d ? fmin(a.z, b.z) : 0},
                           {fmax(a.x, b.x), fmax(a.y, b.y), is_3d ? fmax(a.z, b.z) : 0}}};
    } else if (!is_3d && type != SHAPE_POLYLINE && type != SHAPE_SEGMENT) {
        *def = polygons_def(&all->parsed->scratch, &outline, shells);
    }
    return NULL;
}

/* Relinks the group's vertices into one group for each part, and makes `def` of them all, or returns a problem. */
static const char *parts_def(VertexTable *all, const Group *group, ShapeDef *def)
{
    Arena *scratch = &all->parsed->scratch;
    LIST(Group) groups = {0};
    StringMap by_part = {0};
    for (uint32_t at = group->first, next; at; at = next) {
        Vertex *vertex = &all->vertices.items[at - 1];
        StringMapEntry *slot = string_map_add(&by_part, vertex->part.start, NULL);
        if (!slot->value) {
            PUSH_IN(scratch, groups, (Group){.type = group->type});
            slot->value = groups.count;
        }
        next = vertex->next;
        vertex->next = 0;
        link_vertex(all, &groups.items[slot->value - 1], at);
    }
    string_map_release(&by_part);
    LIST(ShapeDef) parts = {0};
    for (const Group *part = groups.items; part != END(groups); part++) {
        const char *problem = group_def(all, part, def);
        if (problem || groups.count == 1)
            return problem;
        /* Outlines on a map have heights too. */
        if (def->dims == 3 && !type_has_faces(group->type) && group->type != SHAPE_MULTI)
            return "its parts are outlines, but its z varies; pass --columns z= to drop it, or give it the type "
                   "polyhedron if each part is a solid";
        for (size_t i = 0; i < (def->type == SHAPE_MULTI ? def->part_count : 1); i++)
            PUSH_IN(scratch, parts, def->type == SHAPE_MULTI ? def->parts[i] : *def);
    }
    *def = (ShapeDef){.type = SHAPE_MULTI, .dims = def->dims, .parts = parts.items, .part_count = parts.count};
    return NULL;
}

static void add_group(VertexTable *all, const Group *group)
{
    assert(group->count > 0 && !group->problem);
    ShapeDef def = {0};
    const char *problem = has_role(all->side, ROLE_PART) ? parts_def(all, group, &def) : group_def(all, group, &def);
    if (problem) {
        parsed_refuse_shape(all->parsed, &group->tags, problem);
        return;
    }
    if (group->row)
        audit_shape(&(RowRecord){{.parsed = all->parsed}, all->table, group->row, all->seen}, all->side, &def);
    parsed_add_shape(all->parsed, &group->tags, &def);
}

/* Whether the column, and not the id, may be what gathers rows into shapes. */
static bool may_group(const VertexTable *all, size_t index)
{
    const Column *column = &all->table->columns.items[index];
    const Group *groups = all->groups.items;
    if (chosen_column(all->parsed->options, "id"))
        return false;
    if (column->used && (int)index != all->side->of[ROLE_PART])
        return column->meaning.role == ROLE_NAME && groups[0].tags.name.length &&
               span_is(groups[0].tags.name, groups[1].tags.name.start);
    return column->meaning.role == ROLE_ID || (!has_role(all->side, ROLE_ID) && *column->name && !column->numeric);
}

/* One mistyped id takes a vertex from its outline. */
static void warn_of_strays(VertexTable *all)
{
    for (size_t i = 0; i < all->groups.count && all->vertices.count >= 2 * all->groups.count; i++) {
        const Group *group = &all->groups.items[i];
        if (group->count == 1 && !group->problem && group->type == SHAPE_TYPE_COUNT)
            account_doubt(all->parsed, WARN_DOUBTFUL_READING, "stray", group->tags.line,
                          "'%s' has only one row, so it is read as a point; check its id",
                          parsed_excerpt(all->parsed, group->tags.id));
    }
}

/* What suggests that rows which are each read as a point are the corners of outlines, or NULL. */
static const char *sign_of_outlines(const VertexTable *all)
{
    const Vertex *vertices = all->vertices.items;
    const Group *groups = all->groups.items;
    size_t count = all->groups.count, runs = 1, run = 1, shortest = SIZE_MAX;
    bool ordered = has_role(all->side, ROLE_ORDER);
    if (chosen_column(all->parsed->options, "id") || (!ordered && has_role(all->side, ROLE_ID)))
        return NULL;
    for (size_t i = 1; i < count; i++, run++) {
        bool ends =
            ordered ? vertices[i].order <= vertices[i - 1].order : groups[i].tags.line > groups[i - 1].tags.line + 1;
        if (ends && span_is(groups[i].tags.scene, groups[i - 1].tags.scene.start)) {
            shortest = MIN(shortest, run);
            run = 0;
            runs++;
        }
    }
    if (runs < 2 || MIN(shortest, run) < 3)
        return NULL;
    return ordered ? "their numbering starts again" : "other lines divide them";
}

/* Boxes whose size columns were not recognised would pass for points, which never meet. */
static void warn_of_guesses(VertexTable *all)
{
    const Table *table = all->table;
    bool only_points =
        all->groups.count > 1 && all->vertices.count == all->groups.count && all->groups.items[0].type != SHAPE_POINT;
    for (size_t i = 0; i < table->width && only_points; i++)
        if (may_group(all, i))
            account_doubt(
                all->parsed, WARN_DOUBTFUL_READING, "points", table->first_line,
                "each row is read as a point; if the column '%s' says which shape a corner belongs to, name it "
                "with --columns id=NAME",
                table->columns.items[i].name);
        else if (!table->columns.items[i].used && table->columns.items[i].numeric && !table->columns.items[i].dismissed)
            account_doubt(
                all->parsed, WARN_DOUBTFUL_READING, "points", table->first_line,
                "each row is read as a point, and the column '%s' is ignored; if it is a size or an id, name it with "
                "--columns, such as --columns sx=NAME,sy=NAME",
                table->columns.items[i].name);
    const char *sign = only_points ? sign_of_outlines(all) : NULL;
    if (sign)
        account_doubt(
            all->parsed, WARN_DOUBTFUL_READING, "points", table->first_line,
            "each row is read as a point, but %s as if they were outlines; give the corners of each shape one "
            "id and name it with --columns id=NAME, or pass --columns id= if they are points",
            sign);
    if (has_role(all->side, ROLE_Z) && !all->heights_differ && all->vertices.count &&
        all->vertices.items[0].at.z != 0 && !type_has_faces(all->groups.items[0].type))
        account_doubt(all->parsed, WARN_DOUBTFUL_READING, "flat", table->first_line,
                      "every z is the same, so the shapes are read as 2D; pass --columns z= to say so");
}

VertexTable *vertices_begin(ParsedChunk *parsed, const Table *table, RowLog *seen)
{
    VertexTable all = {.parsed = parsed, .seen = seen, .table = table, .side = &table->sides[SIDE_ONLY]};
    return arena_copy(&parsed->scratch, &all, sizeof all);
}

void vertices_end(VertexTable *all)
{
    ParsedChunk *parsed = all->parsed;
    warn_of_guesses(all);
    warn_of_strays(all);
    for (const Group *group = all->groups.items; group != END(all->groups); group++) {
        ArenaMark mark = arena_mark(&parsed->scratch);
        if (group->problem)
            parsed_refuse_shape(parsed, &group->tags, group->problem);
        else
            add_group(all, group);
        arena_rewind(&parsed->scratch, mark);
    }
    RELEASE(all->vertices);
    RELEASE(all->groups);
    string_map_release(&all->by_key);
}
