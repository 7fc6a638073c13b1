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
    return slash ? slash + 1 : path + os_root_length(path);
}

static void turn_backslashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

const char *path_as_typed(const char *path, Arena *arena)
{
    if (!os_traits.backslash_separates)
        return path;
    char *copy = arena_text(arena, path, strlen(path));
    turn_backslashes(copy);
    return copy;
}

bool paths_match(const char *a, const char *b)
{
    if (!os_traits.names_ignore_case)
        return text_is(a, b);
    while (*a && *b)
        if (fold_case(utf8_next(&a)) != fold_case(utf8_next(&b)))
            return false;
    return !*a && !*b;
}

const char *path_resolved(const char *path, Arena *arena)
{
    char real[OS_PATH_ROOM];
    if (os_real_path(path, real))
        return arena_text(arena, real, strlen(real));
    const char *name = path_name(path);
    if (!os_real_path(arena_format(arena, "%.*s.", (int)(name - path), path), real))
        return path;
    size_t length = strlen(name);
    while (os_traits.backslash_separates && length && strchr(". ", name[length - 1])) /* Windows drops these */
        length--;
    return arena_format(arena, "%s/%.*s", real, (int)length, name);
}

const char *path_beside(const char *referrer, const char *path, Arena *arena)
{
    size_t root = os_root_length(path);
    /* Two slashes would have Windows call on another computer, with the user's credentials. */
    if (os_traits.backslash_separates && root > 1 && path[1] != ':')
        path += root - 1;
    int folder = referrer && !root ? (int)(path_name(referrer) - referrer) : 0;
    char *joined = arena_format(arena, "%.*s%s", folder, or_empty(referrer), path);
    turn_backslashes(joined + folder);
    return joined;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const FoundFile *)a)->path, ((const FoundFile *)b)->path);
}

typedef struct {
    const char *folder; /* empty, or up to where a name may follow */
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
    Listing listing = {*path_name(path) ? arena_format(arena, "%s/", path) : path, entries, arena};
    const char *directory = *path ? path : ".";
    int error = os_list(directory, add_entry, &listing) ? 0 : errno;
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

typedef struct {
    FoundFiles *found;
    StringMap entered; /* each folder that ** has reached, with the rest of the pattern, since links may form a loop */
    Arena *arena;
} Expansion;

static const char *glob_of_wildcards(Span name, Arena *arena)
{
    if (span_is(name, "*.*")) /* there it takes names with no dot too */
        return "*";
    char *glob = NEW_ZEROED(arena, char, 2 * name.length + 1), *out = glob;
    for (size_t i = 0; i < name.length; i++) {
        if (name.start[i] == '[') /* a bracket is an ordinary letter of a name there */
            *out++ = '\\';
        *out++ = name.start[i];
    }
    return glob;
}

/* `done` is how much of the pattern holds no wildcard any more. */
static void expand_from(Expansion *expansion, const char *pattern, size_t done)
{
    Arena *arena = expansion->arena;
    const char *start = pattern + done + strcspn(pattern + done, "*?");
    if (!*start) {
        if (!pattern[done] || file_status(pattern).kind != FILE_MISSING || errno != ENOENT)
            PUSH_IN(arena, *expansion->found, (FoundFile){pattern});
        return;
    }
    const char *rest = start + strcspn(start, "/");
    while (start > pattern + os_root_length(pattern) && start[-1] != '/')
        start--;
    const char *glob = glob_of_wildcards((Span){start, (size_t)(rest - start)}, arena);
    const char *folder = arena_text(arena, pattern, (size_t)(start - pattern));
    if (text_is(glob, "**") && *rest && rest[1]) {
        const char *real = path_resolved(arena_format(arena, "%s.", folder), arena);
        if (string_map_add(&expansion->entered, arena_format(arena, "%s/%s", real, start), NULL)->value++)
            return;
        expand_from(expansion, arena_format(arena, "%s%s", folder, rest + 1), strlen(folder));
        rest = arena_format(arena, "/%s", start);
    }
    FoundFiles entries = {0};
    int error = read_entries(folder, &entries, arena);
    if (error && file_status(folder).kind == FILE_DIRECTORY) /* to be reported when it is read */
        PUSH_IN(arena, *expansion->found, (FoundFile){folder, error});
    for (const FoundFile *entry = entries.items; entry != END(entries); entry++)
        if (glob_matches_any_case(glob, path_name(entry->path)) &&
            (!*rest || file_status(entry->path).kind == FILE_DIRECTORY))
            expand_from(expansion, arena_format(arena, "%s%s", entry->path, rest), strlen(entry->path));
}

void paths_meant(const char *argument, FoundFiles *found, Arena *arena)
{
    const char *path = path_as_typed(argument, arena);
    size_t before = found->count, prefix = starts_with(path, "//?/") ? strlen("//?/") : 0;
    Expansion expansion = {found, .arena = arena};
    if (os_traits.backslash_separates && strpbrk(path + prefix, "*?"))
        expand_from(&expansion, path, prefix);
    string_map_release(&expansion.entered);
    if (found->count == before)
        PUSH_IN(arena, *found, (FoundFile){path});
}
