/* Tests the pairs that a scene's index finds, in batches. */
#pragma once
#include "cli/desk.h"

static inline const Policy *roster_policy(const Roster *roster, size_t a, size_t b)
{
    return roster->rule_bits ? rules_policy(roster->rules, roster->rule_bits[a], roster->rule_bits[b])
                             : &roster->rules->fallback;
}

/* A BlockFunction over a Roster's shapes, each against the later ones. */
void test_indexed_rows(Desk *desk, void *context, size_t from, size_t to);
