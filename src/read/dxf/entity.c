#include "read/dxf/entity.h"
#include "base/limits.h"
#include "read/dxf/curves.h"

enum { CLOSED = 1, POLYLINE_3D = 8 };

static Vec3 extrusion_of(const Groups *groups)
{
    Vec3 normal = {group_or(groups, 210, 0), group_or(groups, 220, 0), group_or(groups, 230, 1)};
    return largest3(normal) > 0 ? unit3(normal) : (Vec3){0, 0, 1};
}

/* By the DXF Reference's "Arbitrary Axis Algorithm". */
Affine3 entity_plane(const Groups *groups)
{
    Vec3 normal = extrusion_of(groups);
    bool near_z = fabs(normal.x) < 1.0 / 64 && fabs(normal.y) < 1.0 / 64;
    Vec3 x = unit3(cross3(near_z ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1}, normal));
    return (Affine3){x, cross3(normal, x), normal, {0, 0, 0}};
}

typedef struct {
    Arena *arena;
    Groups *groups;
    Entity entity;
} EntityBuilder;

static void set_points(EntityBuilder *builder, const ControlPoint *points, size_t count, bool closed)
{
    builder->entity.points = arena_copy(builder->arena, points, count * sizeof *points);
    builder->entity.count = (uint32_t)count;
    builder->entity.closed = closed;
}

static void set_frame(EntityBuilder *builder, Affine3 frame)
{
    builder->entity.frame = arena_copy(builder->arena, &frame, sizeof frame);
}

/* Takes a frame in the entity's own plane to its block's. */
static Affine3 in_plane(const Groups *groups, Affine3 frame)
{
    Affine3 plane = entity_plane(groups);
    return affine3_then(&frame, &plane);
}

static void set_flat_points(EntityBuilder *builder, ControlPoint *points, size_t count, bool closed, double elevation)
{
    for (size_t i = 0; i < count; i++)
        points[i].at.z = elevation;
    set_points(builder, points, count, closed);
    if (extrusion_of(builder->groups).z != 1)
        set_frame(builder, entity_plane(builder->groups));
}

/* These return what is wrong with the entity, or NULL. */

static const char *make_line(EntityBuilder *builder)
{
    set_points(builder, (ControlPoint[]){{group_point(builder->groups, 10), 0}, {group_point(builder->groups, 11), 0}},
               2, false);
    return NULL;
}

static const char *make_polyline(EntityBuilder *builder)
{
    const Groups *groups = builder->groups;
    bool light = groups->type[0] == 'L';
    bool closed = group_flags(groups) & CLOSED;
    if (light || !(group_flags(groups) & POLYLINE_3D))
        set_flat_points(builder, groups->points.items, groups->points.count, closed,
                        group_or(groups, light ? 38 : 30, 0));
    else
        set_points(builder, groups->points.items, groups->points.count, closed);
    return NULL;
}

static const char *make_solid(EntityBuilder *builder)
{
    const Groups *groups = builder->groups;
    const int order[4] = {10, 11, group_seen(groups, 13) ? 13 : 12, 12};
    ControlPoint vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (ControlPoint){group_point(groups, order[i]), 0};
    set_flat_points(builder, vertices, 4, true, group_or(groups, 30, 0));
    return NULL;
}

/* Angles are in degrees. An arc that ends where it starts is a whole circle, unless its two angles are equal. */
static void set_arc(EntityBuilder *builder, Affine3 ellipse, double from, double to)
{
    double sweep = fmod(to - from, 360);
    sweep += sweep < 0 ? 360 : 0;
    builder->entity.kind = ENTITY_ARC;
    set_frame(builder, ellipse);
    builder->entity.closed = fabs(to - from) > 1e-7 && (sweep < 1e-7 || sweep > 360 - 1e-7);
    builder->entity.arc = arena_copy(builder->arena, &(Arc){from, builder->entity.closed ? 360 : sweep}, sizeof(Arc));
}

static const char *make_circle(EntityBuilder *builder)
{
    const Groups *groups = builder->groups;
    double radius = fabs(group_or(groups, 40, 0)); /* CAD programs ignore its sign */
    bool whole = groups->type[0] == 'C';
    set_arc(builder, in_plane(groups, (Affine3){{radius, 0, 0}, {0, radius, 0}, .origin = group_point(groups, 10)}),
            whole ? 0 : group_or(groups, 50, 0), whole ? 360 : group_or(groups, 51, 360));
    return group_seen(groups, 40) ? NULL : "its radius is missing";
}

static const char *make_ellipse(EntityBuilder *builder)
{
    const Groups *groups = builder->groups;
    Vec3 major = group_point(groups, 11),
         minor = scale3(unit3(cross3(extrusion_of(groups), major)), length3(major) * group_or(groups, 40, 1));
    double from = group_or(groups, 41, 0) * (360 / TAU), to = group_or(groups, 42, TAU) * (360 / TAU);
    /* A full turn is often written with few digits. */
    set_arc(builder, (Affine3){major, minor, .origin = group_point(groups, 10)}, from,
            from == to || fabs(to - from - 360) < 1e-3 ? from + 360 : to);
    return NULL;
}

static const char *make_spline(EntityBuilder *builder)
{
    Groups *groups = builder->groups;
    double degree = groups->points.count ? group_or(groups, 71, 3) : 3;
    if (!groups->points.count)
        spline_interpolate(groups, builder->arena);
    size_t count = groups->points.count;
    if (degree < 1 || degree > LIMIT_SPLINE_DEGREE)
        return "its degree is under 1 or past the limit";
    if (count <= (size_t)degree || groups->knots.count != count + (size_t)degree + 1 ||
        (groups->weights.count && groups->weights.count != count))
        return "its numbers of points, knots and weights do not fit together";
    for (size_t i = 0; i < groups->knots.count; i++) {
        if (i < count)
            groups->points.items[i].extra = groups->weights.count ? groups->weights.items[i] : 1;
        if (!(groups->knots.items[i] >= groups->knots.items[i - (i > 0)]) ||
            (i < count && !(groups->points.items[i].extra > 0)))
            return "its knots do not rise, or a weight is not positive";
    }
    set_points(builder, groups->points.items, count, false); /* whether it closes shows in its ends */
    builder->entity.kind = ENTITY_SPLINE;
    Spline spline = {(int)degree,
                     arena_copy(builder->arena, groups->knots.items, groups->knots.count * sizeof(double))};
    builder->entity.spline = arena_copy(builder->arena, &spline, sizeof spline);
    return NULL;
}

/* Without a spacing, the copies of an array are one. */
static uint32_t copies_of(const Groups *groups, int count_code, int spacing_code)
{
    return group_or(groups, spacing_code, 0) == 0 ? 1 : (uint32_t)clamp(group_or(groups, count_code, 1), 1, 1e9);
}

static const char *make_insert(EntityBuilder *builder)
{
    const Groups *groups = builder->groups;
    Affine turn = affine_place(group_or(groups, 50, 0), (Vec2){0, 0});
    Affine3 placed = in_plane(groups, (Affine3){lift(turn.x), lift(turn.y), {0, 0, 1}, group_point(groups, 10)});
    Insert insert = {.block = or_empty(groups->name),
                     .name = or_empty(groups->spelling),
                     .column_step = scale3(placed.x, group_or(groups, 44, 0)), /* the grid turns, but is not scaled */
                     .row_step = scale3(placed.y, group_or(groups, 45, 0)),
                     .columns = copies_of(groups, 70, 44),
                     .rows = copies_of(groups, 71, 45)};
    set_frame(builder, (Affine3){scale3(placed.x, group_or(groups, 41, 1)), scale3(placed.y, group_or(groups, 42, 1)),
                                 scale3(placed.z, group_or(groups, 43, 1)), placed.origin});
    builder->entity.kind = ENTITY_INSERT;
    builder->entity.insert = arena_copy(builder->arena, &insert, sizeof insert);
    return NULL;
}

static bool numbers_are_usable(const Groups *groups)
{
    bool usable = true;
    for (int word = 0; word < 4; word++)
        for (uint64_t bits = groups->seen[word]; bits; bits &= bits - 1)
            usable &= fabs(groups->values[64 * word + __builtin_ctzll(bits)]) <= LIMIT_MAGNITUDE;
    for (size_t i = 0; i < groups->points.count + groups->fit_points.count; i++) {
        ControlPoint point =
            i < groups->points.count ? groups->points.items[i] : groups->fit_points.items[i - groups->points.count];
        usable &= fabs(point.at.x) + fabs(point.at.y) + fabs(point.at.z) + fabs(point.extra) <= LIMIT_MAGNITUDE;
    }
    return usable;
}

typedef const char *(*Maker)(EntityBuilder *builder);

static Maker maker_of(const char *type)
{
    static const struct {
        const char *type;
        Maker make;
    } makers[] = {{"LINE", make_line},     {"ARC", make_circle},        {"LWPOLYLINE", make_polyline},
                  {"CIRCLE", make_circle}, {"POLYLINE", make_polyline}, {"SPLINE", make_spline},
                  {"INSERT", make_insert}, {"ELLIPSE", make_ellipse},   {"SOLID", make_solid},
                  {"TRACE", make_solid}};
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        if (text_is(type, makers[i].type))
            return makers[i].make;
    return NULL;
}

bool entity_is_read(const char *type)
{
    return maker_of(type) != NULL;
}

Entity entity_make(Arena *arena, Groups *groups)
{
    Maker make = maker_of(groups->type);
    assert(make);
    EntityBuilder builder = {
        arena,
        groups,
        {.layer = groups->layer, .linetype = groups->linetype, .line = groups->line, .handle = groups->handle}};
    const char *problem =
        numbers_are_usable(groups) ? make(&builder) : "a value is not a number, or is past the magnitude limit";
    builder.entity.has_width = groups->has_width && make == make_polyline;
    if (problem) {
        builder.entity.kind = ENTITY_BROKEN;
        builder.entity.problem =
            arena_format(arena, "%s%s%s: %s; save the drawing again", groups->type, groups->handle ? " " : "",
                         text_excerpt(arena, span_of(groups->handle)), problem);
    }
    return builder.entity;
}
