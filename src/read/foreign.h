/* Kinds of file that are named but not read. Those written in JSON are a row of the registry, in json/foreign.c. */
#pragma once
#include "base/text.h"

typedef struct {
    const char *message; /* what it is and what to do; NULL if it is of no such kind */
    bool holds_geometry;
} Foreign;

/* Takes the terminated start of a file, and its path or NULL. Text that has no signature is judged only if `loosely`,
 * as it might be a table. The message is static or in the arena. */
Foreign foreign_content(Arena *arena, Span head, const char *path, bool loosely);

/* Whether the file starts with the signature of such a kind. */
bool foreign_has_signature(Span head);

/* As foreign_content(), for XML whose root element no format claims. There is always a message. */
Foreign foreign_xml(Arena *arena, const char *root_tag);

/* Whether the file's extension is that of a level, drawing or model that is not read. */
bool foreign_name_holds_geometry(const char *path);
