#include "read/mesh/batch.h"

void batch_mark(Batch *batch, MarkKind kind, Span text, uint64_t line)
{
    Mark mark = batch->next;
    mark.kind = kind;
    mark.text = text;
    mark.line = line;
    mark.vertices = batch->vertices.count;
    mark.triangles = batch->fans.triangles.count;
    mark.polygons = batch->fans.polygons.count;
    PUSH(batch->marks, mark);
    batch->next = (Mark){0};
}

void batch_note(Batch *batch, const Note *note, uint64_t line)
{
    for (NoteCount *known = batch->notes.items; known != END(batch->notes); known++)
        if (known->note == note) {
            known->count++;
            return;
        }
    PUSH(batch->notes, (NoteCount){note, line, 1});
}

void batch_clear(Batch *batch)
{
    batch->vertices.count = batch->fans.triangles.count = batch->fans.polygons.count = 0;
    batch->marks.count = batch->notes.count = 0;
    batch->next = (Mark){0};
    batch->ends_in_a_face = false;
}

void batch_release(Batch *batch)
{
    RELEASE(batch->vertices);
    RELEASE(batch->fans.triangles);
    RELEASE(batch->fans.polygons);
    RELEASE(batch->marks);
    RELEASE(batch->notes);
}

const char *coordinate_with_comma(const char *start, double *value)
{
    char text[NUMBER_ROOM] = {0};
    size_t length = strspn(start, "0123456789+-eE,");
    if (length >= sizeof text)
        return NULL;
    char *comma = memchr(memcpy(text, start, length), ',', length);
    if (!comma || !is_digit(comma[1]))
        return NULL;
    *comma = '.';
    const char *end = number_read(text, value);
    return end ? start + (end - text) : NULL;
}
