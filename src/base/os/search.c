#include "base/os.h"
#include "base/os/features.h"

#include <string.h>

const char *find_last_byte(const char *bytes, char wanted, size_t count)
{
#if HAVE_MEMRCHR
    return memrchr(bytes, wanted, count);
#else
    while (count--)
        if (bytes[count] == wanted)
            return bytes + count;
    return NULL;
#endif
}

const char *find_bytes(const char *bytes, size_t count, const char *wanted, size_t length)
{
#if HAVE_MEMMEM
    return memmem(bytes, count, wanted, length);
#else
    for (size_t at = 0; at + length <= count; at++)
        if (memcmp(bytes + at, wanted, length) == 0)
            return bytes + at;
    return NULL;
#endif
}
