#include "engine/coverage.h"
#include "read/record/roles.h"

#include <inttypes.h>

enum { LAYERS_KEPT = 1000 };

/* What the files of the run have had. */
struct Coverage {
    StringMap layers, roles, inputs_read;
    size_t solid_files, lone_parts; /* the inputs with 3D shapes, and the mesh files of one part among them */
    const char *first_lone_part;
    bool has_named_format;
    const Format *other_format; /* of an input that is not what --from says */
    Arena arena;
};

Coverage *coverage_new(void)
{
    return mem_zeroed(sizeof(Coverage));
}

void coverage_free(Coverage *coverage)
{
    string_map_release(&coverage->layers);
    string_map_release(&coverage->roles);
    string_map_release(&coverage->inputs_read);
    arena_release(&coverage->arena);
    free(coverage);
}

/* The label is of the kind that the selector looks at. */
static bool matches_label(const Selector *selector, const char *label, bool any_case)
{
    Selector plain = selector_of_layer(selector->glob);
    return selector_matches_layer(&plain, label, any_case);
}

static bool misses_by_case(const Selector *selector, const char *label)
{
    return matches_label(selector, label, true) && !matches_label(selector, label, false);
}

static void warn_of_case(JobContext *job, const char *file, const char *what, const Selector *selector,
                         const char *label)
{
    const char *kind = selector->field == SELECT_CLASS ? "class" : "layer";
    job_warn(job, WARN_PATTERN_CASE, (Location){file, 0, 0},
             "%s '%s' misses the %s '%s' only by letter case; rename the %s, or add a pattern for it", what,
             selector->text, kind, label, kind);
}

static void check_pattern_case(JobContext *job, const char *file, const Patterns *patterns, const char *layer)
{
    for (const Pattern *pattern = patterns->items; pattern != END(*patterns); pattern++)
        if (pattern->selector.field == SELECT_LAYER && misses_by_case(&pattern->selector, layer) &&
            !patterns_cover_layer(patterns, layer, false))
            warn_of_case(job, file, arena_format(&job->arena, "--%s", pattern->option), &pattern->selector, layer);
}

/* A layer or class that some rule names in its own case is told apart on purpose. */
static void check_rule_case(JobContext *job, const char *file, const FieldIndex *field, const char *label)
{
    const Selector *miss = NULL;
    assert(job->run->rules.selectors.items || !field->all.count);
    for (size_t i = 0; i < field->all.count; i++) {
        const Selector *selector = &job->run->rules.selectors.items[field->all.items[i]];
        if (!miss && misses_by_case(selector, label))
            miss = selector;
        else if (selector->glob[strspn(selector->glob, "*")] && matches_label(selector, label, false))
            return;
    }
    if (miss)
        warn_of_case(job, file, "a rule's", miss, label);
}

static void check_case(JobContext *job, const char *file, const AccountEntry *entry, bool is_input)
{
    const Run *run = job->run;
    if (entry->layer && starts_with(or_empty(entry->option), "--solid"))
        check_pattern_case(job, file, &run->read.solid, entry->layer);
    if (entry->kind != ENTRY_LAYER)
        return;
    check_pattern_case(job, file, &run->read.filters.boundaries, entry->layer);
    check_pattern_case(job, file, &run->read.hole_layers, entry->layer);
    if (!is_input && !text_is(file, file_label(or_empty(run->config->against))))
        return; /* nothing else applies to the file of --within */
    check_pattern_case(job, file, &run->read.filters.kept, entry->layer);
    check_pattern_case(job, file, &run->read.filters.excluded, entry->layer);
    check_pattern_case(job, file, &run->config->unions, entry->layer);
    check_rule_case(job, file, &run->rules.index.layers, entry->layer);
}

/* Without its unit, or the side of a pair. */
static const char *plain_role(const char *role)
{
    const char *name = role_name(meaning_of_role(role).role);
    return name ? name : role;
}

/* A container's name, such as "json", stands for every kind of document in it. */
static bool is_named(const Format *format, const char *name)
{
    const char *const lists[] = {format->names, format->aliases, format->json.names, format->xml.names};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (word_in(name, or_empty(lists[i])))
            return true;
    return word_in(name, format_json.names) || word_in(name, format_json.aliases);
}

void coverage_take_file(JobContext *job, const Ledger *ledger, const char *file, bool is_input)
{
    Coverage *coverage = job->run->coverage;
    for (const AccountEntry *entry = ledger->entries.items; entry != END(ledger->entries); entry++) {
        if (entry->kind == ENTRY_LAYER && coverage->layers.count < LAYERS_KEPT)
            string_map_add(&coverage->layers, entry->layer, &coverage->arena);
        else if (entry->kind == ENTRY_USED)
            string_map_add(&coverage->roles, plain_role(entry->what), &coverage->arena);
        if (!ledger->layers_ignore_case)
            check_case(job, file, entry, is_input);
    }
    for (size_t i = 0; is_input && i < ledger->classes.capacity; i++)
        if (ledger->classes.slots[i].name)
            check_rule_case(job, file, &job->run->rules.index.classes, ledger->classes.slots[i].name);
    if (!ledger->format)
        return;
    if (is_input && job->run->config->baseline)
        string_map_add(&coverage->inputs_read, file, &coverage->arena);
    if (job->run->read.format && is_named(ledger->format, job->run->read.format))
        coverage->has_named_format = true;
    else if (!coverage->other_format)
        coverage->other_format = ledger->format;
}

void coverage_take_solids(JobContext *job, const char *file, bool is_lone_part)
{
    Coverage *coverage = job->run->coverage;
    coverage->solid_files++;
    if (is_lone_part && !coverage->lone_parts++)
        coverage->first_lone_part = file;
}

static void check_patterns(JobContext *job, const Patterns *patterns, bool of_layers)
{
    for (const Pattern *pattern = patterns->items; pattern != END(*patterns); pattern++) {
        if (pattern->used)
            continue;
        const char *advice = "satcheck --inspect lists what there is";
        if (of_layers && pattern->selector.field == SELECT_LAYER)
            advice = layers_phrase(&job->run->coverage->layers, &job->arena);
        job_error(job, (Location){0}, "--%s '%s' matches nothing; %s", pattern->option, pattern->selector.text, advice);
    }
}

/* A gate may well list *.tmx and *.tmj for a game that has only one of them. */
static bool is_only_an_extension(const char *glob)
{
    return starts_with(glob, "*.") && !strpbrk(glob + strlen("*."), "/.,{*?[ ");
}

static void check_includes(JobContext *job)
{
    const FileNames *globs = &job->run->config->includes;
    const Inputs *inputs = &job->run->inputs;
    for (size_t i = 0; inputs->includes && i < globs->count; i++) {
        const IncludeUse *use = &inputs->includes[i];
        if (use->missed_by_case)
            job_warn(job, WARN_PATTERN_CASE, (Location){use->missed_by_case, 0, 0},
                     "--include '%s' misses it only by letter case; rename the file, or add a pattern for it",
                     globs->items[i]);
        else if (!use->is_used && inputs->files.count && !is_only_an_extension(globs->items[i]))
            job_warn(job, WARN_UNUSED_OPTION, (Location){0},
                     "--include '%s' matches no file; correct it, or leave it out", globs->items[i]);
    }
}

static void check_reading_options(JobContext *job)
{
    const Coverage *coverage = job->run->coverage;
    const ReadOptions *read = &job->run->read;
    for (const ColumnChoice *choice = read->columns.items; choice != END(read->columns); choice++)
        if (*choice->column && chosen_column(read, choice->role) == choice->column &&
            !string_map_find(&coverage->roles, plain_role(choice->role)))
            job_error(job, (Location){0},
                      "--columns %s=%s applies to nothing that was read; satcheck --inspect lists the columns and keys",
                      choice->role, choice->column);
    if (read->format && !coverage->has_named_format && coverage->other_format)
        job_warn(job, WARN_UNUSED_OPTION, (Location){0},
                 "--from says %s, but the input is %s and is read as that; correct the option, or leave it out",
                 read->format, coverage->other_format->name);
}

static bool same_length(Length a, Length b)
{
    return a.value == b.value && a.unit == b.unit;
}

static bool same_terms(const PolicyTerms *a, const PolicyTerms *b)
{
    return a->allow == b->allow && a->is_warning == b->is_warning && same_length(a->tolerance, b->tolerance) &&
           same_length(a->clearance, b->clearance);
}

/* NULL if the rule can apply, or if its author loses nothing by it. */
static const char *why_unused(const Run *run, size_t number, Arena *arena)
{
    const RuleSet *rules = &run->rules;
    const Rule *rule = &rules->rules[number];
    const RuleSide *a = &rules->sides[rules->sides_of[number][0]], *b = &rules->sides[rules->sides_of[number][1]];
    bool requires = rule->require != REQUIRE_NOTHING;
    bool only_allows =
        rule->terms.allow != ALLOW_NONE && rule->terms.allow != ALLOW_UNSET && rule->terms.clearance.value <= 0;
    const RuleSide *unseen = !a->seen || requires ? a : b; /* where nothing meets a requirement, there are findings */
    if (!unseen->seen && unseen->has_bounds)
        return "only the \"b\" of a rule with \"require\" can be " BOUNDS_ID;
    if (!unseen->seen)
        return arena_format(arena, "'%s'%s no shape", unseen->selectors->items->text,
                            unseen->selectors->count > 1 ? " and the others in its list match" : " matches");
    if (requires)
        return a->seen & SEEN_IN_SCENE ? NULL
                                       : "its \"a\" matches only shapes inside pairs or in the file of --against";
    if (run->pairing == PAIRING_PROBES) {
        bool meets = (a->seen & SEEN_IN_SCENE && b->seen & SEEN_AS_TARGET) ||
                     (b->seen & SEEN_IN_SCENE && a->seen & SEEN_AS_TARGET);
        if (!meets)
            return "under --against a pair is one input shape and one of the file's, and it matches no such pair";
    } else if (a == b && !(a->seen & SEEN_WITH_PARTNER) && !only_allows) {
        return arena_format(arena, "'%s' is only one shape, which has no pair with itself", a->selectors->items->text);
    }
    const Rule *later = rules_overriding(rules, number);
    if (!later || same_terms(&rule->terms, &later->terms))
        return NULL;
    return arena_format(arena, "the later rule on line %" PRIu64 " matches all that it does, and the last one wins",
                        later->location.line);
}

static void check_rules(JobContext *job)
{
    const RuleSet *rules = &job->run->rules;
    for (size_t i = 0; i < rules->count; i++) {
        const char *why = why_unused(job->run, i, &job->arena);
        if (why)
            job_warn(job, WARN_UNUSED_RULE, rules->rules[i].location,
                     "this rule never applies, since %s; correct or remove it", why);
    }
}

/* Each file is a scene of its own, so one part would pass unseen by the files that it could have met. */
static void check_lone_parts(JobContext *job)
{
    const Run *run = job->run;
    const Coverage *coverage = run->coverage;
    if (!coverage->lone_parts || coverage->solid_files < 2 || run->pairing != PAIRING_ALL || run->config->allow_empty ||
        config_has_boundaries(run->config))
        return;
    const char *advice = "pass --merge to check the files together, or --allow-empty if that is fine";
    Location first = {coverage->first_lone_part, 0, 0};
    if (coverage->lone_parts == run->inputs.files.count)
        job_warn(job, WARN_NOTHING_CHECKED, (Location){0},
                 "each file has one part and is checked alone, so no pair was tested; %s", advice);
    else if (coverage->lone_parts == 1)
        job_warn(job, WARN_NOTHING_CHECKED, first,
                 "it has one part and is checked alone, so that part is tested against nothing; %s", advice);
    else
        job_warn(job, WARN_NOTHING_CHECKED, first,
                 "%zu files, such as this, have one part each and are checked alone, so those parts are tested against "
                 "nothing; %s",
                 coverage->lone_parts, advice);
}

void coverage_check(JobContext *job)
{
    const Config *config = job->run->config;
    const ReadOptions *read = &config->read;
    const Tally *tally = &job->run->delivery.tally;
    check_includes(job);
    if (tally->errors && !tally->shapes_read)
        return; /* nothing could be read, and the cause has been given */
    if (!tally->errors && tally->shapes_read)
        check_reading_options(job);
    check_patterns(job, &read->scenes, false);
    job_deliver(job);
    const Patterns *const lists[] = {&read->filters.kept, &read->filters.boundaries, &read->solid, &read->hole_layers,
                                     &config->unions};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        check_patterns(job, lists[i], true);
    job_deliver(job);
    if (config->task == TASK_INSPECT)
        return;
    bool listed_boundaries = config->task == TASK_LIST && tally->shapes_read && read->filters.boundaries.count;
    bool may_be_empty = config->allow_empty || (config->allow_blank && !tally->shapes_read) || !config->expected_shapes;
    if (!tally->shapes && !tally->errors && !may_be_empty && !listed_boundaries)
        job_error(job, (Location){0}, "there are no shapes to check%s; pass --allow-empty if that is fine",
                  tally->shapes_read ? " once boundaries and filtered layers are set aside" : "");
    if (config->task == TASK_CHECK)
        check_lone_parts(job);
    if (config->task == TASK_CHECK && (tally->pairs || !tally->errors))
        check_rules(job);
}

uint64_t coverage_count_resolved(const Run *run)
{
    const Baseline *baseline = run->delivery.baseline;
    const StringMap *read = &run->coverage->inputs_read;
    bool any_file = string_map_find(read, STANDARD_INPUT);
    uint64_t count = 0;
    for (const BaselineEntry *entry = baseline->entries.items; entry != END(baseline->entries); entry++) {
        bool was_read = any_file || (entry->file ? string_map_find(read, entry->file) != NULL : read->count > 0);
        bool was_chosen =
            !entry->scene || !run->read.scenes.count || patterns_cover_layer(&run->read.scenes, entry->scene, false);
        count += !entry->used && was_read && was_chosen;
    }
    return count;
}
