/* From an object's triangles to its meshes: one, or one for each range that a slicer's settings name. */
#pragma once
#include "read/3mf/object.h"

/* Adds the object's volumes, and sets its rounding. The settings may be NULL. Returns NULL, or what is wrong. */
const char *volumes_make(Package *package, Object *object, TriangleSoup soup, const Settings *settings);
