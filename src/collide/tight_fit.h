/* Tells a tight fit from an overlap, where pieces of two shapes meet but no two of them meet deeply. */
#pragma once
#include "collide/collider.h"
#include "collide/convex2.h"

typedef struct {
    const Piece *a, *b;
    Gap2 gap;
} Meeting;

typedef LIST(Meeting) Meetings;

/* Whether the shapes overlap all the same; if so, `point` is where. */
bool meetings_overlap(Collider *collider, const Shape *const shapes[2], const Cut *const cuts[2],
                      const Meetings *meetings, const Thresholds *limits, Vec2 *point);
