#include "base/address_map.h"

static AddressMapEntry *probe(const AddressMap *map, const void *address)
{
    assert(map->count < map->capacity);
    uint64_t hash = (uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15U;
    size_t at = (size_t)(hash >> 32) & (map->capacity - 1);
    while (map->slots[at].address && map->slots[at].address != address)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

size_t address_map_get(const AddressMap *map, const void *address)
{
    return map->count ? probe(map, address)->value : 0;
}

size_t *address_map_add(AddressMap *map, const void *address)
{
    assert(address);
    if (2 * map->count >= map->capacity) {
        AddressMap larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
        larger.slots = mem_zeroed(larger.capacity * sizeof *larger.slots);
        for (size_t i = 0; i < map->capacity; i++)
            if (map->slots[i].address)
                *probe(&larger, map->slots[i].address) = map->slots[i];
        free(map->slots);
        *map = larger;
    }
    AddressMapEntry *slot = probe(map, address);
    map->count += !slot->address;
    slot->address = address;
    return &slot->value;
}

void address_map_release(AddressMap *map)
{
    free(map->slots);
    *map = (AddressMap){0};
}
