#include "read/json/outline.h"
#include "read/account.h"
#include "read/record/vocabulary.h"

static bool take_holes(ShapeFields *shape, Numbers shell)
{
    const Value *holes = take_field(shape, KEY_HOLES);
    ShapeDef *def = shape->def;
    Arena *scratch = &shape->record->parsed->scratch;
    if (holes->kind != VALUE_TREE || !json_is(holes->tree, cJSON_Array))
        return record_fail(shape->record,
                           "\"holes\" needs a list of rings, each a list of corners; add the outer brackets");
    assert(def->dims == 2 || def->dims == 3);
    Doubles all = {0};
    Indices ends = {0};
    Numbers ring = shell;
    for (const cJSON *next = holes->tree->child;; next = next->next) {
        for (size_t i = 0; i < ring.count; i++)
            PUSH_IN(scratch, all, ring.values[i]);
        PUSH_IN(scratch, ends, (uint32_t)(all.count / (size_t)def->dims));
        if (!next)
            break;
        Value value = value_of_tree(&shape->record->text, next);
        if (!value_vertices(shape->record, &value, KEY_HOLES, &def->dims, &ring))
            return false;
    }
    def->coordinates = all.items;
    def->vertex_count = LAST(ends);
    def->ends = ends.items;
    def->end_count = ends.count;
    return true;
}

static bool add_faces(ShapeFields *shape, Numbers numbers, size_t size, Indices *vertices, Indices *ends)
{
    Arena *scratch = &shape->record->parsed->scratch;
    if (size < 3 || numbers.count % size)
        return record_fail(shape->record, "\"faces\" needs lists of three or more corner numbers; correct it");
    for (size_t i = 0; i < numbers.count; i++) {
        double vertex = numbers.values[i];
        if (!(vertex >= 0 && vertex < (double)shape->def->vertex_count) || vertex != floor(vertex))
            return record_fail(shape->record,
                               "a face names the corner %g, which is not among the vertices; count them from 0",
                               vertex);
        PUSH_IN(scratch, *vertices, (uint32_t)vertex);
        if ((i + 1) % size == 0)
            PUSH_IN(scratch, *ends, (uint32_t)vertices->count);
    }
    return true;
}

static bool take_faces(ShapeFields *shape)
{
    const Value *faces = take_field(shape, KEY_FACES);
    Indices vertices = {0}, ends = {0};
    if (faces->kind == VALUE_NUMBERS &&
        !add_faces(shape, faces->numbers, faces->numbers.width ? faces->numbers.width : 3, &vertices, &ends))
        return false;
    if (faces->kind != VALUE_NUMBERS && (faces->kind != VALUE_TREE || !json_is(faces->tree, cJSON_Array)))
        return add_faces(shape, (Numbers){0}, 0, &vertices, &ends);
    JSON_EACH (face, faces->kind == VALUE_TREE ? faces->tree : NULL) {
        Value value = value_of_tree(&shape->record->text, face);
        Numbers numbers = {0};
        bool listed = value_list(shape->record, &value, "", &numbers);
        if (!add_faces(shape, numbers, listed ? numbers.count : 0, &vertices, &ends))
            return false;
    }
    if (shape->def->type == SHAPE_MESH && take_field(shape, KEY_CONVEX))
        shape->def->keeps_dents = span_is(field_text(shape->fields, KEY_CONVEX), "false");
    shape->def->face_vertices = vertices.items;
    shape->def->ends = ends.items;
    shape->def->end_count = ends.count;
    return true;
}

/* Some engines keep vertices in world space, and beside them a position within them. */
static void doubt_position(const ShapeFields *shape, Numbers vertices)
{
    Vec3 position = shape->def->params.first, sum = {0, 0, 0};
    Box3 box = {vertex_at(vertices, 0), vertex_at(vertices, 0)};
    size_t count = vertices.count / vertices.width;
    for (size_t i = 0; i < count; i++) {
        box = box3_join(box, (Box3){vertex_at(vertices, i), vertex_at(vertices, i)});
        sum = add3(sum, vertex_at(vertices, i));
    }
    Vec3 mean = scale3(sum, 1 / (double)count);
    double size = length3(sub3(box.high, box.low));
    bool is_within =
             position.x >= box.low.x && position.x <= box.high.x && position.y >= box.low.y && position.y <= box.high.y,
         has_origin = box.low.x <= 0 && box.high.x >= 0 && box.low.y <= 0 && box.high.y >= 0;
    if (is_within && !has_origin && (length3(mean) > 1.5 * size || length3(sub3(position, mean)) < 0.02 * size))
        account_doubt(shape->record->parsed, WARN_DOUBTFUL_READING, "placed", shape->record->line,
                      "the position is added to vertices that already lie around it; if they are in world space, pass "
                      "--columns %s,angle=",
                      has(shape, KEY_BIT(KEY_POSITION)) ? "position=" : "x=,y=");
}

bool take_outline(ShapeFields *shape, bool typed)
{
    ShapeDef *def = shape->def;
    Key key =
        has(shape, KEY_BIT(KEY_VERTICES)) || !has(shape, KEY_BIT(KEY_COORDINATES)) ? KEY_VERTICES : KEY_COORDINATES;
    const Value *value = take_field(shape, key);
    Numbers vertices = {0};
    if (!value)
        return fail_missing(shape, key);
    /* Vertex buffers are flat. Only in a mesh is it sure that three numbers make a corner. */
    Value rows = *value;
    if (type_has_faces(def->type) && has(shape, KEY_BIT(KEY_FACES)) && rows.kind == VALUE_NUMBERS &&
        !rows.numbers.width && rows.numbers.count % 3 == 0)
        rows.numbers.width = 3;
    if (!value_vertices(shape->record, &rows, key, &def->dims, &vertices))
        return false;
    def->coordinates = vertices.values;
    def->vertex_count = def->dims == 2 ? vertices.count / 2 : vertices.count / 3;
    if (def->dims == 3 && (!typed || (def->type == SHAPE_POLYGON && def->vertex_count == 3)))
        def->type = SHAPE_POLYHEDRON;
    if (type_has_faces(def->type))
        return !has(shape, KEY_BIT(KEY_FACES)) || take_faces(shape);
    if (has(shape, BARE_POSITION) && !take_bare_position(shape, false, &def->params.first))
        return false;
    if (has(shape, BARE_POSITION) && vertices.count)
        doubt_position(shape, vertices);
    if (!take_rotation(shape))
        return false;
    if (def->params.rotation.kind == ROTATION_QUATERNION || def->params.rotation.kind == ROTATION_AXES)
        return record_fail(shape->record, "a quaternion or axes cannot turn a 2D outline; give an angle");
    return def->type != SHAPE_POLYGON || !has(shape, KEY_BIT(KEY_HOLES)) || take_holes(shape, vertices);
}
