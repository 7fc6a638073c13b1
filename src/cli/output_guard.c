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
        return a->resolved && b->resolved && paths_match(a->resolved, b->resolved);
    return a->status.kind == FILE_REGULAR && is_same_file(a->status, b->status) && (a->resolved || b->resolved);
}

/* What the run reads. Directories are walked once, and only if an output already holds something. */
typedef struct {
    FileNames named;
    Inputs found;
    bool is_walked;
} Sources;

static const char *found_input_at(Options *options, Sources *sources, FileStatus output)
{
    if (!sources->is_walked)
        sources->found = inputs_list(&options->config, &options->arena);
    sources->is_walked = true;
    for (const InputFile *file = sources->found.files.items; file != END(sources->found.files); file++)
        if (is_same_file(output, file_status(file->path)) && !file_is_report(file->path) &&
            file_holds_geometry(file->path))
            return file->path;
    return NULL;
}

static const char *input_at(Options *options, Sources *sources, FileStatus output)
{
    if (output.kind != FILE_REGULAR)
        return NULL;
    for (size_t i = 0; i < sources->named.count; i++) {
        const char *path = sources->named.items[i];
        if (is_same_file(output, text_is(path, "-") ? descriptor_status(OS_STDIN) : file_status(path)))
            return file_label(path);
    }
    return output.size ? found_input_at(options, sources, output) : NULL;
}

static bool would_destroy(const Options *options, const Target *target)
{
    if (!target->resolved || target->status.kind != FILE_REGULAR)
        return false;
    /* A dump cannot be told from a scene that someone wrote, so only a dump may replace one. */
    bool is_own = file_is_report(target->name) || (options->dump && file_is_dump(target->name));
    return !is_own && file_holds_geometry(target->name);
}

const char *outputs_problem(Options *options)
{
    Arena *arena = &options->arena;
    Sources sources = {serving_files_and(&options->config, options->config.files, arena)};
    Target targets[MOST_REPORTS];
    size_t first = options->quiet && !options->summary && !options->reports[0].path; /* then nothing goes there */
    for (size_t i = first; i < options->report_count; i++) {
        const Target *target = &targets[i];
        targets[i] = target_of(options->reports[i].path, arena);
        for (size_t k = first; k < i; k++)
            if (collide(target, &targets[k]))
                return arena_format(arena, "two outputs go to %s; give each a file of its own", target->name);
        const char *input = input_at(options, &sources, target->status);
        if (input)
            return arena_format(arena, "%s is the same file as the input %s; name another output", target->name, input);
        if (would_destroy(options, target))
            return arena_format(arena,
                                "the output %s holds shapes that satcheck did not write, and would be lost; name "
                                "another file, or remove it first",
                                target->name);
        PUSH_IN(arena, options->config.outputs, options->reports[i].path ? target->name : "/dev/stdout");
    }
    return NULL;
}
