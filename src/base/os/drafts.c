#include "base/os/drafts.h"

#include <stdatomic.h>
#include <stddef.h>

enum { MOST_DRAFTS = 32 };

static _Atomic(const char *) drafts[MOST_DRAFTS];

static void replace(const char *old, const char *new)
{
    for (size_t i = 0; i < MOST_DRAFTS; i++)
        if (drafts[i] == old) {
            drafts[i] = new;
            return;
        }
}

void drafts_add(const char *path)
{
    replace(NULL, path);
}

void drafts_forget(const char *path)
{
    replace(path, NULL);
}

void drafts_each(void (*function)(const char *path))
{
    for (size_t i = 0; i < MOST_DRAFTS; i++) {
        const char *path = drafts[i];
        if (path)
            function(path);
    }
}
