/* Windows has no iconv. Its code pages do the work, under iconv's names. */
#include "base/os/windows_paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Windows numbers the wide encodings too, but does not convert them. */
enum { UTF16_LITTLE = 1200, UTF16_BIG, UTF32_LITTLE = 12000, UTF32_BIG, US_ASCII = 20127, LONGEST = 4 };

typedef struct {
    UINT page;
    bool awaits_mark; /* a byte order mark may yet say that the high byte comes first */
} Converter;

/* In capitals, and without punctuation. */
static const struct {
    const char *name;
    UINT page;
} names[] =
    {
        {"UTF8", CP_UTF8},
        {"UTF16", UTF16_LITTLE},
        {"UTF16LE", UTF16_LITTLE},
        {"UTF16BE", UTF16_BIG},
        {"UTF32", UTF32_LITTLE},
        {"UTF32LE", UTF32_LITTLE},
        {"UTF32BE", UTF32_BIG},
        {"ASCII", US_ASCII},
        {"USASCII", US_ASCII},
        {"LATIN1", 28591},
        {"LATIN2", 28592},
        {"LATIN9", 28605},
        {"KOI8R", 20866},
        {"KOI8U", 21866},
        {"MACINTOSH", 10000},
        {"SHIFTJIS", 932},
        {"SJIS", 932},
        {"WINDOWS31J", 932},
        {"EUCJP", 20932},
        {"GBK", 936},
        {"GB2312", 936},
        {"GB18030", 54936},
        {"BIG5", 950},
        {"EUCKR", 949},
        {"JOHAB", 1361},
        {"TIS620", 874},
},
  numbered[] = {{"CP", 0}, {"WINDOWS", 0}, {"IBM", 0}, {"ISO8859", 28590}};

static UINT page_named(const char *name)
{
    for (size_t i = 0; i < ARRAYSIZE(names); i++)
        if (strcmp(name, names[i].name) == 0)
            return names[i].page;
    for (size_t i = 0; i < ARRAYSIZE(numbered); i++) {
        size_t length = strlen(numbered[i].name);
        char *end = NULL;
        unsigned long number = strncmp(name, numbered[i].name, length) == 0 ? strtoul(name + length, &end, 10) : 0;
        /* The lowest numbers mean "this machine's own", and the highest have shift states. */
        if (number && !*end && number < 30000 && numbered[i].page + number > CP_SYMBOL)
            return numbered[i].page + number;
    }
    return 0;
}

static size_t unit_bytes(UINT page)
{
    if (page == UTF16_LITTLE || page == UTF16_BIG)
        return 2;
    return page == UTF32_LITTLE || page == UTF32_BIG ? 4 : 1;
}

void *os_converter_open(const char *encoding)
{
    char name[40] = "";
    for (size_t length = 0; *encoding && length < sizeof name - 1; encoding++)
        if (!strchr("-_ ", *encoding))
            name[length++] = (char)(*encoding >= 'a' && *encoding <= 'z' ? *encoding - 32 : *encoding);
    UINT page = page_named(name);
    errno = EINVAL;
    Converter *converter = unit_bytes(page) > 1 || (page && IsValidCodePage(page)) ? malloc(sizeof *converter) : NULL;
    if (converter)
        *converter = (Converter){page, strcmp(name, "UTF16") == 0 || strcmp(name, "UTF32") == 0};
    return converter;
}

static uint32_t unit_at(UINT page, const unsigned char *bytes)
{
    size_t size = unit_bytes(page);
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | bytes[page == UTF16_BIG || page == UTF32_BIG ? i : size - 1 - i];
    return unit;
}

/* How many bytes the first character has, as far as the `length` bytes show. */
static size_t character_bytes(UINT page, const unsigned char *bytes, size_t length)
{
    if (unit_bytes(page) > 1)
        return unit_bytes(page) == 2 && length >= 2 && IS_HIGH_SURROGATE(unit_at(page, bytes)) ? 4 : unit_bytes(page);
    if (*bytes < 0x80)
        return 1;
    if (page == CP_UTF8)
        return *bytes < 0xc2 || *bytes > 0xf4 ? 1 : 2 + (size_t)(*bytes >= 0xe0) + (size_t)(*bytes >= 0xf0);
    if (page == 54936) /* GB 18030 */
        return length >= 2 && bytes[1] >= '0' && bytes[1] <= '9' ? 4 : 2;
    return IsDBCSLeadByteEx(page, *bytes) ? 2 : 1;
}

/* One character as UTF-16. Returns its length, or 0 if the bytes are none. */
static int widen(UINT page, const unsigned char *bytes, size_t count, wchar_t wide[2])
{
    if (page == US_ASCII && *bytes >= 0x80) /* Windows would drop the top bit */
        return 0;
    if (unit_bytes(page) == 1)
        return MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)bytes, (int)count, wide, 2);
    uint32_t unit = unit_at(page, bytes);
    if (unit > 0xffff) {
        wide[0] = (wchar_t)(0xd800 + ((unit - 0x10000) >> 10));
        wide[1] = (wchar_t)(0xdc00 + (unit & 0x3ff));
        return unit <= 0x10ffff ? 2 : 0;
    }
    wide[0] = (wchar_t)unit;
    wide[1] = count > unit_bytes(page) ? (wchar_t)unit_at(page, bytes + 2) : 0;
    return count > unit_bytes(page) ? 2 : 1;
}

static void take_mark(Converter *converter, const char **bytes, size_t *length)
{
    size_t size = unit_bytes(converter->page);
    UINT big = size == 2 ? UTF16_BIG : UTF32_BIG;
    converter->awaits_mark = false;
    if (unit_at(big, (const unsigned char *)*bytes) == 0xfeff)
        converter->page = big;
    if (unit_at(converter->page, (const unsigned char *)*bytes) == 0xfeff) {
        *bytes += size;
        *length -= size;
    }
}

int os_convert(void *converter, const char **bytes, size_t *length, char **out, size_t *room)
{
    Converter *state = converter;
    if (bytes && state->awaits_mark && *length >= unit_bytes(state->page))
        take_mark(state, bytes, length);
    while (bytes && *length) {
        const unsigned char *at = (const unsigned char *)*bytes;
        size_t count = character_bytes(state->page, at, *length);
        if (count > *length)
            return EINVAL;
        if (*room < 2 * (size_t)LONGEST)
            return E2BIG;
        wchar_t wide[2];
        int units = widen(state->page, at, count, wide);
        int made =
            units ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, *out, 2 * LONGEST, NULL, NULL) : 0;
        if (!made)
            return EILSEQ;
        *bytes += count;
        *length -= count;
        *out += made;
        *room -= (size_t)made;
    }
    return 0;
}

void os_converter_close(void *converter)
{
    free(converter);
}

uint32_t os_lower_case(uint32_t point)
{
    wchar_t given = (wchar_t)point, lower = given;
    if (point > 0xffff)
        return point;
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, &given, 1, &lower, 1, NULL, NULL, 0);
    return lower;
}
