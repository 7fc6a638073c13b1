/* A model part of a 3MF package: its objects, with their meshes made, and its build items. */
#pragma once
#include "read/3mf/object.h"

struct ModelPart {
    const char *path;
    Unit unit;
    LIST(Object *) objects;
    StringMap ids; /* places in `objects` */
    References items;
    const char *problem; /* why nothing in it can be used */
};

/* Reads the entry into the package's arena. The settings are NULL for any part but the root. */
ModelPart *part_read(Package *package, const ZipEntry *entry, const char *path, const Settings *settings);

/* NULL if it has none of that id. */
Object *part_object(const ModelPart *part, uint32_t id);
