/* What the scanner of a text format finds in one chunk, which it reads without knowing what came before. */
#pragma once
#include "base/number.h"
#include "geom/mesh_make.h"
#include "read/format.h"

typedef LIST(Vec3) Vertices;

/* Faces as fans of triangles. Those that may be concave can only be cut up once their vertices are known. */
typedef struct {
    MeshFaces triangles;
    Pairs polygons; /* the first triangle, and how many there are */
} Fans;

/* The number of a vertex, and the line that asks for it. */
typedef struct {
    int64_t index;
    uint64_t line;
} Mention;

typedef enum {
    MARK_OBJECT,     /* one begins; the text is its name */
    MARK_OBJECT_END, /* in a format that closes its objects */
    MARK_GROUP,      /* the text is its name */
    MARK_FAULT,      /* the text, which is static, says why the object cannot be read */
    MARK_CHUNK_END,
} MarkKind;

typedef struct {
    MarkKind kind;
    Span text;
    uint64_t line;
    size_t vertices, triangles, polygons; /* how many of the batch's come before it */
    /* Of the faces since the last mark: the first line; the highest number from the file's start, from 1; and the
     * lowest from the batch's, if it lies before that. */
    uint64_t faces_line;
    Mention highest, lowest;
} Mark;

/* Something for the account. With no warning it is harmless. */
typedef struct {
    const char *what, *warning;
} Note;

typedef struct {
    const Note *note;
    uint64_t line, count;
} NoteCount;

/* Zeroed is empty. A corner is a vertex's place in the file, or else what batch_corner() returns. */
typedef struct {
    Vertices vertices; /* see bad_vertex() */
    Fans fans;
    LIST(Mark) marks;
    LIST(NoteCount) notes;
    Mark next; /* what is known of it so far */
    size_t vertices_before_last_face;
    bool ends_in_a_face; /* the text stops in the middle of one */
} Batch;

enum { FARTHEST_INDEX = 1 << 29 }; /* past any vertex */
#define BATCH_RELATIVE (UINT32_C(3) << 30)

/* The corner for a place among the batch's own vertices, which is negative for those before them. */
static inline uint32_t batch_corner(int64_t place)
{
    return BATCH_RELATIVE + (uint32_t)place;
}

/* Its place in the file, given how many vertices came before the batch. */
static inline uint32_t corner_resolved(uint32_t corner, uint32_t before)
{
    return corner >> 31 ? corner - BATCH_RELATIVE + before : corner;
}

/* Holds the place of a vertex that cannot be read, which is a fault only of the objects that use it. */
static inline Vec3 bad_vertex(uint64_t line)
{
    return (Vec3){NAN, (double)line, 0};
}

/* Adds a face of three corners or more. */
static inline void batch_add_face(Batch *batch, const uint32_t *corners, size_t count, uint64_t line)
{
    assert(count >= 3);
    MeshFaces *triangles = &batch->fans.triangles;
    if (!batch->next.faces_line)
        batch->next.faces_line = line;
    batch->vertices_before_last_face = batch->vertices.count;
    if (count > 3)
        PUSH(batch->fans.polygons, pair_of((uint32_t)triangles->count, (uint32_t)count - 2));
    RESERVE(*triangles, count - 2);
    for (size_t i = 2; i < count; i++)
        triangles->items[triangles->count++] = (MeshFace){{corners[0], corners[i - 1], corners[i]}};
}

void batch_mark(Batch *batch, MarkKind kind, Span text, uint64_t line);
void batch_note(Batch *batch, const Note *note, uint64_t line);

/* Both empty it. The first keeps the memory. */
void batch_clear(Batch *batch);
void batch_release(Batch *batch);

/* The rest of coordinate_read(), for a number at `start` that stops at a comma. */
const char *coordinate_with_comma(const char *start, double *value);

/* Reads a number in padded text, with a point or, as some exporters write by their locale, a comma. Returns its end, or
 * NULL if there is none. */
static inline const char *coordinate_read(const char *at, double *value)
{
    const char *end = number_read_padded(at, value);
    return end && *end == ',' ? coordinate_with_comma(at, value) : end;
}

/* Spares most of the copies of a vertex that STL makes, one for each triangle. Zeroed is empty. */
typedef struct {
    uint32_t recent[1 << 13];
} VertexCache;

/* Returns the vertex's place in a list on the heap, to which it is added unless it was lately. */
static inline uint32_t vertex_cached(VertexCache *cache, Vertices *vertices, Vec3 vertex)
{
    uint64_t words[3], hash = 0;
    memcpy(words, &vertex, sizeof words);
    for (int i = 0; i < 3; i++)
        hash = (hash ^ words[i] ^ words[i] >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    uint32_t *slot = &cache->recent[(hash >> 48) % COUNT_OF(cache->recent)];
    if (*slot >= vertices->count || !same3(vertices->items[*slot], vertex)) {
        *slot = (uint32_t)vertices->count;
        PUSH(*vertices, vertex);
    }
    return *slot;
}
