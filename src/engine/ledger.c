#include "engine/ledger.h"
#include "read/sniff.h"
#include "report/report.h"

/* A file can have a new key or layer in every record. Past this many, only the entries that warn are kept. */
enum { MOST_QUIET_ENTRIES = 10000, LAYERS_LISTED = 30, CLASSES_KEPT = 1000 };

struct LayerTally {
    const char *name;
    uint64_t shapes;
    LIST(ClassCount) classes;
    StringMap class_numbers; /* from 1 */
};

static const char *copy_text(Ledger *ledger, const char *text)
{
    return text ? arena_text(&ledger->arena, text, strlen(text)) : NULL;
}

static LayerTally *layer_tally(Ledger *ledger, const char *layer)
{
    StringMapEntry *number = string_map_add(&ledger->layer_numbers, or_empty(layer), &ledger->arena);
    if (!number->value) {
        PUSH(ledger->layers, (LayerTally){.name = layer ? number->name : NULL});
        number->value = ledger->layers.count;
    }
    return &ledger->layers.items[number->value - 1];
}

static void send(Ledger *ledger, Diagnostic diagnostic, JobContext *job)
{
    ledger->has_errors |= diagnostic_is_error(&diagnostic);
    if (!ledger->is_tentative) {
        job_diagnostic(job, &diagnostic);
    } else if (ledger->held.count < MOST_QUIET_ENTRIES) {
        diagnostic.location.file = copy_text(ledger, diagnostic.location.file);
        diagnostic.text = copy_text(ledger, diagnostic.text);
        PUSH_IN(&ledger->arena, ledger->held, diagnostic);
    }
}

/* Whether the chunk shows that its file is meant for satcheck: by a shape, or by being a level or the like. */
static bool is_for_us(const ParsedChunk *parsed)
{
    for (const Item *item = parsed->items.items; item != END(parsed->items); item++)
        if (item->kind == ITEM_SHAPE || (item->kind == ITEM_BAD_SHAPE && !item->diagnostic) ||
            (item->kind == ITEM_PAIR && (item->pair->shapes[0] || item->pair->shapes[1])))
            return !parsed->serves_others;
    return parsed->format && parsed->format != parsed->input->format && parsed->format->extensions &&
           !parsed->serves_others;
}

static void take_entry(Ledger *ledger, const AccountEntry *entry, const char *file, JobContext *job)
{
    const char *key =
        account_key(&ledger->key, entry->kind, span_of(entry->what), span_of(entry->name), span_of(entry->layer));
    StringMapEntry *number = string_map_find(&ledger->entry_numbers, key);
    if (!number && entry->code == NO_WARNING && ledger->entries.count >= MOST_QUIET_ENTRIES)
        return;
    if (!number) {
        PUSH(ledger->entries, (AccountEntry){entry->kind, copy_text(ledger, entry->what),
                                             copy_text(ledger, entry->name), copy_text(ledger, entry->layer),
                                             .line = entry->line, .option = copy_text(ledger, entry->option)});
        number = string_map_add(&ledger->entry_numbers, key, &ledger->arena);
        number->value = ledger->entries.count;
    }
    AccountEntry *kept = &ledger->entries.items[number->value - 1];
    kept->count += entry->count;
    if (kept->code == NO_WARNING && entry->code != NO_WARNING) {
        kept->code = entry->code;
        kept->message = copy_text(ledger, entry->message);
        send(ledger, (Diagnostic){{entry->source ? entry->source : file, entry->line, 0}, kept->message, kept->code},
             job);
    }
}

static void stop_holding(Ledger *ledger, JobContext *job)
{
    ledger->is_tentative = false;
    for (size_t i = 0; i < ledger->held.count; i++)
        job_diagnostic(job, &ledger->held.items[i]);
}

static void take_shared(Ledger *ledger, const SharedValue *shared, const char *file, JobContext *job)
{
    if (shared->spans_scenes && ledger->joins_scenes)
        return;
    SharedValues *firsts = ledger->in_scene && !shared->spans_scenes ? &ledger->of_scene : &ledger->of_file;
    for (const SharedValue *first = firsts->items; first != END(*firsts); first++)
        if (first->topic == shared->topic) {
            if (first->value != shared->value)
                take_entry(ledger, &shared->warning, file, job);
            return;
        }
    PUSH_IN(&ledger->arena, *firsts, (SharedValue){shared->topic, shared->value});
}

void ledger_take_chunk(Ledger *ledger, const ParsedChunk *parsed, JobContext *job)
{
    const char *file = parsed->input->name;
    bool lists_layers = parsed->options->lists_layers;
    const char *last_layer = NULL, *last_class = NULL;
    if (ledger->is_tentative && is_for_us(parsed))
        stop_holding(ledger, job);
    for (const Item *item = parsed->items.items; item != END(parsed->items); item++) {
        if (item->kind == ITEM_SHAPE) {
            const char *layer = lists_layers ? item->shape->labels->group->layer : NULL;
            const char *class_name = lists_layers ? item->shape->labels->group->class_name : NULL;
            if (class_name && class_name != last_class && ledger->classes.count < CLASSES_KEPT)
                string_map_add(&ledger->classes, last_class = class_name, &ledger->arena);
            if (layer && layer != last_layer)
                take_entry(ledger, &(AccountEntry){ENTRY_LAYER, .layer = last_layer = layer}, file, job);
        } else if (item->kind == ITEM_ENTRY) {
            take_entry(ledger, item->entry, file, job);
        } else if (item->kind == ITEM_SHARED_VALUE) {
            take_shared(ledger, item->shared, file, job);
        } else if (item->kind == ITEM_SCENE_BEGIN || item->kind == ITEM_SCENE_END) {
            ledger->in_scene = item->kind == ITEM_SCENE_BEGIN && !ledger->joins_scenes;
            ledger->of_scene.count = 0;
        } else if (item_error(item)) {
            send(ledger, *item_error(item), job);
        }
    }
    /* A chunk that holds no document has only its container's format. */
    if (!ledger->format || parsed->format != parsed->input->format)
        ledger->format = parsed->format;
    ledger->unit = ledger->unit ? ledger->unit : parsed->unit;
    ledger->layers_ignore_case |= parsed->layers_ignore_case;
    ledger->serves_others |= parsed->serves_others;
    angle_log_add(&ledger->angles, &parsed->angles);
    srid_log_add(&ledger->srids, parsed->srids);
}

static void warn_of_skipping(const Ledger *ledger, const char *file, JobContext *job)
{
    const char *why = ledger->held.count ? ledger->held.items[0].text : NULL;
    job_warn(
        job, WARN_SKIPPED_FILE, (Location){file, why ? ledger->held.items[0].location.line : 0, 0},
        "it has no shapes, so it is skipped%s%.*s%s; leave it out with --include, or name it to see all its faults",
        why ? " (" : "", (int)strcspn(or_empty(why), ";"), or_empty(why), why ? ")" : "");
}

void ledger_finish(Ledger *ledger, const char *file, JobContext *job)
{
    bool is_skipped = ledger->is_tentative && !ledger->serves_others && !file_is_report(file);
    if (is_skipped && ledger->has_errors && file_is_damaged(file))
        stop_holding(ledger, job);
    else if (is_skipped)
        warn_of_skipping(ledger, file, job);
    if (ledger->srids.other)
        take_entry(ledger,
                   &(AccountEntry){ENTRY_DOUBT, "reference systems", .count = 1, .line = ledger->srids.other_line,
                                   .code = WARN_MIXED_UNITS,
                                   .message = arena_format(&ledger->arena,
                                                           "this geometry has SRID %d and an earlier one %d, but their "
                                                           "coordinates are compared as they are; transform all to one "
                                                           "system",
                                                           (int)ledger->srids.other, (int)ledger->srids.first)},
                   file, job);
    if (angles_look_like_radians(&ledger->angles))
        take_entry(ledger,
                   &(AccountEntry){ENTRY_DOUBT, "radians", .count = 1, .line = ledger->angles.line,
                                   .code = WARN_DOUBTFUL_READING,
                                   .message = "the angles are read as degrees, but they are all small and look like "
                                              "radians; pass --angle-unit rad, or --angle-unit deg to confirm"},
                   file, job);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *layers_phrase(const StringMap *layers, Arena *arena)
{
    const char **sorted = NEW(arena, const char *, layers->count), *text = "no shape has a layer";
    size_t count = 0;
    for (size_t i = 0; i < layers->capacity; i++)
        if (layers->slots[i].name)
            sorted[count++] = layers->slots[i].name;
    qsort(sorted, count, sizeof *sorted, compare_names);
    for (size_t i = 0; i < MIN(count, LAYERS_LISTED); i++)
        text = arena_format(arena, "%s '%s'%s", i ? text : "the layers are", sorted[i], i + 1 < count ? "," : "");
    return count > LAYERS_LISTED ? arena_format(arena, "%s and more", text) : text;
}

const char *ledger_layers_phrase(const Ledger *ledger, Arena *arena)
{
    StringMap layers = {0};
    for (const AccountEntry *entry = ledger->entries.items; entry != END(ledger->entries); entry++)
        if (entry->kind == ENTRY_LAYER)
            string_map_add(&layers, entry->layer, NULL);
    const char *phrase = layers.count ? arena_format(arena, " (%s)", layers_phrase(&layers, arena)) : "";
    string_map_release(&layers);
    return phrase;
}

void ledger_count_shape(Ledger *ledger, const Shape *shape)
{
    const LabelGroup *labels = shape->labels->group;
    ledger->box = ledger->shapes++ ? box3_join(ledger->box, shape_box(shape)) : shape_box(shape);
    ledger->dims = MAX(ledger->dims, shape->dims);
    LayerTally *layer = layer_tally(ledger, labels->layer);
    layer->shapes++;
    if (!labels->class_name)
        return;
    StringMapEntry *number = string_map_add(&layer->class_numbers, labels->class_name, &ledger->arena);
    if (!number->value) {
        PUSH_IN(&ledger->arena, layer->classes, (ClassCount){number->name, 0});
        number->value = layer->classes.count;
    }
    layer->classes.items[number->value - 1].shapes++;
}

void ledger_count_scene(Ledger *ledger, const char *id)
{
    PUSH_IN(&ledger->arena, ledger->scenes, copy_text(ledger, id));
}

FileAccount ledger_account(Ledger *ledger, const char *file)
{
    for (const AccountEntry *entry = ledger->entries.items; entry != END(ledger->entries); entry++)
        if (entry->kind == ENTRY_LAYER)
            layer_tally(ledger, entry->layer);
    LayerCount *layers = NEW(&ledger->arena, LayerCount, ledger->layers.count);
    for (size_t i = 0; i < ledger->layers.count; i++) {
        const LayerTally *tally = &ledger->layers.items[i];
        layers[i] = (LayerCount){tally->name, tally->shapes, tally->classes.items, tally->classes.count};
    }
    return (FileAccount){.file = file,
                         .format = ledger->format ? ledger->format->name : NULL,
                         .unit = ledger->unit,
                         .entries = {ledger->entries.items, ledger->entries.count},
                         .dims = ledger->dims,
                         .shapes = ledger->shapes,
                         .box = ledger->box,
                         .layers = layers,
                         .layer_count = ledger->layers.count,
                         .scenes = ledger->scenes.items,
                         .scene_count = ledger->scenes.count};
}

void ledger_release(Ledger *ledger)
{
    for (size_t i = 0; i < ledger->layers.count; i++)
        string_map_release(&ledger->layers.items[i].class_numbers);
    RELEASE(ledger->layers);
    RELEASE(ledger->entries);
    RELEASE(ledger->key);
    string_map_release(&ledger->entry_numbers);
    string_map_release(&ledger->classes);
    string_map_release(&ledger->layer_numbers);
    arena_release(&ledger->arena);
}
