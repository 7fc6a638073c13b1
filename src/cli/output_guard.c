#include "cli/output_guard.h"
#include "base/files.h"
#include "cli/output.h"
#include "engine/inputs.h"
#include "read/sniff.h"

typedef struct {
    const char *name, *resolved; /* the second is NULL if it is named as a descriptor, which may be shared */
    FileStatus status;
} Target;

static Target target_of(const char *path, Arena *arena)
{
    int fd = path ? output_descriptor(path) : OS_STDOUT;
    if (fd >= 0 && (!path || starts_with(path, "/dev/") || starts_with(path, "/proc/")))
        return (Target){path ? path : "standard output", NULL, descriptor_status(fd)};
    return (Target){path, path_resolved(path, arena), file_status(path)};
}

static bool collide(const Target *a, const Target *b)
{
    if (text_is(a->name, b->name))
        return true;
    if (a->status.kind == FILE_MISSING)
        return a->resolved && text_is(a->resolved, b->resolved);
    return a->status.kind == FILE_REGULAR && is_same_file(a->status, b->status) && (a->resolved || b->resolved);
}

static const char *found_input_at(Options *options, FileStatus output)
{
    Inputs inputs =
        output.kind == FILE_REGULAR && output.size ? inputs_list(&options->config, &options->arena) : (Inputs){0};
    for (const InputFile *file = inputs.files.items; file != END(inputs.files); file++)
        if (is_same_file(output, file_status(file->path)) && !file_is_report(file->path) &&
            file_holds_geometry(file->path))
            return file->path;
    return NULL;
}

static const char *input_at(Options *options, FileStatus output)
{
    const Config *config = &options->config;
    const char *const named[] = {config->pairs, config->against, config->within, options->rules.path, config->baseline};
    for (size_t i = 0; i < COUNT_OF(named) + config->files.count && output.kind == FILE_REGULAR; i++) {
        const char *path = i < COUNT_OF(named) ? named[i] : config->files.items[i - COUNT_OF(named)];
        if (path && is_same_file(output, text_is(path, "-") ? descriptor_status(OS_STDIN) : file_status(path)))
            return file_label(path);
    }
    return found_input_at(options, output);
}

static bool would_destroy(const Options *options, const Target *target)
{
    if (!target->resolved || target->status.kind != FILE_REGULAR)
        return false;
    char head[512];
    file_read_head(target->name, head, sizeof head);
    /* A dump cannot be told from a scene that someone wrote, so only a dump may replace one. */
    bool is_own = report_is_recognised(head) || (options->dump && dump_is_recognised(head));
    return !is_own && file_holds_geometry(target->name);
}

const char *outputs_problem(Options *options)
{
    Arena *arena = &options->arena;
    Target targets[MOST_REPORTS];
    size_t first = options->quiet && !options->summary && !options->reports[0].path; /* then nothing goes there */
    for (size_t i = first; i < options->report_count; i++) {
        const Target *target = &targets[i];
        targets[i] = target_of(options->reports[i].path, arena);
        for (size_t k = first; k < i; k++)
            if (collide(target, &targets[k]))
                return arena_format(arena, "two outputs go to %s; give each a file of its own", target->name);
        const char *input = input_at(options, target->status);
        if (input)
            return arena_format(arena, "the output %s is the same file as the input %s; name another", target->name,
                                input);
        if (would_destroy(options, target))
            return arena_format(arena,
                                "the output %s holds shapes that satcheck did not write, and would be lost; name "
                                "another file, or remove it first",
                                target->name);
        PUSH_IN(arena, options->config.outputs, options->reports[i].path ? target->name : "/dev/stdout");
    }
    return NULL;
}
