#include "read/parcel.h"
#include "base/limits.h"

void parcel_begin(Parcel *parcel, const Input *input)
{
    parcel->input = input;
    parcel->options = input->options;
    arena_rewind(&parcel->arena, parcel->adopted);
    arena_clear(&parcel->scratch);
    parcel->items.count = parcel->topics.count = 0;
    parcel->angles = (AngleLog){0};
    parcel->workshop = (Workshop){&parcel->arena, &parcel->scratch, input->options->keep_measures, NULL};
    parcel->no_labels = NULL;
    memset(parcel->recent_labels, 0, sizeof parcel->recent_labels);
}

void parcel_release(Parcel *parcel)
{
    arena_release(&parcel->arena);
    arena_release(&parcel->scratch);
    RELEASE(parcel->items);
    RELEASE(parcel->topics);
}

const char *parcel_format(Parcel *parcel, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&parcel->arena, format, arguments);
    va_end(arguments);
    return text;
}

__attribute__((format(printf, 4, 0))) static const Note *new_note(Parcel *parcel, Place place, const char *topic,
                                                                  const char *format, va_list arguments)
{
    Note *note = NEW(&parcel->arena, Note, 1);
    place.file = place.file ? place.file : parcel->input->name;
    *note = (Note){place, !topic, topic, arena_vformat(&parcel->arena, format, arguments)};
    return note;
}

const Note *parcel_note(Parcel *parcel, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Note *note = new_note(parcel, place, NULL, format, arguments);
    va_end(arguments);
    return note;
}

void parcel_error(Parcel *parcel, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    parcel_add(parcel, (Item){ITEM_NOTE, .note = new_note(parcel, (Place){.line = line}, NULL, format, arguments)});
    va_end(arguments);
}

void parcel_warn(Parcel *parcel, uint64_t line, const char *topic, const char *format, ...)
{
    for (size_t i = 0; i < parcel->topics.count; i++)
        if (parcel->topics.items[i] == topic)
            return;
    PUSH(parcel->topics, topic);
    va_list arguments;
    va_start(arguments, format);
    parcel_add(parcel, (Item){ITEM_NOTE, .note = new_note(parcel, (Place){.line = line}, topic, format, arguments)});
    va_end(arguments);
}

static const Note *shape_note(Parcel *parcel, const Tags *tags, const char *problem)
{
    Place place = {tags->source, tags->line, 0};
    if (!tags->id.length)
        return parcel_note(parcel, place, "shape: %s", problem);
    return parcel_note(parcel, place, "shape '%s': %s", parcel_excerpt(parcel, tags->id), problem);
}

static const char *kept_text(Parcel *parcel, Span text)
{
    return text.length ? text_import(&parcel->arena, text) : NULL;
}

static inline bool is_label(const char *label, Span text)
{
    return label ? span_is(text, label) : !text.length;
}

/* `old` if it fits, which may be NULL. */
static const LabelGroup *group_for(Parcel *parcel, const Tags *tags, const LabelGroup *old)
{
    const char *source = tags->source ? tags->source : parcel->input->name;
    bool same_layer = old && is_label(old->layer, tags->layer);
    if (same_layer && is_label(old->class_name, tags->class_name) && old->uncertainty == tags->uncertainty &&
        old->source == source && old->y_down == tags->y_down)
        return old;
    LabelGroup *group = NEW(&parcel->arena, LabelGroup, 1);
    *group = (LabelGroup){same_layer ? old->layer : kept_text(parcel, tags->layer),
                          kept_text(parcel, tags->class_name),
                          parcel->input->file,
                          source,
                          tags->uncertainty,
                          tags->y_down};
    if (!same_layer)
        layer_log_add(parcel->options->layers, group->layer);
    return group;
}

__attribute__((noinline)) static const Labels *find_labels(Parcel *parcel, const Tags *tags, const char *id)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < tags->layer.length; i++)
        hash = hash * 31 + (unsigned char)tags->layer.start[i];
    for (size_t i = 0; i < tags->class_name.length; i++)
        hash = hash * 31 + (unsigned char)tags->class_name.start[i];
    const Labels **slot = &parcel->recent_labels[hash % COUNT_OF(parcel->recent_labels)], *old = *slot;
    const LabelGroup *group = group_for(parcel, tags, old ? old->group : NULL);
    if (old && old->group == group && is_label(old->name, tags->name))
        return old;
    bool name_is_id = tags->name.start == tags->id.start && tags->name.length == tags->id.length;
    Labels *labels = NEW(&parcel->arena, Labels, 1);
    *labels = (Labels){name_is_id ? id : kept_text(parcel, tags->name), group};
    *slot = labels;
    return labels;
}

static inline bool is_unlabelled(const Tags *tags)
{
    return !(tags->name.length | tags->layer.length | tags->class_name.length) && tags->uncertainty == 0 &&
           !tags->source && !tags->y_down;
}

static inline const Labels *labels_for(Parcel *parcel, const Tags *tags, const char *id)
{
    if (!is_unlabelled(tags))
        return find_labels(parcel, tags, id);
    if (!parcel->no_labels)
        parcel->no_labels = find_labels(parcel, tags, id);
    return parcel->no_labels;
}

static inline bool tags_usable(Parcel *parcel, const Tags *tags)
{
    size_t longest = MAX(MAX(tags->id.length, tags->name.length), MAX(tags->layer.length, tags->class_name.length));
    if (MAX(longest, tags->scene.length) > LIMIT_TEXT_BYTES)
        parcel->workshop.problem = parcel_format(
            parcel, "its id, name, layer, class or scene is past the limit of %d bytes; shorten it", LIMIT_TEXT_BYTES);
    else if (!(tags->uncertainty >= 0 && tags->uncertainty <= LIMIT_MAGNITUDE))
        parcel->workshop.problem =
            "the uncertainty is negative, not finite or past the magnitude limit; give a length of 0 or more";
    else
        return true;
    return false;
}

static Shape *label(Parcel *parcel, const Tags *tags, const char *id, Shape *shape)
{
    if (shape) {
        shape->id = id;
        shape->line = (uint32_t)MIN(tags->line, UINT32_MAX);
        shape->labels = labels_for(parcel, tags, id);
        shape->certain = tags->uncertainty == 0;
    }
    return shape;
}

static Shape *make_shape(Parcel *parcel, const Tags *tags, const Description *description)
{
    if (!tags_usable(parcel, tags))
        return NULL;
    const char *id = kept_text(parcel, tags->id); /* first, so that it shares a cache line with the shape */
    return label(parcel, tags, id, shape_make(&parcel->workshop, description));
}

void parcel_refuse_shape(Parcel *parcel, const Tags *tags, const char *problem)
{
    parcel_add(parcel, (Item){ITEM_BAD_SHAPE, .note = shape_note(parcel, tags, problem),
                              .scene = kept_text(parcel, tags->scene)});
}

static void add_labelled(Parcel *parcel, const Tags *tags, Shape *shape)
{
    if (shape)
        parcel_add(parcel, (Item){ITEM_SHAPE, .shape = shape, .scene = kept_text(parcel, tags->scene)});
    else
        parcel_refuse_shape(parcel, tags, parcel->workshop.problem);
}

void parcel_add_shape(Parcel *parcel, const Tags *tags, const Description *description)
{
    add_labelled(parcel, tags, make_shape(parcel, tags, description));
}

void parcel_add_made(Parcel *parcel, const Tags *tags, Shape *shape)
{
    add_labelled(parcel, tags,
                 tags_usable(parcel, tags) ? label(parcel, tags, kept_text(parcel, tags->id), shape) : NULL);
}

ListedPair *parcel_add_pair(Parcel *parcel, uint64_t line, Span id)
{
    ListedPair *pair = NEW(&parcel->arena, ListedPair, 1);
    *pair = (ListedPair){.place = {parcel->input->name, line, 0}};
    if (id.length > LIMIT_TEXT_BYTES)
        pair->error = parcel_note(parcel, pair->place, "the pair's id is past the limit of %d bytes; shorten it",
                                  LIMIT_TEXT_BYTES);
    else if (id.start)
        pair->id = text_import(&parcel->arena, id);
    parcel_add(parcel, (Item){ITEM_PAIR, .pair = pair});
    return pair;
}

void parcel_set_side(Parcel *parcel, ListedPair *pair, int side, Tags *tags, const Description *description,
                     const char *problem)
{
    static const char names[2][8] = {"a", "b"};
    const char *name = names[side];
    Shape *shape = pair->shapes[side] = description ? make_shape(parcel, tags, description) : NULL;
    if (shape) {
        shape->id = shape->id ? shape->id : name;
        return;
    }
    tags->id = tags->id.length ? tags->id : span_of(name);
    pair->error = shape_note(parcel, tags,
                             description ? parcel->workshop.problem
                             : problem   ? problem
                                         : "its geometry is empty; give one, or leave the pair out");
}

#define FULL_TURN_AS_TYPED 6.2832

static bool is_multiple(double value, double step, double slack)
{
    return fabs(value - step * round(value / step)) <= slack;
}

void parcel_bare_angle(Parcel *parcel, double angle, uint64_t line, Turn *turn)
{
    AngleLog *log = &parcel->angles;
    turn->kind = parcel->options->angle_unit == ANGLES_RADIANS ? TURN_RADIANS : TURN_DEGREES;
    turn->values[0] = angle;
    log->largest = greater(log->largest, fabs(angle));
    if (log->largest > FULL_TURN_AS_TYPED || fabs(angle) < 0.1 || parcel->options->angle_unit != ANGLES_UNSET ||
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
