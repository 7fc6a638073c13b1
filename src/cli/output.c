#include "cli/output.h"
#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>

enum { FLUSH_BYTES = 32 << 10 };

static bool fail(Output *output)
{
    output->error = output->error ? output->error : errno;
    return false;
}

static int open_beside(Output *output, const char *path)
{
    char real[OS_PATH_ROOM];
    path = os_real_path(path, real) ? real : path; /* a link stays a link */
    size_t room = strlen(path) + sizeof ".satcheck-XXXXXX";
    output->target = memcpy(mem_alloc(room), path, strlen(path) + 1);
    output->temporary = mem_alloc(room);
    snprintf(output->temporary, room, "%.*s.satcheck-XXXXXX", (int)(path_name(path) - path), path);
    return os_draft_create(output->temporary, output->target);
}

int output_descriptor(const char *path)
{
    const char *number = path_name(path);
    if ((starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/")) && *number && strlen(number) < 6 &&
        !number[strspn(number, "0123456789")])
        return (int)strtol(number, NULL, 10);
    FileStatus status = file_status(path);
    int first = text_is(path, "/dev/stderr") ? OS_STDERR : OS_STDOUT;
    for (int fd = first; fd <= OS_STDERR; fd++)
        if (is_same_file(status, descriptor_status(fd)))
            return fd;
    return -1;
}

bool output_open(Output *output, const char *path)
{
    *output = (Output){.name = path ? path : "standard output", .is_open = true};
    int given = path ? output_descriptor(path) : OS_STDOUT;
    if (given >= 0) { /* a copy, since some file systems report a failed write only on closing */
        output->fd = os_duplicate(given);
    } else {
        FileKind kind = file_status(path).kind;
        output->fd = kind == FILE_MISSING || kind == FILE_REGULAR ? open_beside(output, path) : os_open_to_write(path);
    }
    if (output->fd < 0)
        return fail(output);
    FileStatus status = descriptor_status(output->fd);
    output->is_pipe = status.is_pipe;
    output->is_terminal = status.kind == FILE_OTHER && !status.is_pipe && os_is_terminal(output->fd);
    return true;
}

/* As many as are never mixed with another process's, so that parallel runs can share a pipe. */
static size_t whole_lines(const char *bytes, size_t count)
{
    const char *end = count > os_traits.pipe_atom ? find_last_byte(bytes, '\n', os_traits.pipe_atom) : NULL;
    end = end || count <= os_traits.pipe_atom ? end : memchr(bytes, '\n', count);
    return end ? (size_t)(end + 1 - bytes) : count;
}

static bool write_now(Output *output, const char *bytes, size_t count)
{
    while (count && !output->error) {
        size_t part = output->is_pipe ? whole_lines(bytes, count) : count;
        if (!os_write(output->fd, bytes, part))
            return fail(output);
        bytes += part;
        count -= part;
    }
    return !output->error;
}

bool output_flush(Output *output)
{
    size_t count = output->pending.count;
    output->pending.count = 0;
    return write_now(output, output->pending.items, count);
}

bool output_write(Output *output, const char *bytes, size_t count)
{
    if (count >= FLUSH_BYTES || output->is_terminal)
        return output_flush(output) && write_now(output, bytes, count);
    buffer_add(&output->pending, bytes, count);
    return output->pending.count < FLUSH_BYTES ? !output->error : output_flush(output);
}

bool output_close(Output *output, bool keep)
{
    if (!output->is_open)
        return true;
    output->is_open = false;
    output_flush(output);
    int fd = output->fd;
    if (fd >= 0 && !os_close(fd))
        fail(output);
    bool has_draft = output->temporary && fd >= 0;
    if (has_draft && (!keep || output->error))
        os_draft_discard(output->temporary);
    else if (has_draft && !os_draft_keep(output->temporary, output->target))
        fail(output);
    free(output->temporary);
    free(output->target);
    RELEASE(output->pending);
    return !output->error;
}
