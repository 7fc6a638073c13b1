/* XML as a stream of events, on expat. Nothing outside the text is ever opened. */
#pragma once
#include "read/parsed_chunk.h"

/* The root's `open` may put another listener in its place. Those that return text return NULL, or a reason to stop. */
struct XmlListener {
    void *context;
    /* `attributes` are names and values in turn, then NULL. They do not outlast the call. */
    const char *(*open)(XmlListener *listener, const char *tag, const char **attributes, uint32_t line);
    const char *(*text)(void *context, Span text); /* optional, as is `close` */
    void (*close)(void *context);
    /* Optional, and called if the document is well formed. The line is that of an <?xml-stylesheet?>, or 0. */
    void (*finish)(void *context, uint32_t style_sheet_line);
    bool allows_entities; /* that stand for plain text in the file itself */
};

/* Elements nest no deeper than LIMIT_NESTING. Returns false after adding an error. `name` is the file's, or NULL for
 * the input itself. */
bool xml_read(ParsedChunk *parsed, Span content, const char *name, XmlListener listener);

/* Sets `block` to the next bytes of a document, and to none at its end. Returns NULL, or a reason to stop. */
typedef const char *XmlSupply(void *context, Span *block);

/* The same for UTF-8 that comes in blocks, without `finish`. Returns NULL, or the problem, whose line it sets. */
const char *xml_stream(ParsedChunk *parsed, XmlSupply *supply, void *context, XmlListener listener, uint32_t *line);
