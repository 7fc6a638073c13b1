/* Build-time tool: prints the tables that powers.h declares. */
#include "powers.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

enum { LIMBS = 48 };

static bool bit(const uint32_t *limbs, int index)
{
    return limbs[index / 32] >> (index % 32) & 1;
}

static Wide power_of_ten(int k)
{
    uint32_t limbs[LIMBS] = {0};
    limbs[k < 0 ? LIMBS - 1 : 4] = 1;
    for (int step = 0; step < k; step++) {
        uint64_t carry = 0;
        for (int i = 0; i < LIMBS; i++, carry >>= 32) {
            carry += (uint64_t)limbs[i] * 10;
            limbs[i] = (uint32_t)carry;
        }
    }
    for (int step = 0; step > k; step--) {
        uint64_t rest = 0;
        for (int i = LIMBS - 1; i >= 0; i--, rest %= 10) {
            rest = rest << 32 | limbs[i];
            limbs[i] = (uint32_t)(rest / 10);
        }
    }
    int top = LIMBS * 32 - 1;
    while (!bit(limbs, top))
        top--;
    Wide power = {0, 0};
    for (int i = 0; i < 64; i++) {
        power.high = power.high << 1 | bit(limbs, top - i);
        power.low = power.low << 1 | bit(limbs, top - 64 - i);
    }
    bool inexact = k < 0;
    for (int i = top - 128; i >= 0; i--)
        inexact |= bit(limbs, i);
    power.low += inexact;
    power.high += inexact && !power.low;
    return power;
}

int main(void)
{
    puts("#include \"base/powers.h\"\nconst Wide powers_of_ten[] = {");
    for (int k = POWER_MIN; k <= POWER_MAX; k++) {
        Wide power = power_of_ten(k);
        printf("    {0x%" PRIx64 "u, 0x%" PRIx64 "u},\n", power.high, power.low);
    }
    puts("};\nconst uint32_t four_digits[] = {");
    for (int i = 0; i < 10000; i++)
        printf("    0x%x,\n", i / 1000 | i / 100 % 10 << 8 | i / 10 % 10 << 16 | i % 10 << 24);
    puts("};");
    return fflush(stdout) != 0;
}
