/* The build of a 3MF package: its items, and the trees of components below them. */
#pragma once
#include "read/3mf/package.h"

/* Reads the root model and the parts that it needs, and adds an object to the package's model for each item. */
void build_add(Package *package, const ZipEntry *root, const char *path);
