#include "engine/unions.h"

typedef struct {
    size_t position;
    ShapeKind kind;
    LIST(const Shape *) members;
} Union;

static bool all_have(const Union *joined, const Property *wanted)
{
    for (size_t i = 1; i < joined->members.count; i++)
        if (!property_is_in(wanted, joined->members.items[i]->labels->group->properties))
            return false;
    return true;
}

/* It keeps the labels that all its members have. */
static const Labels *common_labels(const Union *joined, Arena *arena)
{
    const LabelGroup *first = joined->members.items[0]->labels->group;
    LabelGroup *group = arena_copy(arena, first, sizeof *first);
    group->kind = joined->kind;
    group->properties = NULL;
    for (const Property *property = first->properties; property; property = property->next)
        if (all_have(joined, property))
            group->properties =
                arena_copy(arena, &(Property){property->key, property->value, group->properties}, sizeof *property);
    for (size_t i = 1; i < joined->members.count; i++) {
        const LabelGroup *other = joined->members.items[i]->labels->group;
        group->uncertainty = greater(group->uncertainty, other->uncertainty);
        group->class_name = text_is(group->class_name, other->class_name) ? group->class_name : NULL;
        group->ancestors = group->ancestors == other->ancestors ? group->ancestors : NULL;
    }
    return arena_copy(arena, &(Labels){NULL, group}, sizeof(Labels));
}

static Shape *make_union(JobContext *job, Scene *scene, const Union *joined)
{
    const Shape *first = joined->members.items[0];
    const char *id = first->labels->group->layer ? first->labels->group->layer : "union";
    Arena scratch = {0};
    ShapeBuilder builder = {&scene->arena, &scratch};
    Shape *shape = shape_make_multi(&builder, joined->members.items, joined->members.count);
    arena_release(&scratch);
    if (!shape) {
        job_error(job, shape_location(first), "the union '%s': %s", id, builder.problem);
        return NULL;
    }
    shape->id = arena_text(&scene->arena, id, strlen(id));
    shape->line = first->line;
    shape->labels = common_labels(joined, &scene->arena);
    shape->certain = shape->labels->group->uncertainty == 0;
    return shape;
}

/* A union has only the labels that all its members share, so a rule can lose sight of a member. */
static void check_rules_reach(JobContext *job, const Union *joined, const Shape *whole)
{
    const RuleSet *rules = &job->run->rules;
    Indices found = {0};
    const Shape *lost = NULL;
    for (size_t i = 0; whole && rules->count && i < joined->members.count && !lost; i++) {
        found.count = 0;
        selector_index_find_labels(&rules->index, joined->members.items[i]->labels, &found);
        for (size_t k = 0; k < found.count && !lost; k++) {
            const Selector *selector = &rules->selectors.items[found.items[k]];
            if (selector_matches(selector, whole))
                continue;
            lost = joined->members.items[i];
            job_warn(job, WARN_UNUSED_RULE, shape_location(lost),
                     "a rule's '%s' does not reach '%s', since --union joins it with shapes that differ in that; "
                     "narrow --union",
                     selector->text, lost->id);
        }
    }
    RELEASE(found);
}

static bool can_be_joined(JobContext *job, const Shape *shape)
{
    if (!shape_is_ray(shape))
        return true;
    job_error(job, shape_location(shape), "shape '%s': a union cannot hold a ray; narrow --union", shape->id);
    return false;
}

void scene_make_unions(JobContext *job, Scene *scene, const Filters *filters)
{
    const Patterns *patterns = &job->run->config->unions;
    if (!patterns->count)
        return;
    Arena arena = {0};
    LIST(Union) unions = {0};
    StringMap numbers[2] = {0}; /* by layer, from 1: of paired shapes, and of boundaries */
    Shape **shapes = scene->shapes.items;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        ShapeUse use = patterns_match_shape(patterns, shapes[i]) ? filters_apply(filters, shapes[i]) : SHAPE_IS_DROPPED;
        if (use == SHAPE_IS_DROPPED || !can_be_joined(job, shapes[i]))
            continue;
        StringMapEntry *number =
            string_map_add(&numbers[use == SHAPE_IS_BOUNDARY], or_empty(shapes[i]->labels->group->layer), NULL);
        if (!number->value) {
            PUSH_IN(&arena, unions, (Union){i, use == SHAPE_IS_BOUNDARY ? KIND_FRAME : KIND_UNION});
            number->value = unions.count;
        }
        assert(unions.items);
        PUSH_IN(&arena, unions.items[number->value - 1].members, shapes[i]);
        shapes[i] = NULL;
    }
    for (const Union *joined = unions.items; joined != END(unions); joined++) {
        shapes[joined->position] = make_union(job, scene, joined);
        if (joined->kind == KIND_UNION)
            check_rules_reach(job, joined, shapes[joined->position]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < scene->shapes.count; i++)
        if (shapes[i])
            shapes[kept++] = shapes[i];
    scene->shapes.count = kept;
    ids_drop_index(&scene->ids);
    string_map_release(&numbers[0]);
    string_map_release(&numbers[1]);
    arena_release(&arena);
}
