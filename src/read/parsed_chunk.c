#include "read/parsed_chunk.h"
#include "base/limits.h"

void parsed_begin(ParsedChunk *parsed, const Input *input)
{
    parsed->input = input;
    parsed->options = input->options;
    arena_rewind(&parsed->arena, parsed->adopted);
    arena_clear(&parsed->scratch);
    parsed->items.count = 0;
    string_map_release(&parsed->entry_items);
    arena_clear(&parsed->entry_keys);
    parsed->json = NULL;
    parsed->open_meshes = NULL;
    parsed->format = input->format;
    parsed->unit = input->options->unit;
    parsed->layers_ignore_case = parsed->serves_others = false;
    parsed->angles = (AngleLog){0};
    parsed->srids = (SridLog){0};
    parsed->builder = (ShapeBuilder){&parsed->arena, &parsed->scratch, .keep_params = input->options->keep_params};
    parsed->no_labels = NULL;
    memset(parsed->recent_labels, 0, sizeof parsed->recent_labels);
}

/* Until now the entry's message has only named the first shape. */
static void word_open_meshes(ParsedChunk *parsed, bool are_all)
{
    AccountEntry *entry = parsed->open_meshes;
    const char *which = parsed_format(parsed, "a mesh, %s, is", entry->message);
    if (entry->count > 1)
        which = parsed_format(parsed, "%s%llu meshes, such as %s, are", are_all ? "" : "at least ",
                              (unsigned long long)entry->count, entry->message);
    entry->message = parsed_format(parsed,
                                   "%s open, and a shape wholly inside an open mesh is not found; close the holes, or "
                                   "pass --ignore-warning open-mesh if a surface is meant",
                                   which);
}

void input_parse(const Input *input, const Chunk *chunk, ParsedChunk *parsed)
{
    parsed_begin(parsed, input);
    if (input->format && (chunk->text.count || !chunk->problem))
        input->format->parse(parsed, chunk);
    if (parsed->open_meshes)
        word_open_meshes(parsed, chunk->last);
    if (text_take_decoding_failure())
        parsed_error(parsed, 0,
                     "some text is not UTF-8, and this system's iconv lacks " STRAY_BYTE_ENCODING
                     "; save the file as UTF-8");
    const char *problem = chunk->rest ? input_problem(input) : chunk->problem;
    if (problem)
        parsed_error(parsed, input->problem_line, "%s", problem);
}

void parsed_release(ParsedChunk *parsed)
{
    arena_release(&parsed->arena);
    arena_release(&parsed->scratch);
    RELEASE(parsed->items);
    string_map_release(&parsed->entry_items);
    RELEASE(parsed->entry_key);
    arena_release(&parsed->entry_keys);
}

const char *parsed_format(ParsedChunk *parsed, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&parsed->arena, format, arguments);
    va_end(arguments);
    return text;
}

VPRINTF_LIKE(3)
static const Diagnostic *new_diagnostic(ParsedChunk *parsed, Location location, const char *format, va_list arguments)
{
    Diagnostic *diagnostic = NEW(&parsed->arena, Diagnostic, 1);
    location.file = location.file ? location.file : parsed->input->name;
    *diagnostic = (Diagnostic){location, arena_vformat(&parsed->arena, format, arguments)};
    return diagnostic;
}

const Diagnostic *parsed_diagnostic(ParsedChunk *parsed, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *diagnostic = new_diagnostic(parsed, location, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void parsed_error(ParsedChunk *parsed, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    parsed_add(parsed,
               (Item){ITEM_ERROR, .diagnostic = new_diagnostic(parsed, (Location){.line = line}, format, arguments)});
    va_end(arguments);
}

static const char *entry_text(ParsedChunk *parsed, Span text)
{
    return text.start ? text_import(&parsed->arena, (Span){text.start, MIN(text.length, LIMIT_TEXT_BYTES)}) : NULL;
}

AccountEntry *parsed_enter(ParsedChunk *parsed, EntryKind kind, Span what, Span name, const char *layer, uint64_t line)
{
    const char *key = account_key(&parsed->entry_key, kind, what, name, span_of(layer));
    StringMapEntry *known = string_map_add(&parsed->entry_items, key, &parsed->entry_keys);
    if (!known->value) {
        AccountEntry entry = {kind, entry_text(parsed, what), entry_text(parsed, name),
                              entry_text(parsed, span_of(layer)), .line = line};
        parsed_add(parsed, (Item){ITEM_ENTRY, .entry = arena_copy(&parsed->arena, &entry, sizeof entry)});
        known->value = parsed->items.count;
    }
    const Item *item = &parsed->items.items[known->value - 1];
    assert(item->kind == ITEM_ENTRY);
    item->entry->count++;
    return item->entry;
}

static const Diagnostic *shape_diagnostic(ParsedChunk *parsed, const Tags *tags, const char *problem)
{
    assert(problem);
    Location location = {tags->source, tags->line, 0};
    if (!tags->id.length)
        return parsed_diagnostic(parsed, location, "shape: %s", problem);
    return parsed_diagnostic(parsed, location, "shape '%s': %s", parsed_excerpt(parsed, tags->id), problem);
}

static const char *kept_text(ParsedChunk *parsed, Span text)
{
    return text.length ? text_import(&parsed->arena, text) : NULL;
}

static inline bool is_label(const char *label, Span text)
{
    return label ? span_is(text, label) : !text.length;
}

/* `old` if it fits, which may be NULL. */
static const LabelGroup *group_for(ParsedChunk *parsed, const Tags *tags, const LabelGroup *old)
{
    const char *source = tags->source ? tags->source : parsed->input->name;
    bool same_layer = old && is_label(old->layer, tags->layer);
    if (same_layer && is_label(old->class_name, tags->class_name) && old->uncertainty == tags->uncertainty &&
        old->source == source && old->y_down == tags->y_down && old->is_flattened == tags->is_flattened &&
        old->properties == tags->properties && old->ancestors == tags->ancestors && old->kind == tags->kind &&
        old->unit == parsed->unit)
        return old;
    LabelGroup *group = NEW(&parsed->arena, LabelGroup, 1);
    *group = (LabelGroup){.layer = same_layer ? old->layer : kept_text(parsed, tags->layer),
                          .class_name = kept_text(parsed, tags->class_name),
                          .file = parsed->input->file,
                          .source = source,
                          .properties = tags->properties,
                          .ancestors = tags->ancestors,
                          .uncertainty = tags->uncertainty,
                          .kind = tags->kind,
                          .unit = parsed->unit,
                          .y_down = tags->y_down,
                          .is_flattened = tags->is_flattened,
                          .is_of_model = parsed->format && parsed->format->holds_parts,
                          .layers_ignore_case = parsed->layers_ignore_case};
    return group;
}

__attribute__((noinline)) static const Labels *find_labels(ParsedChunk *parsed, const Tags *tags, const char *id)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < tags->layer.length; i++)
        hash = hash * 31 + (unsigned char)tags->layer.start[i];
    for (size_t i = 0; i < tags->class_name.length; i++)
        hash = hash * 31 + (unsigned char)tags->class_name.start[i];
    const Labels **slot = &parsed->recent_labels[hash % COUNT_OF(parsed->recent_labels)], *old = *slot;
    const LabelGroup *group = group_for(parsed, tags, old ? old->group : NULL);
    if (old && old->group == group && is_label(old->name, tags->name))
        return old;
    bool name_is_id = tags->name.start == tags->id.start && tags->name.length == tags->id.length;
    Labels *labels = NEW(&parsed->arena, Labels, 1);
    *labels = (Labels){name_is_id ? id : kept_text(parsed, tags->name), group};
    *slot = labels;
    return labels;
}

static inline bool is_unlabelled(const Tags *tags)
{
    return !(tags->name.length | tags->layer.length | tags->class_name.length) && tags->uncertainty == 0 &&
           !tags->source && !tags->y_down && !tags->properties && !tags->ancestors && tags->kind == KIND_OBJECT;
}

static inline const Labels *labels_for(ParsedChunk *parsed, const Tags *tags, const char *id)
{
    if (!is_unlabelled(tags))
        return find_labels(parsed, tags, id);
    if (!parsed->no_labels)
        parsed->no_labels = find_labels(parsed, tags, id);
    return parsed->no_labels;
}

static inline bool tags_usable(ParsedChunk *parsed, const Tags *tags)
{
    size_t longest = MAX(MAX(tags->id.length, tags->name.length), MAX(tags->layer.length, tags->class_name.length));
    if (MAX(longest, tags->scene.length) > LIMIT_TEXT_BYTES)
        parsed->builder.problem = parsed_format(
            parsed, "its id, name, layer, class or scene is past the limit of %d bytes; shorten it", LIMIT_TEXT_BYTES);
    else if (!(tags->uncertainty >= 0 && tags->uncertainty <= LIMIT_MAGNITUDE))
        parsed->builder.problem =
            "the uncertainty is negative, not finite or past the magnitude limit; give a length of 0 or more";
    else
        return true;
    return false;
}

static Shape *label(ParsedChunk *parsed, const Tags *tags, const char *id, Shape *shape)
{
    if (shape) {
        shape->id = id;
        shape->line = (uint32_t)MIN(tags->line, UINT32_MAX);
        shape->labels = labels_for(parsed, tags, id);
        shape->certain = tags->uncertainty == 0;
    }
    return shape;
}

__attribute__((noinline)) static Shape *label_flattened(ParsedChunk *parsed, Tags tags, const char *id,
                                                        const ShapeDef *def)
{
    tags.uncertainty += def_curve_error(def);
    return label(parsed, &tags, id, shape_make(&parsed->builder, def));
}

static Shape *make_shape(ParsedChunk *parsed, const Tags *tags, const ShapeDef *def)
{
    if (!tags_usable(parsed, tags))
        return NULL;
    const char *id = kept_text(parsed, tags->id); /* first, so that it shares a cache line with the shape */
    if (def->curve_error > 0 || def->part_count)
        return label_flattened(parsed, *tags, id, def);
    return label(parsed, tags, id, shape_make(&parsed->builder, def));
}

static bool drops(const ParsedChunk *parsed, const Tags *tags, bool are_whole)
{
    const Filters *filters = &parsed->options->filters;
    if (!filters->kept.count && !filters->excluded.count)
        return false;
    Arena arena = {0};
    LabelGroup group = {text_import(&arena, tags->layer), text_import(&arena, tags->class_name),
                        .properties = tags->properties, .ancestors = tags->ancestors,
                        .layers_ignore_case = parsed->layers_ignore_case};
    Shape stand_in = {.id = text_import(&arena, tags->id),
                      .labels = &(Labels){text_import(&arena, tags->name), &group}};
    /* A label that is missing may be the very fault, so it is no reason to drop the shape. */
    bool dropped = *group.layer && !filters_want_layer(filters, group.layer, group.layers_ignore_case);
    for (const Pattern *pattern = filters->excluded.items; pattern != END(filters->excluded); pattern++)
        dropped |= selector_applies(&pattern->selector, &stand_in) && selector_matches(&pattern->selector, &stand_in);
    bool is_judged = filters->kept.count > 0;
    for (const Pattern *pattern = filters->kept.items; pattern != END(filters->kept); pattern++)
        is_judged &= (are_whole || selector_applies(&pattern->selector, &stand_in)) &&
                     !selector_matches(&pattern->selector, &stand_in);
    dropped = (dropped || is_judged) && !patterns_match_shape(&filters->boundaries, &stand_in);
    arena_release(&arena);
    return dropped;
}

bool parsed_drops(const ParsedChunk *parsed, const Tags *tags)
{
    return drops(parsed, tags, false);
}

bool parsed_drops_whole(const ParsedChunk *parsed, const Tags *tags)
{
    return drops(parsed, tags, true);
}

__attribute__((noinline)) static void tell_mishaps(ParsedChunk *parsed, const Tags *tags)
{
    ShapeBuilder *builder = &parsed->builder;
    bool wanted = !parsed_drops(parsed, tags);
    for (size_t i = 0; wanted && i < builder->losses.count; i++)
        parsed_add(parsed, (Item){ITEM_ERROR, .diagnostic = shape_diagnostic(parsed, tags, builder->losses.items[i])});
    if (wanted && builder->repair) {
        const char *message = shape_diagnostic(parsed, tags, builder->repair)->text;
        AccountEntry *entry = parsed_enter(parsed, ENTRY_DOUBT, span_of("repair"), span_of(message), NULL, tags->line);
        entry->code = WARN_REPAIRED;
        entry->message = message;
        entry->source = tags->source;
    }
    builder->repair = NULL;
    builder->losses.count = 0;
}

/* Gives what the builder has repaired or lost since the last shape as messages about this one. */
static inline void take_mishaps(ParsedChunk *parsed, const Tags *tags)
{
    if (parsed->builder.repair || parsed->builder.losses.count)
        tell_mishaps(parsed, tags);
}

__attribute__((noinline)) static void count_open_mesh(ParsedChunk *parsed, const Tags *tags)
{
    if (parsed_drops_whole(parsed, tags))
        return;
    AccountEntry *entry = parsed_enter(parsed, ENTRY_DOUBT, span_of("open mesh"), (Span){0}, NULL, tags->line);
    if (parsed->open_meshes)
        return;
    parsed->open_meshes = entry;
    entry->code = WARN_OPEN_MESH;
    entry->source = tags->source;
    entry->message = tags->id.length ? parsed_format(parsed, "'%s'", parsed_excerpt(parsed, tags->id)) : "this one";
}

static inline void take_open_mesh(ParsedChunk *parsed, const Tags *tags, const Shape *shape)
{
    if (shape && shape_needs_triangles(shape) && shape_has_open_mesh(shape))
        count_open_mesh(parsed, tags);
}

void parsed_refuse_shape(ParsedChunk *parsed, const Tags *tags, const char *problem)
{
    take_mishaps(parsed, tags);
    parsed_add(parsed, (Item){ITEM_BAD_SHAPE,
                              .diagnostic = parsed_drops(parsed, tags) ? NULL : shape_diagnostic(parsed, tags, problem),
                              .scene = kept_text(parsed, tags->scene)});
}

static void add_labelled(ParsedChunk *parsed, const Tags *tags, Shape *shape)
{
    take_mishaps(parsed, tags);
    take_open_mesh(parsed, tags, shape);
    if (shape)
        parsed_add(parsed, (Item){ITEM_SHAPE, .shape = shape, .scene = kept_text(parsed, tags->scene)});
    else
        parsed_refuse_shape(parsed, tags, parsed->builder.problem);
}

void parsed_add_shape(ParsedChunk *parsed, const Tags *tags, const ShapeDef *def)
{
    add_labelled(parsed, tags, make_shape(parsed, tags, def));
}

void parsed_add_made(ParsedChunk *parsed, const Tags *tags, Shape *shape)
{
    add_labelled(parsed, tags,
                 tags_usable(parsed, tags) ? label(parsed, tags, kept_text(parsed, tags->id), shape) : NULL);
}

void parsed_add_bounds(ParsedChunk *parsed, Tags tags, const ShapeDef *def)
{
    if (!parsed->options->keep_bounds)
        return;
    tags = (Tags){span_of(BOUNDS_ID),    .scene = tags.scene, .line = tags.line,
                  .source = tags.source, .kind = KIND_BOUNDS, .y_down = tags.y_down};
    Shape *shape = make_shape(parsed, &tags, def);
    if (shape)
        parsed_add(parsed, (Item){ITEM_BACKDROP, .shape = shape, .scene = kept_text(parsed, tags.scene)});
    else
        parsed_add(parsed, (Item){ITEM_ERROR, .diagnostic = shape_diagnostic(parsed, &tags, parsed->builder.problem)});
}

void parsed_add_left_out(ParsedChunk *parsed, Tags tags, const Vec2 *points, size_t count)
{
    if (!parsed->options->keep_left_out || parsed_drops(parsed, &tags))
        return;
    tags.id = tags.id.length ? tags.id : span_of("not checked");
    tags.kind = KIND_LEFT_OUT;
    Shape *shape =
        make_shape(parsed, &tags, &(ShapeDef){SHAPE_POLYLINE, 2, .coordinates = (const void *)points, count});
    if (shape) /* else there is nothing to see */
        parsed_add(parsed, (Item){ITEM_BACKDROP, .shape = shape, .scene = kept_text(parsed, tags.scene)});
}

ListedPair *parsed_add_pair(ParsedChunk *parsed, uint64_t line, Span id)
{
    ListedPair *pair = NEW(&parsed->arena, ListedPair, 1);
    *pair = (ListedPair){.location = {parsed->input->name, line, 0}};
    if (id.length > LIMIT_TEXT_BYTES)
        pair->error = parsed_diagnostic(parsed, pair->location,
                                        "the pair's id is past the limit of %d bytes; shorten it", LIMIT_TEXT_BYTES);
    else if (id.start)
        pair->id = text_import(&parsed->arena, id);
    parsed_add(parsed, (Item){ITEM_PAIR, .pair = pair});
    return pair;
}

void parsed_set_side(ParsedChunk *parsed, ListedPair *pair, int side, Tags *tags, const ShapeDef *def,
                     const char *problem)
{
    static const char names[2][8] = {"a", "b"};
    assert(side == 0 || side == 1);
    const char *name = names[side];
    Shape *shape = pair->shapes[side] = def ? make_shape(parsed, tags, def) : NULL;
    take_mishaps(parsed, tags);
    take_open_mesh(parsed, tags, shape);
    if (shape) {
        shape->id = shape->id ? shape->id : name;
        return;
    }
    tags->id = tags->id.length ? tags->id : span_of(name);
    if (def)
        problem = parsed->builder.problem;
    pair->error =
        shape_diagnostic(parsed, tags, problem ? problem : "its geometry is empty; give one, or leave the pair out");
}

#define FULL_TURN_AS_TYPED 6.2832

static bool is_multiple(double value, double step, double slack)
{
    return fabs(value - step * round(value / step)) <= slack;
}

void parsed_bare_angle(ParsedChunk *parsed, double angle, uint64_t line, Rotation *rotation)
{
    AngleLog *log = &parsed->angles;
    rotation->kind = parsed->options->angle_unit == ANGLES_RADIANS ? ROTATION_RADIANS : ROTATION_DEGREES;
    rotation->values[0] = angle;
    log->largest = greater(log->largest, fabs(angle));
    if (log->largest > FULL_TURN_AS_TYPED || fabs(angle) < 0.1 || parsed->options->angle_unit != ANGLES_UNSET ||
        is_multiple(angle, 0.25, 1e-9))
        return;
    log->line = log->line ? log->line : line;
    log->fractional++;
    log->telling += !is_multiple(angle, 0.01, 1e-9) || is_multiple(angle, M_PI / 12, 0.005);
}

void angle_log_add(AngleLog *total, const AngleLog *part)
{
    *total = (AngleLog){greater(total->largest, part->largest), total->fractional + part->fractional,
                        total->telling + part->telling, total->line ? total->line : part->line};
}

bool angles_look_like_radians(const AngleLog *log)
{
    return log->largest <= FULL_TURN_AS_TYPED && (log->telling > 0 || log->fractional >= 3);
}

void srid_log_add(SridLog *total, SridLog part)
{
    if (!total->first || (!total->other && total->first == part.first && part.other))
        *total = part;
    else if (!total->other && part.first && part.first != total->first)
        *total = (SridLog){total->first, part.first, total->line, part.line};
}
