#include "report/svg/page.h"
#include "base/os.h"
#include "base/sort.h"
#include "geom/affine.h"
#include "report/escape.h"
#include "report/sentence.h"

enum {
    COLOURS = 8,
    CLOSE_UPS = 16,
    NUMBERED = 60,
    NUMBERED_WITH_TOUCHES = 30,
    MARKED = 2000,
    HOVERED_SHAPES = 20000,
    SHAPES_WITH_HIDDEN_LINES = 24,
    SHAPES_WITH_SMALL_LINES = 200,
    LEGEND_LAYERS = 24
};

/* Shapes a and b are blue and orange, which stay distinct with any colour vision. */
static const char style[] =
    "<style>\n"
    "text{font:13px sans-serif;fill:#222}.small{font-size:11px;fill:#555}.heading{font-size:15px;font-weight:bold}\n"
    "path{stroke:#667;stroke-width:.8;stroke-linejoin:round;stroke-linecap:round;fill-opacity:.6}.many{stroke-width:.2}"
    "\n"
    ".frame{fill:#fcfcfc;stroke:#bbb}.boundary{fill:none;stroke:#222;stroke-width:1.5;stroke-dasharray:6 4}\n"
    ".l0{fill:#c9d3dd}.l1{fill:#cfe0c3}.l2{fill:#e6dcb8}.l3{fill:#d9cbe3}.l4{fill:#bfe0de}.l5{fill:#e3cfc4}.l6{fill:#"
    "c5c8ee}.l7{fill:#d6d6d6}\n"
    ".fault{stroke:#c4161c;stroke-width:1.3}.other{fill:#e4e4e4;stroke:#bbb}\n"
    ".a{fill:#3d8fd1;stroke:#0b5c9e;fill-opacity:.4;stroke-width:1.3}.b{fill:#f5a031;stroke:#b35f00;fill-opacity:.4;"
    "stroke-width:1.3}\n"
    "text.a{fill:#0b5c9e;fill-opacity:1;stroke:none}text.b{fill:#b35f00;fill-opacity:1;stroke:none}\n"
    ".unchecked{fill:none;stroke:#e6007e;stroke-width:1.6;stroke-dasharray:3 "
    "2}.note{font-size:12px;fill:#8c004d}.detached{fill:#1565c0}\n"
    ".overlap{fill:#c4161c}.outside{fill:#8a2be2}.near{fill:#00796b}.touch{fill:#d98200}circle{stroke:#fff}\n"
    ".arrow{stroke:#111;stroke-width:1.8}.gap{stroke:#00796b;stroke-width:2.5}.bar{stroke:#555;stroke-width:2}.lead{"
    "stroke:#333}\n"
    ".number{fill:#fff;font-size:10px;font-weight:bold;text-anchor:middle}\n"
    ".axis{stroke:#555}.guide{stroke:#999;stroke-dasharray:2 "
    "3}.shadow{stroke-width:5;stroke-linecap:butt}.parts{fill:#087f23;font-weight:bold}\n"
    ".edges{fill:none;stroke-width:.7}.hidden{stroke-width:.5;stroke-dasharray:2 2;stroke-opacity:.7}"
    ".mesh{fill-opacity:.25}.behind{fill-opacity:.1;stroke-width:.6}.section{fill-opacity:.5;pointer-events:none}\n"
    "</style>\n";

void page_heading(Page *page, const char *text)
{
    svg_text(&page->body, (Vec2){PAGE_MARGIN, page->y + 20}, "heading", text, 105);
    page->y += 30;
}

Canvas page_canvas(Page *page, Vec2 size)
{
    page->meshes.budget = VIEW_BUDGET;
    return (Canvas){&page->body, &page->scratch, &page->meshes, .size = size};
}

Vec2 page_place_figure(Page *page, size_t index, size_t count)
{
    Vec2 at = {PAGE_MARGIN + (double)(index % FIGURES_ACROSS) * (FIGURE_SIZE.x + FIGURE_GAP), page->y};
    page->y += index + 1 == count || (index + 1) % FIGURES_ACROSS == 0 ? FIGURE_ROW : 0;
    return at;
}

static void add_badge(Buffer *out, Vec2 at, const Mark *mark)
{
    buffer_format(out,
                  "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"9\"/><text class=\"number\" x=\"%.1f\" "
                  "y=\"%.1f\">%zu</text>\n",
                  status_name(mark->status), at.x, at.y, at.x, at.y + 3.5, mark->number);
}

static void add_vector(const Canvas *canvas, const Mark *mark)
{
    Vec2 from = canvas_point(canvas, mark->at), to = canvas_point(canvas, mark->end);
    if (status_is_apart(mark->status))
        canvas_line(canvas, from, to, "gap");
    else
        canvas_arrow(canvas, from, to, "arrow");
}

/* A number stands beside its spot, on the first side where it covers no other. */
static Vec2 badge_place(const Canvas *canvas, Vec2 spot, Points *taken)
{
    Vec2 place = spot;
    for (int tried = 0; tried < 24; tried++) {
        int round = tried / 8;
        place = along2(spot, rotation2_of_degrees(-45 - 45.0 * tried), 19 + 17 * round);
        bool free = box2_holds(box2_grown((Box2){{0, 0}, canvas->size}, -10), place);
        for (size_t i = 0; i < taken->count; i++)
            free &= distance2(taken->items[i], place) > 17;
        if (free)
            break;
    }
    PUSH_IN(canvas->scratch, *taken, place);
    return place;
}

static void add_marks(const Canvas *canvas, const Panel *panel)
{
    Points taken = {0};
    for (size_t i = 0; i < panel->marks.count; i++)
        if (panel->marks.items[i]->number)
            PUSH_IN(canvas->scratch, taken, canvas_point(canvas, panel->marks.items[i]->at));
    for (int numbered = 0; numbered < 2; numbered++)
        for (size_t i = 0; i < panel->marks.count; i++) {
            const Mark *mark = panel->marks.items[i];
            Vec2 spot = canvas_point(canvas, mark->at);
            if (!mark->is_shown || (mark->number > 0) != numbered)
                continue;
            buffer_add_text(canvas->out, "<g><title>");
            xml_add_text(canvas->out, arena_format(canvas->scratch, "%s: %s", mark->title, mark->measure));
            buffer_add_text(canvas->out, "</title>");
            if (mark->status != STATUS_TOUCH && distance2(spot, canvas_point(canvas, mark->end)) > 2)
                add_vector(canvas, mark);
            Vec2 place = mark->number ? badge_place(canvas, spot, &taken) : spot;
            if (mark->number)
                canvas_line(canvas, spot, place, "lead");
            buffer_format(canvas->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"/>",
                          status_name(mark->status), spot.x, spot.y, mark->number ? 4 : 3);
            if (mark->number)
                add_badge(canvas->out, place, mark);
            buffer_add_text(canvas->out, "</g>\n");
        }
}

/* Very many shapes are each too small to point at, so they share elements, which a viewer draws far faster. */
static void add_crowd(const Canvas *canvas, const Panel *panel)
{
    enum { AT_ONCE = 1000 };
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        size_t added = 0;
        for (size_t i = 0; i < panel->shapes.count; i++) {
            const Drawn *shape = panel->shapes.items[i];
            if (shape->layer % COLOURS != colour || shape->is_boundary || shape->is_left_out ||
                shape->path_count > AT_ONCE)
                continue;
            if (added++ % AT_ONCE == 0)
                buffer_format(canvas->out, "%s<path class=\"many l%u\" d=\"", added > 1 ? "\"/>\n" : "", colour);
            canvas_trace(canvas, shape);
        }
        buffer_add_text(canvas->out, added ? "\"/>\n" : "");
    }
}

static const char *style_of(const Drawn *shape, bool at_fault, Arena *arena)
{
    if (shape->is_boundary)
        return "boundary";
    if (shape->is_left_out)
        return "unchecked";
    return arena_format(arena, "l%u%s", shape->layer % COLOURS, at_fault ? " fault" : "");
}

static void add_view(Page *page, const Panel *panel, int axis, Vec2 at, Vec2 size)
{
    static const char *const names[] = {"from the side: y across, z up", "from the front: x across, z up",
                                        "from above: x across, y up"};
    Canvas canvas = page_canvas(page, size);
    canvas.shows_hidden = panel->shapes.count <= SHAPES_WITH_HIDDEN_LINES;
    canvas.least_lined = panel->shapes.count <= SHAPES_WITH_SMALL_LINES ? 0 : size.y / 4;
    canvas_look_along(&canvas, axis, panel->y_down);
    canvas_fit(&canvas, panel->box, 24);
    for (int other = 0; other < 3 && panel->dims == 3; other++) { /* one scale for the three views */
        Canvas beside = canvas;
        canvas_look_along(&beside, other, false);
        canvas_fit(&beside, panel->box, 24);
        canvas.scale = lesser(canvas.scale, beside.scale);
    }
    canvas_open(&canvas, at);
    bool crowded = panel->shapes.count > HOVERED_SHAPES;
    if (crowded)
        add_crowd(&canvas, panel);
    for (int pass = 0; pass < 3; pass++) {
        if (pass == 1) /* the shapes at fault have a budget of their own */
            page->meshes.budget = VIEW_BUDGET;
        for (size_t i = 0; i < panel->shapes.count; i++) {
            const Drawn *shape = panel->shapes.items[i];
            bool on_top = shape->is_boundary || shape->is_left_out;
            if (pass == (on_top ? 2 : shape->at_fault && (shape->path_count == 1 || panel->dims == 3)) &&
                (!crowded || on_top || shape->at_fault || shape->path_count > 1000))
                canvas_shape(&canvas, shape, style_of(shape, pass > 0, &page->scratch));
        }
    }
    add_marks(&canvas, panel);
    canvas_scale_bar(&canvas);
    if (panel->dims == 3)
        svg_text(canvas.out, (Vec2){8, 15}, "small", names[axis], 40);
    canvas_close(&canvas);
    arena_clear(&page->scratch);
}

/* Its end says most: the level, and the file's own name. */
static const char *title_of(Page *page, const Panel *panel, size_t most)
{
    const char *tail = panel->title;
    while (strlen(tail) > most)
        utf8_next(&tail);
    return tail == panel->title ? tail : arena_format(&page->scratch, "\xe2\x80\xa6%s", tail);
}

static void add_panels(Page *page)
{
    const Picture *picture = page->picture;
    size_t across = picture->panels.count <= 4 ? MIN(picture->panels.count, 2) : 3, column = 0;
    double row_height = 0;
    for (size_t i = 0; i < picture->panels.count; i++) {
        const Panel *panel = picture->panels.items[i];
        bool solid = panel->dims == 3;
        if (column == across || (solid && column)) {
            page->y += row_height;
            column = 0;
        }
        double step = (CONTENT_WIDTH + FIGURE_GAP) / (solid ? 3 : (double)across), width = step - FIGURE_GAP;
        Vec3 extent = sub3(panel->box.high, panel->box.low);
        Vec2 size = {width, across > 1 || solid || !(extent.x > 0)
                                ? 0.8 * width
                                : clamp((width - 48) * extent.y / extent.x + 48, 160, 800)};
        Vec2 at = {PAGE_MARGIN + (double)column * step, page->y + 22};
        svg_text(&page->body, (Vec2){at.x, at.y - 6}, "title",
                 title_of(page, panel, (size_t)((solid ? CONTENT_WIDTH : width) / 8)), SIZE_MAX);
        for (int axis = 2; axis >= (solid ? 0 : 2); axis--, at.x += step)
            add_view(page, panel, axis, at, size);
        row_height = size.y + 30;
        column = solid ? across : column + 1;
    }
    page->y += row_height;
}

static Vec2 add_legend_entry(Page *page, Vec2 at, const char *sample, const char *text)
{
    double width = 34 + 7.2 * (double)MIN(strlen(text), 40);
    at = at.x + width > PAGE_WIDTH ? (Vec2){PAGE_MARGIN, at.y + 20} : at;
    buffer_format(&page->body, "<g transform=\"translate(%.0f %.0f)\">%s</g>", at.x, at.y, sample);
    svg_text(&page->body, (Vec2){at.x + 19, at.y + 11}, "key", text, 40);
    return (Vec2){at.x + width, at.y};
}

static void add_legend(Page *page)
{
    const Picture *picture = page->picture;
    Arena *scratch = &page->scratch;
    Vec2 at = {PAGE_MARGIN, page->y};
    static const Status worst_first[] = {STATUS_OUTSIDE, STATUS_OVERLAP, STATUS_DETACHED, STATUS_TOUCH, STATUS_NEAR};
    for (const Status *status = worst_first; status < worst_first + COUNT_OF(worst_first); status++)
        if (picture->counts[*status])
            at = add_legend_entry(
                page, at,
                arena_format(scratch, "<circle class=\"%s\" cx=\"7\" cy=\"7\" r=\"6\"/>", status_name(*status)),
                arena_format(scratch, "%s (%zu)", status_name(*status), (size_t)picture->counts[*status]));
    if (picture->counts[STATUS_OVERLAP] || picture->counts[STATUS_OUTSIDE])
        at = add_legend_entry(page, at, "<path class=\"arrow\" d=\"M0 7H14M9 4L14 7M9 10L14 7\"/>",
                              "the move that clears it");
    if (picture->has_boundaries)
        at = add_legend_entry(page, at, "<path class=\"boundary\" d=\"M0 7H16\"/>", "boundary");
    if (picture->has_left_out)
        at = add_legend_entry(page, at, "<path class=\"unchecked\" d=\"M0 7H16\"/>", "not checked");
    const char *unnamed = picture->layers.count > 1 ? "no layer" : "shapes";
    for (size_t i = 0; i < MIN(picture->layers.count, LEGEND_LAYERS); i++)
        at =
            add_legend_entry(page, at, arena_format(scratch, "<path class=\"l%zu\" d=\"M0 0H14V14H0Z\"/>", i % COLOURS),
                             *picture->layers.items[i] ? picture->layers.items[i] : unnamed);
    page->y = at.y + 22;
}

static const char *background_style(const Drawn *shape)
{
    return shape->is_boundary || shape->is_left_out ? style_of(shape, false, NULL) : "other";
}

static void add_close_up(Page *page, const Mark *mark, Vec2 at)
{
    const Panel *panel = mark->panel;
    Canvas canvas = page_canvas(page, FIGURE_SIZE);
    Vec3 move = abs3(mark->axis);
    int axis = panel->dims == 2 || move.z <= lesser(move.x, move.y) ? 2 : move.y <= move.x;
    canvas_look_along(&canvas, axis, panel->y_down);
    double sizes[2] = {distance3(mark->shapes[0]->box.low, mark->shapes[0]->box.high),
                       distance3(mark->shapes[1]->box.low, mark->shapes[1]->box.high)};
    double size = lesser(sizes[0], sizes[1]) > 0 ? lesser(sizes[0], sizes[1]) : greater(sizes[0], sizes[1]) / 4;
    double reach = mark->length > 0 ? clamp(size, 1.2 * mark->length, 3 * mark->length) : size / 2;
    bool is_cut = drawn_has_mesh(mark->shapes[0]) || drawn_has_mesh(mark->shapes[1]);
    if (is_cut) /* the move that frees a mesh is often far longer than the clash */
        reach = lesser(reach, greater(size / 3, 0.85 * mark->length));
    Vec3 middle = mix3(mark->at, mark->end, 0.3);
    canvas_fit(&canvas, box3_grown((Box3){middle, middle}, greater(reach, 1e-14 * largest3(middle))), 0);
    canvas_open(&canvas, at);
    for (size_t i = 0; i < panel->shapes.count && panel->dims == 2; i++)
        if (panel->shapes.items[i] != mark->shapes[0] && panel->shapes.items[i] != mark->shapes[1])
            canvas_shape(&canvas, panel->shapes.items[i], background_style(panel->shapes.items[i]));
    canvas.cut = &mark->at;
    canvas_shape(&canvas, mark->shapes[0], "a");
    canvas.cut = status_is_apart(mark->status) ? &mark->end : &mark->at;
    bool has_b = mark->shapes[1] != mark->shapes[0];
    if (has_b)
        canvas_shape(&canvas, mark->shapes[1], mark->shapes[1]->is_boundary ? "boundary" : "b");
    add_vector(&canvas, mark);
    Vec2 spot = canvas_point(&canvas, mark->at);
    buffer_format(canvas.out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\"/>\n", status_name(mark->status),
                  spot.x, spot.y);
    add_badge(canvas.out, (Vec2){14, 14}, mark);
    canvas_scale_bar(&canvas);
    if (panel->dims == 3)
        svg_text(canvas.out, (Vec2){28, 18}, "small",
                 arena_format(&page->scratch, "%s%s", is_cut ? "cut open, " : "",
                              (const char *[]){"from the side", "from the front", "from above"}[axis]),
                 30);
    canvas_close(&canvas);
    at.y += FIGURE_SIZE.y + 16;
    svg_text(canvas.out, at, "a", mark->shapes[0]->label, 33);
    if (has_b)
        svg_text(canvas.out, (Vec2){at.x, at.y += 15}, mark->shapes[1]->is_boundary ? "key" : "b",
                 mark->shapes[1]->label, 33);
    svg_text(canvas.out, (Vec2){at.x, at.y + 15}, "key", mark->measure, 33);
    svg_text(canvas.out, (Vec2){at.x, at.y + 29}, "small",
             arena_format(&page->scratch, "at %s", vector_text(mark->at, panel->dims, &page->scratch)), 38);
    svg_text(canvas.out, (Vec2){at.x, at.y + 42}, "small", title_of(page, panel, 36), SIZE_MAX);
}

/* Puts the worst first. Returns how many get a number. */
static size_t rank_marks(Picture *picture)
{
    size_t count = picture->marks.count, numbered = 0;
    Ranked *order = NEW(picture->arena, Ranked, count);
    Mark **given = arena_copy(picture->arena, picture->marks.items, count * sizeof(Mark *));
    for (size_t i = 0; i < count; i++)
        order[i] = (Ranked){given[i]->rank.major, given[i]->rank.minor, (uint32_t)i};
    sort_ranked(order, count, picture->arena);
    for (size_t i = 0; i < count; i++) {
        Mark *mark = picture->marks.items[i] = given[order[i].index];
        bool only_touches = given[order[0].index]->status == STATUS_TOUCH;
        mark->is_shown = i < MARKED;
        size_t most = only_touches || count <= NUMBERED_WITH_TOUCHES ? NUMBERED_WITH_TOUCHES : 0;
        most = mark->status == STATUS_TOUCH ? most : NUMBERED;
        mark->number = i < most ? ++numbered : 0;
        for (int side = 0; side < 2 && mark->status != STATUS_TOUCH &&
                           (mark->number || (mark->is_shown && mark->panel->shapes.count <= HOVERED_SHAPES));
             side++)
            mark->shapes[side]->at_fault = true;
    }
    return numbered;
}

static void add_findings(Page *page, size_t numbered)
{
    const Picture *picture = page->picture;
    size_t close_ups = MIN(numbered, CLOSE_UPS);
    if (close_ups)
        page_heading(page,
                     close_ups < picture->marks.count ? "The worst findings, close up" : "The findings, close up");
    for (size_t i = 0; i < close_ups; i++)
        add_close_up(page, picture->marks.items[i], page_place_figure(page, i, close_ups));
    for (size_t i = close_ups; i < numbered; i++, page->y += 21) {
        const Mark *mark = picture->marks.items[i];
        add_badge(&page->body, (Vec2){PAGE_MARGIN + 9, page->y + 9}, mark);
        svg_text(&page->body, (Vec2){PAGE_MARGIN + 25, page->y + 14}, "key",
                 arena_format(&page->scratch, "%s: %s: %s at %s", title_of(page, mark->panel, 30), mark->title,
                              mark->measure, vector_text(mark->at, mark->panel->dims, &page->scratch)),
                 125);
    }
    if (picture->marks.count > numbered)
        svg_text(&page->body, (Vec2){PAGE_MARGIN, (page->y += 20) - 6}, "small",
                 arena_format(&page->scratch, "%zu more findings are dots without a number%s.",
                              MIN(picture->marks.count, MARKED) - numbered,
                              picture->marks.count > MARKED
                                  ? arena_format(&page->scratch, ", and the %zu slightest are not drawn",
                                                 picture->marks.count - MARKED)
                                  : ""),
                 150);
    if (picture->clean_left_out)
        svg_text(&page->body, (Vec2){PAGE_MARGIN, (page->y += 20) - 6}, "small",
                 arena_format(&page->scratch, "Not drawn: %s without findings.",
                              counted(picture->clean_left_out, "scene", &page->scratch)),
                 150);
    if (picture->panels_left_out)
        svg_text(&page->body, (Vec2){PAGE_MARGIN, (page->y += 20) - 6}, "small",
                 arena_format(&page->scratch, "%zu more scenes or pairs are not drawn.", picture->panels_left_out),
                 150);
}

/* A long one is broken at spaces. */
static void add_note(Page *page, const char *text)
{
    enum { LINE_BYTES = 145, MOST_LINES = 3 };
    for (int line = 0; *text && line < MOST_LINES; line++, page->y += 16) {
        size_t length = strlen(text);
        const char *space = length > LINE_BYTES && line + 1 < MOST_LINES ? find_last_byte(text, ' ', LINE_BYTES) : NULL;
        length = space ? (size_t)(space - text) : length;
        svg_text(&page->body, (Vec2){PAGE_MARGIN + (line ? 16 : 0), page->y + 12}, "note",
                 arena_text(&page->scratch, text, length), LINE_BYTES);
        text += length + (space != NULL);
    }
}

static void add_notes(Page *page)
{
    const Picture *picture = page->picture;
    if (picture->notes.count)
        page_heading(page, "Not checked, or in doubt");
    for (size_t i = 0; i < picture->notes.count; i++)
        add_note(page, picture->notes.items[i]);
    if (picture->notes_left_out)
        add_note(page, arena_format(&page->scratch, "and %zu more", picture->notes_left_out));
}

void picture_write(Picture *picture, const char *summary, Buffer *out)
{
    Page page = {.picture = picture, .y = 4};
    size_t numbered = rank_marks(picture);
    page_heading(&page, summary);
    add_legend(&page);
    add_panels(&page);
    add_notes(&page);
    add_findings(&page, numbered);
    for (size_t i = 0; i < picture->explained.count; i++)
        page_explain(&page, picture->explained.items[i]);
    if (page.meshes.some_are_boxes)
        svg_text(&page.body, (Vec2){PAGE_MARGIN, (page.y += 20) - 6}, "small",
                 "The meshes have too much detail for one picture, so some are drawn as their boxes.", 150);
    buffer_format(
        out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\">\n",
        PAGE_WIDTH, page.y + 8, PAGE_WIDTH, page.y + 8);
    buffer_add_text(out, style);
    buffer_add_text(out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    buffer_add(out, page.body.items, page.body.count);
    buffer_add_text(out, "</svg>\n");
    RELEASE(page.body);
    RELEASE(page.meshes.seen);
    RELEASE(page.meshes.hidden);
    RELEASE(page.meshes.section);
    arena_release(&page.scratch);
}
