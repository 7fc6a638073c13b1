/* The table of output formats. */
#include "base/files.h"
#include "base/text.h"
#include "report/report.h"

extern const Reporter reporter_text, reporter_csv, reporter_sarif, reporter_junit, reporter_github, reporter_svg,
    reporter_dxf, reporter_html;

static const Reporter *const reporters[] = {
    &reporter_jsonl,  &reporter_text, &reporter_csv, &reporter_sarif, &reporter_junit,
    &reporter_github, &reporter_svg,  &reporter_dxf, &reporter_html,
};

const Reporter *reporter_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(reporters); i++)
        if (text_is(name, reporters[i]->name))
            return reporters[i];
    return NULL;
}

/* A `*` in an opening stands for any text. */
static bool opens_with(const char *head, const char *opening)
{
    size_t length = strcspn(opening, "*");
    return strncmp(head, opening, length) == 0 && (!opening[length] || strstr(head, opening + length + 1));
}

bool file_is_report(const char *path)
{
    char head[512];
    file_read_head(path, head, sizeof head);
    for (size_t i = 0; i < COUNT_OF(reporters); i++)
        for (const Reporter *kind = reporters[i]; kind; kind = kind->inspection)
            if (kind->opening && opens_with(head, kind->opening))
                return true;
    return false;
}

bool file_is_dump(const char *path)
{
    char head[16];
    file_read_head(path, head, sizeof head);
    return starts_with(head, "{\"id\":\"") || starts_with(head, "{\"a\":{\"id\":\"");
}

const char *reporter_names(Arena *arena)
{
    const char *text = reporters[0]->name;
    for (size_t i = 1; i < COUNT_OF(reporters); i++)
        text = arena_format(arena, "%s%s%s", text, i + 1 < COUNT_OF(reporters) ? ", " : " or ", reporters[i]->name);
    return text;
}
