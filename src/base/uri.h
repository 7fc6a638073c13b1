/* The two ways in which URIs, and formats that borrow from them, spell bytes. */
#pragma once
#include "base/text.h"

/* Writes the text with each %XX as its byte, and a NUL, to `out`, which has room for the text and that. Returns the
 * length. */
size_t percent_decode(Span text, char *out);

/* Adds the bytes of a terminated text in RFC 4648's base 64, which may hold white space. False if it is not that. */
bool base64_decode(const char *text, Buffer *bytes);
