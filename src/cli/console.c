#include "cli/console.h"
#include "base/os.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void console_write(const char *text)
{
    os_write(OS_STDERR, text, strlen(text));
}

void console_format(const char *format, ...)
{
    char text[OS_PATH_ROOM + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    console_write(text);
}

void console_open(Console *console)
{
    *console = (Console){.is_terminal = os_is_terminal(OS_STDERR), .started = os_seconds()};
}

void console_clear_progress(Console *console)
{
    if (console->progress_shown)
        console_write("\r\033[K");
    console->progress_shown = false;
}

void console_diagnostic(Console *console, const Diagnostic *diagnostic)
{
    if (++console->counts[diagnostic->code] > MESSAGES_SHOWN)
        return;
    Buffer line = {0};
    diagnostic_write(&line, diagnostic);
    console_clear_progress(console);
    os_write(OS_STDERR, line.items, line.count);
    RELEASE(line);
}

void console_progress(Console *console, const Tally *tally)
{
    double elapsed = console->is_terminal ? os_seconds() - console->started : 0;
    if (elapsed < 1 || elapsed - console->last_progress < 0.1)
        return;
    console->last_progress = elapsed;
    console->progress_shown = true;
    console_format("\rsatcheck: %" PRIu64 " shapes read, %" PRIu64 " findings so far, %.0f s\033[K", tally->shapes_read,
                   tally->findings, elapsed);
}

void console_close(Console *console, const char *summary)
{
    console_clear_progress(console);
    for (int code = 0; code < WARNING_CODE_COUNT; code++) {
        uint64_t hidden = console->counts[code] - MIN(console->counts[code], MESSAGES_SHOWN);
        if (hidden && code == NO_WARNING)
            console_format("satcheck: %" PRIu64 " more message%s not shown\n", hidden, hidden == 1 ? " is" : "s are");
        else if (hidden)
            console_format("satcheck: %" PRIu64 " more message%s not shown [%s]\n", hidden,
                           hidden == 1 ? " is" : "s are", warning_name((WarningCode)code));
    }
    if (console->is_terminal && summary)
        console_format("satcheck: %s\n", summary);
}
