/* Runs the whole program on one file. FUZZ_TARGET says which reader gets it. */
#include "base/text.h"
#include "cli/program.h"
#include "fuzz.h"
#include "package.h"
#include "read/source.h"

#include <unistd.h>

static char input[64], output[64], copy[64];
static const char *const scene =
    "{\"id\":\"a\",\"min\":[0,0],\"max\":[2,2]}\n{\"id\":\"b\",\"min\":[1,1],\"max\":[3,3]}\n";
static char folder[] = "/tmp/satcheck-fuzz-XXXXXX";

static void clean_up(void)
{
    unlink(input);
    unlink(output);
    unlink(copy);
    rmdir(folder);
}

static void put(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

/* The arguments end with NULL. The output is added to `text`. */
static int run(Buffer *text, const char *const *arguments)
{
    char *argv[16] = {"satcheck", "-j1", "--allow-empty", "-o", output};
    int argc = 5;
    while (*arguments)
        argv[argc++] = (char *)*arguments++;
    put(output, "", 0);
    int status = satcheck_main(argc, argv);
    REQUIRE(status >= EXIT_CLEAN && status <= EXIT_TROUBLE);
    Source source;
    REQUIRE(source_open(&source, output, true) && source_read_all(&source, text));
    source_close(&source);
    Arena arena = {0};
    REQUIRE(text_is(text_import(&arena, (Span){text->items, text->count}), text->items) &&
            !strstr(text->items, "\xc0\x80"));
    arena_release(&arena);
    return status;
}

static void check_scene_file(const char *format, size_t size)
{
    static const char *const reports[] = {"-fjsonl", "-ftext",   "-fcsv", "-fsarif",
                                          "-fjunit", "-fgithub", "-fsvg", "-fhtml"};
    static const char *const drawing_options[] = {"--join-tolerance=0.01", "--also=hatches", "--also=open-lines",
                                                  "--bridge=1"};
    const char *option = text_is(format, "csv") ? "--anchor=corner" : "--allow-empty";
    if (text_is(format, "dxf"))
        option = drawing_options[size % COUNT_OF(drawing_options)];
    Buffer dump = {0}, other = {0}, results = {0};
    int status = run(&dump, (const char *[]){"--from", format, option, "--dump", input, NULL});
    if (text_is(format, "json")) {
        setenv("SATCHECK_NO_FAST_LANE", "1", 1);
        REQUIRE(run(&other, (const char *[]){"--from", format, "--dump", input, NULL}) == status &&
                text_is(dump.items, other.items));
        unsetenv("SATCHECK_NO_FAST_LANE");
        other.count = 0;
    }
    /* What was understood reads back. A small file can hold very much, which would only slow the search. */
    if (dump.count && dump.count < 20000) {
        put(copy, dump.items, dump.count);
        REQUIRE(run(&other, (const char *[]){"--dump", copy, NULL}) == EXIT_CLEAN || status != EXIT_CLEAN);
        int checked = run(&results, (const char *[]){"--from", format, option, reports[size % COUNT_OF(reports)],
                                                     size % 3 ? "--detail" : "--explain", input, NULL});
        REQUIRE(status != EXIT_TROUBLE || checked == EXIT_TROUBLE);
    }
    RELEASE(dump);
    RELEASE(other);
    RELEASE(results);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!*input) {
        REQUIRE(mkdtemp(folder));
        snprintf(input, sizeof input, "%s/input", folder);
        snprintf(output, sizeof output, "%s/output", folder);
        snprintf(copy, sizeof copy, "%s/copy", folder);
        atexit(clean_up);
    }
    if (text_is(FUZZ_TARGET, "3mf") && size && data[0] == '<') {
        Buffer package = package_of((Span){(const char *)data, size});
        put(input, package.items, package.count);
        RELEASE(package);
    } else {
        put(input, data, size);
    }
    if (!text_is(FUZZ_TARGET, "options")) {
        check_scene_file(FUZZ_TARGET, size);
        return 0;
    }
    /* The files that options name. */
    static const char *const options[] = {"--rules", "--baseline", "--pairs"};
    put(copy, scene, strlen(scene));
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        Buffer results = {0};
        run(&results, (const char *[]){options[i], input, copy, NULL});
        RELEASE(results);
    }
    return 0;
}
