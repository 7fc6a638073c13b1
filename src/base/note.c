#include "base/note.h"
#include "base/text.h"

#include <inttypes.h>

void place_write(Buffer *out, Place place)
{
    const char *file = place.file ? place.file : "satcheck";
    if (starts_with(skip_spaces(file), "::")) /* GitHub Actions would run such a line */
        buffer_add_text(out, "./");
    buffer_add_printable(out, file);
    if (place.line)
        buffer_format(out, ":%" PRIu64, place.line);
    if (place.line && place.column)
        buffer_format(out, ":%" PRIu32, place.column);
    buffer_add_text(out, ": ");
}

void note_write(Buffer *out, const Note *note)
{
    place_write(out, note->place);
    buffer_add_text(out, note->is_error ? "error: " : "warning: ");
    buffer_add_printable(out, note->text);
    buffer_add_char(out, '\n');
}
