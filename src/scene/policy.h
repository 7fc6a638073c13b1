/* What a run lets pass: the policy for a pair, the rules that choose it, and the lines of a baseline. */
#pragma once
#include "scene/result.h"

typedef enum { ALLOW_NONE, ALLOW_TOUCH, ALLOW_OVERLAP } Allow;

typedef struct {
    Allow allow;
    double tolerance, clearance;
    bool collision_warns, near_warns;
} Policy;

/* As written in the options or a rule. Negative values are left out. */
typedef struct {
    int allow;
    double tolerance, clearance;
    bool is_warning;
} Terms;

#define NO_TERMS ((Terms){-1, -1, -1, false})

/* The rule's terms, with what it leaves out taken from the options. */
Policy policy_of(Terms rule, Terms options);

typedef enum { SELECT_LAYER, SELECT_ID, SELECT_NAME, SELECT_CLASS } Selected;

typedef struct {
    Selected field;
    const char *glob, *text;
} Selector;

Selector selector_parse(const char *text);
const char *selector_subject(Selected field, const Shape *shape);
bool selector_matches(const Selector *selector, const Shape *shape);

typedef struct {
    Selector sides[2];
    Terms terms;
    Place place;
} Rule;

typedef LIST(Rule) RuleList;

/* A finding of an earlier run. */
typedef struct {
    const char *a, *b, *id, *scene, *file;
    const Vec3 *point; /* kept only where an id is a position */
    double length;     /* NAN if the line has none */
    Status status;
    uint32_t hash;
} Known;

/* The same for both orders of `a` and `b`. */
uint32_t known_hash(const char *a, const char *b, const char *id, const char *scene);

/* Whether it is #N. */
bool id_is_position(const char *id);
