#include "read/source.h"
#include "base/limits.h"
#include "base/text.h"
#include "read/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PACKED_READ = 64 << 10, PATIENCE_MS = 2 };

static bool fail(Source *source, const char *what, const char *why)
{
    if (!source->problem[0])
        snprintf(source->problem, sizeof source->problem, "%s%s", what, why);
    source->fd_ended = source->unpacked_ended = true;
    return false;
}

bool source_open(Source *source, const char *path, bool regular_only)
{
    struct stat status;
    *source = (Source){.fd = -1};
    if (regular_only && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail(source, "it is not a regular file", "");
    source->fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY) : STDIN_FILENO;
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        return fail(source, "cannot open it: ", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return fail(source, "it is a directory; name the files in it", "");
    source->regular = S_ISREG(status.st_mode);
    source->size = (uint64_t)status.st_size;
    return true;
}

static bool fd_ready(const Source *source, int milliseconds)
{
    return source->regular || source->fd_ended ||
           poll(&(struct pollfd){.fd = source->fd, .events = POLLIN}, 1, milliseconds) > 0;
}

bool source_ready(const Source *source, int milliseconds)
{
    return source->packed.count || (source->gzip && unpacker_has_more(source->gzip)) || fd_ready(source, milliseconds);
}

static void read_fd(Source *source, Buffer *into, size_t wanted)
{
    if (!fd_ready(source, PATIENCE_MS) && source->before_blocking && !source->before_blocking(source->context))
        source->fd_ended = true;
    if (source->regular && source->size)
        wanted = (size_t)MIN(wanted, source->size + 1);
    RESERVE(*into, wanted + BUFFER_PADDING);
    while (!source->fd_ended) {
        ssize_t got = read(source->fd, into->items + into->count, wanted);
        if (got >= 0) {
            into->count += (size_t)got;
            source->fd_ended = got == 0;
            return;
        }
        if (errno == EAGAIN)
            fd_ready(source, -1);
        else if (errno != EINTR)
            fail(source, "cannot read it: ", strerror(errno));
    }
}

static void read_unpacked(Source *source, Buffer *into, size_t wanted)
{
    if (!source->gzip) {
        read_fd(source, into, wanted);
        source->unpacked_ended = source->fd_ended;
        return;
    }
    for (size_t before = into->count; into->count == before && !source->unpacked_ended;) {
        if (!source->packed.count && !unpacker_has_more(source->gzip))
            read_fd(source, &source->packed, PACKED_READ);
        const char *problem = unpacker_step(source->gzip, &source->packed, into, wanted);
        if (problem)
            fail(source, problem, "");
        else if (into->count == before && !source->packed.count && source->fd_ended && !unpacker_finished(source->gzip))
            fail(source, "the gzip data is cut off; fetch or pack the file again", "");
        source->unpacked_ended |= source->fd_ended && !source->packed.count && unpacker_finished(source->gzip);
    }
}

static void convert_wide(Source *source, Buffer *into)
{
    const unsigned char *bytes = (const void *)source->wide.items;
    size_t at = 0, big = source->encoding == TEXT_UTF16_BIG;
    for (; at + 2 <= source->wide.count; at += 2) {
        uint32_t unit = bytes[at + big] | (uint32_t)bytes[at + !big] << 8;
        if (unit >> 10 == 0x36 && at + 4 > source->wide.count)
            break;
        uint32_t next = unit >> 10 == 0x36 ? bytes[at + 2 + big] | (uint32_t)bytes[at + 2 + !big] << 8 : 0;
        if (next >> 10 == 0x37) {
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        if (unit < 0x80)
            buffer_add_char(into, (char)unit);
        else
            utf8_add(into, unit >> 11 == 0x1b ? 0xfffd : unit);
    }
    buffer_drop_front(&source->wide, at);
    if (source->unpacked_ended && source->wide.count)
        fail(source, "the UTF-16 text is cut off within a character; save the file again", "");
}

static bool begins(const Buffer *buffer, const char *bytes, size_t count)
{
    return buffer->count >= count && memcmp(buffer->items, bytes, count) == 0;
}

/* The first read, which learns how the text is packed and encoded. `into` is empty. */
static void start(Source *source, Buffer *into, size_t wanted)
{
    source->started = true;
    while (into->count < 4 && !source->unpacked_ended) {
        read_unpacked(source, into, wanted);
        if (!source->gzip && begins(into, "\x1f\x8b", 2)) {
            source->gzip = unpacker_new(PACKED_GZIP);
            source->unpacked_ended = false;
            SWAP(Buffer, *into, source->packed);
        }
    }
    if (into->count < 2 || begins(into, "\xff\xfe\0\0", 4))
        return;
    const char *bytes = into->items;
    bool four = into->count >= 4;
    if (begins(into, "\xff\xfe", 2) || (four && bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        source->encoding = TEXT_UTF16_LITTLE;
    else if (begins(into, "\xfe\xff", 2) || (four && !bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        source->encoding = TEXT_UTF16_BIG;
    if (source->encoding != TEXT_BYTES) {
        SWAP(Buffer, *into, source->wide);
        convert_wide(source, into);
    }
    while (begins(into, "\xef\xbb\xbf", 3))
        buffer_drop_front(into, 3);
}

/* A CR at the very end becomes LF at once, so that no reader waits to see what follows it. */
static void mend_line_ends(Source *source, Buffer *into, size_t from)
{
    if (from == into->count)
        return;
    if (source->after_cr && into->items[from] == '\n')
        memmove(into->items + from, into->items + from + 1, --into->count - from);
    char *end = into->items + into->count;
    source->after_cr = from < into->count && end[-1] == '\r';
    for (char *at = into->items + from; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 == end || (at[1] != '\n' && !(at[1] == '\r' && at + 2 < end && at[2] == '\n')))
            *at = '\n';
}

void source_read(Source *source, Buffer *into, size_t wanted)
{
    for (size_t before = into->count; into->count == before && !source->ended;) {
        if (!source->started) {
            start(source, into, wanted);
        } else if (source->encoding == TEXT_BYTES) {
            read_unpacked(source, into, wanted);
        } else {
            read_unpacked(source, &source->wide, wanted);
            convert_wide(source, into);
        }
        mend_line_ends(source, into, before);
        source->ended = source->unpacked_ended;
    }
    buffer_text(into);
}

bool source_read_all(Source *source, Buffer *into)
{
    do {
        source_read(source, into, 1 << 20);
        if (into->count > LIMIT_FILE_BYTES || (source->regular && source->size > LIMIT_FILE_BYTES)) {
            snprintf(source->problem, sizeof source->problem,
                     "it is past the limit of %d MiB for a file that is read whole; split it", LIMIT_FILE_BYTES >> 20);
            source->ended = true;
        }
    } while (!source->ended);
    return !source->problem[0];
}

void source_close(Source *source)
{
    if (source->fd > STDIN_FILENO)
        close(source->fd);
    source->fd = -1;
    unpacker_free(source->gzip);
    source->gzip = NULL;
    RELEASE(source->packed);
    RELEASE(source->wide);
}
