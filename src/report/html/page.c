#include "report/html/page.h"
#include "report/escape.h"
#include "report/html/data.h"
#include "report/html/viewer_text.h"
#include "report/sentence.h"

enum { PLAIN_FINDINGS = 100, PLAIN_NOTES = 20 };

/* Nothing may be fetched or sent, and no script may turn text into markup. */
#define SECURITY_POLICY                                                                                           \
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; " \
    "form-action 'none'; require-trusted-types-for 'script'"

static void add_lines(Buffer *out, const char *const *lines)
{
    for (; *lines; lines++)
        buffer_add_text(out, *lines);
}

static void add_element(Buffer *out, const char *tag, const char *text)
{
    buffer_format(out, "<%s>", tag);
    xml_add_text(out, text);
    buffer_format(out, "</%s>\n", tag);
}

static void add_plain_notes(Contents *contents, NoteKind kind, const char *noun, Buffer *out)
{
    const Notes *notes = &contents->notes[kind];
    if (!notes->count)
        return;
    add_element(out, "h2", counted(notes->count, noun, &contents->scratch));
    for (size_t i = 0; i < MIN(notes->kept.count, PLAIN_NOTES); i++) {
        contents->text.count = 0;
        location_write(&contents->text, notes->kept.items[i].location);
        buffer_add_text(&contents->text, notes->kept.items[i].text);
        add_element(out, "p", buffer_text(&contents->text));
    }
}

/* The viewer removes this once it has started. Some CI servers show an artifact with its scripts turned off. */
static void add_plain(Contents *contents, const char *summary, Buffer *out)
{
    buffer_add_text(out, "<div id=\"plain\">\n");
    add_element(out, "h1", summary);
    add_element(out, "p",
                "The viewer needs scripts, so here are only the worst findings and the first messages. If it does not "
                "start, save this file and open it from disk.");
    buffer_add_text(out, "<ol>\n");
    for (size_t i = 0; i < MIN(contents->entries.count, PLAIN_FINDINGS) && contents->entries.items[i]->is_finding; i++)
        add_element(out, "li", contents->entries.items[i]->sentence);
    buffer_add_text(out, "</ol>\n");
    add_plain_notes(contents, NOTE_ERROR, "error", out);
    add_plain_notes(contents, NOTE_WARNING, "warning", out);
    add_plain_notes(contents, NOTE_LEFT_OUT, "omission", out);
    buffer_add_text(out, "</div>\n");
}

void page_write(Contents *contents, const Tally *tally, Buffer *out)
{
    const char *summary = tally_sentence(tally, &contents->scratch);
    buffer_add_text(out, PAGE_OPENING "<meta http-equiv=\"Content-Security-Policy\" content=\"" SECURITY_POLICY "\">\n"
                                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                                      "<link rel=\"icon\" href=\"data:,\">\n");
    add_element(out, "title", arena_format(&contents->scratch, "satcheck: %s", summary));
    buffer_add_text(out, "<style>\n");
    add_lines(out, viewer_style);
    buffer_add_text(out, "</style>\n<body>\n");
    add_plain(contents, summary, out);
    add_lines(out, viewer_markup);
    buffer_add_text(out, "<script type=\"application/json\" id=\"data\">\n");
    data_write(contents, tally, out);
    buffer_add_text(out, "\n</script>\n<script type=\"module\">\n");
    add_lines(out, viewer_script);
    buffer_add_text(out, "</script>\n</body>\n</html>\n");
}
