/* Whether a key that is not used looks as if it should have been. The fast parser's `layout` must tell apart any two
 * objects that these judge differently, but for the values of their known keys. */
#pragma once
#include "read/json/shape_fields.h"

/* Whether the value is a shape or has one within it, and the name does not call it mere bounds or a viewpoint. */
bool holds_shapes(const cJSON *member);

/* Whether the member is an object such as "attributes" that may hold the angle which the box lacks. */
bool may_hold_angle(const ShapeFields *shape, const Member *member);

/* Whether an unused size of this role would make a cylinder of the shape. */
bool may_be_cylinder(const ShapeFields *shape, Role role);

/* Whether the shape has no place of its own, so that a key such as "worldPosition" may give it one. The judgements
 * depend on this besides the layout. */
static inline bool is_unplaced(const ShapeDef *def)
{
    return def->params.first.x == 0 && def->params.first.y == 0 && def->params.first.z == 0;
}

/* Whether the value is anything but zero, false or empty. Of a text, that it has a digit. */
bool has_amount(Record *record, const Value *value);

/* What a known key that the shape has and does not use may do to it, or HINT_NONE. */
HintKind effect_of_key(const ShapeFields *shape, Key key);

/* The same for a member that is no known key. */
HintKind effect_of_member(const ShapeFields *shape, const Member *member);

/* The same for an attribute of a GIS feature, most of which only describe its geometry. */
HintKind effect_of_attribute(const ShapeFields *shape, const Member *member);

/* Whether the member would move or turn all the shapes of a group or a pair. */
bool places_others(Record *record, const Member *member);
