/* Numbers in binary files. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* An unsigned integer of up to four bytes, the first in the lowest place. */
static inline uint32_t little_endian(const char *at, size_t bytes)
{
    uint32_t value = 0;
#pragma GCC unroll 4 /* so that it becomes one load */
    for (size_t i = 0; i < bytes; i++)
        value |= (uint32_t)(unsigned char)at[i] << 8 * i;
    return value;
}
