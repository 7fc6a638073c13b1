/* All that satcheck asks of the operating system. The rest of the program uses only ISO C, POSIX threads and
 * getopt_long(). os/meson.build chooses the files that implement this. Paths are UTF-8, with slashes. A function that
 * fails sets errno; none calls mem_fail(). */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool backslash_separates; /* the parts of a path; such a system's shell also leaves wildcards to the program */
    bool names_ignore_case;   /* as a rule */
    size_t pipe_atom;         /* a write to a pipe of up to so many bytes is never mixed with another process's */
    const char *end_of_input; /* what to press at a terminal */
} OsTraits;

extern const OsTraits os_traits;

/* The process */

/* Call it first. It makes the standard streams binary and keeps their numbers taken, and makes a file-size limit an
 * ordinary failed write. It may replace the arguments, to have them in UTF-8. False if memory ran out. */
bool os_start(int *argc, char ***argv);

/* Seconds on a clock that is never set. */
double os_seconds(void);

/* How many processors this process may use. */
int os_cores(void);

/* Lets another thread run. */
void os_yield(void);

/* Memory */

enum { OS_HUGE_PAGE = 2 << 20 };

/* Zeroed memory, or NULL. The size is a multiple of OS_HUGE_PAGE. */
void *os_pages_map(size_t size);
void os_pages_unmap(void *pages, size_t size);

/* Whether single huge pages can be moved and unmapped. Otherwise a mapping can only be unmapped whole. */
bool os_pages_can_move(void);

/* Puts one huge page in the place of another. A failure may leave a hole there. */
bool os_page_move(void *page, void *onto);

/* The bytes of address space that the process may take, or UINT64_MAX. */
uint64_t os_memory_limit(void);

/* Where malloc() gives threads arenas of their own, holds it to so many. Call it before any thread starts. */
void os_limit_malloc_arenas(int count);

/* Paths */

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_OTHER } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size, device, inode;
    bool is_pipe;
} FileStatus;

/* Links are followed. */
FileStatus file_status(const char *path);
FileStatus descriptor_status(int fd);

enum { OS_PATH_ROOM = 4096 };

/* How much of a path says where it starts from, as "/" and "C:/" do. It is 0 for a relative one. */
size_t os_root_length(const char *path);

/* The absolute path of a file that exists, with links resolved. */
bool os_real_path(const char *path, char real[OS_PATH_ROOM]);

/* Calls the function with each name in a directory, "." and ".." among them, in no set order. */
bool os_list(const char *path, void (*each)(void *context, const char *name), void *context);

/* Descriptors */

enum { OS_STDIN, OS_STDOUT, OS_STDERR };

/* These return a descriptor, or -1. The second is for a device or a pipe, and creates nothing. */
int os_open_to_read(const char *path);
int os_open_to_write(const char *path);
int os_duplicate(int fd);

bool os_close(int fd);

/* Whether it is a terminal, and for an output, one that takes ANSI escapes. */
bool os_is_terminal(int fd);

/* Whether a read would return within so many milliseconds. */
bool os_can_read(int fd, int milliseconds);

/* Waits for at least one byte. Returns how many were read, 0 at the end, or -1. */
ptrdiff_t os_read(int fd, void *into, size_t room);

/* Writes all the bytes. If the reader of a pipe has gone, the process ends without a word. */
bool os_write(int fd, const void *bytes, size_t count);

/* Drafts: files that are to replace another once they are whole. One that is neither kept nor discarded is removed
 * when a signal or Ctrl-C ends the process. */

/* `draft` is a path that ends in XXXXXX, which is filled in, and which must stay until the draft is kept or discarded.
 * If `target` exists it must be writable, and it lends its mode where files have one. Returns a descriptor, or -1. */
int os_draft_create(char *draft, const char *target);

/* Close the descriptor first. A draft that cannot be kept is discarded. */
bool os_draft_keep(const char *draft, const char *target);
void os_draft_discard(const char *draft);

/* Text */

/* As iconv_open() with UTF-8 for the result, but NULL if it fails. */
void *os_converter_open(const char *encoding);
void os_converter_close(void *converter);

/* As iconv(), but it returns the error, or 0. */
int os_convert(void *converter, const char **bytes, size_t *length, char **out, size_t *room);

/* As find_last_byte() and memmem(): the last such byte, or the first such bytes; or NULL. */
const char *find_last_byte(const char *bytes, char wanted, size_t count);
const char *find_bytes(const char *bytes, size_t count, const char *wanted, size_t length);

/* The code point in lower case. */
uint32_t os_lower_case(uint32_t point);
