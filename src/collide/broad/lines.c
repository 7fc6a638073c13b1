#include "collide/broad/lines.h"

#define SLENDERNESS 4
#define PARALLEL 1e-14

typedef struct {
    const double *numbers;
    size_t count, dims;
} Vertices;

static Vec3 vertex_at(Vertices vertices, size_t index)
{
    assert(index < vertices.count);
    const double *at = vertices.numbers + index * vertices.dims;
    return (Vec3){at[0], at[1], vertices.dims == 3 ? at[2] : 0};
}

static Vec3 farthest_from(Vertices vertices, Vec3 from)
{
    Vec3 farthest = from;
    for (size_t i = 0; i < vertices.count; i++)
        farthest =
            distance3(vertex_at(vertices, i), from) > distance3(farthest, from) ? vertex_at(vertices, i) : farthest;
    return farthest;
}

static double distance_from_line(const Line *line, Vec3 point)
{
    Vec3 offset = sub3(point, line->from);
    return length3(along3(offset, line->direction, -clamp(dot3(offset, line->direction), 0, line->length)));
}

/* The vertices of the core, or none for a shape that is never taken for a line. */
static Vertices vertices_of(const Shape *shape, SmallHull *storage)
{
    switch (shape_form(shape)) {
    case FORM_CONVEX:
    case FORM_RINGS:
    case FORM_CHAIN:
        return (Vertices){(const void *)shape_vertices(shape), shape->count, 2};
    case FORM_BOX:
    case FORM_SEGMENT3:
    case FORM_HULL: {
        Hull hull = shape_hull(shape, storage);
        return (Vertices){(const void *)hull.vertices, hull.vertex_count, 3};
    }
    case FORM_MULTI:
    case FORM_CYLINDER:
    case FORM_MESH:
    case FORM_MULTI3:
        return (Vertices){0};
    case FORM_RAY:
        break;
    }
    UNREACHABLE();
}

bool line_of_shape(const Shape *shape, Box3 box, double long_from, Line *line)
{
    if (shape_is_ray(shape)) {
        *line = (Line){shape_ray(shape)->origin, shape_ray(shape)->unit, INFINITY, 0, 0};
        return true;
    }
    double breadth = box_breadth(box);
    if (breadth <= long_from)
        return false;
    SmallHull storage;
    Vertices vertices = vertices_of(shape, &storage);
    if (!vertices.count)
        return false;
    Vec3 to = farthest_from(vertices, vertex_at(vertices, 0)), from = farthest_from(vertices, to);
    /* From the middle of one end to the middle of the other, not along a diagonal. */
    Vec3 sums[2] = {{0, 0, 0}, {0, 0, 0}};
    double counts[2] = {0, 0};
    for (size_t i = 0; i < vertices.count; i++) {
        int end = distance3(vertex_at(vertices, i), to) < distance3(vertex_at(vertices, i), from);
        sums[end] = add3(sums[end], sub3(vertex_at(vertices, i), from));
        counts[end]++;
    }
    if (vertices.count <= 8 && counts[0] == counts[1]) {
        to = along3(from, sums[1], 1 / counts[1]);
        from = along3(from, sums[0], 1 / counts[0]);
    }
    *line = (Line){from, unit3(sub3(to, from)), distance3(from, to), 0, 0};
    for (size_t i = 0; i < vertices.count; i++)
        line->thickness = greater(line->thickness, distance_from_line(line, vertex_at(vertices, i)));
    line->thickness += shape_radius(shape);
    return 2 * SLENDERNESS * line->thickness < breadth;
}

static Vec3 in_frame(const LineSet *set, Vec3 point)
{
    return (Vec3){dot3(set->frame[0], point), dot3(set->frame[1], point), dot3(set->frame[2], point)};
}

static double far_end(double from, double rate, double length)
{
    return fabs(rate) > PARALLEL || isfinite(length) ? from + rate * length : from;
}

static Box3 line_box(const void *context, size_t index)
{
    const LineSet *set = context;
    const Line *line = &set->lines.items[index];
    Vec3 from = in_frame(set, line->from), rate = in_frame(set, line->direction);
    Vec3 to = {far_end(from.x, rate.x, line->length), far_end(from.y, rate.y, line->length),
               far_end(from.z, rate.z, line->length)};
    return box3_grown(box3_with((Box3){from, from}, to), line->thickness);
}

/* The direction, among a sample, that most others in the sample are nearest to. */
static Vec3 common_direction(const LineSet *set)
{
    size_t stride = set->lines.count / 32 + 1;
    Vec3 best = {1, 0, 0};
    double least = INFINITY;
    for (size_t i = 0; i < set->lines.count; i += stride) {
        double spread = 0;
        for (size_t j = 0; j < set->lines.count; j += stride)
            spread += length3(cross3(set->lines.items[i].direction, set->lines.items[j].direction));
        best = spread < least ? set->lines.items[i].direction : best;
        least = lesser(least, spread);
    }
    return best;
}

void lines_index(LineSet *set, int dims, int threads)
{
    assert(set->lines.count >= 1);
    Vec3 along = common_direction(set), across = dims == 2 ? (Vec3){-along.y, along.x, 0} : across3(along);
    set->frame[0] = along;
    set->frame[1] = across;
    set->frame[2] = cross3(along, across);
    set->bvh = bvh_build(dims, set->lines.count, line_box, set, threads);
}

void lines_release(LineSet *set)
{
    RELEASE(set->lines);
    bvh_release(&set->bvh);
}

/* Whether `other` starts to one side of the line and never comes within reach of it. */
static bool stays_aside(const Line *line, const Line *other, double reach)
{
    Vec3 offset = sub3(other->from, line->from), side = along3(offset, line->direction, -dot3(offset, line->direction));
    double apart = length3(side), closing = -dot3(side, other->direction);
    return apart > reach && (closing <= 0 || (apart - reach) * apart > closing * other->length);
}

static bool may_meet(const Line *a, const Line *b)
{
    double reach = a->thickness + b->thickness;
    Vec3 normal = cross3(a->direction, b->direction);
    if (length3(normal) > 1e-3 && fabs(dot3(normal, sub3(b->from, a->from))) > reach * length3(normal))
        return false;
    return !stays_aside(a, b, reach) && !stays_aside(b, a, reach);
}

void lines_find_line(const LineSet *set, const Line *line, uint32_t least, Indices *scratch, Indices *found)
{
    Vec3 rate = in_frame(set, line->direction);
    if (isinf(line->length))
        rate = (Vec3){far_end(0, rate.x, INFINITY) == 0 ? 0 : rate.x, far_end(0, rate.y, INFINITY) == 0 ? 0 : rate.y,
                      far_end(0, rate.z, INFINITY) == 0 ? 0 : rate.z};
    bvh_query_ray(&set->bvh, in_frame(set, line->from), rate, line->length, line->thickness, scratch);
    for (size_t i = 0; i < scratch->count; i++) {
        const Line *other = &set->lines.items[scratch->items[i]];
        if (other->shape >= least && may_meet(line, other))
            PUSH(*found, other->shape);
    }
}

void lines_find_box(const LineSet *set, Box3 box, Indices *scratch, Indices *found)
{
    Vec3 middle = mix3(box.low, box.high, 0.5), turned = in_frame(set, middle);
    double radius = distance3(middle, box.high);
    bvh_query(&set->bvh, box3_grown((Box3){turned, turned}, radius), scratch);
    for (size_t i = 0; i < scratch->count; i++) {
        const Line *line = &set->lines.items[scratch->items[i]];
        if (distance_from_line(line, middle) <= radius + line->thickness)
            PUSH(*found, line->shape);
    }
}
