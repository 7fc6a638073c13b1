#include "report/sentence.h"
#include "base/text.h"

#include <inttypes.h>

NumberText length_text(double value)
{
    return number_rounded(value, fabs(value) < 1000 ? 6 : (int)lesser(log10(fabs(value)) + 4, 17));
}

const char *vector_text(Vec3 vector, int dims, Arena *arena)
{
    NumberText parts[3];
    for (int axis = 0; axis < 3; axis++) /* what is only rounding next to the other parts reads as 0 */
        parts[axis] = length_text(fabs(part3(vector, axis)) < 1e-12 * largest3(vector) ? 0 : part3(vector, axis));
    return arena_format(arena, "(%s, %s%s%s)", parts[0].text, parts[1].text, dims == 3 ? ", " : "",
                        dims == 3 ? parts[2].text : "");
}

/* Whether the id is the name, perhaps numbered as a mesh's copies and shells are. */
static bool id_says(const char *id, const char *name)
{
    return starts_with(id, name) && strchr("#/", id[strlen(name)]);
}

const char *shape_label(const Shape *shape, Arena *arena)
{
    const char *name = shape->labels->name, *class_name = shape->labels->group->class_name;
    name = name && id_says(shape->id, name) ? NULL : name;
    class_name = text_is(class_name, name) || text_is(class_name, shape->id) ? NULL : class_name;
    if (!name && !class_name)
        return shape->id;
    return arena_format(arena, "%s (%s%s%s)", shape->id, or_empty(name), name && class_name ? ", " : "",
                        or_empty(class_name));
}

/* An area or a volume, and then a length for shapes that have none. Only large outlines go by their box. */
static Vec2 rough_size(const Shape *shape)
{
    Box3 box = shape_box(shape);
    Vec3 size = sub3(box.high, box.low);
    double measure = size.x * size.y * (shape->dims == 3 ? size.z : 1);
    if (shape_is_small_convex(shape) && !shape->round)
        measure = shape->count < 3 ? 0 : ring_area(shape_vertices(shape), shape->count);
    return (Vec2){measure, length3(size)};
}

static bool is_clearly_less(double a, double b)
{
    return a < b * (1 - 1e-6);
}

const Shape *result_mover(const Result *result)
{
    const Shape *a = result->a, *b = result->b;
    if (!b || result->at_boundary || result->status == STATUS_DETACHED)
        return a;
    if (shape_is_terrain(a) != shape_is_terrain(b))
        return shape_is_terrain(a) ? b : a;
    Vec2 first = rough_size(a), second = rough_size(b);
    return is_clearly_less(first.x, second.x) ||
                   (!is_clearly_less(second.x, first.x) && is_clearly_less(first.y, second.y))
               ? a
               : b;
}

const Shape *result_other(const Result *result)
{
    return result_mover(result) == result->a ? result->b : result->a;
}

/* How far `b` would have to move along the axis. */
static double distance_to_move(const Result *result)
{
    switch (result->status) {
    case STATUS_OVERLAP:
    case STATUS_OUTSIDE:
        return result->length;
    case STATUS_NEAR:
        return result->clearance - result->length;
    case STATUS_DETACHED:
        return -result->length;
    case STATUS_SEPARATE:
    case STATUS_TOUCH:
    case STATUS_ERROR:
        return 0;
    }
    UNREACHABLE();
}

Vec3 result_move(const Result *result)
{
    if (!result->measured || result->is_duplicate)
        return (Vec3){0, 0, 0};
    return scale3(result->axis,
                  result_mover(result) == result->a ? -distance_to_move(result) : distance_to_move(result));
}

const char *result_kind(const Result *result)
{
    return result->is_duplicate ? "duplicate" : status_name(result->status);
}

static const char *context_of(const Result *result, Arena *arena)
{
    const char *pair = result->id ? arena_format(arena, "pair %s: ", result->id) : "";
    return result->scene ? arena_format(arena, "scene %s: %s", result->scene, pair) : pair;
}

const char *result_verb(const Result *result)
{
    if (result->is_duplicate)
        return "has a duplicate in ";
    switch (result->status) {
    case STATUS_SEPARATE:
        return result->b ? "is clear of " : "hits nothing";
    case STATUS_NEAR:
        return result->at_boundary ? "is too near the edge of " : "is too near ";
    case STATUS_TOUCH:
        return "touches ";
    case STATUS_OVERLAP:
        return "overlaps ";
    case STATUS_OUTSIDE:
        return result->b ? "is outside " : "must lie inside a shape of which the scene has no other";
    case STATUS_DETACHED:
        return result->b ? "is detached from " : "must be in contact with a shape of which the scene has no other";
    case STATUS_ERROR:
        break;
    }
    UNREACHABLE();
}

const char *result_title(const Result *result, Arena *arena)
{
    return arena_format(arena, "%s%s %s%s", context_of(result, arena), result->a->id, result_verb(result),
                        result->b ? result->b->id : "");
}

const char *result_measure(const Result *result, Arena *arena)
{
    if (!result->measured || result->is_duplicate || result->status == STATUS_TOUCH)
        return "";
    if (result->status == STATUS_NEAR)
        return arena_format(arena, ": the gap is %s, and should be %s", length_text(result->length).text,
                            length_text(result->clearance).text);
    return arena_format(arena, " by %s%s", result->depth_is_bound ? "at most " : "", length_text(result->length).text);
}

const char *result_caption(const Result *result, Arena *arena)
{
    NumberText length = number_rounded(result->length, 3);
    if (result->is_duplicate || !result->measured)
        return result_kind(result);
    if (result->status == STATUS_NEAR)
        return arena_format(arena, "gap %s, should be %s", length.text, number_rounded(result->clearance, 3).text);
    if (result->status == STATUS_TOUCH)
        return "touching";
    return arena_format(arena, "%s by %s%s", status_name(result->status), result->depth_is_bound ? "at most " : "",
                        length.text);
}

Ranked result_rank(const Result *result)
{
    double length = result->status == STATUS_NEAR ? result->clearance - result->length : result->length;
    length = length_in((Length){length, result->a->labels->group->unit}, UNIT_MILLIMETRE);
    int kind = result->status == STATUS_TOUCH ? 2 : result->status == STATUS_NEAR;
    return (Ranked){kind + 3 * result->is_warning, result->measured ? -length : 0};
}

/* All that follows the second shape's label. */
static const char *measures_text(const Result *result, const char *mover, Arena *arena)
{
    int dims = result->a->dims;
    const char *measure = result_measure(result, arena);
    if (result->status == STATUS_SEPARATE)
        return arena_format(arena, "%s along %s", measure, vector_text(result->axis, dims, arena));
    const char *at = arena_format(arena, " at %s", vector_text(result_point(result), dims, arena));
    if (result->has_hit)
        at = arena_format(arena, "%s, %s along the shot", at, length_text(result->hit_distance).text);
    bool is_near = result->status == STATUS_NEAR;
    const char *text = arena_format(arena, "%s%s", is_near ? at : measure, is_near ? measure : at);
    if (result->is_duplicate)
        return arena_format(arena, "%s; remove %s", text, mover);
    Vec3 move = result_move(result);
    if (largest3(move) == 0 || !result_is_finding(result))
        return text;
    /* Such a move clears the worst place, and another may be left. */
    bool is_least = result->at_boundary || (is_near && !(result->a->convex && result->b->convex));
    return arena_format(arena, "%s; move %s by %s%s", text, mover, is_least ? "at least " : "",
                        vector_text(move, dims, arena));
}

void result_sentence_parts(const Result *result, Arena *arena, const char *parts[3])
{
    assert(!result->error);
    const char *context = context_of(result, arena), *a = shape_label(result->a, arena),
               *b = result->b ? shape_label(result->b, arena) : "";
    bool a_moves = result_mover(result) == result->a;
    bool allowed = !result->collides && (result->status == STATUS_TOUCH || result->status == STATUS_OVERLAP);
    const char *mover = a_moves ? a : b, *rest = result->measured ? measures_text(result, mover, arena) : "";
    rest = allowed ? arena_format(arena, "%s (allowed)", rest) : rest;
    parts[0] = arena_format(arena, "%s%s %s", context, a, result_verb(result));
    parts[1] = b;
    parts[2] = rest;
    if (!a_moves) {
        parts[0] = context;
        parts[1] = a;
        parts[2] = arena_format(arena, " %s%s%s", result_verb(result), b, rest);
    }
}

const char *result_sentence(const Result *result, Arena *arena)
{
    if (result->error)
        return arena_format(arena, "%s%s", context_of(result, arena), result->error->text);
    const char *parts[3];
    result_sentence_parts(result, arena, parts);
    return arena_format(arena, "%s%s%s", parts[0], parts[1], parts[2]);
}

const char *counted(uint64_t count, const char *noun, Arena *arena)
{
    return arena_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *tally_sentence(const Tally *tally, Arena *arena)
{
    const char *text = arena_format(arena, "%s in %s", counted(tally->findings, "finding", arena),
                                    counted(tally->shapes, "shape", arena));
    if (tally->findings > tally->failing)
        text = arena_format(arena, "%s, %" PRIu64 " of them only %s", text, tally->findings - tally->failing,
                            tally->findings - tally->failing == 1 ? "a warning" : "warnings");
    if (tally->has_baseline)
        text = arena_format(arena, "%s; %" PRIu64 " known, %" PRIu64 " resolved", text, tally->known, tally->resolved);
    if (tally->errors)
        text = arena_format(arena, "%s; %s", text, counted(tally->errors, "error", arena));
    if (tally->warnings)
        text = arena_format(arena, "%s; %s%s", text, counted(tally->warnings, "warning", arena),
                            tally->fails_on_warnings ? ", so the run fails under --strict" : "");
    return text;
}

const char *entry_phrase(const AccountEntry *entry, Arena *arena)
{
    const char *text = arena_format(arena, "%s%s%s: %" PRIu64, entry->what, entry->layer ? " on " : "",
                                    or_empty(entry->layer), entry->count);
    if (entry->line)
        text = arena_format(arena, "%s, %s line %" PRIu64, text, entry->count > 1 ? "from" : "on", entry->line);
    return entry->option ? arena_format(arena, "%s; check with %s", text, entry->option) : text;
}

const char *diagnostic_text(const Diagnostic *diagnostic, Arena *arena)
{
    return diagnostic_is_error(diagnostic)
               ? diagnostic->text
               : arena_format(arena, "%s [%s]", diagnostic->text, warning_name(diagnostic->code));
}

const char *diagnostic_line(const Diagnostic *diagnostic, Arena *arena)
{
    Buffer line = {0};
    diagnostic_write(&line, diagnostic);
    const char *text = arena_text(arena, line.items, line.count - 1);
    RELEASE(line);
    return text;
}
