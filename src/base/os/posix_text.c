#include "base/os.h"
#include "base/os/features.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <pthread.h>
#include <wctype.h>
#if HAVE_XLOCALE_H
#include <xlocale.h>
#endif

void *os_converter_open(const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    return (intptr_t)converter != -1 ? converter : NULL;
}

int os_convert(void *converter, const char **bytes, size_t *length, char **out, size_t *room)
{
    return iconv(converter, (char **)bytes, length, out, room) == (size_t)-1 ? errno : 0;
}

void os_converter_close(void *converter)
{
    iconv_close(converter);
}

static locale_t unicode;

static void open_unicode(void)
{
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode) /* as on macOS */
        unicode = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

uint32_t os_lower_case(uint32_t point)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_unicode);
    return unicode ? (uint32_t)towlower_l((wint_t)point, unicode) : point;
}
