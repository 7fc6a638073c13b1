#include "base/names.h"
#include "base/text.h"

static NameSlot *probe(const Names *names, const char *name)
{
    size_t at = (size_t)text_hash(name, 0) & (names->capacity - 1);
    while (names->slots[at].name && strcmp(names->slots[at].name, name) != 0)
        at = (at + 1) & (names->capacity - 1);
    return &names->slots[at];
}

NameSlot *names_find(const Names *names, const char *name)
{
    NameSlot *slot = names->count ? probe(names, name) : NULL;
    return slot && slot->name ? slot : NULL;
}

NameSlot *names_add(Names *names, const char *name, Arena *keep)
{
    if (2 * names->count >= names->capacity) {
        Names larger = {.count = names->count, .capacity = names->capacity ? 2 * names->capacity : 16};
        larger.slots = mem_zeroed(larger.capacity * sizeof *larger.slots);
        for (size_t i = 0; i < names->capacity; i++)
            if (names->slots[i].name)
                *probe(&larger, names->slots[i].name) = names->slots[i];
        free(names->slots);
        *names = larger;
    }
    NameSlot *slot = probe(names, name);
    if (!slot->name) {
        slot->name = keep ? arena_text(keep, name, strlen(name)) : name;
        names->count++;
    }
    return slot;
}

void names_release(Names *names)
{
    free(names->slots);
    *names = (Names){0};
}
