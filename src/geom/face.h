/* A triangle, by the numbers of its vertices. */
#pragma once
#include <stdint.h>

typedef struct {
    uint32_t at[3];
} MeshFace;
