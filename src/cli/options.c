#include "cli/options.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/pipeline.h"
#include "cli/output_guard.h"
#include "read/input.h"

#include <getopt.h>

enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 31, HELP_WIDTH = 80 };

void options_write_help(Buffer *out)
{
    Arena arena = {0};
    buffer_add_text(out, "Usage: satcheck [OPTION]... [FILE]...\n");
    buffer_add_wrapped(out,
                       arena_format(&arena,
                                    "Find the shapes that collide in %s files. A FILE may be a directory. With no "
                                    "FILE, or when FILE is -, read standard input.",
                                    format_title_list()),
                       0, HELP_WIDTH);
    for (const Option *option = option_table; option->name || option->help; option++) {
        if (!option->name) {
            buffer_format(out, "\n%s:\n", option->help);
            continue;
        }
        size_t start = out->count;
        buffer_format(out, "  %c%c%c --%s %s", option->letter ? '-' : ' ', option->letter ? option->letter : ' ',
                      option->letter ? ',' : ' ', option->name, or_empty(option->argument));
        if (out->count - start >= HELP_COLUMN) {
            buffer_add_char(out, '\n');
            start = out->count;
        }
        buffer_format(out, "%*s", (int)(HELP_COLUMN - (out->count - start)), "");
        buffer_add_wrapped(out, option->make_help ? option->make_help(&arena) : option->help, HELP_COLUMN, HELP_WIDTH);
    }
    arena_release(&arena);
    buffer_add_text(out, "\nA SELECTOR is a glob on the layer, or id:, name:, class:, group: or prop:KEY=\n"
                         "and a glob. A length may end in mm, cm, m, in or ft.\n"
                         "\nExamples:\n"
                         "  satcheck scene.json                      findings as JSON lines\n"
                         "  satcheck --inspect -f text level.tmx     what is in it, and what is left out\n"
                         "  satcheck --rules gate.json levels/       a team's whole gate\n"
                         "  satcheck -c 2mm --bounds 600x400 a.dxf   parts 2 mm apart, and on the sheet\n"
                         "  satcheck -f html -o out.html boxes.csv   the findings, to open in a browser\n"
                         "  shots | satcheck --against level.tmx     what does each shot hit?\n"
                         "\nExit status: 0 no finding, 1 findings, 2 an error. See also: man satcheck\n");
}

static const Option *option_of_code(int code)
{
    for (const Option *option = option_table; option->name || option->help; option++)
        if (option->name && code && (code == option->letter || code == FIRST_LONG_CODE + (option - option_table)))
            return option;
    return NULL;
}

static const char *did_you_mean(Options *options, const char *name, const char *dashes)
{
    for (const Option *option = option_table; option->name || option->help; option++)
        if (option->name && one_slip_apart(name, option->name))
            return arena_format(&options->arena, "; did you mean %s%s?", dashes, option->name);
    return "";
}

static const char *unknown_option(Options *options, const char *word)
{
    const Option *known = option_of_code(optopt);
    if (known)
        return arena_format(&options->arena, "--%s takes no argument", known->name);
    if (optopt)
        return arena_format(&options->arena, "unknown option '-%c'", optopt);
    const char *name = arena_text(&options->arena, word, strcspn(word, "="));
    return arena_format(&options->arena, "unknown option '%s'%s", name, did_you_mean(options, name + 2, "--"));
}

static const char *apply(Options *options, const Option *option, const char *argument)
{
    const char *wanted = option->set(options, option, (char *)options + option->offset, argument);
    return wanted ? arena_format(&options->arena, "--%s must be %s, not '%s'", option->name, wanted, argument) : NULL;
}

static void add_files(Options *options, const char *argument)
{
    FoundFiles found = {0};
    paths_meant(argument, &found, &options->arena);
    for (size_t i = 0; i < found.count; i++)
        PUSH_IN(&options->arena, options->config.files, found.items[i].path);
}

/* Marks in `given` the rows of the options that it meets. */
static const char *take_command_line(Options *options, int argc, char **argv, bool *given)
{
    struct option longs[MOST_OPTIONS] = {0}, *next = longs;
    char letters[2 * MOST_OPTIONS] = "-:"; /* files come in order, whatever POSIXLY_CORRECT says */
    char *letter = letters + 2;
    for (const Option *option = option_table; option->name || option->help; option++) {
        if (option->name)
            *next++ = (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                                      FIRST_LONG_CODE + (int)(option - option_table)};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == 1) {
            add_files(options, optarg);
            continue;
        }
        const Option *option = option_of_code(code == ':' ? optopt : code);
        if (!option || (code == ':' && !option->argument)) /* the second is how BSD's getopt refuses --all=1 */
            return unknown_option(options, argv[optind - 1]);
        if (code == ':')
            return arena_format(&options->arena, "--%s needs an argument, %s", option->name, option->argument);
        given[option - option_table] = true;
        const char *problem = apply(options, option, optarg);
        if (problem)
            return problem;
    }
    for (; optind < argc; optind++)
        add_files(options, argv[optind]);
    if (!options->config.files.count)
        PUSH_IN(&options->arena, options->config.files, "-");
    return NULL;
}

static const char *take_setting(Options *options, const Setting *setting, const bool *given)
{
    const Option *option = option_table, *heading = option_table;
    for (; (option->name || option->help) && !text_is(option->name, setting->name); option++)
        heading = option->name ? heading : option;
    if (!option->name)
        return arena_format(&options->arena, "the option '%s' is unknown%s", setting->name,
                            did_you_mean(options, setting->name, ""));
    if (option->not_in_rules || heading->not_in_rules)
        return arena_format(&options->arena,
                            "the option '%s' is not about what is read or tested; give it on the "
                            "command line",
                            option->name);
    if (!option->argument != !setting->value)
        return arena_format(&options->arena, "the option '%s' takes %s; correct it", option->name,
                            option->argument ? option->argument : "true or false");
    if (given[option - option_table] || setting->is_false)
        return NULL;
    bool is_path = option_names_file(option) && setting->value && *setting->value;
    return apply(options, option,
                 is_path ? path_beside(options->rules.path, setting->value, &options->arena) : setting->value);
}

static const char *check_together(Options *options)
{
    const Config *config = &options->config;
    FileNames read = serving_files_and(config, config->files, &options->arena);
    size_t readers = 0;
    for (size_t i = 0; i < read.count; i++)
        readers += text_is(read.items[i], "-");
    if (readers > 1)
        return "standard input can be read only once; name a file for the others";
    if (config->pairs && config->against)
        return "--pairs and --against both say what to test; give one";
    if (config->first && (!config->against || config->all))
        return "--first gives one line for each shape tested against a file; add --against, and leave out --all";
    if (config->test.brief && (config->test.detail || config->test.explain))
        return "--brief asks for less, and --detail or --explain for more; give one";
    if (config->margin.value > 0 && !config_has_boundaries(config) && !options->rules.errors.count)
        return "--margin needs a boundary; add --within, --boundary or --bounds";
    if (options->dump && (options->reports[0].kind != &reporter_jsonl || options->report_count > 1))
        return "--dump writes JSON Lines and tests nothing; leave out --format and --report";
    if (options->inspect && (options->dump || !options->reports[0].kind->inspection || options->report_count > 1))
        return "--inspect writes jsonl or text and tests nothing; leave out other formats, --dump and --report";
    return NULL;
}

/* Fills in what follows from the options as a whole. */
static void complete(Options *options)
{
    Config *config = &options->config;
    config->threads = threads_within_limits(config->threads ? config->threads : MIN(os_cores(), LIMIT_THREADS));
    for (size_t i = 0; i < options->report_count; i++)
        if (text_is(options->reports[i].path, "-"))
            options->reports[i].path = NULL;
    if (options->dump) {
        config->task = TASK_LIST;
        options->reports[0].kind = &reporter_dump;
    } else if (options->inspect) {
        config->task = TASK_INSPECT;
        options->reports[0].kind = options->reports[0].kind->inspection;
    }
    if (options->quiet && options->report_count == 1) { /* nobody reads the results */
        config->test = (TestOptions){.exact = config->test.exact, .duplicates = config->test.duplicates, .brief = true};
        config->stop_at_first = !options->summary && !options->exit_zero;
    }
}

const char *options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){.config = DEFAULT_CONFIG, .reports = {{&reporter_jsonl, NULL}}, .report_count = 1};
    options->config.rules = &options->rules;
    bool given[MOST_OPTIONS] = {0};
    const char *problem = take_command_line(options, argc, argv, given);
    if (problem || options->help || options->version)
        return problem;
    RulesFile *rules = &options->rules;
    if (rules->path)
        rules_file_read(rules);
    for (const Setting *setting = rules->settings.items; setting != END(rules->settings); setting++)
        if ((problem = take_setting(options, setting, given)))
            rules_file_fail(rules, setting->line, problem);
    problem = check_together(options);
    if (problem)
        return problem;
    complete(options);
    return outputs_problem(options);
}

void options_release(Options *options)
{
    rules_file_release(&options->rules);
    arena_release(&options->arena);
}
