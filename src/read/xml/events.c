#include "read/xml/events.h"
#include "base/limits.h"

#ifdef HAVE_EXPAT
#include <expat.h>

typedef struct {
    XML_Parser parser;
    XmlListener listener;
    int depth;
    uint32_t entity_line, style_sheet_line;
    const char *problem;
} XmlReader;

static uint32_t line_now(const XmlReader *reader)
{
    return (uint32_t)MIN(XML_GetCurrentLineNumber(reader->parser), INT32_MAX);
}

static void stop_for(XmlReader *reader, const char *problem)
{
    if (problem && !reader->problem) {
        reader->problem = problem;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void start_element(void *context, const char *tag, const char **attributes)
{
    XmlReader *reader = context;
    if (reader->depth++ == LIMIT_NESTING)
        stop_for(reader, "the XML is past the limit on nesting; take some of its groups apart");
    if (!reader->problem)
        stop_for(reader, reader->listener.open(&reader->listener, tag, attributes, line_now(reader)));
    if (reader->entity_line && !reader->listener.allows_entities)
        stop_for(reader,
                 "the XML declares an entity, and none is read; remove the declaration, or save the file again");
}

static void end_element(void *context, const char *tag)
{
    XmlReader *reader = context;
    reader->depth--;
    if (!reader->problem && reader->listener.close)
        reader->listener.close(reader->listener.context);
}

static void take_text(void *context, const char *text, int length)
{
    XmlReader *reader = context;
    if (!reader->problem && reader->listener.text)
        stop_for(reader, reader->listener.text(reader->listener.context, (Span){text, (size_t)length}));
}

static void take_instruction(void *context, const char *target, const char *data)
{
    XmlReader *reader = context;
    if (text_is(target, "xml-stylesheet") && !reader->style_sheet_line)
        reader->style_sheet_line = line_now(reader);
}

/* Only short, plain text is let through, which shuts out both other files and runaway expansion. */
static void declare_entity(void *context, const char *name, int is_parameter, const char *value, int length,
                           const char *base, const char *system, const char *public, const char *notation)
{
    XmlReader *reader = context;
    reader->entity_line = line_now(reader);
    if (is_parameter || !value || length > LIMIT_TEXT_BYTES || memchr(value, '&', (size_t)length))
        stop_for(reader, "the XML declares an entity that names another file or entity, or is past the limit on text; "
                         "remove the declaration, or save the file again");
}

static void skip_entity(void *context, const char *name, int is_parameter)
{
    XmlReader *reader = context;
    if (reader->listener.allows_entities)
        stop_for(reader, "the XML uses an entity that it does not declare; write out what it stands for");
}

static void begin(XmlReader *reader, XmlListener listener)
{
    *reader = (XmlReader){XML_ParserCreate("UTF-8"), listener};
    if (!reader->parser)
        mem_fail();
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetProcessingInstructionHandler(reader->parser, take_instruction);
    XML_SetEntityDeclHandler(reader->parser, declare_entity);
    XML_SetSkippedEntityHandler(reader->parser, skip_entity);
}

/* Frees the parser, and sets the problem if it found one. Returns where it stopped. */
static Location end(XmlReader *reader, ParsedChunk *parsed, const char *name)
{
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    Location location = {name, line_now(reader), (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1};
    XML_ParserFree(reader->parser);
    if (error == XML_ERROR_NO_MEMORY)
        mem_fail();
    if (error != XML_ERROR_NONE && !reader->problem)
        reader->problem = parsed_format(
            parsed, "the XML is not well formed (%s); check that the file was not cut off, or save it again",
            XML_ErrorString(error));
    return location;
}

const char *xml_stream(ParsedChunk *parsed, XmlSupply *supply, void *context, XmlListener listener, uint32_t *line)
{
    XmlReader reader;
    Span block = {0};
    begin(&reader, listener);
    while (!(reader.problem = supply(context, &block)) &&
           XML_Parse(reader.parser, block.start, (int)block.length, !block.length) == XML_STATUS_OK && block.length)
        continue;
    *line = (uint32_t)end(&reader, parsed, NULL).line;
    return reader.problem;
}

bool xml_read(ParsedChunk *parsed, Span content, const char *name, XmlListener listener)
{
    /* Whatever it declares, the text is UTF-8 by now. */
    const char *text = text_import(&parsed->scratch, content), *start = skip_spaces(text);
    XmlReader reader;
    begin(&reader, listener);
    /* The declaration may not follow blank lines, but nothing needs it. */
    if (starts_with(start, "<?xml") && is_space(start[strlen("<?xml")]))
        for (char *at = (char *)start, last = 0; *at && last != '>'; at++) {
            last = *at;
            *at = last == '\n' ? '\n' : ' ';
        }
    XML_Parse(reader.parser, text, (int)strlen(text), XML_TRUE);
    Location location = end(&reader, parsed, name);
    if (reader.problem)
        parsed_error_at(parsed, location, reader.problem);
    else if (reader.listener.finish)
        reader.listener.finish(reader.listener.context, reader.style_sheet_line);
    return !reader.problem;
}
#else
const char *xml_stream(ParsedChunk *parsed, XmlSupply *supply, void *context, XmlListener listener, uint32_t *line)
{
    return "this build has no expat, which XML needs; build with -Dexpat=enabled";
}

bool xml_read(ParsedChunk *parsed, Span content, const char *name, XmlListener listener)
{
    parsed_error_at(parsed, (Location){name, 0, 0},
                    "this build has no expat, which XML such as SVG and TMX needs; save a drawing as DXF and a map as "
                    "JSON, or build with -Dexpat=enabled");
    return false;
}
#endif
