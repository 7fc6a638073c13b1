/* Growable bytes. A zeroed Buffer is empty; RELEASE() frees it. */
#pragma once
#include "base/memory.h"

typedef LIST(char) Buffer;

static inline void buffer_add(Buffer *buffer, const char *bytes, size_t count)
{
    RESERVE(*buffer, count + 1);
    if (count)
        memcpy(buffer->items + buffer->count, bytes, count);
    buffer->count += count;
}

static inline void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

static inline void buffer_add_char(Buffer *buffer, char c)
{
    PUSH(*buffer, c);
}

/* Zero bytes after the content, so that scanners may read whole words past its end. */
enum { BUFFER_PADDING = 64 };

/* The content as a padded string, valid until the next change. */
char *buffer_text(Buffer *buffer);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_add_number(Buffer *buffer, double value);
/* Adds ASCII text and a line end, broken at spaces to fit `width`. Its lines start in column `indent`; the caller has
 * brought the first one there. */
void buffer_add_wrapped(Buffer *buffer, const char *text, size_t indent, size_t width);
void buffer_drop_front(Buffer *buffer, size_t count);
