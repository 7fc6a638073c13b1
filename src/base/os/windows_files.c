#include "base/os/windows_paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

const OsTraits os_traits = {
    .backslash_separates = true, .names_ignore_case = true, .pipe_atom = SIZE_MAX, .end_of_input = "Ctrl-Z and Enter"};

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

size_t os_root_length(const char *path)
{
    size_t length = (unsigned char)((path[0] | 0x20) - 'a') < 26 && path[1] == ':' ? 2 : 0;
    while (is_slash(path[length]))
        length++;
    return length;
}

/* Some network and virtual file systems number no file. Their files differ by their paths instead. */
static uint64_t hash_of_path(HANDLE handle)
{
    wchar_t wide[OS_PATH_ROOM];
    DWORD length = GetFinalPathNameByHandleW(handle, wide, OS_PATH_ROOM, VOLUME_NAME_NONE);
    static LONG64 unnamed;
    if (!length || length >= OS_PATH_ROOM) /* to take two files for one would leave an input unchecked */
        return (uint64_t)InterlockedIncrement64(&unnamed);
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (DWORD i = 0; i < length; i++)
        hash = (hash ^ os_lower_case(wide[i])) * 0x100000001b3;
    return hash;
}

static void identify(HANDLE handle, FileStatus *status)
{
    FILE_ID_INFO id;
    BY_HANDLE_FILE_INFORMATION older; /* all that FAT has */
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id)) {
        uint64_t halves[2];
        memcpy(halves, &id.FileId, sizeof halves);
        status->device = id.VolumeSerialNumber ^ halves[1];
        status->inode = halves[0];
    } else if (GetFileInformationByHandle(handle, &older)) {
        status->device = older.dwVolumeSerialNumber;
        status->inode = (uint64_t)older.nFileIndexHigh << 32 | older.nFileIndexLow;
    }
    if (status->inode == 0 || status->inode == UINT64_MAX)
        status->inode = hash_of_path(handle);
}

/* Pipes and devices have no number, so they get `stream` for one. */
static FileStatus status_of(HANDLE handle, int stream)
{
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR)
        return (FileStatus){FILE_OTHER, 0, UINT64_MAX, (uint64_t)stream, type == FILE_TYPE_PIPE};
    FILE_STANDARD_INFO file;
    if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &file, sizeof file)) {
        windows_failed();
        return (FileStatus){FILE_MISSING};
    }
    FileStatus status = {file.Directory ? FILE_DIRECTORY : FILE_REGULAR, (uint64_t)file.EndOfFile.QuadPart};
    identify(handle, &status);
    return status;
}

FileStatus file_status(const char *path)
{
    if (windows_standard_stream(path) >= 0)
        return descriptor_status(windows_standard_stream(path));
    HANDLE handle = windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle)
        return (FileStatus){FILE_MISSING};
    FileStatus status = status_of(handle, -1);
    CloseHandle(handle);
    return status;
}

FileStatus descriptor_status(int fd)
{
    return status_of(windows_handle(fd), fd);
}

bool os_real_path(const char *path, char real[OS_PATH_ROOM])
{
    HANDLE handle = windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle)
        return false;
    wchar_t wide[OS_PATH_ROOM];
    DWORD length = GetFinalPathNameByHandleW(handle, wide, OS_PATH_ROOM, VOLUME_NAME_DOS);
    CloseHandle(handle);
    bool is_resolved = length && length < OS_PATH_ROOM; /* RAM disks and the like cannot say */
    if (!(is_resolved || windows_path(path, wide)) || !windows_to_utf8(wide, real))
        return false;
    for (char *c = real; (c = strchr(c, '\\'));)
        *c = '/';
    if (strncmp(real, "//?/UNC/", 8) == 0)
        memmove(real + 2, real + 8, strlen(real + 8) + 1);
    else if (strncmp(real, "//?/", 4) == 0)
        memmove(real, real + 4, strlen(real + 4) + 1);
    return true;
}

bool os_list(const char *path, void (*each)(void *context, const char *name), void *context)
{
    char text[OS_PATH_ROOM];
    wchar_t pattern[OS_PATH_ROOM];
    if (snprintf(text, sizeof text, path[os_root_length(path)] ? "%s/*" : "%s*", path) >= (int)sizeof text) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (!windows_path(text, pattern))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) /* the root of a drive may be quite empty */
        return GetLastError() == ERROR_FILE_NOT_FOUND || windows_failed();
    do {
        windows_to_utf8(entry.cFileName, text); /* a name always fits */
        each(context, text);
    } while (FindNextFileW(search, &entry));
    bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || windows_failed();
    FindClose(search);
    return is_whole;
}
