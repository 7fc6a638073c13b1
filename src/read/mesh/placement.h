/* Transforms inside one another, and how far their rounding may move a vertex. */
#pragma once
#include "read/mesh/model.h"

typedef struct {
    Affine3 map;
    double turn;  /* how far a vertex may be off, for each unit that it lies from its own origin */
    double shift; /* how far that origin may be off */
} Placement;

#define NO_PLACEMENT ((Placement){AFFINE3_IDENTITY, 0, 0})

/* Of numbers that were stored as floats. `angle` is how far the turn may be off, in radians, beyond what floats cause.
 */
Placement placement_of_floats(Affine3 map, double angle);

/* Of a matrix, or of a map made with a quaternion, that was read from text. The digits tell the rounding. */
Placement placement_of_matrix(Affine3 map);
Placement placement_of_quaternion(Affine3 map, const double turn[4]);

/* `inner`, then `outer`. */
Placement placement_within(const Placement *inner, const Placement *outer);

/* An instance of the mesh. */
ModelComponent placement_component(const Placement *placement, const Mesh *mesh, double rounding, const char *name);
