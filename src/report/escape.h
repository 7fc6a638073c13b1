/* Users' text, kept as text in JSON and XML. */
#pragma once
#include "base/buffer.h"
#include "geom/vec.h"

/* With its quotes. */
void json_add_text(Buffer *out, const char *text);

/* `,"key":"text"`, or nothing if the text is NULL. */
void json_add_member(Buffer *out, const char *key, const char *text);
void json_add_vector(Buffer *out, Vec3 vector, int dims);

/* For content or a quoted attribute. XML cannot hold most control characters at all, so they become \xNN. */
void xml_add_text(Buffer *out, const char *text);
