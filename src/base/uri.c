#include "base/uri.h"
#include "base/number.h"

size_t percent_decode(Span text, char *out)
{
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *next = text.start + i;
        bool is_escape = *next == '%' && i + 2 < text.length && hex_digit(next[1]) >= 0 && hex_digit(next[2]) >= 0;
        out[length++] = (char)(is_escape ? hex_digit(next[1]) * 16 + hex_digit(next[2]) : *next);
        i += is_escape ? 2 : 0;
    }
    out[length] = 0;
    return length;
}

/* The value of a digit of RFC 4648's base 64, or -1. */
static int base64_digit(char c)
{
    if (is_letter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (is_digit(c))
        return c - '0' + 52;
    if (c == '+')
        return 62;
    return c == '/' ? 63 : -1;
}

bool base64_decode(const char *text, Buffer *bytes)
{
    const char *at = text;
    RESERVE(*bytes, strlen(at));
    uint32_t bits = 0;
    for (int held = 0; *(at = skip_spaces(at)) && *at != '='; at++) {
        int value = base64_digit(*at);
        if (value < 0)
            return false;
        bits = bits << 6 | (uint32_t)value;
        if ((held += 6) >= 8)
            bytes->items[bytes->count++] = (char)(bits >> (held -= 8));
    }
    return true;
}
