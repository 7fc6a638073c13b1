#include "read/account.h"
#include "read/labels.h"

VPRINTF_LIKE(5)
static AccountEntry *warn(ParsedChunk *parsed, AccountEntry *entry, WarningCode code, uint64_t line, const char *format,
                          va_list arguments)
{
    assert(code != NO_WARNING);
    if (entry->code == NO_WARNING) {
        entry->code = code;
        entry->line = line;
        entry->message = arena_vformat(&parsed->arena, format, arguments);
    }
    return entry;
}

AccountEntry *account_used(ParsedChunk *parsed, const char *role, Span name)
{
    return parsed_enter(parsed, ENTRY_USED, span_of(role), name, NULL, 0);
}

AccountEntry *account_unused(ParsedChunk *parsed, Span name)
{
    return parsed_enter(parsed, ENTRY_UNUSED, name, (Span){0}, NULL, 0);
}

AccountEntry *account_suspect(ParsedChunk *parsed, Span name, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AccountEntry *entry = warn(parsed, account_unused(parsed, name), WARN_UNUSED_FIELD, line, format, arguments);
    va_end(arguments);
    return entry;
}

AccountEntry *account_harmless(ParsedChunk *parsed, const char *what, const char *layer, uint64_t line)
{
    return parsed_enter(parsed, ENTRY_HARMLESS, span_of(what), (Span){0}, layer, line);
}

AccountEntry *account_left_out(ParsedChunk *parsed, WarningCode code, const char *what, const char *layer,
                               uint64_t line, const char *format, ...)
{
    AccountEntry *entry = parsed_enter(parsed, ENTRY_LEFT_OUT, span_of(what), (Span){0}, layer, line);
    if (!format || (layer && !parsed_wants_layer(parsed, layer)))
        return entry;
    va_list arguments;
    va_start(arguments, format);
    warn(parsed, entry, code, line, format, arguments);
    va_end(arguments);
    return entry;
}

AccountEntry *account_doubt(ParsedChunk *parsed, WarningCode code, const char *what, uint64_t line, const char *format,
                            ...)
{
    va_list arguments;
    va_start(arguments, format);
    AccountEntry *entry = parsed_enter(parsed, ENTRY_DOUBT, span_of(what), span_of(warning_name(code)), NULL, line);
    warn(parsed, entry, code, line, format, arguments);
    va_end(arguments);
    return entry;
}

void account_encoding(ParsedChunk *parsed, const Source *source, const char *path)
{
    if (source->misdeclared)
        account_doubt(parsed, WARN_DOUBTFUL_READING, "declared encoding", 1,
                      "some text cannot be read as %s, which the file declares, so names may be wrong; pass "
                      "--encoding, or correct the declaration",
                      source->declared)
            ->source = path;
}

void account_layer(ParsedChunk *parsed, const char *layer)
{
    if (layer && parsed->options->lists_layers)
        parsed_enter(parsed, ENTRY_LAYER, (Span){0}, (Span){0}, layer, 0);
}
