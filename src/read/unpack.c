#include "read/unpack.h"

#ifdef HAVE_ZLIB
#include <zlib.h>
#endif
#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

struct Unpacker {
    Packing packing;
    bool started, finished, has_more;
#ifdef HAVE_ZLIB
    z_stream zlib;
#endif
#ifdef HAVE_ZSTD
    ZSTD_DStream *zstd;
#endif
};

Unpacker *unpacker_new(Packing packing)
{
    Unpacker *unpacker = mem_zeroed(sizeof *unpacker);
    unpacker->packing = packing;
    return unpacker;
}

static const char *step_gzip(Unpacker *unpacker, Buffer *packed, Buffer *into, size_t wanted)
{
#ifdef HAVE_ZLIB
    enum { EITHER_HEADER = 32 };
    z_stream *stream = &unpacker->zlib;
    if (!unpacker->started && inflateInit2(stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        mem_fail();
    unpacker->started = true;
    if (unpacker->finished) /* a further member follows, as after `cat a.gz b.gz` */
        inflateReset(stream);
    stream->next_in = (Bytef *)packed->items;
    stream->avail_in = (uInt)packed->count;
    stream->next_out = (Bytef *)into->items + into->count;
    stream->avail_out = (uInt)wanted;
    int status = inflate(stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        mem_fail();
    into->count += wanted - stream->avail_out;
    buffer_drop_front(packed, packed->count - stream->avail_in);
    unpacker->finished = status == Z_STREAM_END;
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR
               ? NULL
               : "the gzip or zlib data is damaged; fetch or save the file again";
#else
    return "this build has no zlib, which gzip and zlib data need; unpack it first, or build with -Dzlib=enabled";
#endif
}

static const char *step_zstd(Unpacker *unpacker, Buffer *packed, Buffer *into, size_t wanted)
{
#ifdef HAVE_ZSTD
    unpacker->zstd = unpacker->zstd ? unpacker->zstd : ZSTD_createDStream();
    if (!unpacker->zstd)
        mem_fail();
    ZSTD_inBuffer in = {packed->items, packed->count, 0};
    ZSTD_outBuffer out = {into->items + into->count, wanted, 0};
    size_t status = ZSTD_decompressStream(unpacker->zstd, &out, &in);
    into->count += out.pos;
    buffer_drop_front(packed, in.pos);
    unpacker->finished = status == 0;
    return ZSTD_isError(status) ? "the zstd data is damaged; save the file again" : NULL;
#else
    return "this build has no libzstd, which zstd data needs; save it with another compression, or build with "
           "-Dzstd=enabled";
#endif
}

const char *unpacker_step(Unpacker *unpacker, Buffer *packed, Buffer *into, size_t wanted)
{
    if (!packed->count && !unpacker->has_more)
        return NULL;
    RESERVE(*into, wanted);
    size_t before = into->count;
    const char *problem = (unpacker->packing == PACKED_GZIP ? step_gzip : step_zstd)(unpacker, packed, into, wanted);
    unpacker->has_more = into->count - before == wanted && !unpacker->finished;
    return problem;
}

bool unpacker_has_more(const Unpacker *unpacker)
{
    return unpacker->has_more;
}

bool unpacker_finished(const Unpacker *unpacker)
{
    return unpacker->finished;
}

void unpacker_free(Unpacker *unpacker)
{
#ifdef HAVE_ZLIB
    if (unpacker && unpacker->started)
        inflateEnd(&unpacker->zlib);
#endif
#ifdef HAVE_ZSTD
    if (unpacker)
        ZSTD_freeDStream(unpacker->zstd);
#endif
    free(unpacker);
}
