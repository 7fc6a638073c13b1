/* Checks a scene that has been read whole. */
#pragma once
#include "cli/desk.h"

/* Returns how many of its shapes take part. */
uint64_t check_scene(Desk *desk, Scene *scene);

/* Brings the scene's ids up to date, and warns once of repeats. */
void scene_update_ids(Desk *desk, Scene *scene, int threads);

void warn_of_repeat(Desk *desk, Scene *scene, const Shape *shape, const char *id, const char *new_id);

/* Starts a panel with the shapes that every scene is checked against. */
void begin_picture(Desk *desk, const char *file, const char *scene);

/* Sorts the shapes by part_of(). Both lists are on the heap. */
void scene_partition(Desk *desk, const Scene *scene, ShapeList *paired, ShapeList *boundaries);

/* Adds the usable ones of `more` to a list of boundaries. */
void add_boundaries(Desk *desk, ShapeList *boundaries, const ShapeList *more);

/* For --dump. */
void dump_shape(Desk *desk, const Shape *shape);
void dump_pair(Desk *desk, const ListedPair *pair);

/* Tests the lines of --pairs that are meant for the scene. At the end, says which were meant for none. */
void pair_list_test(Desk *desk, Scene *scene);
void pair_list_finish(Desk *desk);

/* At the end: says which patterns and rules matched nothing, and whether there were no shapes at all. */
void check_coverage(Desk *desk);
