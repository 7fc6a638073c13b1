#include "scene/make.h"
#include "base/limits.h"
#include "base/number.h"
#include "geom/affine.h"

Shape *refuse(Workshop *workshop, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    workshop->problem = arena_vformat(workshop->arena, format, arguments);
    va_end(arguments);
    return NULL;
}

const char *point_text(Workshop *workshop, Vec3 point, int dims)
{
    return arena_format(workshop->arena, "(%s, %s%s%s)", number_rounded(point.x, 12).text,
                        number_rounded(point.y, 12).text, dims == 3 ? ", " : "",
                        dims == 3 ? number_rounded(point.z, 12).text : "");
}

Shape *shape_new(Workshop *workshop, Form form, ShapeType type, int dims, size_t extra)
{
    Shape *shape = arena_alloc(workshop->arena, sizeof *shape + extra);
    *shape = (Shape){.form = (uint8_t)form, .type = (uint8_t)type, .dims = (uint8_t)dims, .convex = true};
    return shape;
}

Shape *shape_finish(Workshop *workshop, Shape *shape, Box3 box)
{
    double extent = largest3(sub3(box.high, box.low));
    if (extent > 0 && extent < LIMIT_SMALLEST_EXTENT)
        return refuse(workshop, "its size is under the limit of %g; use a smaller unit", LIMIT_SMALLEST_EXTENT);
    shape->magnitude = (float)greater(largest3(box.low), largest3(box.high));
    return shape;
}

bool numbers_usable(Workshop *workshop, const double *numbers, size_t count)
{
    bool usable = true;
    for (size_t i = 0; i < count; i++)
        usable &= fabs(numbers[i]) <= LIMIT_MAGNITUDE;
    for (size_t i = 0; !usable && i < count; i++) {
        if (!isfinite(numbers[i]))
            refuse(workshop, "a number is not finite; fix the value where it is made");
        else if (fabs(numbers[i]) > LIMIT_MAGNITUDE)
            refuse(workshop, "the number %g is past the magnitude limit of %g; use a larger unit", numbers[i],
                   LIMIT_MAGNITUDE);
    }
    return usable;
}

Vec2 turn_in_plane(const Turn *turn)
{
    if (turn->kind == TURN_DEGREES)
        return turn_of_degrees(turn->values[0]);
    return turn->kind == TURN_RADIANS ? turn_of_radians(turn->values[0]) : (Vec2){1, 0};
}

static bool measures_usable(Workshop *workshop, const Description *description)
{
    static const size_t turn_values[] = {0, 1, 1, 4, 9};
    const Measures *m = &description->measures;
    const double numbers[] = {m->first.x, m->first.y, m->first.z, m->second.x, m->second.y, m->second.z, m->radius};
    if (!numbers_usable(workshop, numbers, COUNT_OF(numbers)) ||
        !numbers_usable(workshop, m->turn.values, turn_values[m->turn.kind]))
        return false;
    if (m->radius < 0)
        return refuse(workshop, "the radius is negative; give one of 0 or more");
    if (description->type == SHAPE_OBB && (m->second.x < 0 || m->second.y < 0 || m->second.z < 0))
        return refuse(workshop, "a size is negative; give sizes of 0 or more");
    if (description->type == SHAPE_AABB &&
        (m->second.x < m->first.x || m->second.y < m->first.y || m->second.z < m->first.z))
        return refuse(workshop, "min %s lies beyond max %s, which makes a size negative; swap them",
                      point_text(workshop, m->first, description->dims),
                      point_text(workshop, m->second, description->dims));
    return true;
}

static Shape *make_ray(Workshop *workshop, const Description *description)
{
    Vec3 origin = description->measures.first, direction = description->measures.second;
    if (largest3(direction) == 0)
        return refuse(workshop, "the direction is zero; give the way the ray points");
    Shape *shape = shape_new(workshop, FORM_RAY, SHAPE_RAY, description->dims, sizeof(Ray));
    *(Ray *)(shape + 1) = (Ray){origin, largest3(direction) < 1e-100 ? unit3(direction) : direction, unit3(direction)};
    shape->count = 2;
    return shape_finish(workshop, shape, (Box3){origin, origin});
}

__attribute__((noinline)) static Shape *make_any(Workshop *workshop, const Description *description)
{
    if (description->corner_count > LIMIT_CORNERS)
        return refuse(workshop, "it has %zu corners, past the limit of %d; simplify or split it",
                      description->corner_count, LIMIT_CORNERS);
    if (!measures_usable(workshop, description) ||
        !numbers_usable(workshop, description->coordinates, description->corner_count * (size_t)description->dims))
        return NULL;
    if (description->type == SHAPE_RAY)
        return make_ray(workshop, description);
    ArenaMark mark = arena_mark(workshop->scratch);
    Shape *shape = description->dims == 2 ? make_flat(workshop, description) : make_solid(workshop, description);
    arena_rewind(workshop->scratch, mark);
    return shape;
}

Shape *shape_make(Workshop *workshop, const Description *description)
{
    const Measures *m = &description->measures;
    Shape *shape = NULL;
    if (description->dims != 2 || m->radius != 0 || m->first.z != 0 || m->second.z != 0)
        return make_any(workshop, description);
    if (description->type == SHAPE_OBB && m->turn.kind <= TURN_RADIANS && !workshop->keep_measures &&
        !description->corner_count)
        shape = make_plain_box(workshop, m);
    else if (description->type == SHAPE_POLYGON && description->end_count <= 1 && description->corner_count >= 3 &&
             description->corner_count <= SMALL_CORNERS && m->turn.kind == TURN_NONE && m->first.x == 0 &&
             m->first.y == 0)
        shape = make_plain_polygon(workshop, (const void *)description->coordinates, description->corner_count);
    return shape ? shape : make_any(workshop, description);
}

const Measures *shape_measures(const Shape *box)
{
    return (const void *)((const char *)shape_data(box) + (box->dims == 2 ? 4 * sizeof(Vec2) : sizeof(OrientedBox)));
}
