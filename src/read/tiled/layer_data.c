/* A tile layer's cells, in each of Tiled's encodings. */
#include "base/uri.h"
#include "read/tiled/model.h"
#include "read/unpack.h"

#define WRONG_COUNT "its data does not have one tile for each cell; save the map again in Tiled"
#define NO_TILE "its data has a number that is no tile; save the map again in Tiled"

static const char *read_numbers(const Numbers *numbers, uint32_t *gids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(numbers->values[i] >= 0 && numbers->values[i] <= UINT32_MAX) ||
            (uint32_t)numbers->values[i] != numbers->values[i])
            return NO_TILE;
        gids[i] = (uint32_t)numbers->values[i];
    }
    return NULL;
}

static const char *read_csv(const char *at, uint32_t *gids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_digit(*at) && !is_digit(*(at = skip_spaces(at))))
            return WRONG_COUNT;
        uint64_t gid = (uint64_t)(*at++ - '0');
        while (is_digit(*at))
            if ((gid = gid * 10 + (uint64_t)(*at++ - '0')) > UINT32_MAX)
                return NO_TILE;
        gids[i] = (uint32_t)gid;
        if (*at == ',' || *(at = skip_spaces(at)) == ',')
            at++;
    }
    return *skip_spaces(at) ? WRONG_COUNT : NULL;
}

/* Unpacks no more than the layer can hold, however much the data would give. */
static const char *unpack(Packing packing, Buffer *bytes, size_t size)
{
    Unpacker *unpacker = unpacker_new(packing);
    Buffer packed = *bytes;
    *bytes = (Buffer){0};
    const char *problem = unpacker_step(unpacker, &packed, bytes, size + 1);
    if (!problem && bytes->count > size)
        problem = "its data unpacks past the limit of one tile for each cell; save the map again in Tiled";
    else if (!problem && !unpacker_finished(unpacker))
        problem = WRONG_COUNT;
    unpacker_free(unpacker);
    RELEASE(packed);
    return problem;
}

static const char *read_base64(ParsedChunk *parsed, const char *text, const char *compression, uint32_t **gids,
                               size_t count)
{
    Buffer bytes = {0};
    const char *problem = base64_decode(text, &bytes) ? NULL : "its data is not base64; save the map again in Tiled";
    if (!problem && word_in(compression, "zlib gzip zstd"))
        problem = unpack(text_is(compression, "zstd") ? PACKED_ZSTD : PACKED_GZIP, &bytes, 4 * count);
    else if (*compression)
        problem =
            problem
                ? problem
                : parsed_format(parsed, "its compression \"%s\" is unknown; save the map with zlib, gzip, zstd or none",
                                parsed_excerpt(parsed, span_of(compression)));
    problem = problem || bytes.count == 4 * count ? problem : WRONG_COUNT;
    *gids = NEW(&parsed->scratch, uint32_t, problem ? 0 : count);
    const unsigned char *at = (const void *)bytes.items;
    for (size_t i = 0; i < count && !problem; i++, at += 4)
        (*gids)[i] = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    RELEASE(bytes);
    return problem;
}

uint32_t *layer_data_read(ParsedChunk *parsed, const cJSON *layer, const cJSON *data, size_t count,
                          const char **problem)
{
    const char *encoding = json_text_or(layer, "encoding", "csv"),
               *text = json_is(data, cJSON_String) ? data->valuestring : NULL;
    const Numbers *numbers = json_numbers(data);
    uint32_t *gids = NULL;
    if (text && text_is(encoding, "base64")) {
        *problem = read_base64(parsed, text, json_text_or(layer, "compression", ""), &gids, count);
    } else if (text && !text_is(encoding, "csv")) {
        *problem = parsed_format(parsed, "its encoding \"%s\" is unknown; save the map as CSV or base64",
                                 parsed_excerpt(parsed, span_of(encoding)));
    } else if (numbers ? numbers->count != count : !text || strlen(text) < count) {
        *problem = WRONG_COUNT;
    } else {
        gids = NEW(&parsed->scratch, uint32_t, count);
        *problem = numbers ? read_numbers(numbers, gids, count) : read_csv(text, gids, count);
    }
    return *problem ? NULL : gids;
}
