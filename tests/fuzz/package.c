#include "package.h"

static void add_number(Buffer *out, size_t value, int bytes)
{
    for (int i = 0; i < bytes; i++, value >>= 8)
        buffer_add_char(out, (char)(value & 0xff));
}

static uint32_t checksum(Span data)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < data.length; i++) {
        sum ^= (unsigned char)data.start[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

/* What a local header shares with the directory's, for a stored entry. */
static void add_fields(Buffer *out, const char *name, Span data)
{
    add_number(out, 20, 10);
    add_number(out, checksum(data), 4);
    add_number(out, data.length, 4);
    add_number(out, data.length, 4);
    add_number(out, strlen(name), 4);
}

Buffer package_of(Span text)
{
    static const char *const names[] = {"3D/3dmodel.model", "Metadata/model_settings.config", "o"};
    Buffer out = {0}, directory = {0};
    size_t count = 0;
    for (size_t at = 0; count < COUNT_OF(names) && at < text.length; count++) {
        const char *start = text.start + at, *end = memchr(start, '\f', text.length - at);
        Span data = {start, end ? (size_t)(end - start) : text.length - at};
        at += data.length + 1;
        buffer_add(&directory, "PK\1\2\24\0", 6);
        add_fields(&directory, names[count], data);
        add_number(&directory, 0, 10);
        add_number(&directory, out.count, 4);
        buffer_add_text(&directory, names[count]);
        buffer_add_text(&out, "PK\3\4");
        add_fields(&out, names[count], data);
        buffer_add_text(&out, names[count]);
        buffer_add(&out, data.start, data.length);
    }
    size_t body = out.count;
    buffer_add(&out, directory.items, directory.count);
    buffer_add(&out, "PK\5\6\0\0\0\0", 8);
    add_number(&out, count, 2);
    add_number(&out, count, 2);
    add_number(&out, directory.count, 4);
    add_number(&out, body, 6);
    RELEASE(directory);
    return out;
}
