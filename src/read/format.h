/* What a format gives the registry. One with a syntax of its own fills in `recognises` and `parse`. One that is a kind
 * of JSON or XML document fills in `json` or `xml`, and is handed the parsed tree. */
#pragma once
#include "base/text.h"
#include "read/source_text.h"
#include "shape/def.h"

typedef struct Input Input;
typedef struct ParsedChunk ParsedChunk;
typedef struct Record Record;
typedef struct XmlDialect XmlDialect;
typedef struct XmlListener XmlListener;
struct cJSON;

/* A run of whole records, which one thread parses. */
typedef struct {
    Buffer text;   /* terminated and padded */
    uint64_t line; /* where it starts */
    size_t column; /* bytes before it on that line */
    bool first, last;
    int opening, closing; /* the format's own: what is open where the chunk starts and ends */
    const char *problem;  /* why the file ends here, if it should not */
    Input *rest;          /* in place of any text, for a format that `reads_on` */
} Chunk;

typedef enum { READ_SHAPE, READ_EMPTY, READ_FAILED } ShapeRead;

typedef struct {
    const char *name;    /* for --inspect */
    const char *title;   /* for messages; NULL for a container that holds no shapes of its own */
    const char *names;   /* for --from, with spaces between */
    const char *aliases; /* more of them, which no list shows */
    /* Of its files, in lower case with spaces between: those that no other file has, and those that others share. */
    const char *extensions, *shared_extensions;
    bool holds_parts; /* a file is often one part of an assembly, and means nothing alone */

    /* Optional, and asked before anything else. Whether a file that starts with these bytes is in a binary form of this
     * format. If so it is unpacked, but neither decoded nor mended, it is one chunk, and `source.binary` is set. The
     * head has 256 bytes or more, unless the file is shorter or is a pipe that pauses after a line end or a brace. */
    bool (*recognises_binary)(Span head);
    /* Whether a file that starts with these bytes is in this format. A NUL follows them, and they may hold others. */
    bool (*recognises)(Span head);
    /* Optional. Looks at the start of the file, and may set the input's `state`, `whole` or `problem`. */
    void (*begin)(Input *input);
    /* Returns how many pending bytes make whole records, or 0. Without it the file is one chunk. */
    size_t (*find_cut)(Input *input, Chunk *chunk);
    /* Whether no shape is certain before the end of the text. parse() is then called once, and takes the chunks itself
     * with input_read_on(). */
    bool reads_on;
    /* Adds the chunk's shapes, pairs and diagnostics to `parsed`. Chunks of one file are parsed side by side. */
    void (*parse)(ParsedChunk *parsed, const Chunk *chunk);
    /* Optional. Reads one geometry that another format holds as terminated text, such as in a cell. */
    ShapeRead (*read_geometry)(Record *record, const char *text, ShapeDef *def);

    struct {
        const char *names; /* for --from, which then reads the file as JSON */
        /* Asked of an object that is all of its file, or that the fast parser declines, as it does for KEY_DOCUMENT. */
        bool (*recognises_document)(const struct cJSON *root);
    } json;
    struct {
        const char *names; /* for --from, which then reads the file as XML */
        const XmlDialect *dialect;
        const char *roots; /* the tags that its root element may have */
        /* In place of a dialect and `read_document`: returns what takes the events, from the root on. Such a format
         * minds namespaces, so its root may have a prefix. */
        XmlListener (*listen)(ParsedChunk *parsed);
    } xml;
    /* Adds what a recognised JSON or XML document holds. For XML, `text` is zeroed. */
    void (*read_document)(ParsedChunk *parsed, const struct cJSON *root, SourceText text);
} Format;
