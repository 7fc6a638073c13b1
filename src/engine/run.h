/* What the jobs of one run share. It is set up before the first input is read, and then only read, apart from the
 * members that say otherwise. */
#pragma once
#include "engine/config.h"
#include "engine/delivery.h"
#include "engine/indexed_shapes.h"
#include "engine/inputs.h"
#include "engine/terms.h"

/* Where the pairs of a scene come from, unless it lists its own. */
typedef enum {
    PAIRING_ALL,    /* each shape with each other */
    PAIRING_LISTED, /* the lines of Config.pairs */
    PAIRING_PROBES, /* each shape with those of Config.against */
} Pairing;

typedef struct PairList PairList;
typedef struct Requirements Requirements;
typedef struct Coverage Coverage;

/* The shapes of Config.against and Config.within, which every scene is checked against. */
typedef struct {
    IndexedShapes targets;
    Requirements *requirements; /* that the targets meet; NULL if there are none */
    ShapeList boundary_shapes, bounds_shapes, left_out;
    Boundaries boundaries, bounds;
    Unit unit; /* the first that one of the files declares */
} FixedShapes;

/* Where the shapes of a mesh file lie. */
typedef struct {
    const char *file;
    Unit unit;
    Box3 box;
    bool is_doubted; /* there has been a warning about its unit */
} ModelExtent;
typedef LIST(ModelExtent) ModelExtents;

typedef struct {
    const Config *config;
    Inputs inputs;
    Pairing pairing;
    ReadOptions read; /* for the inputs */
    TestOptions test;
    RuleSet rules;
    TermsByUnit terms;
    FixedShapes fixed;
    Arena arena;

    /* These are used in turn. */
    PairList *pair_list; /* with PAIRING_LISTED */
    Coverage *coverage;
    ModelExtents models; /* those that are checked together; see engine/scale.h */
    Delivery delivery;
} Run;

/* What a test needs to know of its scene. */
typedef struct {
    const char *id; /* NULL for loose shapes */
    const Terms *terms;
} SceneInfo;

static inline bool run_is_stopped(const Run *run)
{
    return atomic_load_explicit(&run->delivery.stopped, memory_order_relaxed);
}

static inline ShapeUse run_use_of(const Run *run, const Shape *shape)
{
    return filters_apply(&run->read.filters, shape);
}

/* For shapes in this unit or, if they have none, in that of the fixed shapes. NULL if some length cannot be converted.
 */
static inline const Terms *run_terms(const Run *run, Unit unit)
{
    return run->terms.by_unit[unit ? unit : run->fixed.unit];
}
