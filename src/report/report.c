#include "report/report.h"
#include "base/text.h"

const Reporter *reporter_named(const char *name)
{
    static const Reporter *const reporters[] = {&reporter_jsonl, &reporter_text,   &reporter_csv, &reporter_sarif,
                                                &reporter_junit, &reporter_github, &reporter_svg};
    for (size_t i = 0; i < COUNT_OF(reporters); i++)
        if (word_in(name, reporters[i]->names))
            return reporters[i];
    return NULL;
}
