/* What libFuzzer, or replay.c in an ordinary build, calls with each input. A broken invariant aborts. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                 \
    do {                                                                   \
        if (!(condition)) {                                                \
            printf("%s:%d: broken: %s\n", __FILE__, __LINE__, #condition); \
            fflush(stdout);                                                \
            abort();                                                       \
        }                                                                  \
    } while (0)
