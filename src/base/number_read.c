#include "base/fast_path.h"
#include "base/number.h"
#include "base/number_tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const double exact_powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

double power_of_ten(int exponent)
{
    if (exponent >= -22 && exponent <= 22)
        return exponent < 0 ? 1 / exact_powers_of_ten[-exponent] : exact_powers_of_ten[exponent];
    char text[16];
    snprintf(text, sizeof text, "1e%d", exponent);
    return strtod(text, NULL);
}

/* The Eisel-Lemire method: Lemire, "Number Parsing at a Gigabyte per Second". Declines when the 128-bit product is too
 * near a tie to say which way it rounds. */
static bool scale(uint64_t digits, int exponent, double *value)
{
    if (digits == 0 || exponent < POWER_MIN || exponent > 280)
        return false;
    int zeros = __builtin_clzll(digits);
    Wide product = scale_by_power(digits << zeros, exponent);
    int dropped = 10 + (int)(product.high >> 63);
    uint64_t half = 1ULL << (dropped - 1), rest = product.high & (2 * half - 1);
    if ((rest == half && product.low < 4) || (rest == half - 1 && product.low > UINT64_MAX - 4))
        return false;
    uint64_t significand = (product.high >> dropped) + (rest >= half);
    int biased = floor_log2_of_power(exponent) - zeros + dropped + 1075;
    uint64_t bits = ((uint64_t)biased << 52) + significand; /* the hidden bit adds the last 1 to the exponent */
    memcpy(value, &bits, sizeof bits);
    return true;
}

const char *number_finish(const char *start, const char *at, uint64_t digits, int digit_count, int exponent,
                          double *value)
{
    if ((*at | 0x20) == 'e') {
        const char *power = at + 1 + (at[1] == '-' || at[1] == '+');
        if (is_digit(*power)) {
            int size = 0;
            for (; is_digit(*power); power++)
                size = size < 100000 ? size * 10 + (*power - '0') : size;
            exponent += at[1] == '-' ? -size : size;
            at = power;
        }
    }
    if (digit_count > 19 && digit_count < 99)
        for (const char *c = start; *c == '0' || *c == '.' || *c == '-'; c++)
            digit_count -= *c == '0';
    /* Fast path (56% with numbers of 17 digits): up to 19 digits, without strtod(). */
    if (digit_count <= 19 && fast_path(FAST_EISEL_LEMIRE) && scale(digits, exponent, value))
        *value = *start == '-' ? -*value : *value;
    else if (digit_count <= 19 && digits == 0)
        *value = *start == '-' ? -0.0 : 0.0;
    else
        *value = strtod(start, NULL);
    return at;
}

bool number_parse(const char *text, double *value)
{
    while (*text == ' ' || *text == '\t')
        text++;
    text = number_read(text, value);
    if (!text)
        return false;
    while (*text == ' ' || *text == '\t')
        text++;
    return !*text && isfinite(*value);
}
