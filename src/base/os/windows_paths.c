#include "base/os/windows_paths.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

bool windows_failed(void)
{
    errno = errno_of(GetLastError());
    return false;
}

bool windows_to_utf8(const wchar_t *wide, char text[OS_PATH_ROOM])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, OS_PATH_ROOM, NULL, NULL) || windows_failed();
}

bool windows_path(const char *path, wchar_t wide[OS_PATH_ROOM])
{
    enum { ROOM = OS_PATH_ROOM - 8, SHORT = MAX_PATH - 12 };
    wchar_t given[ROOM];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, strcmp(path, "/dev/null") == 0 ? "NUL" : path, -1, given,
                             ROOM))
        return windows_failed();
    DWORD length = GetFullPathNameW(given, ROOM, wide, NULL);
    if (!length || length >= ROOM) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    bool is_share = wide[0] == '\\' && wide[1] == '\\';
    if (length < SHORT || (is_share && (wide[2] == '?' || wide[2] == '.')))
        return true;
    /* Only with this prefix may a path be longer than MAX_PATH. */
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(wide + wcslen(prefix), wide + is_share, length + 1 - is_share);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

HANDLE windows_open(const char *path, DWORD access, DWORD disposition)
{
    wchar_t wide[OS_PATH_ROOM];
    if (!windows_path(path, wide))
        return NULL;
    HANDLE handle = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                                FILE_FLAG_BACKUP_SEMANTICS /* which lets a directory be opened */, NULL);
    return handle != INVALID_HANDLE_VALUE || windows_failed() ? handle : NULL;
}

int windows_standard_stream(const char *path)
{
    static const char *const names[] = {
        [OS_STDIN] = "/dev/stdin", [OS_STDOUT] = "/dev/stdout", [OS_STDERR] = "/dev/stderr"};
    for (int fd = OS_STDIN; fd <= OS_STDERR; fd++)
        if (strcmp(path, names[fd]) == 0)
            return fd;
    return -1;
}

HANDLE windows_handle(int fd)
{
    return (HANDLE)_get_osfhandle(fd); // NOLINT(performance-no-int-to-ptr)
}

int windows_descriptor(HANDLE handle)
{
    int fd = handle ? _open_osfhandle((intptr_t)handle, 0) : -1;
    if (handle && fd < 0)
        CloseHandle(handle);
    return fd;
}
