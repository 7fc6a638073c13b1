#include "read/dxf/drawing.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>

/* False if the C library does not know the code page, or the bytes are not in it. */
static bool convert(Buffer *out, const char *bytes, size_t length, const char *page)
{
    iconv_t converter = iconv_open("UTF-8", page);
    if ((intptr_t)converter == -1 && errno == ENOMEM)
        mem_fail();
    if ((intptr_t)converter == -1)
        return false;
    RESERVE(*out, 4 * length);
    char *in = (char *)bytes, *at = out->items + out->count;
    size_t room = 4 * length;
    bool converted = iconv(converter, &in, &length, &at, &room) != (size_t)-1 &&
                     iconv(converter, NULL, NULL, &at, &room) != (size_t)-1;
    iconv_close(converter);
    out->count = converted ? (size_t)(at - out->items) : out->count;
    return converted;
}

static int four_hex_digits(const char *at)
{
    int value = 0;
    for (int i = 0; i < 4; i++) {
        if (hex_digit(at[i]) < 0)
            return -1;
        value = value * 16 + hex_digit(at[i]);
    }
    return value;
}

/* Returns the escape's length, or 0 if there is none here. */
static size_t add_escape(Buffer *out, const char *at)
{
    static const char *const multibyte_pages[] = {"CP932", "CP950", "CP949", "JOHAB", "CP936"};
    int unit = starts_with_any_case(at, "\\U+") ? four_hex_digits(at + 3) : -1;
    if (unit > 0) {
        int low = unit >> 10 == 0x36 && starts_with_any_case(at + 7, "\\U+") ? four_hex_digits(at + 10) : -1;
        bool paired = low >> 10 == 0x37;
        utf8_add(out, (uint32_t)(paired               ? 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff))
                                 : unit >> 11 == 0x1b ? 0xfffd
                                                      : unit));
        return paired ? 14 : 7;
    }
    int bytes = starts_with_any_case(at, "\\M+") && at[3] >= '1' && at[3] <= '5' ? four_hex_digits(at + 4) : -1;
    return bytes > 0xff && convert(out, (char[]){(char)(bytes >> 8), (char)bytes}, 2, multibyte_pages[at[3] - '1']) ? 8
                                                                                                                    : 0;
}

const char *dxf_decode(Arena *arena, const char *text, const char *code_page)
{
    const char *special = text;
    while (*special && *special != '\\' && !(*special & 0x80))
        special++;
    if (!*special)
        return text;
    /* Many programs write UTF-8 under a header that says 1252, and text_import() tells those two apart. */
    const char *number = code_page ? code_page + strcspn(code_page, "0123456789") : "";
    char page[16];
    snprintf(page, sizeof page, "CP%.5s", number);
    Buffer decoded = {0}, out = {0};
    bool converted = *number && !text_is(number, "1252") && !number[strspn(number, "0123456789")] &&
                     convert(&decoded, text, strlen(text), page);
    for (const char *at = converted ? buffer_text(&decoded) : text_import(arena, span_of(text)); *at;) {
        size_t length = *at == '\\' ? add_escape(&out, at) : 0;
        if (!length)
            buffer_add_char(&out, *at);
        at += MAX(length, 1);
    }
    text = arena_text(arena, out.items, out.count);
    RELEASE(decoded);
    RELEASE(out);
    return text;
}
