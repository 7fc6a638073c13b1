#include "report/svg/canvas.h"
#include "base/number.h"
#include "base/text.h"
#include "geom/affine.h"
#include "report/escape.h"
#include "report/sentence.h"

#define DOT_RADIUS 2.5
/* A mesh of so few pixels looks as its box does. */
#define TINY_MESH 2.0

void canvas_look_along(Canvas *canvas, int axis, bool y_down)
{
    canvas->right = axis == 0 ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0};
    Vec3 down_from_above = {0, y_down ? 1 : -1, 0};
    canvas->down = axis == 2 ? down_from_above : (Vec3){0, 0, -1};
}

Vec2 canvas_extent(const Canvas *canvas, Box3 box)
{
    Vec3 size = sub3(box.high, box.low);
    return (Vec2){dot3(abs3(canvas->right), size), dot3(abs3(canvas->down), size)};
}

void canvas_fit(Canvas *canvas, Box3 box, double margin)
{
    Vec2 extent = canvas_extent(canvas, box);
    double units_per_pixel =
        greater(extent.x / (canvas->size.x - 2 * margin), extent.y / (canvas->size.y - 2 * margin));
    canvas->center = mix3(box.low, box.high, 0.5);
    canvas->scale = units_per_pixel > 1e-200 ? 1 / units_per_pixel : 1;
}

Vec2 canvas_point(const Canvas *canvas, Vec3 point)
{
    Vec3 offset = sub3(point, canvas->center);
    return along2(scale2(canvas->size, 0.5), (Vec2){dot3(offset, canvas->right), dot3(offset, canvas->down)},
                  canvas->scale);
}

void canvas_open(const Canvas *canvas, Vec2 at)
{
    Vec2 size = canvas->size;
    buffer_format(canvas->out,
                  "<svg x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\">\n<rect class=\"frame\" width=\"%.0f\" "
                  "height=\"%.0f\"/>\n",
                  at.x, at.y, size.x, size.y, size.x, size.y);
}

void canvas_close(const Canvas *canvas)
{
    buffer_add_text(canvas->out, "</svg>\n");
}

static Box2 view_box(const Canvas *canvas)
{
    return box2_grown((Box2){{0, 0}, canvas->size}, BLEED);
}

/* A ring, or with two corners a segment. */
static void trace_clipped(const Canvas *canvas, const Vec2 *vertices, size_t count)
{
    Box2 view = view_box(canvas), box = points_box(vertices, count);
    if (!box2_meets(view, box))
        return;
    const Vec2 normals[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    for (int side = 0; side < 4 && count && !(box2_holds(view, box.low) && box2_holds(view, box.high)); side++) {
        Vec2 *kept = NEW(canvas->scratch, Vec2, 2 * count);
        count = ring_clip(vertices, count, side < 2 ? view.low : view.high, normals[side], kept);
        vertices = kept;
    }
    for (size_t i = 0, drawn = 0; i < count; i++)
        if (i < 2 || count < 16 || distance2(vertices[drawn], vertices[i]) > 0.2)
            path_add_point(canvas->out, i ? 'L' : 'M', vertices[drawn = i]);
    buffer_add_text(canvas->out, count ? "Z" : "");
}

/* Besides an even round of points, a fine one where the circle passes the view. */
static void add_circle(const Canvas *canvas, Points *points, Vec2 center, double radius)
{
    unsigned steps = 4 * MIN(arc_steps(radius, TAU / 4, 0.1), 32);
    Vec2 toward = unit2(sub2(scale2(canvas->size, 0.5), center));
    for (unsigned i = 0; i < steps; i++)
        PUSH_IN(canvas->scratch, *points, along2(center, rotation2_of_degrees(360.0 * i / steps), radius));
    for (int i = -32; i <= 32 && radius > canvas->size.x; i++)
        PUSH_IN(canvas->scratch, *points,
                along2(center, rotate2(toward, rotation2_of_radians(i * canvas->size.x / (32 * radius))), radius));
}

static void trace_hull(const Canvas *canvas, const Vec2 *vertices, size_t count, double radius)
{
    Box2 box = points_box(vertices, count);
    radius = radius == 0 && count == 1 ? DOT_RADIUS : radius;
    if (!box2_meets(view_box(canvas), box2_grown(box, radius)))
        return;
    Points points = {0};
    for (size_t i = 0; i < count; i++)
        if (radius > 0)
            add_circle(canvas, &points, vertices[i], radius);
        else
            PUSH_IN(canvas->scratch, points, vertices[i]);
    if (!points.items)
        return;
    uint32_t *order = NEW(canvas->scratch, uint32_t, points.count + 1);
    size_t size = convex_hull2(points.items, points.count, order, canvas->scratch);
    Vec2 *hull = NEW(canvas->scratch, Vec2, size);
    for (size_t i = 0; i < size; i++)
        hull[i] = points.items[order[i]];
    trace_clipped(canvas, hull, size);
}

/* The hull of its rims, and each rim that is seen at a slant. */
static void trace_cylinder(const Canvas *canvas, const Path *path)
{
    Vec3 axis = path->points[2], u = across3(axis), v = cross3(axis, u);
    double pixels = path->radius * canvas->scale;
    unsigned steps = 4 * MIN(arc_steps(pixels, TAU / 4, 0.1), PRISM_SIDES / 4);
    Vec2 *rims = NEW(canvas->scratch, Vec2, 2 * steps);
    for (unsigned i = 0; i < 2 * steps; i++) {
        Vec2 turn = scale2(rotation2_of_degrees(360.0 * (i % steps) / steps), path->radius);
        rims[i] = canvas_point(canvas, along3(along3(path->points[i / steps], u, turn.x), v, turn.y));
    }
    trace_hull(canvas, rims, 2 * (size_t)steps, 0);
    bool is_slanted =
        pixels * fabs(dot3(axis, cross3(canvas->right, canvas->down))) > 1 && distance2(rims[0], rims[steps]) > 1;
    for (size_t end = 0; end < 2 && is_slanted; end++)
        trace_hull(canvas, rims + end * steps, steps, 0);
}

/* A direction in the scene, in pixels across, down and away from the eye. */
static Vec3 in_view(const Canvas *canvas, Vec3 direction)
{
    Vec3 away = cross3(canvas->right, canvas->down);
    return scale3((Vec3){dot3(direction, canvas->right), dot3(direction, canvas->down), dot3(direction, away)},
                  canvas->scale);
}

/* `corners` are those of its box, which stands in for a mesh that is past the budget. */
static void trace_mesh(const Canvas *canvas, const Path *path, const Vec2 *corners, MeshLayers layers)
{
    const Affine3 *placement = &path->instance->placement;
    Box2 box = points_box(corners, path->count), frame = view_box(canvas);
    if (!box2_meets(box, frame))
        return;
    bool is_tiny = distance2(box.low, box.high) < TINY_MESH;
    MeshCopy *mesh = path->instance->mesh;
    if (mesh && mesh->solid_count == mesh->triangle_count && distance2(box.low, box.high) < canvas->least_lined)
        layers.seen = layers.hidden = NULL;
    box = box2_grown(box, 1);
    Vec3 origin = add3(in_view(canvas, sub3(placement->origin, canvas->center)), lift(scale2(canvas->size, 0.5)));
    MeshView view = {
        {in_view(canvas, placement->x), in_view(canvas, placement->y), in_view(canvas, placement->z), origin},
        {{greater(box.low.x, frame.low.x), greater(box.low.y, frame.low.y)},
         {lesser(box.high.x, frame.high.x), lesser(box.high.y, frame.high.y)}},
        layers.section ? in_view(canvas, sub3(*canvas->cut, canvas->center)).z : -INFINITY};
    if (!is_tiny && mesh && mesh_view_trace(mesh, &view, layers, &canvas->meshes->budget, canvas->scratch))
        return;
    canvas->meshes->some_are_boxes |= !is_tiny;
    trace_hull(canvas, corners, path->count, 0);
}

static void trace_path(const Canvas *canvas, const Path *path, MeshLayers layers)
{
    Vec2 *vertices = NEW(canvas->scratch, Vec2, path->count);
    for (uint32_t i = 0; i < path->count; i++)
        vertices[i] = canvas_point(canvas, path->points[i]);
    if (path->kind == PATH_RAY) {
        Vec2 direction = unit2((Vec2){dot3(path->points[1], canvas->right), dot3(path->points[1], canvas->down)});
        vertices[1] = along2(vertices[0], direction, length2(vertices[0]) + 2 * length2(canvas->size));
        trace_hull(canvas, vertices, 1, 0);
    }
    if (path->kind == PATH_MESH)
        trace_mesh(canvas, path, vertices, layers);
    if (path->kind == PATH_CYLINDER)
        trace_cylinder(canvas, path);
    if (path->kind == PATH_HULL)
        trace_hull(canvas, vertices, path->count, path->radius * canvas->scale);
    for (uint32_t i = 0; i + 1 < path->count && (path->kind == PATH_OPEN || path->kind == PATH_RAY); i++)
        trace_clipped(canvas, vertices + i, 2);
    for (uint32_t ring = 0, start = 0; ring < path->ring_count && path->kind == PATH_RINGS; start = path->ends[ring++])
        trace_clipped(canvas, vertices + start, path->ends[ring] - start);
}

static bool trace_shape(const Canvas *canvas, const Drawn *shape, MeshLayers layers)
{
    size_t before = canvas->out->count;
    Box2 box = box2_of_segment(canvas_point(canvas, shape->box.low), canvas_point(canvas, shape->box.high));
    bool upright = largest3(canvas->right) == 1 && largest3(canvas->down) == 1;
    for (uint32_t i = 0;
         i < shape->path_count && (!upright || shape->paths[0].kind == PATH_RAY || box2_meets(view_box(canvas), box));
         i++) {
        ArenaMark mark = arena_mark(canvas->scratch);
        trace_path(canvas, &shape->paths[i], layers);
        arena_rewind(canvas->scratch, mark);
    }
    return canvas->out->count > before;
}

void canvas_trace(const Canvas *canvas, const Drawn *shape)
{
    trace_shape(canvas, shape, (MeshLayers){canvas->out});
}

/* Makes an element of the path data, if there is any, and empties it. */
static void add_layer(Buffer *out, Buffer *data, const char *css_class, const char *layer_class)
{
    if (!data->count)
        return;
    buffer_format(out, "<path class=\"%s %s\" d=\"", css_class, layer_class);
    buffer_add(out, data->items, data->count);
    buffer_add_text(out, "\"/>\n");
    data->count = 0;
}

void canvas_shape(const Canvas *canvas, const Drawn *shape, const char *css_class)
{
    /* Some readers refuse a very long attribute, so a shape of many parts takes several elements. */
    enum { PATHS_AT_ONCE = 20000 };
    Buffer *out = canvas->out;
    MeshDrawing *meshes = canvas->meshes;
    const char *mesh_class = canvas->cut ? " behind" : " mesh";
    MeshLayers layers = {out, &meshes->seen, canvas->shows_hidden ? &meshes->hidden : NULL,
                         canvas->cut ? &meshes->section : NULL};
    for (uint32_t first = 0; first < shape->path_count; first += PATHS_AT_ONCE) {
        size_t before = out->count;
        Drawn part = *shape;
        part.paths += first;
        part.path_count = MIN(PATHS_AT_ONCE, shape->path_count - first);
        buffer_format(out, "<path class=\"%s%s\" d=\"", css_class, drawn_has_mesh(shape) ? mesh_class : "");
        if (trace_shape(canvas, &part, layers)) {
            buffer_add_text(out, "\"><title>");
            xml_add_text(out, shape->title);
            buffer_add_text(out, "</title></path>\n");
        } else {
            out->count = before;
        }
        add_layer(out, &meshes->hidden, css_class, "edges hidden");
        add_layer(out, &meshes->seen, css_class, "edges");
        add_layer(out, &meshes->section, css_class, "section");
    }
}

void canvas_line(const Canvas *canvas, Vec2 from, Vec2 to, const char *css_class)
{
    buffer_format(canvas->out, "<path class=\"%s\" d=\"", css_class);
    trace_clipped(canvas, (Vec2[]){from, to}, 2);
    if (LAST(*canvas->out) == 'Z')
        canvas->out->count--;
    buffer_add_text(canvas->out, "\"/>\n");
}

void canvas_arrow(const Canvas *canvas, Vec2 from, Vec2 to, const char *css_class)
{
    Vec2 back = scale2(unit2(sub2(from, to)), 7);
    if (distance2(from, to) < 4)
        return;
    canvas_line(canvas, from, to, css_class);
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, to, add2(to, rotate2(back, rotation2_of_degrees(28 * side))), css_class);
}

void canvas_scale_bar(const Canvas *canvas)
{
    double wanted = canvas->size.x / 5 / canvas->scale,
           length = power_of_ten((int)clamp(floor(log10(wanted)), -400, 400));
    if (wanted >= 2 * length)
        length *= wanted >= 5 * length ? 5 : 2;
    Vec2 from = {8, canvas->size.y - 9}, to = {8 + length * canvas->scale, from.y};
    canvas_line(canvas, from, to, "bar");
    svg_text(canvas->out, (Vec2){to.x + 5, to.y + 4}, "small", length_text(length).text, 30);
}

void svg_text(Buffer *out, Vec2 at, const char *css_class, const char *text, size_t most)
{
    Buffer shown = {0}, printable = {0};
    buffer_add_printable(&printable, text);
    text = buffer_text(&printable);
    for (size_t count = 0; *text && count < most; count++)
        utf8_add(&shown, utf8_next(&text));
    buffer_add_text(&shown, *text ? "\xe2\x80\xa6" : "");
    buffer_format(out, "<text class=\"%s\" x=\"%.0f\" y=\"%.0f\">", css_class, at.x, at.y);
    xml_add_text(out, buffer_text(&shown));
    buffer_add_text(out, "</text>\n");
    RELEASE(shown);
    RELEASE(printable);
}
