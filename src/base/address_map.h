/* A hash table from addresses to numbers. A zeroed table is empty. */
#pragma once
#include "base/memory.h"

typedef struct {
    const void *address;
    size_t value;
} AddressMapEntry;

typedef struct {
    AddressMapEntry *slots;
    size_t count, capacity;
} AddressMap;

/* 0 if the address is not there. */
size_t address_map_get(const AddressMap *map, const void *address);

/* Where the value of an address other than NULL is kept, until the next call. A new one is 0. */
size_t *address_map_add(AddressMap *map, const void *address);
void address_map_release(AddressMap *map);
