/* A ZIP archive in memory, on minizip. Its entries are unpacked as they are read. */
#pragma once
#include "base/text.h"

typedef struct Zip Zip;
typedef struct ZipEntry ZipEntry;

/* Returns the archive, which lasts as the arena does, or NULL with a problem. It may rewrite the directory in
 * `bytes` to an equal one. */
Zip *zip_open(Buffer bytes, Arena *arena, const char **problem);

/* Finds an entry as the Open Packaging Conventions name it: in any case, percent-encoded or not, and with or without a
 * leading slash. NULL if there is none. */
const ZipEntry *zip_find(Zip *zip, const char *name);

/* Starts on an entry, in place of the last. Returns NULL, or why it cannot be read. */
const char *zip_begin(Zip *zip, const ZipEntry *entry);

/* Sets `block` to the entry's next bytes, which last until the next call, and are none at its end. Returns NULL, or
 * what is wrong. */
const char *zip_read(Zip *zip, Span *block);
