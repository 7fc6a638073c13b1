/* Finds the shapes of a scene that may be near enough to matter. Threads may search it side by side. */
#pragma once
#include "collide/lines.h"

/* How far to grow a shape's box for clearances. */
typedef double (*GrowthOf)(const void *context, size_t shape);

typedef struct {
    const Shape *const *shapes;
    size_t count;
    GrowthOf growth_of; /* NULL for none */
    const void *context;

    double long_from;
    Tree tree;              /* of all but the lines */
    uint32_t *line_numbers; /* by shape: its place among the lines, from 1 */
    LineSet lines;
    LIST(uint64_t) before_lines; /* sorted pairs of a shape in the tree and a later line */
    uint32_t *starts, *lists;    /* by shape: where its later neighbours are listed, after their number */
    size_t lists_room;
} SceneIndex;

/* The first four members must be set and the rest zero. There is at least one shape. */
void index_build(SceneIndex *index, int threads);

/* Needed before index_later(). Lists neighbours ahead of time, in the tree's own order, which is several times faster
 * than searching in the input's order. Memory for the lists is capped; what does not fit is searched for later. */
void index_prepare_pairs(SceneIndex *index, int threads);

/* These replace the content of `found` with shapes in input order. Both lists are on the heap. */
void index_later(const SceneIndex *index, uint32_t shape, Indices *scratch, Indices *found);
void index_near(const SceneIndex *index, const Shape *probe, double growth, Indices *scratch, Indices *found);

void index_release(SceneIndex *index);
