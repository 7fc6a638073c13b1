#include "scene/policy.h"
#include "base/text.h"

Policy policy_of(Terms rule, Terms options)
{
    Policy policy = {.tolerance = greater(rule.tolerance >= 0 ? rule.tolerance : options.tolerance, 0),
                     .clearance = greater(rule.clearance >= 0 ? rule.clearance : options.clearance, 0),
                     .collision_warns = rule.is_warning && rule.clearance < 0,
                     .near_warns = rule.is_warning};
    bool tolerant = rule.tolerance >= 0 || options.tolerance >= 0;
    if (rule.allow >= 0 || options.allow >= 0)
        policy.allow = (Allow)(rule.allow >= 0 ? rule.allow : options.allow);
    else
        policy.allow = tolerant && policy.clearance == 0 ? ALLOW_TOUCH : ALLOW_NONE;
    if (policy.allow == ALLOW_OVERLAP)
        policy.clearance = 0;
    return policy;
}

Selector selector_parse(const char *text)
{
    static const char *const prefixes[] = {"layer:", "id:", "name:", "class:"};
    for (size_t field = 0; field < COUNT_OF(prefixes); field++)
        if (starts_with(text, prefixes[field]))
            return (Selector){(Selected)field, text + strlen(prefixes[field]), text};
    return (Selector){SELECT_LAYER, text, text};
}

const char *selector_subject(Selected field, const Shape *shape)
{
    const Labels *labels = shape->labels;
    return or_empty(field == SELECT_ID      ? shape->id
                    : field == SELECT_LAYER ? labels->group->layer
                    : field == SELECT_NAME  ? labels->name
                                            : labels->group->class_name);
}

bool selector_matches(const Selector *selector, const Shape *shape)
{
    return glob_matches(selector->glob, selector_subject(selector->field, shape));
}

uint32_t known_hash(const char *a, const char *b, const char *id, const char *scene)
{
    uint64_t hash = text_hash(a, 0) + text_hash(b, 0);
    hash = id ? text_hash(id, hash) : hash;
    return (uint32_t)(scene ? text_hash(scene, hash + 1) : hash);
}

bool id_is_position(const char *id)
{
    return id[0] == '#' && id[1] && !id[1 + strspn(id + 1, "0123456789")];
}
