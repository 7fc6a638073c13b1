#include "cli/writer.h"
#include "base/text.h"
#include "report/sentence.h"

static_assert((int)MOST_REPORTS <= (int)MOST_STREAMS, "each report needs a stream");

static void format_results(void *context, const Result *results, size_t count, Buffer *streams)
{
    report_set_results(&((Writer *)context)->reports, results, count, false, streams);
}

static void format_listing(void *context, const Listing *listing, Buffer *streams)
{
    report_set_listing(&((Writer *)context)->reports, listing, streams);
}

static void take_result(void *context, const Result *result, Buffer *streams)
{
    report_set_results(&((Writer *)context)->reports, result, 1, true, streams);
}

static void take_diagnostic(void *context, const Diagnostic *diagnostic, Buffer *streams)
{
    Writer *writer = context;
    console_diagnostic(&writer->console, diagnostic);
    report_set_diagnostic(&writer->reports, diagnostic, streams);
}

static void take_account(void *context, const FileAccount *account, Buffer *streams)
{
    report_set_account(&((Writer *)context)->reports, account, streams);
}

static void begin_scene(void *context, const char *file, const char *id)
{
    report_set_scene(&((Writer *)context)->reports, file, id);
}

static void take_shape(void *context, const Shape *shape, bool is_boundary)
{
    report_set_shape(&((Writer *)context)->reports, shape, is_boundary);
}

static bool write_streams(Writer *writer, const Buffer *streams)
{
    bool written = true;
    for (size_t i = 0; i < writer->reports.count; i++) {
        if (streams[i].count && writer->outputs[i].is_terminal)
            console_clear_progress(&writer->console);
        written &= !streams[i].count || output_write(&writer->outputs[i], streams[i].items, streams[i].count);
    }
    return written;
}

static bool write_and_show_progress(void *context, const Buffer *streams, const Tally *so_far)
{
    Writer *writer = context;
    bool written = write_streams(writer, streams);
    console_progress(&writer->console, so_far);
    return written;
}

static bool flush(void *context)
{
    Writer *writer = context;
    bool flushed = true;
    for (size_t i = 0; i < MOST_REPORTS; i++)
        flushed &= !writer->outputs[i].is_open || output_flush(&writer->outputs[i]);
    return flushed;
}

static bool wants_colour(const Output *output)
{
    return output->is_terminal && !*or_empty(getenv("NO_COLOR")) && !text_is(getenv("TERM"), "dumb");
}

bool writer_open(Writer *writer, const Options *options, Sink *sink)
{
    ReportSet *reports = &writer->reports;
    writer->options = options;
    reports->strict = options->strict;
    reports->brief = options->config.test.brief;
    for (size_t i = 0; i < options->report_count; i++)
        if (!output_open(&writer->outputs[i], options->reports[i].path))
            return false;
    for (size_t i = 0; i < options->report_count; i++)
        report_set_add(reports, i == 0 && options->quiet ? NULL : options->reports[i].kind,
                       wants_colour(&writer->outputs[i]), &writer->outputs[i].pending);
    *sink = (Sink){.context = writer,
                   .stream_count = reports->count,
                   .keeps_results = reports->wants_order,
                   .keeps_shapes = reports->wants_shapes,
                   .keeps_measures = reports->wants_measures,
                   .format_results = format_results,
                   .format_listing = format_listing,
                   .take_result = take_result,
                   .take_diagnostic = take_diagnostic,
                   .take_account = take_account,
                   .begin_scene = begin_scene,
                   .take_shape = take_shape,
                   .write = write_and_show_progress,
                   .flush = flush};
    return true;
}

static bool has_room_for_summary(const Options *options, size_t report)
{
    ReportEnding ending = options->reports[report].kind->ending;
    return ending == ENDS_JSON_LINES || (report == 0 && (options->quiet || ending == ENDS_TEXT));
}

void writer_finish(Writer *writer, const Tally *tally)
{
    const Options *options = writer->options;
    Buffer ends[MOST_REPORTS] = {0}, aside = {0};
    Tally reported = *tally;
    bool was_cut_short = false;
    for (size_t i = 0; i < options->report_count; i++)
        was_cut_short |= writer->outputs[i].error != 0;
    if (was_cut_short) { /* the other reports must not pass for whole */
        const Diagnostic error = {.text = "the run stopped early, since an output could not be written; run it again"};
        report_set_diagnostic(&writer->reports, &error, ends);
        reported.errors++;
    }
    report_set_end(&writer->reports, &reported, ends);
    for (size_t i = 0; i < options->report_count && options->summary; i++)
        if (has_room_for_summary(options, i))
            summary_write(tally, &ends[i]);
        else if (i == 0)
            summary_write(tally, &aside);
    write_streams(writer, ends);
    console_write(buffer_text(&aside));

    Arena arena = {0};
    bool counts_shown = writer->outputs[0].is_terminal && options->reports[0].kind->shows_counts;
    bool wants_counts = !counts_shown && !options->quiet && options->config.task == TASK_CHECK;
    console_close(&writer->console, wants_counts ? tally_sentence(tally, &arena) : NULL);
    arena_release(&arena);
    for (size_t i = 0; i < options->report_count; i++)
        RELEASE(ends[i]);
    RELEASE(aside);
    writer->checked_any =
        !tally->errors ||
        (options->config.task == TASK_CHECK ? tally->pairs || tally->contained || tally->findings : tally->shapes);
    writer->finished = true;
}

bool writer_close(Writer *writer)
{
    bool whole = writer->finished && flush(writer), written = true;
    for (size_t i = 0; i < MOST_REPORTS; i++) {
        Output *output = &writer->outputs[i];
        /* A run that checked nothing must not replace good results with an empty list. */
        bool keep = whole && output->is_open && (writer->checked_any || writer->options->reports[i].kind->shows_errors);
        if (!output_close(output, keep)) {
            console_format("satcheck: error: cannot write %s: %s; check the path and the free space\n", output->name,
                           strerror(output->error));
            written = false;
        }
    }
    report_set_release(&writer->reports);
    return written;
}
