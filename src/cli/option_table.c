#include "cli/option_table.h"
#include "base/decode.h"
#include "base/files.h"
#include "base/limits.h"
#include "read/input.h"
#include "read/record/roles.h"

#define SETTER(name) static const char *name(Options *options, const Option *option, void *target, const char *argument)

SETTER(set_flag)
{
    *(bool *)target = true;
    return NULL;
}

/* A second file would silently replace the first, and leave something unchecked. */
SETTER(set_file)
{
    const char *before = *(const char **)target;
    *(const char **)target = path_as_typed(argument, &options->arena);
    if (before)
        return "given only once";
    return *argument ? NULL : "a file name";
}

bool option_names_file(const Option *option)
{
    return option->set == set_file;
}

SETTER(add_path)
{
    PUSH_IN(&options->arena, *(FileNames *)target, path_as_typed(argument, &options->arena));
    return NULL;
}

/* The target is an enum. */
SETTER(set_choice)
{
    const char *wanted = "";
    for (const Choice *choice = option->choices; choice->words; choice++) {
        if (word_in(argument, choice->words)) {
            memcpy(target, &choice->value, sizeof choice->value);
            return NULL;
        }
        wanted = arena_format(&options->arena, "%s%s%.*s", wanted, *wanted ? " or " : "",
                              (int)strcspn(choice->words, " "), choice->words);
    }
    return wanted;
}

SETTER(set_length)
{
    return length_parse(span_of(argument), target) ? NULL : "a length of 0 or more, such as 0.5 or 2mm";
}

SETTER(set_positive)
{
    Length *length = target;
    return length_parse(span_of(argument), length) && length->value > 0 ? NULL : "a length above 0, such as 0.01";
}

SETTER(set_count)
{
    *(long long *)target = strtoll(argument, NULL, 10);
    return *argument && strlen(argument) < 18 && !argument[strspn(argument, "0123456789")] ? NULL : "a whole number";
}

SETTER(set_threads)
{
    long long count = 0;
    bool wrong = set_count(options, option, &count, argument) || count < 1;
    options->config.threads = (int)MIN(count, LIMIT_THREADS);
    return wrong ? "a whole number of 1 or more" : NULL;
}

SETTER(set_allow_touch)
{
    options->config.terms.allow = ALLOW_TOUCH;
    return NULL;
}

SETTER(add_glob)
{
    patterns_add(target, selector_of_layer(argument), option->name, &options->arena);
    return NULL;
}

SETTER(add_selector)
{
    Selector selector;
    bool parsed = selector_parse(argument, &selector);
    patterns_add(target, selector, option->name, &options->arena);
    return parsed ? NULL : "prop:KEY=VALUE for a property";
}

/* A tile has no id, name or group. */
SETTER(add_solid)
{
    bool of_tiles =
        starts_with(argument, "class:") || starts_with(argument, "prop:") || starts_with(argument, "layer:");
    return (of_tiles ? add_selector : add_glob)(options, option, target, argument);
}

SETTER(set_bounds)
{
    Config *config = &options->config;
    if (text_is(argument, "file"))
        config->bounds_from_file = true;
    else if (text_is(argument, "frames"))
        config->read.finds_frames = true;
    else if (!(config->bounds_dims = size_parse(argument, config->bounds)))
        return "file, frames, or a size above 0 such as 600x400 or 24x12in";
    return NULL;
}

SETTER(add_also)
{
    ReadOptions *read = &options->config.read;
    for (const char *at = argument;; at++) {
        Span word = {at, strcspn(at, ",")};
        if (!span_is(word, "open-lines") && !span_is(word, "hatches"))
            return "open-lines or hatches";
        *(span_is(word, "hatches") ? &read->also_hatches : &read->also_open_lines) = true;
        if (!*(at += word.length))
            return NULL;
    }
}

SETTER(set_unit)
{
    char folded[FOLDED_ROOM];
    fold_name(span_of(argument), folded);
    options->config.read.unit = unit_named(folded);
    return options->config.read.unit ? NULL : "a unit such as mm, cm, m, in or ft";
}

SETTER(set_encoding)
{
    Decoder decoder;
    options->config.read.encoding = argument;
    if (!*argument || strchr(argument, '/') || !decoder_open(&decoder, argument))
        return "an encoding that this system knows, such as UTF-8, CP1251 or SHIFT_JIS";
    decoder_close(&decoder);
    return NULL;
}

SETTER(ignore_warning)
{
    WarningCode code = warning_named(argument);
    options->config.ignored_warnings |= WARNING_BIT(code);
    return code != NO_WARNING ? NULL : arena_format(&options->arena, "one of %s", warning_names_text);
}

SETTER(set_format)
{
    options->reports[0].kind = reporter_named(argument);
    return options->reports[0].kind ? NULL : reporter_names(&options->arena);
}

SETTER(add_report)
{
    const char *colon = strchr(argument, ':');
    const Reporter *kind =
        colon ? reporter_named(arena_text(&options->arena, argument, (size_t)(colon - argument))) : NULL;
    if (!kind || !colon[1])
        return arena_format(&options->arena, "NAME:FILE, where NAME is %s", reporter_names(&options->arena));
    if (options->report_count == MOST_REPORTS)
        return arena_format(&options->arena, "given no more often than the limit of %d times", MOST_REPORTS - 1);
    options->reports[options->report_count++] = (ReportChoice){kind, path_as_typed(colon + 1, &options->arena)};
    return NULL;
}

SETTER(set_from)
{
    options->config.read.format = text_is(argument, "auto") ? NULL : argument;
    return !options->config.read.format || format_named(argument) ? NULL : format_name_list();
}

SETTER(add_columns)
{
    for (char *item = arena_text(&options->arena, argument, strlen(argument)), *next; item; item = next) {
        /* A comma that no "=" follows belongs to the column's name. */
        for (next = strchr(item, ','); next && next[strcspn(next + 1, ",=") + 1] != '=';)
            next = strchr(next + 1, ',');
        if (next)
            *next++ = '\0';
        char *equals = strchr(item, '=');
        Span role = span_trimmed((Span){item, equals ? (size_t)(equals - item) : 0}),
             column = span_trimmed(span_of(equals ? equals + 1 : ""));
        ColumnChoice choice = {arena_text(&options->arena, role.start, role.length),
                               arena_text(&options->arena, column.start, column.length)};
        Meaning meaning = meaning_of_role(choice.role);
        if (meaning.role == ROLE_NONE)
            return "ROLE=NAME,... with roles such as id, layer, scene, x, y, cx, cy, sx, sy, angle or geometry";
        if (!meaning.angle_unit && !meaning.unit)
            choice.role = meaning_name(&options->arena, meaning);
        PUSH_IN(&options->arena, options->config.read.columns, choice);
    }
    return NULL;
}

SETTER(set_decimal)
{
    options->config.read.decimal_mark = text_is(argument, "point") ? '.' : ',';
    return word_in(argument, "point comma") ? NULL : "point or comma";
}

static const char *input_formats(Arena *arena)
{
    return format_name_list();
}

static const Choice anchors[] = {{"center centre", ANCHOR_CENTER}, {"corner", ANCHOR_CORNER}, {0}},
                    angle_units[] = {{"deg degrees", ANGLES_DEGREES}, {"rad radians", ANGLES_RADIANS}, {0}},
                    quaternions[] = {{"xyzw", QUATERNION_XYZW}, {"wxyz", QUATERNION_WXYZ}, {0}},
                    ups[] = {{"z Z", UP_Z}, {"y Y", UP_Y}, {0}},
                    partings[] = {{"file", PARTS_FILE}, {"object", PARTS_OBJECT}, {"shell", PARTS_SHELL}, {0}};

#define AT(member) offsetof(Options, member)
#define CONFIG(member) AT(config.member)
#define READ(member) AT(config.read.member)

const Option option_table[] = {
    {.help = "What to test"},
    {"all", 'a', NULL, set_flag, CONFIG(all), "write every pair, separated ones too"},
    {"pairs", 'p', "FILE", set_file, CONFIG(pairs), "test only the pairs of ids listed in FILE"},
    {"against", 0, "FILE", set_file, CONFIG(against), "test each input shape against FILE's shapes"},
    {"first", 0, NULL, set_flag, CONFIG(first), "with --against, one line for each input shape"},
    {"merge", 0, NULL, set_flag, CONFIG(merge), "make one scene of all the files"},
    {"include", 0, "GLOB", add_path, CONFIG(includes), "of a directory, read only files of this name"},
    {"scene", 0, "GLOB", add_glob, READ(scenes), "keep only these scenes or levels"},
    {"layer", 0, "GLOB", add_glob, READ(filters.kept), "keep only shapes on these layers"},
    {"exclude-layer", 0, "GLOB", add_glob, READ(filters.excluded), "drop shapes on these layers"},
    {"only", 0, "SELECTOR", add_selector, READ(filters.kept), "keep only these shapes"},
    {"exclude", 0, "SELECTOR", add_selector, READ(filters.excluded), "drop these shapes"},
    {"union", 0, "SELECTOR", add_selector, CONFIG(unions), "make these one shape for each layer"},
    {.help = "What counts as a finding"},
    {"allow-touch", 0, NULL, set_allow_touch, 0, "touching is no collision"},
    {"tolerance", 't', "T", set_length, CONFIG(terms.tolerance), "allow overlaps no deeper than T, as touches"},
    {"exact", 0, NULL, set_flag, CONFIG(test.exact), "use no rounding guard"},
    {"clearance", 'c', "D", set_length, CONFIG(terms.clearance), "shapes closer than D are near"},
    {"duplicates", 0, NULL, set_flag, CONFIG(test.duplicates), "a copy in the same place is always a finding"},
    {"within", 0, "FILE", set_file, CONFIG(within), "each shape must lie within one of FILE's"},
    {"boundary", 0, "SELECTOR", add_selector, READ(filters.boundaries), "the same, for shapes of the scene itself"},
    {"bounds", 0, "file|frames|WxH", set_bounds, 0, "the same, for the map, the sheets or a size"},
    {"margin", 0, "D", set_length, CONFIG(margin), "closer than D to a boundary's edge is near"},
    {"rules", 0, "FILE", set_file, AT(rules.path), "take rules and options from FILE", .not_in_rules = true},
    {"baseline", 0, "FILE", set_file, CONFIG(baseline), "excuse the findings of an earlier run"},
    {"expect-shapes", 0, "N", set_count, CONFIG(expected_shapes), "any other number in a file is an error"},
    {"allow-empty", 0, NULL, set_flag, CONFIG(allow_empty), "a run with no shapes is no error"},
    {"allow-blank", 0, NULL, set_flag, CONFIG(allow_blank), "the same, only where the files hold none"},
    {"strict", 0, NULL, set_flag, AT(strict), "warnings give status 2"},
    {"ignore-warning", 0, "CODE", ignore_warning, 0, "silence one kind of warning"},
    {.help = "Output", .not_in_rules = true},
    {"format", 'f', "NAME", set_format, 0, .make_help = reporter_names},
    {"output", 'o', "FILE", set_file, AT(reports[0].path), "write to FILE, whole or not at all"},
    {"report", 0, "NAME:FILE", add_report, 0, "write this report as well"},
    {"brief", 0, NULL, set_flag, CONFIG(test.brief), "give verdicts only, which is faster"},
    {"detail", 0, NULL, set_flag, CONFIG(test.detail), "add shadows, areas, names and lines"},
    {"explain", 0, NULL, set_flag, CONFIG(test.explain), "add every candidate axis of the theorem"},
    {"summary", 0, NULL, set_flag, AT(summary), "end with a line of counts"},
    {"inspect", 0, NULL, set_flag, AT(inspect), "say how each file is understood; test nothing"},
    {"dump", 0, NULL, set_flag, AT(dump), "write the shapes as understood; test nothing"},
    {"quiet", 'q', NULL, set_flag, AT(quiet), "write no results; stop at the first finding"},
    {"exit-zero", 0, NULL, set_flag, AT(exit_zero), "findings give status 0"},
    {.help = "Input"},
    {"from", 0, "NAME", set_from, 0, .make_help = input_formats},
    {"encoding", 0, "NAME", set_encoding, 0, "the encoding of the text"},
    {"unit", 0, "NAME", set_unit, 0, "the files' unit of length, such as mm or in"},
    {"columns", 0, "ROLE=NAME,...", add_columns, 0, "say which column or key has which role"},
    {"anchor", 0, "center|corner", set_choice, READ(anchor), "what a box's bare x,y is", .choices = anchors},
    {"angle-unit", 0, "deg|rad", set_choice, READ(angle_unit), "what a bare angle is in", .choices = angle_units},
    {"quaternion", 0, "xyzw|wxyz", set_choice, READ(quaternion), "the order of its numbers", .choices = quaternions},
    {"up", 0, "z|y", set_choice, READ(up), "the axis that a 3D angle turns about", .choices = ups},
    {"decimal", 0, "point|comma", set_decimal, 0, "the decimal mark of a CSV file"},
    {"parts", 0, "file|object|shell", set_choice, READ(parts), "what a shape is in a mesh file", .choices = partings},
    {"solid", 0, "GLOB", add_solid, READ(solid), "tile layers, or class: or prop: of tiles, whose cells are solid"},
    {"hole-layer", 0, "GLOB", add_glob, READ(hole_layers), "layers that hold holes of other layers"},
    {"also", 0, "KIND", add_also, 0, "check a drawing's open-lines or hatches too"},
    {"curve-tolerance", 0, "E", set_positive, READ(curve_tolerance), "how far a flattened curve may stray"},
    {"join-tolerance", 0, "E", set_length, READ(join_tolerance), "how far apart the ends of lines may be"},
    {"bridge", 0, "D", set_length, READ(bridge), "the widest holding tab to close"},
    {.help = "Other", .not_in_rules = true},
    {"threads", 'j', "N", set_threads, 0, "use N threads; by default, one for each core"},
    {"help", 'h', NULL, set_flag, AT(help), "show this help"},
    {"version", 'V', NULL, set_flag, AT(version), "show the version"},
    {0},
};

static_assert(COUNT_OF(option_table) <= MOST_OPTIONS, "getopt's tables need room for each option");
