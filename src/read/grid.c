#include "read/grid.h"
#include "base/limits.h"
#include "geom/trig.h"

void multi_add(MultiBuilder *multi, const ShapeDef *part)
{
    if (!multi->problem)
        multi_add_made(multi, shape_make(&multi->parsed->builder, part));
}

void multi_add_made(MultiBuilder *multi, const Shape *part)
{
    if (!part)
        multi->problem = multi->parsed->builder.problem;
    else if ((multi->vertices += shape_vertex_count(part)) > LIMIT_LAYER_VERTICES)
        multi->problem = parsed_format(
            multi->parsed,
            "its tiles are past the limit of %d corners; split the layer, or give the tiles simpler shapes",
            LIMIT_LAYER_VERTICES);
    else
        PUSH(multi->parts, part);
}

void multi_finish(MultiBuilder *multi, const Tags *tags)
{
    ParsedChunk *parsed = multi->parsed;
    if (multi->problem)
        parsed_refuse_shape(parsed, tags, multi->problem);
    else if (multi->parts.count)
        parsed_add_made(parsed, tags,
                        multi->parts.count == 1
                            ? (Shape *)multi->parts.items[0]
                            : shape_make_multi(&parsed->builder, multi->parts.items, multi->parts.count));
    else if (multi->lost_parts)
        parsed_add(parsed, (Item){ITEM_BAD_SHAPE});
    RELEASE(multi->parts);
    *multi = (MultiBuilder){.parsed = parsed};
}

ShapeDef rectangle_def(Vec2 low, Vec2 high, Affine map, Vec2 storage[4])
{
    const Vec2 vertices[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int i = 0; i < 4; i++)
        storage[i] = affine_apply(map, vertices[i]);
    Box2 box = points_box(storage, 4);
    bool finite = isfinite(storage[0].x + storage[0].y + storage[2].x + storage[2].y);
    if (finite && ((map.x.y == 0 && map.y.x == 0) || (map.x.x == 0 && map.y.y == 0)))
        return (ShapeDef){.type = SHAPE_AABB, .dims = 2, .params = {lift(box.low), lift(box.high)}};
    if (!(fabs(dot2(map.x, map.y)) <= 1e-15 * length2(map.x) * length2(map.y)) || !finite)
        return (ShapeDef){.type = SHAPE_POLYGON, .dims = 2, .coordinates = (const void *)storage, .vertex_count = 4};
    /* The editor's own angle, where that is what rounding hides. */
    double degrees = trig_atan2(map.x.y, map.x.x) * (180 / M_PI), tidy = round(degrees * 1e6) / 1e6;
    Vec2 half = {fabs(high.x - low.x) * length2(map.x) / 2, fabs(high.y - low.y) * length2(map.y) / 2};
    ShapeParams params = {lift(affine_apply(map, mix2(low, high, 0.5))),
                          lift(half),
                          0,
                          {ROTATION_DEGREES, {fabs(tidy - degrees) < 1e-13 ? tidy : degrees}}};
    return (ShapeDef){.type = SHAPE_OBB, .dims = 2, .params = params};
}

static size_t run_length(const uint32_t *cells, size_t most, uint32_t value)
{
    size_t length = 0;
    while (length < most && cells[length] == value)
        length++;
    return length;
}

void multi_add_cells(MultiBuilder *multi, uint32_t *cells, size_t width, size_t height, uint32_t value, Affine map)
{
    for (size_t y = 0; y < height && !multi->problem; y++)
        for (size_t x = 0; x < width; x++) {
            uint32_t *first = cells + y * width + x;
            if (*first != value)
                continue;
            size_t across = run_length(first, width - x, value), down = 0;
            for (; y + down < height && run_length(first + down * width, across, value) == across; down++)
                memset(first + down * width, 0, across * sizeof *first);
            Vec2 storage[4];
            ShapeDef part = rectangle_def((Vec2){(double)x, (double)y},
                                          (Vec2){(double)(x + across), (double)(y + down)}, map, storage);
            multi_add(multi, &part);
        }
}
