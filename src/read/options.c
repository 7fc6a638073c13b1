#include "read/options.h"
#include "base/text.h"

enum { LAYERS_LOGGED = 1000 };

static bool note_use(Pattern *pattern, bool matches)
{
    if (matches && !pattern->used)
        pattern->used = true;
    return matches;
}

bool patterns_match_layer(const Patterns *patterns, const char *layer)
{
    bool any = false;
    for (size_t i = 0; i < patterns->count; i++)
        any |= note_use(&patterns->items[i], glob_matches(patterns->items[i].selector.glob, layer));
    return any;
}

bool patterns_match_shape(const Patterns *patterns, const Shape *shape)
{
    bool any = false;
    for (size_t i = 0; i < patterns->count; i++)
        any |= note_use(&patterns->items[i], selector_matches(&patterns->items[i].selector, shape));
    return any;
}

static bool any_glob_matches(const Patterns *patterns, const char *layer)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (glob_matches(patterns->items[i].selector.glob, layer))
            return true;
    return false;
}

bool layer_is_wanted(const ReadOptions *options, const char *layer)
{
    if (any_glob_matches(&options->boundaries, layer) || any_glob_matches(&options->hole_layers, layer))
        return true;
    return (!options->kept_layers.count || any_glob_matches(&options->kept_layers, layer)) &&
           !any_glob_matches(&options->excluded_layers, layer);
}

typedef struct {
    LayerLog *log;
    const char *layer;
} Entry;

static void add_entry(void *context)
{
    Entry *entry = context;
    if (entry->log->names.count < LAYERS_LOGGED)
        names_add(&entry->log->names, entry->layer, &entry->log->arena);
}

void layer_log_add(LayerLog *log, const char *layer)
{
    if (!log || !layer)
        return;
    pthread_mutex_lock(&log->lock);
    bool added = mem_try(add_entry, &(Entry){log, layer});
    pthread_mutex_unlock(&log->lock);
    if (!added)
        mem_fail();
}

const char *chosen_column(const ReadOptions *options, const char *role)
{
    for (size_t i = options->columns.count; i-- > 0;)
        if (text_is(options->columns.items[i].role, role))
            return options->columns.items[i].column;
    return NULL;
}
