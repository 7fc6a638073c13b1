#include "report/paths.h"
#include "base/diagnostic.h"
#include "base/os.h"
#include "base/text.h"

#include <stdio.h>

static void destroy_names(void *names)
{
    string_map_release(names);
}

size_t count_occurrence(StringMap **seen, const char *text, Arena *arena)
{
    *seen = *seen ? *seen : arena_alloc_owner(arena, sizeof(StringMap), destroy_names);
    return ++string_map_add(*seen, text, arena)->value;
}

/* Cuts a folder's path back to the nearest one that has a .git. */
static void find_repository(char *folder)
{
    char marker[OS_PATH_ROOM + 8];
    size_t root = os_root_length(folder);
    for (size_t length = strlen(folder); length > root;
         length = (size_t)(find_last_byte(folder, '/', length) - folder)) {
        snprintf(marker, sizeof marker, "%.*s/.git", (int)length, folder);
        if (file_status(marker).kind != FILE_MISSING) {
            folder[length] = '\0';
            return;
        }
    }
}

const char *repository_path(PathMemo *memo, const char *file, Arena *arena)
{
    if (memo->file && text_is(memo->file, file))
        return memo->path;
    char real[OS_PATH_ROOM], root[OS_PATH_ROOM];
    const char *path = text_is(file, STANDARD_INPUT) ? "stdin" : file;
    if (path == file && os_real_path(file, real) && os_real_path(".", root)) {
        find_repository(root);
        size_t length = strlen(root);
        path = starts_with(real, root) && real[length] == '/' ? real + length + 1 : real;
    }
    *memo = (PathMemo){arena_text(arena, file, strlen(file)), arena_text(arena, path, strlen(path))};
    return memo->path;
}
