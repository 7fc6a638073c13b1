#include "base/files.h"
#include "base/string_map.h"
#include "base/text.h"

#include <errno.h>

void file_read_head(const char *path, char *head, size_t room)
{
    assert(room > 0);
    int fd = os_open_to_read(path);
    ptrdiff_t count = fd >= 0 ? os_read(fd, head, room - 1) : 0;
    head[MAX(count, 0)] = '\0';
    if (fd >= 0)
        os_close(fd);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_resolved(const char *path, Arena *arena)
{
    char real[OS_PATH_ROOM];
    if (os_real_path(path, real))
        return arena_text(arena, real, strlen(real));
    const char *name = path_name(path);
    if (!os_real_path(arena_format(arena, "%.*s.", (int)(name - path), path), real))
        return path;
    return arena_format(arena, "%s/%s", real, name);
}

const char *path_beside(const char *referrer, const char *path, Arena *arena)
{
    int folder = referrer && path[0] != '/' ? (int)(path_name(referrer) - referrer) : 0;
    char *joined = arena_format(arena, "%.*s%s", folder, or_empty(referrer), path);
    for (char *c = joined + folder; (c = strchr(c, '\\'));)
        *c = '/';
    return joined;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const FoundFile *)a)->path, ((const FoundFile *)b)->path);
}

typedef struct {
    const char *folder; /* ends in a slash */
    FoundFiles *entries;
    Arena *arena;
} Listing;

static void add_entry(void *context, const char *name)
{
    const Listing *listing = context;
    if (name[0] != '.')
        PUSH_IN(listing->arena, *listing->entries,
                (FoundFile){arena_format(listing->arena, "%s%s", listing->folder, name)});
}

/* Adds all its entries, in order. Returns an errno, or 0. */
static int read_entries(const char *path, FoundFiles *entries, Arena *arena)
{
    Listing listing = {path[strlen(path) - 1] == '/' ? path : arena_format(arena, "%s/", path), entries, arena};
    int error = os_list(path, add_entry, &listing) ? 0 : errno;
    if (entries->count)
        qsort(entries->items, entries->count, sizeof *entries->items, compare_paths);
    return error;
}

static void list_below(const char *path, StringMap *entered, FoundFiles *found, Arena *arena)
{
    if (string_map_add(entered, path_resolved(path, arena), NULL)->value++)
        return;
    FoundFiles entries = {0};
    int error = read_entries(path, &entries, arena);
    if (error)
        PUSH_IN(arena, *found, (FoundFile){path, error});
    for (FoundFile *entry = entries.items; entry != END(entries); entry++) {
        FileKind kind = file_status(entry->path).kind;
        entry->error = kind == FILE_MISSING ? errno : 0;
        if (kind == FILE_DIRECTORY)
            list_below(entry->path, entered, found, arena);
        else if (kind != FILE_OTHER)
            PUSH_IN(arena, *found, *entry);
    }
}

void directory_list(const char *path, FoundFiles *found, Arena *arena)
{
    assert(*path);
    StringMap entered = {0};
    size_t before = found->count;
    list_below(path, &entered, found, arena);
    string_map_release(&entered);
    if (found->count > before)
        qsort(found->items + before, found->count - before, sizeof *found->items, compare_paths);
}
