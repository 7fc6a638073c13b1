/* A file's text: unpacked if it is gzip, decoded if it has an encoding, without a byte order mark or bare CRs. */
#pragma once
#include "base/decode.h"
#include "base/text.h"

typedef struct Unpacker Unpacker;

typedef struct {
    int fd;
    bool regular, started, ended, after_cr;
    uint64_t size; /* of a regular file */
    char problem[160];
    /* Called before waiting for input; returning false ends the input. */
    bool (*before_blocking)(void *context);
    void *context;
    /* These two may be set between source_open() and the first read. A file that `is_binary` claims by its unpacked
     * head is neither decoded nor mended. `encoding`, a name for iconv, yields to a byte order mark and beats an XML
     * declaration. With none of the three, the bytes pass as they are. */
    bool (*is_binary)(Span head);
    const char *encoding;
    bool binary;
    char declared[40]; /* the encoding in the XML declaration, if that counts */
    bool misdeclared;  /* there are bytes that it does not decode, which have passed as they are */

    Unpacker *gzip;
    Decoder decoder;
    Buffer packed, encoded; /* read, but not yet unpacked or decoded */
    uint64_t taken;         /* from the descriptor */
    bool fd_ended, unpacked_ended;
} Source;

/* A NULL path is standard input. False sets `problem`. With `regular_only`, a device, pipe or socket is refused. */
bool source_open(Source *source, const char *path, bool regular_only);

/* Adds about `wanted` bytes at most, and at least one unless the text has ended. A failure ends it and sets `problem`.
 */
void source_read(Source *source, Buffer *into, size_t wanted);

/* Whether more can be read within so many milliseconds. */
bool source_ready(const Source *source, int milliseconds);

/* Closes the file and frees the buffers. `problem` stays. */
void source_close(Source *source);

/* Reads all that is left, up to LIMIT_FILE_BYTES. False sets `problem`. */
bool source_read_all(Source *source, Buffer *into);

/* In place of all other reads: adds up to `most` bytes of a regular file just as they are. A failure sets `problem`. */
void source_read_bytes(Source *source, Buffer *into, size_t most);
