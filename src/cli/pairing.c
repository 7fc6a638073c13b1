#include "cli/pairing.h"
#include "collide/pair.h"

/* Fewer shapes than this are not worth starting threads for, unless they are large ones. */
enum { SHARED_FROM_SHAPES = 128, SHARED_FROM_PARTNERS = 16, LONG_ROW = 8192, BATCH = 16 };

Part part_of(const Run *run, const Shape *shape)
{
    const Options *options = run->options;
    if (options->read.boundaries.count && patterns_match_shape(&options->read.boundaries, shape))
        return PART_BOUNDARY;
    if (options->read.kept_layers.count && !patterns_match_shape(&options->read.kept_layers, shape))
        return PART_LEFT_OUT;
    return options->read.excluded_layers.count && patterns_match_shape(&options->read.excluded_layers, shape)
               ? PART_LEFT_OUT
               : PART_PAIRED;
}

enum { MATCHED_AT_ONCE = 1 << 14 };

typedef struct {
    Roster *roster;
    RuleSet *rules;
    Arena *arenas; /* one for each range */
} Matching;

static void match_rules(void *context, size_t from, size_t to)
{
    Matching *job = context;
    RuleMemo memo = {0};
    for (size_t i = from; i < to; i++) {
        __builtin_prefetch(job->roster->shapes.items[MIN(i + 12, to - 1)]);
        job->roster->rule_bits[i] =
            rules_match(job->rules, &memo, job->roster->shapes.items[i], &job->arenas[from / MATCHED_AT_ONCE]);
    }
}

static double growth_in_roster(const void *context, size_t shape)
{
    const Roster *roster = context;
    return roster->rule_bits && roster->shares ? rules_growth(roster->rules, roster->shares, roster->rule_bits[shape])
                                               : roster->rules->fallback.clearance / 2;
}

void roster_prepare(Roster *roster, Desk *desk, bool searched, bool for_probes)
{
    RuleSet *rules = &desk->run->rules;
    size_t count = roster->shapes.count, ranges = count / MATCHED_AT_ONCE + 1;
    roster->rules = rules;
    if (rules->count) {
        roster->rule_bits = NEW(&roster->arena, RuleBits, count);
        Matching job = {roster, rules, NEW_ZEROED(&roster->arena, Arena, ranges)};
        parallel_for(desk->threads, count, MATCHED_AT_ONCE, match_rules, &job);
        for (size_t i = 0; i < ranges; i++)
            arena_adopt(&roster->arena, &job.arenas[i]);
        /* A probe's box takes all of a rule's clearance. */
        roster->shares = for_probes ? NULL : rules_share_clearance(rules, roster->rule_bits, count, &roster->arena);
    }
    if (!searched || !count)
        return;
    bool grows = roster->shares || rules->fallback.clearance > 0;
    roster->index =
        (SceneIndex){(const Shape *const *)roster->shapes.items, count, grows ? growth_in_roster : NULL, roster};
    index_build(&roster->index, desk->threads);
}

void roster_release(Roster *roster)
{
    index_release(&roster->index);
    arena_release(&roster->arena);
}

static inline void test(Desk *desk, const Shape *a, const Shape *b, const Policy *policy, bool always, Result *result)
{
    if (policy->allow == ALLOW_OVERLAP && !always)
        return;
    pair_test(&desk->collider, a, b, policy, always, &desk->arena, result);
    if (result->status != STATUS_SEPARATE || always)
        desk_result(desk, result, always);
}

static inline const Policy *policy_between(const Roster *roster, size_t a, size_t b)
{
    return roster->rule_bits ? rules_policy(roster->rules, roster->rule_bits[a], roster->rule_bits[b])
                             : &roster->rules->fallback;
}

static inline bool is_stopped(const Desk *desk)
{
    return atomic_load_explicit(&desk->run->stopped, memory_order_relaxed);
}

/* `after` more pairs follow the batch. */
static void test_batch(Desk *desk, const Roster *roster, const uint64_t *pairs, size_t count, size_t after,
                       Result *results)
{
    Glance glances[BATCH];
    const Method *method = &desk->collider.method;
    Shape *const *shapes = roster->shapes.items;
    for (size_t i = 0, last = count + after - 1; i < count; i++) {
        /* The second shapes lie all over memory. Each is fetched a batch ahead, and the pointer to it two. */
        uint64_t next = pairs[MIN(i + BATCH, last)], later = pairs[MIN(i + 2 * BATCH, last)];
        __builtin_prefetch(shapes + pair_second(later));
        if (roster->rule_bits)
            __builtin_prefetch(roster->rule_bits + pair_second(later));
        for (int offset = -8; offset < 128; offset += 64)
            __builtin_prefetch((const char *)shapes[pair_second(next)] + offset);
        __builtin_prefetch(shapes[pair_first(next)]);
        __builtin_prefetch((const char *)shapes[pair_first(next)] + 64);
        pair_glance(shapes[pair_first(pairs[i])], shapes[pair_second(pairs[i])], &glances[i]);
    }
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const Policy *policy = policy_between(roster, pair_first(pairs[i]), pair_second(pairs[i]));
        if (policy->allow != ALLOW_OVERLAP) {
            pair_finish(&desk->collider, &glances[i], policy, false, &desk->arena, &results[found]);
            found += results[found].status != STATUS_SEPARATE;
        }
        /* A result's detail lasts only until the desk next delivers. */
        if (i + 1 == count || !glances[i].small || method->detail || method->explain) {
            for (size_t k = 0; k < found; k++)
                desk_result(desk, &results[k], false);
            found = 0;
            if (is_stopped(desk))
                return;
        }
    }
}

typedef struct {
    const Roster *roster;
    const uint64_t *pairs;
} Candidates;

static void test_candidates(Desk *desk, void *context, size_t from, size_t to)
{
    const Candidates *job = context;
    Result results[BATCH];
    for (size_t i = 0; i < MIN(to - from, BATCH); i++)
        results[i] = (Result){.scene = job->roster->scene};
    for (; from < to && !is_stopped(desk); from += BATCH) {
        size_t count = MIN(to - from, BATCH);
        test_batch(desk, job->roster, job->pairs + from, count, to - from - count, results);
    }
}

static bool is_large(const Shape *shape)
{
    return shape_is_compound(shape) && shape_compound(shape)->shared;
}

static bool row_reaches(PairRun run, size_t row, size_t length)
{
    return row + length <= run.count && pair_first(run.items[row + length - 1]) == pair_first(run.items[row]);
}

/* A floor or a tile layer against every object would keep one thread busy while the others wait, so such a row is
 * shared out. */
static void test_run(Desk *desk, const Roster *roster, PairRun run)
{
    size_t done = 0;
    for (size_t row = 0; desk->threads > 1 && row < run.count; row++) {
        if (!row_reaches(run, row, SHARED_FROM_PARTNERS) ||
            !(row_reaches(run, row, LONG_ROW) || is_large(roster->shapes.items[pair_first(run.items[row])])))
            continue;
        test_candidates(desk, &(Candidates){roster, run.items}, done, row);
        for (done = row; row_reaches(run, row, done - row + 1);)
            done++;
        desk_run_blocks(desk, done - row, 0, test_candidates, &(Candidates){roster, run.items + row});
        row = done - 1;
    }
    test_candidates(desk, &(Candidates){roster, run.items}, done, run.count);
}

static void test_rows(Desk *desk, void *context, size_t from, size_t to)
{
    const Roster *roster = context;
    while (from < to && !is_stopped(desk))
        test_run(desk, roster, index_pairs(&roster->index, &from, to, &desk->search));
}

static void test_whole_rows(Desk *desk, void *context, size_t from, size_t to)
{
    const Roster *roster = context;
    Result result = {.scene = roster->scene};
    for (size_t a = from; a < to; a++)
        for (size_t b = a + 1; b < roster->shapes.count && !desk->run->stopped; b++)
            test(desk, roster->shapes.items[a], roster->shapes.items[b], policy_between(roster, a, b), true, &result);
}

void test_every_pair(Desk *desk, Roster *roster)
{
    bool all = desk->run->options->all;
    uint64_t count = roster->shapes.count;
    desk->tally.pairs += count * (count - 1) / 2;
    roster_prepare(roster, desk, !all && count > 1, false);
    if (count < 2)
        return;
    if (!all)
        index_prepare_pairs(&roster->index, desk->threads);
    desk_run_blocks(desk, roster->shapes.count, SHARED_FROM_SHAPES, all ? test_whole_rows : test_rows, roster);
}

static RuleBits match_one(Desk *desk, const Shape *shape)
{
    return desk->run->rules.count ? rules_match(&desk->run->rules, &desk->memo, shape, &desk->job_arena) : NULL;
}

void test_probe(Desk *desk, const Shape *probe, const char *scene)
{
    const Run *run = desk->run;
    const Roster *fixed = &run->against;
    if (!fixed->shapes.count)
        return;
    if (probe->dims != fixed->shapes.items[0]->dims) {
        desk_error(desk, shape_place(probe),
                   "shape '%s': it is %dD, but the shapes of --against are not; give both in 2D or both in 3D",
                   probe->id, probe->dims);
        return;
    }
    RuleBits bits = match_one(desk, probe);
    bool all = run->options->all;
    if (!all)
        index_near(&fixed->index, probe,
                   bits ? rules_growth(&run->rules, run->probe_shares, bits) : run->rules.fallback.clearance / 2,
                   &desk->search);
    desk->tally.pairs += fixed->shapes.count;
    Result result = {.scene = scene};
    for (size_t i = 0; i < (all ? fixed->shapes.count : desk->search.found.count); i++) {
        size_t b = all ? i : desk->search.found.items[i];
        test(desk, probe, fixed->shapes.items[b],
             bits ? rules_policy(&run->rules, bits, fixed->rule_bits[b]) : &run->rules.fallback, all, &result);
    }
}

void pair_resolve(ListedPair *pair, const Scene *scene, Arena *arena)
{
    const char *problem = NULL;
    for (int side = 0; side < 2 && !pair->error && !problem; side++) {
        const char *id = pair->ids[side];
        if (id && ids_is_repeated(&scene->ids, id))
            problem =
                arena_format(arena, "the pair names '%s', but several shapes have that id; give each its own", id);
        else if (id && !(pair->shapes[side] = ids_find(&scene->ids, &scene->shapes, id)))
            problem = arena_format(arena,
                                   "the pair names '%s', but no shape was read with that id; check its spelling, and "
                                   "that the shape comes first",
                                   id);
    }
    if (!pair->error && !problem && pair->shapes[0] && pair->shapes[1] &&
        pair->shapes[0]->dims != pair->shapes[1]->dims)
        problem = "one shape of the pair is 2D and the other 3D; give both the same number of coordinates";
    if (problem)
        pair->error = arena_copy(arena, &(Note){pair->place, true, NULL, problem}, sizeof(Note));
}

ListedPair *pair_of_told_error(const Note *error, Arena *arena)
{
    return arena_copy(arena, &(ListedPair){.place = error->place, .error = error, .error_told = true},
                      sizeof(ListedPair));
}

void test_boundaries(Desk *desk, const Boundaries *boundaries, const Shape *shape, const char *scene)
{
    Result result = {.scene = scene};
    if (shape->dims != boundaries->tree.dims)
        desk_error(desk, shape_place(shape),
                   "shape '%s': it is %dD, but the boundaries are not; give both in 2D or both in 3D", shape->id,
                   shape->dims);
    else if (boundaries_check(boundaries, &desk->collider, shape, &desk->arena, &result))
        desk_result(desk, &result, true);
}

void test_listed(Desk *desk, const ListedPair *pair, const char *scene)
{
    const Run *run = desk->run;
    Result result = {.id = pair->id, .scene = scene};
    if (pair->error) {
        result.status = STATUS_ERROR;
        result.error = pair->error;
        if (!pair->error_told)
            desk_note(desk, pair->error);
        desk_result(desk, &result, true);
        return;
    }
    if (part_of(run, pair->shapes[0]) != PART_PAIRED || part_of(run, pair->shapes[1]) != PART_PAIRED)
        return;
    if (!pair->ids[0] && !pair->ids[1] && !scene)
        desk_panel(desk, pair->place.file, pair->id);
    for (int side = 0; side < 2; side++)
        if (!pair->ids[side]) {
            desk->tally.shapes++;
            desk_draw(desk, &(ShapeList){(Shape **)&pair->shapes[side], 1, 1}, false);
        }
    desk->tally.pairs++;
    const Policy *policy =
        run->rules.count ? rules_policy(&run->rules, match_one(desk, pair->shapes[0]), match_one(desk, pair->shapes[1]))
                         : &run->rules.fallback;
    test(desk, pair->shapes[0], pair->shapes[1], policy, true, &result);
    for (int side = 0; side < 2 && run->boundaries.containers.count; side++)
        if (!pair->ids[side])
            test_boundaries(desk, &run->boundaries, pair->shapes[side], scene);
}
