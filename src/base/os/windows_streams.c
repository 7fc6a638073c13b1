/* Bytes go through the handles, past the C library, which would change line ends and stop at Ctrl-Z. */
#include "base/os/drafts.h"
#include "base/os/windows_paths.h"

#include <errno.h>
#include <io.h>
#include <string.h>

enum { MOST_AT_ONCE = 16 << 20, CONSOLE_ROOM = 4096, CTRL_Z = 0x1a, STATUS_AS_FOR_SIGPIPE = 141 };

int os_open_to_read(const char *path)
{
    int fd = windows_standard_stream(path);
    return fd >= 0 ? os_duplicate(fd) : windows_descriptor(windows_open(path, GENERIC_READ, OPEN_EXISTING));
}

int os_open_to_write(const char *path)
{
    if (file_status(path).kind == FILE_DIRECTORY) {
        errno = EISDIR;
        return -1;
    }
    return windows_descriptor(windows_open(path, GENERIC_WRITE, OPEN_EXISTING));
}

int os_duplicate(int fd)
{
    return _dup(fd);
}

bool os_close(int fd)
{
    return _close(fd) == 0;
}

static bool is_console(HANDLE handle)
{
    DWORD mode = 0;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

bool os_is_terminal(int fd)
{
    HANDLE handle = windows_handle(fd);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           (fd == OS_STDIN ||
            SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

/* Windows cannot wait for a pipe, and its shortest sleep is 16 ms. Where it cannot tell, the answer is no. */
bool os_can_read(int fd, int milliseconds)
{
    double deadline = os_seconds() + milliseconds / 1000.0;
    DWORD waiting = 0;
    while (PeekNamedPipe(windows_handle(fd), NULL, 0, NULL, &waiting, NULL)) {
        if (waiting || os_seconds() >= deadline)
            return waiting > 0;
        os_yield();
    }
    return GetLastError() == ERROR_BROKEN_PIPE;
}

/* What has been typed waits here as UTF-8, since the caller may have room for less than a line. */
static ptrdiff_t read_console(HANDLE handle, void *into, size_t room)
{
    static char typed[3 * CONSOLE_ROOM];
    static size_t taken, count;
    if (taken == count) {
        wchar_t wide[CONSOLE_ROOM];
        DWORD length = 0;
        if (!ReadConsoleW(handle, wide, CONSOLE_ROOM, &length, NULL)) {
            windows_failed();
            return -1;
        }
        if (!length || wide[0] == CTRL_Z)
            return 0;
        count = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, typed, sizeof typed, NULL, NULL);
        taken = 0;
    }
    size_t part = min(room, count - taken);
    memcpy(into, typed + taken, part);
    taken += part;
    return (ptrdiff_t)part;
}

ptrdiff_t os_read(int fd, void *into, size_t room)
{
    HANDLE handle = windows_handle(fd);
    if (is_console(handle))
        return read_console(handle, into, room);
    /* An empty write to a pipe reads as no bytes, though the pipe has not ended. */
    for (DWORD got = 0; ReadFile(handle, into, (DWORD)min(room, MOST_AT_ONCE), &got, NULL);)
        if (got || !PeekNamedPipe(handle, NULL, 0, NULL, NULL, NULL))
            return got;
    return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF || windows_failed() ? 0 : -1;
}

/* As UTF-16, which shows rightly whatever the console's code page is. */
static bool write_console(HANDLE handle, const char *text, size_t count, DWORD *taken)
{
    size_t part = min(count, CONSOLE_ROOM);
    while (part < count && part > CONSOLE_ROOM - 3 && (text[part] & 0xc0) == 0x80)
        part--;
    wchar_t wide[CONSOLE_ROOM];
    DWORD length = (DWORD)MultiByteToWideChar(CP_UTF8, 0, text, (int)part, wide, CONSOLE_ROOM), written = 0;
    *taken = (DWORD)part;
    return WriteConsoleW(handle, wide, length, &written, NULL);
}

bool os_write(int fd, const void *bytes, size_t count)
{
    HANDLE handle = windows_handle(fd);
    bool as_text = is_console(handle);
    DWORD written = 0;
    for (const char *at = bytes; count; at += written, count -= written) {
        if (as_text ? write_console(handle, at, count, &written)
                    : WriteFile(handle, at, (DWORD)min(count, MOST_AT_ONCE), &written, NULL))
            continue;
        DWORD error = GetLastError();
        if (error != ERROR_NO_DATA && error != ERROR_BROKEN_PIPE && error != ERROR_PIPE_NOT_CONNECTED)
            return windows_failed();
        drafts_each(os_draft_discard);
        ExitProcess(STATUS_AS_FOR_SIGPIPE);
    }
    return true;
}
