#include "report/shape_numbers.h"

typedef struct {
    char text[24];
} Address;

static Address address_of(const Shape *shape)
{
    Address address = {{0}};
    char *out = address.text;
    for (uintptr_t bits = (uintptr_t)shape; bits; bits >>= 4)
        *out++ = (char)('a' + (bits & 15));
    return address;
}

void shape_number_set(StringMap *numbers, const Shape *shape, size_t number, Arena *arena)
{
    assert(number > 0);
    string_map_add(numbers, address_of(shape).text, arena)->value = number;
}

size_t shape_number(const StringMap *numbers, const Shape *shape)
{
    const StringMapEntry *slot = string_map_find(numbers, address_of(shape).text);
    return slot ? slot->value : 0;
}
