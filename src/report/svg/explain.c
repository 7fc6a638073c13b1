/* The theorem, drawn: for each candidate axis, the two shapes and their shadows on it. */
#include "report/sentence.h"
#include "report/svg/page.h"

enum { AXES_DRAWN = 16 };

static bool is_about_pieces(const Explanation *explanation)
{
    return explanation->triangles || explanation->pieces[0].count;
}

static Path piece_of(const Explanation *explanation, int side, Arena *arena)
{
    if (explanation->triangles)
        return (Path){PATH_HULL, explanation->triangles[side].at, .count = 3,
                      .radius = explanation->triangles[side].radius};
    Convex2 piece = explanation->pieces[side];
    Vec3 *points = NEW(arena, Vec3, piece.count);
    for (uint32_t i = 0; i < piece.count; i++)
        points[i] = lift(piece.vertices[i]);
    return (Path){PATH_HULL, points, .count = piece.count, .radius = piece.radius};
}

/* The shape itself, or the piece or triangle of it that decided. */
static Drawn subject_of(const Mark *mark, int side, Arena *arena)
{
    Drawn subject = *mark->shapes[side];
    if (!is_about_pieces(mark->explanation))
        return subject;
    Path piece = piece_of(mark->explanation, side, arena);
    subject.paths = arena_copy(arena, &piece, sizeof piece);
    subject.path_count = 1;
    subject.box = EMPTY_BOX3;
    for (uint32_t i = 0; i < piece.count; i++)
        subject.box = box3_with(subject.box, piece.points[i]);
    subject.box = mark->panel->dims == 3 ? box3_grown(subject.box, piece.radius)
                                         : box_lift(box2_grown(box_flat(subject.box), piece.radius));
    return subject;
}

/* The point of the shape that casts one end of its shadow. */
static Vec3 outermost(const Drawn *shape, Vec3 direction)
{
    Vec3 best = path_support(shape->paths, direction);
    for (uint32_t i = 1; i < shape->path_count; i++) {
        Vec3 point = path_support(&shape->paths[i], direction);
        best = dot3(sub3(point, best), direction) > 0 ? point : best;
    }
    return best;
}

static void add_shadow(const Canvas *canvas, const Drawn *subject, const CandidateAxis *axis, int side, Vec3 on_axis,
                       double reach)
{
    Vec2 ends[2];
    for (int end = 0; end < 2; end++) {
        double at = clamp((end ? axis->shadows[side].high : axis->shadows[side].low) - dot3(on_axis, axis->axis),
                          -2 * reach, 2 * reach);
        ends[end] = canvas_point(canvas, along3(on_axis, axis->axis, at));
        if (fabs(at) < 2 * reach)
            canvas_line(canvas, canvas_point(canvas, outermost(subject, scale3(axis->axis, end ? 1 : -1))), ends[end],
                        "guide");
    }
    Vec2 along = unit2((Vec2){dot3(axis->axis, canvas->right), dot3(axis->axis, canvas->down)}),
         aside = scale2(right_of(along), side ? 3 : -3);
    double stub = distance2(ends[0], ends[1]) < 2; /* a point's shadow must still show */
    canvas_line(canvas, along2(add2(ends[0], aside), along, -stub), along2(add2(ends[1], aside), along, stub),
                side ? "b shadow" : "a shadow");
}

static void add_figure(Page *page, const Mark *mark, const Drawn subjects[2], const CandidateAxis *axis, Vec2 at)
{
    Canvas canvas = page_canvas(page, FIGURE_SIZE);
    /* The whole meshes are only a background, which every figure draws again. */
    page->meshes.budget.steps /= AXES_DRAWN;
    page->meshes.budget.bytes /= AXES_DRAWN;
    Box3 box = box3_with(box3_join(subjects[0].box, subjects[1].box), mark->at);
    double reach = distance3(box.low, box.high) / 2;
    reach = reach > 0 ? reach : 1;
    canvas_look_along(&canvas, 2, mark->panel->y_down);
    if (mark->panel->dims == 3 && !axis->degenerate) { /* seen from the side of the axis, so that it lies in the page */
        canvas.right = axis->axis;
        canvas.down = across3(axis->axis);
    }
    Vec3 aside = mark->panel->dims == 3 ? canvas.down : lift(right_of(flat(axis->axis))),
         middle = mix3(box.low, box.high, 0.5);
    aside = scale3(aside, dot3(aside, canvas.down) < 0 ? -1 : 1);
    double clear = greater(dot3(sub3(outermost(&subjects[0], aside), middle), aside),
                           dot3(sub3(outermost(&subjects[1], aside), middle), aside));
    Vec3 on_axis = along3(middle, aside, clear + 0.15 * reach);
    canvas.center = mix3(middle, on_axis, 0.25);
    canvas.scale = 0.42 * FIGURE_SIZE.y / reach;
    canvas_open(&canvas, at);
    for (int side = 0; side < 2 && is_about_pieces(mark->explanation); side++)
        canvas_shape(&canvas, mark->shapes[side], "other");
    for (int side = 0; side < 2; side++)
        canvas_shape(&canvas, &subjects[side], side ? "b" : "a");
    if (!axis->degenerate)
        canvas_line(&canvas, canvas_point(&canvas, along3(on_axis, axis->axis, -2 * reach)),
                    canvas_point(&canvas, along3(on_axis, axis->axis, 2 * reach)), "axis");
    for (int side = 0; side < 2 && !axis->degenerate; side++)
        add_shadow(&canvas, &subjects[side], axis, side, on_axis, reach);
    canvas_close(&canvas);

    double gap = greater(axis->shadows[1].low - axis->shadows[0].high, axis->shadows[0].low - axis->shadows[1].high);
    const char *verdict = "parallel edges give no axis";
    if (!axis->degenerate)
        verdict = arena_format(&page->scratch, axis->separates ? "separates: a gap of %s" : "the shadows meet by %s",
                               number_rounded(fabs(gap), 3).text);
    at.y += FIGURE_SIZE.y + 16;
    svg_text(canvas.out, at, "key", arena_format(&page->scratch, "axis from %s", axis->from), 33);
    svg_text(canvas.out, (Vec2){at.x, at.y + 16}, axis->separates ? "parts" : "key", verdict, 33);
    svg_text(canvas.out, (Vec2){at.x, at.y + 31}, "small",
             axis->degenerate ? "" : vector_text(axis->axis, mark->panel->dims, &page->scratch), 38);
}

void page_explain(Page *page, const Mark *mark)
{
    const Explanation *explanation = mark->explanation;
    const Drawn subjects[2] = {subject_of(mark, 0, &page->scratch), subject_of(mark, 1, &page->scratch)};
    size_t count = MIN(explanation->axes.count, AXES_DRAWN), total = explanation->axes.count + explanation->omitted;
    page_heading(page, arena_format(&page->scratch, "Why %s", mark->title));
    svg_text(&page->body, (Vec2){PAGE_MARGIN, page->y + 6}, "small",
             arena_format(&page->scratch,
                          "Two %s are apart exactly when their shadows on some axis do not meet. Shape a is "
                          "blue, b is orange. %zu of %zu axes are shown.",
                          explanation->triangles ? "triangles" : "convex shapes", count, total),
             170);
    page->y += 16;
    /* If only some fit, one that separates must be among them. */
    size_t separating = 0;
    while (separating < explanation->axes.count && !explanation->axes.items[separating].separates)
        separating++;
    for (size_t i = 0; i < count; i++) {
        bool replaced = i + 1 == count && separating > i && separating < explanation->axes.count;
        add_figure(page, mark, subjects, &explanation->axes.items[replaced ? separating : i],
                   page_place_figure(page, i, count));
    }
}
