/* What a slicer's project says of the root model's objects: names, the roles of their volumes, and plates. Bambu Studio
 * and OrcaSlicer write one file for this, and PrusaSlicer another of much the same form. */
#pragma once
#include "read/3mf/package.h"

typedef enum { VOLUME_MATERIAL, VOLUME_NEGATIVE, VOLUME_MODIFIER } VolumeRole;

/* A volume is a component, by the id of its object, or else a range of the object's own triangles. */
typedef struct {
    const char *name;
    VolumeRole role;
    bool is_range;
    uint32_t id, first, last;
} VolumeSettings;

typedef struct {
    const char *name;
    LIST(VolumeSettings) volumes;
} ObjectSettings;

typedef struct {
    LIST(ObjectSettings) objects;
    LIST(const char *) plates;
    StringMap places; /* in those lists */
} Settings;

/* Reads them, if the package has any. A fault adds an error. Release `places` afterwards. */
Settings settings_read(Package *package);

/* These return NULL if nothing is said. `position` is that of a component among its object's, and `instance` that of an
 * item among those of its object. */
const ObjectSettings *settings_of_object(const Settings *settings, uint32_t object);
const VolumeSettings *settings_of_component(const Settings *settings, uint32_t object, size_t position, uint32_t id);
const char *settings_plate(const Settings *settings, uint32_t object, uint32_t instance);
