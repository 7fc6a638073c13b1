#include "read/source.h"
#include "base/limits.h"
#include "base/os.h"
#include "base/text.h"
#include "read/unpack.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { PACKED_READ = 64 << 10, PATIENCE_MS = 2, HEAD_BYTES = 256 };

PRINTF_LIKE(2) static bool fail(Source *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!source->problem[0])
        vsnprintf(source->problem, sizeof source->problem, format, arguments);
    va_end(arguments);
    source->fd_ended = source->unpacked_ended = true;
    return false;
}

bool source_open(Source *source, const char *path, bool regular_only)
{
    *source = (Source){.fd = -1};
    FileKind kind = regular_only ? file_status(path).kind : FILE_REGULAR;
    if (kind != FILE_REGULAR && kind != FILE_MISSING)
        return fail(source, "it is not a regular file");
    source->fd = path ? os_open_to_read(path) : OS_STDIN;
    FileStatus status = source->fd >= 0 ? descriptor_status(source->fd) : (FileStatus){FILE_MISSING};
    if (status.kind == FILE_MISSING)
        return fail(source, "cannot open it: %s", strerror(errno));
    if (regular_only && status.kind != FILE_REGULAR)
        return fail(source, "it is not a regular file");
    if (status.kind == FILE_DIRECTORY)
        return fail(source, "it is a directory; name the files in it");
    source->regular = status.kind == FILE_REGULAR;
    source->size = status.size;
    return true;
}

static bool fd_ready(const Source *source, int milliseconds)
{
    return source->regular || source->fd_ended || os_can_read(source->fd, milliseconds);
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
    ptrdiff_t got = source->fd_ended ? 0 : os_read(source->fd, into->items + into->count, wanted);
    if (got < 0)
        fail(source, "cannot read it: %s", strerror(errno));
    into->count += (size_t)MAX(got, 0);
    source->taken += (uint64_t)MAX(got, 0);
    /* So that the chunk with a file's last record is known to be the last. */
    source->fd_ended = got <= 0 || (source->regular && source->taken == source->size);
}

/* Zeros may pad a gzip member, as tapes and tar leave them. Only another member may follow. */
static void skip_padding(Source *source)
{
    size_t zeros = 0;
    while (zeros < source->packed.count && !source->packed.items[zeros])
        zeros++;
    buffer_drop_front(&source->packed, zeros);
    if (source->packed.count && source->packed.items[0] != '\x1f') {
        fail(source, "other bytes follow the gzip data; pack the file again, with all that it should hold");
        source->packed.count = 0;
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
        if (unpacker_finished(source->gzip))
            skip_padding(source);
        const char *problem = unpacker_step(source->gzip, &source->packed, into, wanted);
        if (problem)
            fail(source, "%s", problem);
        else if (into->count == before && !source->packed.count && source->fd_ended && !unpacker_finished(source->gzip))
            fail(source, "the gzip data is cut off; fetch or pack the file again");
        source->unpacked_ended |= source->fd_ended && !source->packed.count && unpacker_finished(source->gzip);
    }
}

/* Decodes what has been read. Half of a UTF-16 surrogate pair, which Windows allows in a name, becomes U+FFFD. */
static void decode_pending(Source *source, Buffer *into)
{
    bool utf16 = starts_with_any_case(source->encoding, "UTF-16");
    const char *bytes = source->encoded.items;
    size_t left = source->encoded.count;
    Decoded decoded = DECODED_ALL;
    while ((decoded = decoder_step(&source->decoder, &bytes, &left, source->unpacked_ended, into)) == DECODED_INVALID &&
           (utf16 || source->declared[0])) {
        size_t skipped = utf16 ? 2 : 1;
        assert(left >= skipped);
        if (utf16)
            utf8_add(into, REPLACEMENT_CHARACTER);
        else
            buffer_add_char(into, *bytes);
        source->misdeclared = !utf16;
        bytes += skipped;
        left -= skipped;
    }
    buffer_drop_front(&source->encoded, source->encoded.count - left);
    if (decoded == DECODED_INVALID)
        fail(source, "it is not %s text; give --encoding the right name, or save it as UTF-8", source->encoding);
    else if (decoded == DECODED_CUT_OFF && source->unpacked_ended)
        fail(source, "the %s text is cut off within a character; save the file again",
             utf16 ? "UTF-16" : source->encoding);
}

static bool begins(const Buffer *buffer, const char *bytes, size_t count)
{
    return buffer->count >= count && memcmp(buffer->items, bytes, count) == 0;
}

/* UTF-16 shows in a byte order mark, or in the NULs of two ASCII characters. NULL for anything else. */
static const char *encoding_of_head(const Buffer *head)
{
    const char *bytes = head->items;
    bool four = head->count >= 4;
    if (begins(head, "\xff\xfe\0\0", 4)) /* UTF-32 */
        return NULL;
    if (begins(head, "\xff\xfe", 2) || (four && bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if (begins(head, "\xfe\xff", 2) || (four && !bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

/* Copies the encoding that an XML declaration names. One that can be read as ASCII is not in a wide encoding, whatever
 * it says, and UTF-8 needs no decoding. */
static void find_declared(Source *source, const char *head)
{
    const char *start = skip_spaces(head), *at = starts_with(start, "<?xml") ? strstr(start, "encoding") : NULL;
    char name[sizeof source->declared];
    if (!at || at > start + strcspn(start, ">") || sscanf(at, "encoding = %*1[\"']%39[A-Za-z0-9._:-]", name) != 1)
        return;
    if (!starts_with_any_case(name, "UTF") && !starts_with_any_case(name, "UCS") &&
        !starts_with_any_case(name, "UNICODE") && !starts_with_any_case(name, "ISO-10646"))
        source->encoding = memcpy(source->declared, name, sizeof name);
}

/* A live pipe may wait for an answer after its first record. */
static bool head_suffices(Buffer *head)
{
    if (head->count < 4 || head->count >= HEAD_BYTES)
        return head->count >= 4;
    const char *text = buffer_text(head);
    return *skip_spaces(text) != '<' &&
           (memchr(text, '\n', head->count) || memchr(text, '\r', head->count) || memchr(text, '}', head->count));
}

static void choose_encoding(Source *source, const Buffer *head)
{
    if (begins(head, "\xef\xbb\xbf", 3))
        source->encoding = NULL;
    else if (encoding_of_head(head))
        source->encoding = encoding_of_head(head);
    else if (!source->encoding)
        find_declared(source, head->items);
    if (!source->encoding || decoder_open(&source->decoder, source->encoding))
        return;
    /* What ASCII spells is safe under any name. */
    if (!source->declared[0] || !decoder_open(&source->decoder, source->encoding = "ASCII"))
        fail(source, "this system's iconv lacks the encoding %s; save the file as UTF-8", source->encoding);
}

/* The first read, which learns how the text is packed and encoded. `into` is empty. */
static void start(Source *source, Buffer *into, size_t wanted)
{
    assert(!into->count);
    source->started = true;
    while (!head_suffices(into) && !source->unpacked_ended) {
        read_unpacked(source, into, wanted);
        if (!source->gzip && begins(into, "\x1f\x8b", 2)) {
            source->gzip = unpacker_new(PACKED_GZIP);
            source->unpacked_ended = false;
            SWAP(Buffer, *into, source->packed);
        }
    }
    const char *head = buffer_text(into);
    source->binary = source->is_binary && source->is_binary((Span){head, into->count});
    if (source->binary) {
        source->encoding = NULL;
        return;
    }
    choose_encoding(source, into);
    if (source->encoding) {
        SWAP(Buffer, *into, source->encoded);
        if (source->decoder.converter)
            decode_pending(source, into);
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
    assert(wanted > 0);
    for (size_t before = into->count; into->count == before && !source->ended;) {
        if (!source->started) {
            start(source, into, wanted);
        } else if (!source->encoding) {
            read_unpacked(source, into, wanted);
        } else {
            read_unpacked(source, &source->encoded, wanted);
            decode_pending(source, into);
        }
        if (!source->binary)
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

void source_read_bytes(Source *source, Buffer *into, size_t most)
{
    assert(source->regular && !source->started);
    for (size_t end = into->count + (size_t)MIN(most, source->size); into->count < end && !source->fd_ended;)
        read_fd(source, into, end - into->count);
}

void source_close(Source *source)
{
    if (source->fd > OS_STDIN)
        os_close(source->fd);
    source->fd = -1;
    unpacker_free(source->gzip);
    source->gzip = NULL;
    decoder_close(&source->decoder);
    RELEASE(source->packed);
    RELEASE(source->encoded);
}
