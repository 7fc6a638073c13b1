#include "read/json/rules_file.h"
#include "base/limits.h"
#include "read/json/document.h"

#define RULE_KEYS "a, b, allow, tolerance, clearance, severity and reason"

static int position_in(const cJSON *member, const char *const *words, int count)
{
    while (count-- && !(json_is(member, cJSON_String) && text_is(member->valuestring, words[count])))
        continue;
    return count;
}

/* Returns what the member should have been, or NULL. */
static const char *take_member(Parcel *parcel, const cJSON *member, const char *key, Rule *rule)
{
    if (word_in(key, "a b")) {
        if (!json_is(member, cJSON_String))
            return "a text such as \"wall*\" or \"class:spawn\"";
        rule->sides[*key == 'b'] = selector_parse(text_import(&parcel->arena, span_of(member->valuestring)));
    } else if (text_is(key, "allow")) {
        rule->terms.allow = position_in(member, (const char *[]){"none", "touch", "overlap"}, 3);
        return rule->terms.allow < 0 ? "\"none\", \"touch\" or \"overlap\"" : NULL;
    } else if (text_is(key, "severity")) {
        int severity = position_in(member, (const char *[]){"error", "warning"}, 2);
        rule->terms.is_warning = severity == 1;
        return severity < 0 ? "\"error\" or \"warning\"" : NULL;
    } else if (!text_is(key, "reason")) {
        double *length = text_is(key, "tolerance") ? &rule->terms.tolerance : &rule->terms.clearance;
        return json_as_number(member, length) && *length >= 0 && *length <= LIMIT_MAGNITUDE ? NULL
                                                                                            : "a length of 0 or more";
    }
    return NULL;
}

static bool take_rule(Parcel *parcel, JsonText *text, const cJSON *object, Rule *rule)
{
    size_t notes = parcel->items.count;
    *rule = (Rule){.terms = NO_TERMS, .place = {parcel->input->name, json_line_of(text, object), 0}};
    JSON_EACH (member, json_is(object, cJSON_Object) ? object : NULL) {
        char key[FOLDED_ROOM];
        fold_name(span_of(member->string), key);
        const char *name = parcel_excerpt(parcel, span_of(member->string)), *wanted = NULL;
        if (!word_in(key, "a b allow tolerance clearance severity reason"))
            parcel_error(parcel, json_line_of(text, member),
                         "a rule has the unknown key \"%s\"; the keys are " RULE_KEYS, name);
        else if (json_member_like(object, key) != member && !json_is(member, cJSON_NULL))
            parcel_error(parcel, json_line_of(text, member), "a rule has \"%s\" twice; keep one", name);
        else if ((wanted = take_member(parcel, member, key, rule)))
            parcel_error(parcel, json_line_of(text, member), "a rule's \"%s\" must be %s; correct it", name, wanted);
    }
    if (parcel->items.count == notes && (!rule->sides[0].text || !rule->sides[1].text))
        parcel_error(parcel, rule->place.line,
                     "a rule is an object with both \"a\" and \"b\"; use \"*\" for any shape");
    return parcel->items.count == notes;
}

RuleList rules_file_read(Input *input, Parcel *parcel)
{
    RuleList rules = {0};
    parcel_begin(parcel, input);
    if (input->problem || !source_read_all(&input->source, &input->pending)) {
        parcel_error(parcel, 0, "%s", input->source.problem);
        return rules;
    }
    JsonText text;
    const cJSON *root = json_parse_document(parcel, &input->pending, input->name, &text), *list = root;
    if (!root)
        return rules;
    if (json_is(root, cJSON_Object))
        list = json_member_like(root, "rules");
    JSON_EACH (member, json_is(root, cJSON_Object) ? root : NULL)
        if (member != list && !text_is(member->string, "$schema"))
            parcel_error(parcel, json_line_of(&text, member),
                         "the key \"%s\" is unknown; a rules file is {\"rules\":[...]}",
                         parcel_excerpt(parcel, span_of(member->string)));
    if (!json_is(list, cJSON_Array) && !parcel->items.count)
        parcel_error(parcel, 1, "there is no list of rules; a rules file is {\"rules\":[...]}");
    JSON_EACH (object, json_is(list, cJSON_Array) ? list : NULL) {
        RESERVE_IN(&parcel->arena, rules, 1);
        rules.count += take_rule(parcel, &text, object, &rules.items[rules.count]);
    }
    return rules;
}
