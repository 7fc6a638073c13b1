/* A 3MF package while it is read: an archive of XML parts. */
#pragma once
#include "read/3mf/zip.h"
#include "read/mesh/model.h"
#include "read/xml/events.h"

#define SAVE_AGAIN "; save the file again"

typedef struct {
    ParsedChunk *parsed;
    Zip *zip;
    Model model;
    Arena arena;    /* for all that is kept of the parts */
    size_t records; /* objects, components, items and settings, which have a limit */
} Package;

/* Hands the entry's XML to the listener. Returns NULL, or the problem with its place. */
const char *package_read(Package *package, const ZipEntry *entry, const char *path, XmlListener listener);

/* A problem with its place in front. Line 0 is the whole part. */
const char *package_locate(Package *package, const char *path, uint32_t line, const char *problem);

/* Counts one more record. Returns NULL, or that there are too many. */
const char *package_count(Package *package);

/* A copy of the text, or NULL if it is missing or empty. */
const char *package_keep(Package *package, const char *text);

/* A tag or attribute without its prefix. */
const char *local_name(const char *name);

/* The value of the attribute of that name, with or without a prefix, or NULL. */
const char *attribute_of(const char **attributes, const char *name);

/* Reads an id or an index. The text may be NULL. */
bool index_parse(const char *text, uint32_t *index);
