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
    Pairs before_lines; /* sorted pairs of a shape in the tree and a later line */
    Pairs listed;       /* sorted pairs of shapes in the tree; it has no items if there are too many to keep */
} SceneIndex;

/* The first four members must be set and the rest zero. There is at least one shape. */
void index_build(SceneIndex *index, int threads);

/* Needed before index_pairs(), and ends the use of index_near(). Listing the pairs ahead of time, in the tree's own
 * order, is several times faster than searching in the input's order. */
void index_prepare_pairs(SceneIndex *index, int threads);

/* One thread's lists, on the heap. Zeroed is ready. */
typedef struct {
    Indices found, scratch;
    Pairs pairs;
} Search;

typedef struct {
    const uint64_t *items;
    size_t count;
} PairRun;

/* In order, the pairs of a shape and a later one for some of the shapes from `from` up to `to`. It moves `from` past
 * those. The pairs last until the next search. */
PairRun index_pairs(const SceneIndex *index, size_t *from, size_t to, Search *search);

/* Leaves the shapes in `search->found`, in input order. */
void index_near(const SceneIndex *index, const Shape *probe, double growth, Search *search);

void search_release(Search *search);
void index_release(SceneIndex *index);
