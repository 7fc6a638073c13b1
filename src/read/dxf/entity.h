/* What each kind of entity's groups mean. */
#pragma once
#include "read/dxf/groups.h"

/* Whether entity_make() knows the type. */
bool entity_is_read(const char *type);

/* Returns the entity, which is broken if its groups make no sense. */
Entity entity_make(Arena *arena, Groups *groups);

/* From the plane that an entity's extrusion gives to its block's coordinates. */
Affine3 entity_plane(const Groups *groups);
