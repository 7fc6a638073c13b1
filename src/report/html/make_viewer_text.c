/* make_viewer_text FILE...: prints the C that viewer_text.h declares, from the viewer's .html, .css and .js files.
 *
 * A page that works from disk cannot import files, so the modules are joined into one, in the order given and without
 * their imports. No two of them may declare the same name at the top level. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1000 };

static void print_literal(const char *line)
{
    fputs("    \"", stdout);
    for (const unsigned char *at = (const unsigned char *)line; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at))
            printf("\\%03o", *at);
        else
            putchar(*at);
    puts("\",");
}

static bool print_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    char line[LONGEST_LINE];
    bool in_import = false;
    while (fgets(line, sizeof line, file)) {
        in_import |= strncmp(line, "import ", strlen("import ")) == 0;
        if (!in_import)
            print_literal(line);
        in_import &= !strchr(line, ';');
    }
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

static bool print_list(const char *name, const char *extension, char **paths)
{
    printf("const char *const %s[] = {\n", name);
    for (; *paths; paths++) {
        const char *dot = strrchr(*paths, '.');
        if (dot && strcmp(dot, extension) == 0 && !print_file(*paths))
            return false;
    }
    puts("    0,\n};");
    return true;
}

int main(int argc, char **argv)
{
    bool printed = argc > 1 && print_list("viewer_markup", ".html", argv + 1) &&
                   print_list("viewer_style", ".css", argv + 1) && print_list("viewer_script", ".js", argv + 1);
    return printed && fflush(stdout) == 0 ? 0 : 1;
}
