/* Decimal text to doubles and back, independent of the locale. */
#pragma once
#include "base/simd.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* Eight bytes, the first in the lowest place. */
static inline uint64_t load_word(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The rest of number_read(), for long numbers and exponents. The number begins at `start` and its digits, worth
 * digits * 10^exponent, end at `at`. Sets `*value` and returns the end. */
const char *number_finish(const char *start, const char *at, uint64_t digits, int digit_count, int exponent,
                          double *value);

extern const double exact_powers_of_ten[23];

/* Correctly rounded, which pow() is not on every system. */
double power_of_ten(int exponent);

/* Reads [+-]digits[.digits][e[+-]digits], rounded as strtod rounds it; digits may be missing on one side of the
 * point. Returns the end, or NULL if there is no number. The text must be terminated. */
static inline const char *number_read(const char *text, double *value)
{
    bool negative = *text == '-';
    const char *first = text + (negative || *text == '+'), *at = first;
    uint64_t digits = 0;
    for (; is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    ptrdiff_t count = at - first, decimals = 0;
    if (*at == '.') {
        const char *fraction = ++at;
        for (; is_digit(*at); at++)
            digits = digits * 10 + (uint64_t)(*at - '0');
        decimals = at - fraction;
        count += decimals;
    }
    if (count == 0)
        return NULL;
    if (count > 15 || (*at | 0x20) == 'e')
        return number_finish(text, at, digits, count > 99 ? 99 : (int)count, count > 99 ? 0 : -(int)decimals, value);
    /* Both operands are exact, so the one division rounds correctly (Clinger, "How to Read Floating Point Numbers
     * Accurately"). */
    *value = (double)(int64_t)digits / exact_powers_of_ten[decimals] * (1 - 2 * (int)negative);
    return at;
}

/* As number_read(), for text with 24 readable bytes past its end. */
static inline const char *number_read_padded(const char *text, double *value)
{
    const char *end = simd.read_decimal(text, value);
    return end ? end : number_read(text, value);
}

/* True if the text, apart from blanks around it, is one finite number. */
bool number_parse(const char *text, double *value);

enum { NUMBER_ROOM = 48 };

/* Writes the shortest text that reads back as this finite value and returns its end. It may scribble on all of
 * NUMBER_ROOM bytes, and does not terminate the text. */
char *number_write(char *out, double value);

typedef struct {
    char text[NUMBER_ROOM];
} NumberText;

/* For people: rounded to so many significant digits, with no trailing zeros. */
NumberText number_rounded(double value, int digits);
