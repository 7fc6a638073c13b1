/* Between the paths, descriptors and errors of the program and those of Windows. */
#pragma once
#include "base/os.h"

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0a00 // NOLINT(bugprone-reserved-identifier): Windows 10
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Sets errno from the last error of Windows, and returns false. */
bool windows_failed(void);

/* False if it does not fit. */
bool windows_to_utf8(const wchar_t *wide, char text[OS_PATH_ROOM]);

/* The path as Windows takes it, however long it is. */
bool windows_path(const char *path, wchar_t wide[OS_PATH_ROOM]);

/* CreateFileW(), leaving others free to use the file. Returns NULL if it fails. */
HANDLE windows_open(const char *path, DWORD access, DWORD disposition);

/* The descriptor that /dev/stdin, /dev/stdout or /dev/stderr stands for, so that scripts carry over; else -1. */
int windows_standard_stream(const char *path);

HANDLE windows_handle(int fd);

/* A descriptor that owns the handle, or -1. The handle may be NULL. */
int windows_descriptor(HANDLE handle);
