#include "engine/inputs.h"
#include "base/files.h"
#include "read/registry.h"
#include "read/sniff.h"

static bool is_among(FileNames files, const char *path)
{
    FileStatus status = file_status(path);
    for (size_t i = 0; i < files.count; i++)
        if (is_same_file(status, file_status(files.items[i])))
            return true;
    return false;
}

/* A glob with a slash is matched with the path from the directory. One that spells out its end can ask for any
 * extension, as *.xml does. */
static bool glob_takes(const char *glob, const char *relative, NameKind kind, bool any_case)
{
    const char *text = strchr(glob, '/') ? relative : path_name(relative);
    return glob_matches_path(glob, text, any_case) && (kind != NAME_NOT_OURS || glob[strlen(glob) - 1] != '*');
}

static bool is_included(Inputs *inputs, const Config *config, const char *directory, const char *path, NameKind kind)
{
    const char *relative = path + strlen(directory);
    relative += *relative == '/';
    bool included = !config->includes.count && kind != NAME_NOT_OURS;
    for (size_t i = 0; i < config->includes.count; i++)
        if (glob_takes(config->includes.items[i], relative, kind, os_traits.names_ignore_case))
            included = inputs->includes[i].is_used = true;
    for (size_t i = 0; i < config->includes.count && !included; i++)
        if (!inputs->includes[i].missed_by_case && glob_takes(config->includes.items[i], relative, kind, true))
            inputs->includes[i].missed_by_case = path;
    return included;
}

static void add_directory(Inputs *inputs, const Config *config, const char *directory, Arena *arena)
{
    /* The rules, the baseline and the outputs may well lie among the levels. */
    FileNames passed_over = serving_files_and(config, config->outputs, arena);
    FoundFiles found = {0};
    size_t before = inputs->files.count;
    directory_list(directory, &found, arena);
    for (const FoundFile *file = found.items; file != END(found); file++) {
        NameKind kind = file_name_kind(file->path);
        if (file->error && file_status(file->path).kind == FILE_DIRECTORY)
            PUSH_IN(
                arena, inputs->errors,
                (Diagnostic){{file->path},
                             arena_format(arena, "cannot list it: %s; check its permissions", strerror(file->error))});
        else if (is_included(inputs, config, directory, file->path, kind) && !is_among(passed_over, file->path) &&
                 !file_is_object_code(file->path))
            PUSH_IN(arena, inputs->files, (InputFile){file->path, kind != NAME_SURE && !file->error});
    }
    /* A folder or a pattern that was named and gives nothing is more likely a mistake than a project just begun. */
    bool may_be_new = config->allow_blank && text_is(directory, ".") && !config->includes.count;
    if (inputs->files.count == before && !config->allow_empty && !may_be_new)
        PUSH_IN(
            arena, inputs->errors,
            (Diagnostic){{directory},
                         arena_format(arena, "the directory has no %s file%s; name another, or pass --allow-empty",
                                      format_title_list(), config->includes.count ? " that --include matches" : "")});
}

Inputs inputs_list(const Config *config, Arena *arena)
{
    Inputs inputs = {.is_batch = config->files.count > 1};
    for (size_t i = 0; i < config->files.count; i++) {
        const char *path = config->files.items[i];
        if (!text_is(path, "-") && file_status(path).kind == FILE_DIRECTORY) {
            inputs.is_batch = true;
            if (!inputs.includes)
                inputs.includes = NEW_ZEROED(arena, IncludeUse, config->includes.count);
            add_directory(&inputs, config, path, arena);
        } else {
            PUSH_IN(arena, inputs.files, (InputFile){path});
        }
    }
    return inputs;
}
