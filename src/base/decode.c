#include "base/decode.h"
#include "base/os.h"

#include <errno.h>

bool decoder_open(Decoder *decoder, const char *encoding)
{
    decoder->converter = os_converter_open(encoding);
    if (!decoder->converter && errno == ENOMEM)
        mem_fail();
    return decoder->converter != NULL;
}

/* With no bytes, it gives up what the converter holds back. Returns iconv's error, or 0. */
static int convert(Decoder *decoder, const char **bytes, size_t *length, Buffer *into)
{
    int error = E2BIG;
    while (error == E2BIG) {
        size_t room = (length ? 2 * *length : 0) + 32;
        RESERVE(*into, room);
        char *out = into->items + into->count;
        error = os_convert(decoder->converter, bytes, length, &out, &room);
        into->count = (size_t)(out - into->items);
    }
    return error;
}

Decoded decoder_step(Decoder *decoder, const char **bytes, size_t *length, bool last, Buffer *into)
{
    assert(decoder->converter);
    int error = *length ? convert(decoder, bytes, length, into) : 0;
    if (!error && last)
        error = convert(decoder, NULL, NULL, into);
    if (!error)
        return DECODED_ALL;
    return error == EINVAL ? DECODED_CUT_OFF : DECODED_INVALID;
}

void decoder_close(Decoder *decoder)
{
    if (decoder->converter)
        os_converter_close(decoder->converter);
    decoder->converter = NULL;
}
