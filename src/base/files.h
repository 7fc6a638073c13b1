/* Paths, and what the file system says of them. */
#pragma once
#include "base/arena.h"
#include "base/os.h"

/* Reads the start of a regular file as terminated text, which is empty if it cannot be read. */
void file_read_head(const char *path, char *head, size_t room);

static inline bool is_same_file(FileStatus a, FileStatus b)
{
    return a.kind != FILE_MISSING && b.kind != FILE_MISSING && a.device == b.device && a.inode == b.inode;
}

/* One spelling for all the ways to name a file: absolute, with links resolved. The file need not exist, but its folder
 * must; otherwise the path comes back as it is. */
const char *path_resolved(const char *path, Arena *arena);

/* A path that the file `referrer` names, from the current folder. Backslashes in it become slashes. The referrer is
 * NULL or "-" for standard input. The path cannot name another computer. */
const char *path_beside(const char *referrer, const char *path, Arena *arena);

/* A path from the command line, with slashes where the system takes backslashes for them. */
const char *path_as_typed(const char *path, Arena *arena);

/* Whether two resolved paths name the same file, which need not exist. */
bool paths_match(const char *a, const char *b);

/* What follows the last slash. */
const char *path_name(const char *path);

typedef struct {
    const char *path;
    int error; /* an errno, for a folder that cannot be read or a link that leads nowhere; else 0 */
} FoundFile;

typedef LIST(FoundFile) FoundFiles;

/* Adds the regular files below a directory, in the byte order of their paths. Names that start with a dot are passed
 * over, and a folder that several links lead to is entered once. */
void directory_list(const char *path, FoundFiles *found, Arena *arena);

/* Adds what a file argument stands for. Where the shell leaves `*` and `?` to the program, that is the paths that
 * match, in order, as a POSIX shell would give them but in any letter case, and with `**` for any number of folders.
 * Else, or if none does, it is the path itself. */
void paths_meant(const char *argument, FoundFiles *found, Arena *arena);
