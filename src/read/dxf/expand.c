#include "read/dxf/expand.h"
#include "base/limits.h"
#include "read/account.h"
#include "read/dxf/curves.h"
#include "read/labels.h"

enum { KINDS_NAMED = 20 };

/* So many curves, at the default tolerance, take about a quarter of the points that a drawing may have. */
#define CURVES_AT_FULL_DETAIL 40000

static const char *insert_problem(ParsedChunk *parsed, const Insert *insert, const Block *inner)
{
    if (inner && !inner->external && !inner->being_sized)
        return NULL;
    const char *name = parsed_excerpt(parsed, span_of(insert->name));
    if (inner && inner->being_sized)
        return parsed_format(
            parsed, "the block '%s' holds itself, so it would expand past every limit; remove this INSERT", name);
    return parsed_format(parsed, "the block '%s' %s; bind it into the drawing, or remove this INSERT", name,
                         inner ? "is an external reference, which is not read" : "is not defined");
}

/* Counts the entities that a block expands to, without expanding it, and finds the inserts that are broken. */
static double size_of(Drawing *drawing, Block *block, int depth)
{
    if (block->size > 0 || depth > LIMIT_NESTING)
        return block->size > 0 ? block->size : INFINITY;
    block->being_sized = true;
    double size = 1 + (double)block->unread.count;
    for (Entity *entity = block->entities.items; entity != END(block->entities); entity++) {
        Block *inner = entity->kind == ENTITY_INSERT ? drawing_block(drawing, entity->insert->block) : NULL;
        const char *problem =
            entity->kind == ENTITY_INSERT ? insert_problem(drawing->parsed, entity->insert, inner) : NULL;
        if (problem) {
            entity->kind = ENTITY_BROKEN;
            entity->problem = problem;
        } else if (inner) {
            double copies = (double)entity->insert->columns * entity->insert->rows;
            size += size_of(drawing, inner, depth + 1) * copies;
            block->curves += inner->curves * copies;
        } else {
            size += entity->kind == ENTITY_HATCH ? 1 + entity->count : 1;
            block->curves += entity->kind == ENTITY_ARC || entity->kind == ENTITY_SPLINE;
        }
    }
    block->being_sized = false;
    return block->size = size;
}

typedef struct {
    Drawing *drawing;
    Linework *linework;
    double coarseness; /* of the default curve tolerance */
    Points points;
    LIST(Path) loops;
    uint32_t placements, instances;
    Unread unread[KINDS_NAMED + 1]; /* what is worth a warning, whatever its layer */
} Walk;

/* What an entity takes over from the insert of its block. */
typedef struct {
    Origin origin;
    uint32_t layer;
    bool dashed;
} Context;

static Context context_of(const Drawing *drawing, const Entity *entity, const Context *outer)
{
    Context context = *outer;
    bool in_block = outer->origin.placement;
    context.layer = entity->layer ? entity->layer : outer->layer; /* layer 0 in a block is the INSERT's */
    const Layer *layer = &drawing->layers.items[context.layer];
    context.origin.layer = layer->name;
    context.origin.id = !in_block || outer->origin.outer_id ? entity->handle : NULL;
    context.origin.line = in_block ? outer->origin.line : entity->line;
    if (entity->linetype != LINETYPE_BY_BLOCK)
        context.dashed =
            drawing->dashed.items[entity->linetype == LINETYPE_BY_LAYER ? layer->linetype : entity->linetype];
    return context;
}

/* Appends the entity's points, and returns their error. A rough first try gives the size of its curves. */
static double flatten(Walk *walk, const Entity *entity, const Affine3 *map)
{
    Points *points = &walk->points;
    size_t first = points->count, room = linework_room(walk->linework);
    double error = entity_flatten(entity, map, INFINITY, room, points);
    if (error == 0 || !isfinite(error))
        return error;
    Box2 box = points_box(points->items + first, points->count - first);
    points->count = first;
    double size = greater(distance2(box.low, box.high), error);
    return entity_flatten(entity, map, walk->coarseness * linework_curve_tolerance(walk->linework, size), room, points);
}

static bool add_curve(Walk *walk, const Entity *entity, const Affine3 *map, const Context *context)
{
    walk->points.count = 0;
    Path path = {.error = flatten(walk, entity, map), .closed = entity->closed, .is_mark = context->dashed};
    path.points = walk->points.items;
    path.count = walk->points.count;
    if (entity->kind == ENTITY_ARC && entity->closed) {
        Affine3 placed = affine3_then(entity->frame, map);
        Affine circle = seen_from_above(&placed, 0);
        path.center = circle.origin;
        path.radius = affine_is_similarity(circle) ? length2(circle.x) : 0;
    }
    return linework_add_stroke(walk->linework, &context->origin, &path);
}

static void reverse_points(Vec2 *first, Vec2 *last)
{
    for (; first < last; first++, last--)
        SWAP(Vec2, *first, *last);
}

/* Edges may run either way. The one from `joint` on is turned to follow those before it, and so is a first edge. */
static void follow_on(Vec2 *loop, size_t joint, size_t count, bool is_second)
{
    if (joint == 0 || joint == count)
        return;
    Vec2 from = loop[joint], to = loop[count - 1];
    if (is_second && lesser(distance2(loop[0], from), distance2(loop[0], to)) <
                         lesser(distance2(loop[joint - 1], from), distance2(loop[joint - 1], to)))
        reverse_points(loop, loop + joint - 1);
    if (distance2(loop[joint - 1], to) < distance2(loop[joint - 1], from))
        reverse_points(loop + joint, loop + count - 1);
}

static bool add_hatch(Walk *walk, const Entity *entity, const Affine3 *map, const Context *context)
{
    const Hatch *hatch = entity->hatch;
    Affine3 placed = affine3_then(entity->frame, map);
    Points *points = &walk->points;
    points->count = walk->loops.count = 0;
    RESERVE(*points, 1);
    for (uint32_t loop = 0, edge = 0; loop < hatch->loop_count; loop++) {
        size_t first = points->count;
        double error = 0;
        for (uint32_t start = edge; edge < hatch->ends[loop] && isfinite(error); edge++) {
            size_t joint = points->count;
            error = greater(error, flatten(walk, &hatch->edges[edge], &placed));
            follow_on(points->items + first, joint - first, points->count - first, edge == start + 1);
        }
        /* Loops that all run one way leave no islands by the nonzero rule. */
        if (hatch->ignores_islands && points->count > first + 2)
            ring_orient(points->items + first, points->count - first, 1);
        PUSH(walk->loops, (Path){.count = points->count - first, .error = error});
    }
    for (size_t i = 0, first = 0; i < walk->loops.count; first += walk->loops.items[i++].count)
        walk->loops.items[i].points = points->items + first;
    return linework_add_hatch(walk->linework, &context->origin, walk->loops.items, walk->loops.count,
                              hatch->ignores_islands ? FILL_NONZERO : FILL_EVENODD);
}

/* Whether a fault of the entity is to be told now: once, and only if the filters leave it in. */
static bool is_news(Walk *walk, Entity *entity, const Context *context)
{
    const Origin *origin = &context->origin;
    Tags tags = {.name = span_of(origin->name), .layer = span_of(origin->layer)};
    bool is_news = !entity->is_reported && parsed_wants_layer(walk->drawing->parsed, origin->layer) &&
                   !(origin->name && parsed_drops(walk->drawing->parsed, &tags));
    entity->is_reported |= is_news;
    return is_news;
}

static void account_for_unread(Walk *walk, const Block *block, const Context *outer)
{
    ParsedChunk *parsed = walk->drawing->parsed;
    for (const Unread *each = block->unread.items; each != END(block->unread); each++) {
        const char *layer = walk->drawing->layers.items[each->layer ? each->layer : outer->layer].name;
        AccountEntry *entry = each->is_harmless
                                  ? account_harmless(parsed, each->what, layer, each->line)
                                  : account_left_out(parsed, WARN_LEFT_OUT, each->what, layer, each->line, NULL);
        entry->count += each->count - 1;
        if (each->is_harmless || !parsed_wants_layer(parsed, layer))
            continue;
        Unread *total = walk->unread;
        while (total->count && total < walk->unread + KINDS_NAMED && !text_is(total->what, each->what))
            total++;
        if (!total->count)
            *total = (Unread){total < walk->unread + KINDS_NAMED ? each->what : "of other kinds",
                              .layer = each->layer ? each->layer : outer->layer, .line = each->line};
        total->count += each->count;
    }
}

static void warn_of_unread(const Walk *walk)
{
    ParsedChunk *parsed = walk->drawing->parsed;
    const char *list = "";
    for (size_t i = 0; i < COUNT_OF(walk->unread) && walk->unread[i].count; i++)
        list = parsed_format(parsed, "%s%s%zu %s", list, i ? ", " : "", walk->unread[i].count,
                             parsed_excerpt(parsed, span_of(walk->unread[i].what)));
    if (*list)
        account_doubt(parsed, WARN_LEFT_OUT, "entities", walk->unread[0].line,
                      "some entities are not read: %s, the first on the layer '%s'; explode them into lines and curves "
                      "if they are parts",
                      list, parsed_excerpt(parsed, span_of(walk->drawing->layers.items[walk->unread[0].layer].name)));
}

static bool walk_block(Walk *walk, Block *block, const Affine3 *map, const Context *outer);

static bool walk_insert(Walk *walk, Entity *entity, const Affine3 *map, Context context)
{
    ParsedChunk *parsed = walk->drawing->parsed;
    const Insert *insert = entity->insert;
    Block *inner = drawing_block(walk->drawing, insert->block);
    if (!context.origin.placement) {
        context.origin.placement = ++walk->placements;
        context.origin.outer_id = entity->handle;
        context.origin.name = insert->name;
    }
    if (entity->handle && string_map_find(&walk->drawing->clipped, entity->handle) && is_news(walk, entity, &context))
        account_doubt(parsed, WARN_DOUBTFUL_READING, "clip", entity->line,
                      "an insert of the block '%s' is clipped, but all of it is checked; explode it, and erase what "
                      "the clip hides",
                      parsed_excerpt(parsed, span_of(insert->name)));
    for (uint32_t cell = 0; cell < insert->columns * insert->rows; cell++) {
        uint32_t row = cell / insert->columns;
        Affine3 placed = *entity->frame;
        placed.origin =
            along3(along3(affine3_apply(&placed, scale3(inner->base, -1)), insert->column_step, cell % insert->columns),
                   insert->row_step, row);
        placed = affine3_then(&placed, map);
        context.origin.instance = ++walk->instances;
        if (!walk_block(walk, inner, &placed, &context))
            return false;
    }
    return true;
}

/* False if the drawing is past a limit. */
static bool walk_entity(Walk *walk, Entity *entity, const Affine3 *map, const Context *context)
{
    ParsedChunk *parsed = walk->drawing->parsed;
    switch (entity->kind) {
    case ENTITY_INSERT:
        return walk_insert(walk, entity, map, *context);
    case ENTITY_BROKEN:
        if (is_news(walk, entity, context))
            parsed_error(parsed, entity->line, "%s", entity->problem);
        return true;
    case ENTITY_HATCH:
        return linework_skips(walk->linework, &context->origin) || add_hatch(walk, entity, map, context);
    case ENTITY_PATH:
    case ENTITY_ARC:
    case ENTITY_SPLINE:
        if (entity->has_width && is_news(walk, entity, context))
            account_left_out(parsed, WARN_LEFT_OUT, "the width of polylines", NULL, entity->line,
                             "polylines are read as their centre lines, without their width, the first on the layer "
                             "'%s'; offset them into outlines if it matters",
                             parsed_excerpt(parsed, span_of(context->origin.layer)));
        walk->drawing->layers.items[context->layer].has_linework = true;
        return linework_skips(walk->linework, &context->origin) || add_curve(walk, entity, map, context);
    }
    UNREACHABLE();
}

static bool walk_block(Walk *walk, Block *block, const Affine3 *map, const Context *outer)
{
    account_for_unread(walk, block, outer);
    for (Entity *entity = block->entities.items; entity != END(block->entities); entity++) {
        Context context = context_of(walk->drawing, entity, outer);
        if (!walk_entity(walk, entity, map, &context))
            return false;
    }
    return true;
}

void drawing_expand(Drawing *drawing, Linework *linework)
{
    if (size_of(drawing, &drawing->model, 0) > LIMIT_DRAWING_ENTITIES) {
        parsed_error(drawing->parsed, 0,
                     "the blocks expand past the limit of %d entities, or of %d levels of nesting; split the drawing",
                     LIMIT_DRAWING_ENTITIES, LIMIT_NESTING);
        return;
    }
    double crowding =
        drawing->parsed->options->curve_tolerance.value > 0 ? 1 : drawing->model.curves / CURVES_AT_FULL_DETAIL;
    Walk walk = {drawing, linework, greater(1, crowding * crowding)};
    walk_block(&walk, &drawing->model, &AFFINE3_IDENTITY, &(Context){0});
    warn_of_unread(&walk);
    RELEASE(walk.points);
    RELEASE(walk.loops);
}
