/* Bytes in a named encoding into UTF-8, through iconv or the code pages of Windows. */
#pragma once
#include "base/buffer.h"

typedef struct {
    void *converter; /* NULL until it is opened */
} Decoder;

typedef enum {
    DECODED_ALL,
    DECODED_CUT_OFF, /* the bytes end within a character */
    DECODED_INVALID, /* what comes next is not in the encoding */
} Decoded;

/* Takes any name that iconv does. Returns false if it lacks the encoding. */
bool decoder_open(Decoder *decoder, const char *encoding);

/* Adds the text of `*length` bytes to `into`, and steps both arguments over what it took. Returns why it stopped.
 * `last` says that no more bytes follow, so that a letter which was waiting for an accent comes out too. */
Decoded decoder_step(Decoder *decoder, const char **bytes, size_t *length, bool last, Buffer *into);

/* Takes a zeroed or closed decoder too. */
void decoder_close(Decoder *decoder);
