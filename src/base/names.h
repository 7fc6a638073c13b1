/* A hash table from text to numbers. It does not own the texts. A zeroed table is empty. */
#pragma once
#include "base/arena.h"

typedef struct {
    const char *name;
    size_t value;
} NameSlot;

typedef struct {
    NameSlot *slots;
    size_t count, capacity;
} Names;

/* NULL if the name is not there. */
NameSlot *names_find(const Names *names, const char *name);

/* The name's slot, valid until the next call. A new one has the value 0, and the name copied into `keep` if that
 * is given. */
NameSlot *names_add(Names *names, const char *name, Arena *keep);
void names_release(Names *names);
