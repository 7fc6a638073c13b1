#include "cli/program.h"
#include "base/fast_path.h"
#include "base/os.h"
#include "base/simd.h"
#include "cli/writer.h"
#include "engine/engine.h"

typedef struct {
    int argc, status;
    char **argv;
    Options options;
    Writer writer;
} Program;

static int status_of(const Tally *tally, const Options *options)
{
    if (tally_has_trouble(tally))
        return EXIT_TROUBLE;
    return tally->failing && !options->exit_zero ? EXIT_FINDINGS : EXIT_CLEAN;
}

static void run_engine(Program *program)
{
    Writer *writer = &program->writer;
    if (program->argc == 1 && os_is_terminal(OS_STDIN) && writer->console.is_terminal)
        console_format("satcheck: reading shapes from the terminal; end with %s, or see satcheck --help\n",
                       os_traits.end_of_input);
    Sink sink;
    if (!writer_open(writer, &program->options, &sink))
        return;
    Tally tally = engine_run(&program->options.config, &sink);
    tally.fails_on_warnings = program->options.strict;
    writer_finish(writer, &tally);
    program->status = status_of(&tally, &program->options);
}

static void run_program(void *context)
{
    Program *program = context;
    Options *options = &program->options;
    Writer *writer = &program->writer;
    console_open(&writer->console);
    fast_paths_turn_off(getenv("SATCHECK_NO_FAST_LANE"));
    const char *problem = options_parse(options, program->argc, program->argv);
    if (!problem && !simd_choose(getenv("SATCHECK_SIMD")))
        problem = "SATCHECK_SIMD must be plain, base or avx2, and one that this processor has";
    if (problem) {
        const char *text = arena_format(&options->arena, "%s; see satcheck --help", problem);
        console_diagnostic(&writer->console, &(Diagnostic){.text = text});
    } else if (options->help || options->version) {
        Output *output = &writer->outputs[0];
        output_open(output, NULL);
        if (options->help)
            options_write_help(&output->pending);
        else
            buffer_add_text(&output->pending, "satcheck " SATCHECK_VERSION "\n");
        program->status = EXIT_CLEAN;
    } else {
        run_engine(program);
    }
}

int satcheck_main(int argc, char **argv)
{
    Program program = {.argc = argc, .argv = argv, .status = EXIT_TROUBLE};
    if (!mem_try(run_program, &program)) {
        console_clear_progress(&program.writer.console);
        console_write("satcheck: error: out of memory; check fewer shapes at once, or raise the memory limit\n");
    }
    if (!writer_close(&program.writer))
        program.status = EXIT_TROUBLE;
    options_release(&program.options);
    return program.status;
}
