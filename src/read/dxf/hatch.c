/* Each edge has nearly the groups of the entity that it is like, so it is made as that. */
#include "read/dxf/hatch.h"
#include "base/limits.h"
#include "geom/trig.h"
#include "read/dxf/entity.h"

typedef struct {
    Arena *arena;
    const Number *at, *end;
    Groups edge;
    LIST(Entity) edges;
} HatchReader;

/* Takes the numbers up to the next edge or loop, or to the style, which follows the last loop. */
static void take_groups(HatchReader *reader, const char *type, bool is_edge)
{
    groups_begin(&reader->edge, type);
    bool spline = text_is(type, "SPLINE");
    for (; reader->at != reader->end; reader->at++) {
        int code = reader->at->code;
        if (code == 92 || code == 75 || (is_edge && code == 72))
            return;
        groups_add(&reader->edge, spline && code == 42 ? 41 : code, reader->at->value, spline || !is_edge);
    }
}

/* An elliptical edge gives the directions of its ends, and an ELLIPSE their parameters. */
static double parameter_of(double degrees, double ratio)
{
    Vec2 direction = rotation2_of_degrees(degrees);
    return trig_atan2(direction.y, direction.x * ratio);
}

/* A clockwise arc is stored mirrored. It is made counter-clockwise, and turned round when the loop is put together. */
static void set_angles(Groups *edge)
{
    double from = group_or(edge, 50, 0), to = group_or(edge, 51, 360);
    if (group_or(edge, 73, 1) == 0) {
        SWAP(double, from, to);
        from = -from;
        to = -to;
    }
    group_set(edge, 50, from);
    group_set(edge, 51, to);
    if (text_is(edge->type, "ELLIPSE") && fabs(from) + fabs(to) < LIMIT_MAGNITUDE && fabs(to - from) < 360 - 1e-7) {
        group_set(edge, 41, parameter_of(from, group_or(edge, 40, 1)));
        group_set(edge, 42, parameter_of(to, group_or(edge, 40, 1)));
    }
}

static bool add_edge(HatchReader *reader)
{
    PUSH(reader->edges, entity_make(reader->arena, &reader->edge));
    return LAST(reader->edges).kind != ENTITY_BROKEN;
}

static bool read_edge(HatchReader *reader)
{
    static const char *const types[] = {"LINE", "ARC", "ELLIPSE", "SPLINE"};
    double type = reader->at++->value;
    if (!(type >= 1 && type <= 4))
        return false;
    take_groups(reader, types[(int)type - 1], true);
    set_angles(&reader->edge);
    group_set(&reader->edge, 71, group_or(&reader->edge, 94, 3));
    return add_edge(reader);
}

static bool read_loop(HatchReader *reader)
{
    enum { POLYLINE = 2 };
    double flags = reader->at++->value;
    if (!(flags >= 0 && flags <= INT32_MAX))
        return false;
    if ((unsigned)flags & POLYLINE) {
        take_groups(reader, "LWPOLYLINE", false);
        group_set(&reader->edge, 70, 1);
        return add_edge(reader);
    }
    take_groups(reader, "", true);
    while (reader->at != reader->end && reader->at->code == 72)
        if (!read_edge(reader))
            return false;
    return true;
}

bool hatch_make(Arena *arena, const Groups *groups, Entity *entity)
{
    enum { IGNORE_ISLANDS = 2 };
    HatchReader reader = {arena, groups->numbers.items, END(groups->numbers)};
    take_groups(&reader, "", false);
    Affine3 plane = entity_plane(groups);
    plane.origin = scale3(plane.z, group_or(&reader.edge, 30, 0));
    Indices ends = {0};
    bool usable = largest3(plane.origin) <= LIMIT_MAGNITUDE && isfinite(length3(plane.origin) + length3(plane.x));
    while (usable && reader.at != reader.end && reader.at->code == 92) {
        usable = read_loop(&reader);
        PUSH_IN(arena, ends, (uint32_t)reader.edges.count);
    }
    usable &= reader.edges.count > 0 || !group_or(groups, 91, 0);
    if (usable) {
        Hatch hatch = {reader.edges.count ? arena_copy(arena, reader.edges.items, reader.edges.count * sizeof(Entity))
                                          : NULL,
                       ends.items, (uint32_t)ends.count, group_or(groups, 75, 0) == IGNORE_ISLANDS};
        entity->kind = ENTITY_HATCH;
        entity->count = (uint32_t)reader.edges.count;
        entity->hatch = arena_copy(arena, &hatch, sizeof hatch);
        entity->frame = arena_copy(arena, &plane, sizeof plane);
    }
    groups_release(&reader.edge);
    RELEASE(reader.edges);
    return usable;
}
