/* Union-find over an array that starts with groups[i] == i. A group is named by its lowest member. */
#pragma once
#include "base/arena.h"

static inline uint32_t *groups_new(Arena *arena, size_t count)
{
    uint32_t *groups = NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        groups[i] = (uint32_t)i;
    return groups;
}

static inline uint32_t group_of(uint32_t *groups, uint32_t member)
{
    while (groups[member] != member) {
        groups[member] = groups[groups[member]];
        member = groups[member];
    }
    return member;
}

static inline void groups_join(uint32_t *groups, uint32_t a, uint32_t b)
{
    a = group_of(groups, a);
    b = group_of(groups, b);
    groups[MAX(a, b)] = MIN(a, b);
}
