/* Standard error: messages, and on a terminal the progress line and the closing summary. */
#pragma once
#include "shape/result.h"

enum { MESSAGES_SHOWN = 20 };

typedef struct {
    bool is_terminal, progress_shown;
    uint64_t counts[WARNING_CODE_COUNT]; /* of messages, with errors first */
    double started, last_progress;
} Console;

/* These write to standard error, and never allocate. The second is for a line with at most one path in it. */
void console_write(const char *text);
void console_format(const char *format, ...) PRINTF_LIKE(1);

void console_open(Console *console);

/* Past MESSAGES_SHOWN of one code, or of errors, it only counts the message. */
void console_diagnostic(Console *console, const Diagnostic *diagnostic);
void console_progress(Console *console, const Tally *tally);
void console_clear_progress(Console *console);

/* `summary` may be NULL. */
void console_close(Console *console, const char *summary);
