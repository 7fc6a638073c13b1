#include "read/svg/segments.h"
#include "base/limits.h"
#include "geom/trig.h"
#include "read/svg/values.h"

static void add(Segments *segments, Segment segment)
{
    assert(segments->list.count || segment.kind == SEGMENT_MOVE);
    if (segment.kind != SEGMENT_MOVE && LAST(segments->list).kind == SEGMENT_CLOSE)
        PUSH_IN(segments->arena, segments->list, (Segment){SEGMENT_MOVE, segments->start});
    PUSH_IN(segments->arena, segments->list, segment);
    segments->pen = segment.to;
}

void segments_move(Segments *segments, Vec2 to)
{
    add(segments, (Segment){SEGMENT_MOVE, to});
    segments->start = to;
}

void segments_line(Segments *segments, Vec2 to)
{
    add(segments, (Segment){SEGMENT_LINE, to});
}

void segments_cubic(Segments *segments, Vec2 first, Vec2 second, Vec2 to)
{
    add(segments, (Segment){SEGMENT_CUBIC, to, .controls = {first, second}});
}

void segments_close(Segments *segments)
{
    add(segments, (Segment){SEGMENT_CLOSE, segments->start});
}

/* From the ends to the centre, as in the implementation notes of SVG 2, but worked where the ellipse is the unit
 * circle. */
void segments_arc(Segments *segments, Vec2 radii, double degrees, bool large, bool positive, Vec2 to)
{
    if (same2(segments->pen, to))
        return;
    Vec2 axis = rotation2_of_degrees(degrees);
    Vec2 half = rotate2(scale2(sub2(to, segments->pen), 0.5), (Vec2){axis.x, -axis.y});
    radii = (Vec2){fabs(radii.x), fabs(radii.y)};
    half = (Vec2){half.x / radii.x, half.y / radii.y};
    double sine = length2(half); /* of half the sweep */
    if (!(sine > 0 && isfinite(sine))) {
        segments_line(segments, to);
        return;
    }
    /* Near a half turn the centre moves by the square root of any rounding in the ends. */
    if (sine > 1 - 1e-12) {
        radii = scale2(radii, sine);
        half = unit2(half);
        sine = 1;
    }
    Vec2 to_center = scale2(right_of(unit2(half)), sqrt((1 - sine) * (1 + sine)) * (large == positive ? 1 : -1));
    double sweep = large ? TAU - 2 * trig_asin(sine) : 2 * trig_asin(sine);
    EllipticArc arc = {{scale2(axis, radii.x), scale2(right_of(axis), -radii.y), {0, 0}},
                       scale2(add2(half, to_center), -1),
                       positive ? sweep : -sweep};
    arc.ellipse.origin = sub2(segments->pen, affine_direction(arc.ellipse, arc.start));
    add(segments, (Segment){SEGMENT_ARC, to, .arc = arc});
}

void segments_ellipse(Segments *segments, Vec2 center, Vec2 radii)
{
    segments_move(segments, (Vec2){center.x + radii.x, center.y});
    add(segments, (Segment){SEGMENT_ARC, segments->start, .arc = {{{radii.x, 0}, {0, radii.y}, center}, {1, 0}, TAU}});
    segments_close(segments);
}

typedef struct {
    Segments *segments;
    char previous; /* command, in lower case */
    Vec2 control;  /* its last control point */
} PathReader;

/* A letter for each argument of a lower-case command: a coordinate, another number or a flag. NULL if it is none. */
static const char *arguments_of(char command)
{
    switch (command) {
    case 'm':
    case 'l':
    case 't':
        return "xy";
    case 'h':
        return "x";
    case 'v':
        return "y";
    case 'c':
        return "xyxyxy";
    case 's':
    case 'q':
        return "xyxy";
    case 'a':
        return "nnnffxy";
    case 'z':
        return "";
    default:
        return NULL;
    }
}

/* Returns the text after the arguments, or NULL. */
static const char *read_arguments(const char *at, const char *kinds, Vec2 origin, double *values)
{
    for (; *kinds; kinds++, values++) {
        if (*kinds == 'f') {
            *values = *at == '1';
            at = *at == '0' || *at == '1' ? at + 1 : NULL;
        } else {
            at = svg_number(at, values);
        }
        if (!at)
            return NULL;
        if (*kinds == 'x' || *kinds == 'y')
            *values += *kinds == 'x' ? origin.x : origin.y;
        at = svg_skip_separator(at);
    }
    return at;
}

/* The first control point of a smooth curve, which continues only one of the two commands of its kind. */
static Vec2 mirrored_control(const PathReader *reader, char plain, char smooth)
{
    Vec2 pen = reader->segments->pen;
    return reader->previous == plain || reader->previous == smooth ? add2(pen, sub2(pen, reader->control)) : pen;
}

static void draw_cubic(PathReader *reader, Vec2 first, Vec2 second, Vec2 to)
{
    segments_cubic(reader->segments, first, second, to);
    reader->control = second;
}

static void draw_quadratic(PathReader *reader, Vec2 control, Vec2 to)
{
    segments_cubic(reader->segments, mix2(reader->segments->pen, control, 2.0 / 3), mix2(to, control, 2.0 / 3), to);
    reader->control = control;
}

static void draw(PathReader *reader, char command, const double *values)
{
    Segments *segments = reader->segments;
    Vec2 first = {values[0], values[1]}, second = {values[2], values[3]};
    switch (command) {
    case 'm':
        segments_move(segments, first);
        break;
    case 'l':
        segments_line(segments, first);
        break;
    case 'h':
        segments_line(segments, (Vec2){values[0], segments->pen.y});
        break;
    case 'v':
        segments_line(segments, (Vec2){segments->pen.x, values[0]});
        break;
    case 'c':
        draw_cubic(reader, first, second, (Vec2){values[4], values[5]});
        break;
    case 's':
        draw_cubic(reader, mirrored_control(reader, 'c', 's'), first, second);
        break;
    case 'q':
        draw_quadratic(reader, first, second);
        break;
    case 't':
        draw_quadratic(reader, mirrored_control(reader, 'q', 't'), first);
        break;
    case 'a':
        segments_arc(segments, first, values[2], values[3] > 0, values[4] > 0, (Vec2){values[5], values[6]});
        break;
    default:
        assert(command == 'z');
        segments_close(segments);
    }
    reader->previous = command;
}

/* `letter` is the command that bare numbers at the start belong to, if any. */
static const char *read_commands(Segments *segments, const char *at, char letter, bool allows_letters)
{
    PathReader reader = {segments};
    for (at = skip_spaces(at); *at && segments->list.count <= LIMIT_VERTICES;) {
        const char *start = at;
        if (allows_letters && is_letter(*at)) {
            letter = *at;
            at = svg_skip_separator(at + 1);
        } else if (reader.previous == 'm') {
            letter = letter == 'm' ? 'l' : 'L';
        } else if (reader.previous == 'z') {
            return start;
        }
        char command = lower_case(letter);
        const char *kinds = reader.previous || command == 'm' ? arguments_of(command) : NULL;
        double values[7] = {0};
        Vec2 origin = letter == command ? segments->pen : (Vec2){0, 0};
        at = kinds ? read_arguments(at, kinds, origin, values) : NULL;
        if (!at)
            return start;
        draw(&reader, command, values);
    }
    return NULL;
}

const char *segments_read_path(Segments *segments, const char *data)
{
    return svg_is(data, "none") ? NULL : read_commands(segments, data, 0, true);
}

const char *segments_read_points(Segments *segments, const char *points)
{
    return read_commands(segments, points, 'M', false);
}
