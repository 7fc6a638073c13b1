/* Sorts what a file holds into scenes, and starts each test as soon as all that it needs has been read. */
#pragma once
#include "cli/desk.h"

/* With --merge, the shapes are left in the run's merged scene. */
void intake_file(Desk *desk, const char *path);

/* For --against and --within: all of a file's shapes as one scene, untested. */
void intake_shapes(Desk *desk, const char *path, Scene *scene);
