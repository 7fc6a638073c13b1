#include "base/os/drafts.h"
#include "base/os/windows_paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_TRIED = 100, RENAMES_TRIED = 5, RENAME_PAUSE_MS = 40 };

/* Of the C library, which declares it in no header. It splits the command line as for wmain(). */
int get_wide_arguments(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                       int *new_mode) __asm__("__wgetmainargs");

static BOOL WINAPI end_by_event(DWORD event)
{
    drafts_each(os_draft_discard);
    ExitProcess(STATUS_CONTROL_C_EXIT); /* as Windows would; Wine would give status 0 */
}

bool os_start(int *argc, char ***argv)
{
    SetConsoleCtrlHandler(end_by_event, TRUE);
    wchar_t **wide = NULL, **environment = NULL;
    int new_mode = 0;
    if (get_wide_arguments(argc, &wide, &environment, false, &new_mode) < 0)
        return false;
    size_t room = 1;
    for (int i = 0; i < *argc; i++)
        room += 3 * wcslen(wide[i]) + 1;
    *argv = calloc(((size_t)*argc + 1) * sizeof **argv + room, 1);
    if (!*argv)
        return false;
    char *text = (char *)(*argv + *argc + 1), *end = text + room;
    for (int i = 0; i < *argc; i++) {
        (*argv)[i] = text;
        text += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, (int)(end - text), NULL, NULL);
    }
    return true;
}

int os_draft_create(char *draft, const char *target)
{
    if (file_status(target).kind != FILE_MISSING) {
        HANDLE old = windows_open(target, GENERIC_WRITE, OPEN_EXISTING);
        if (!old)
            return -1;
        CloseHandle(old);
    }
    static unsigned made;
    char *end = draft + strlen(draft) - strlen("XXXXXX");
    for (int i = 0; i < NAMES_TRIED; i++) {
        snprintf(end, sizeof "XXXXXX", "%06x", ((unsigned)GetCurrentProcessId() * 64 + made++) & 0xffffff);
        HANDLE handle = windows_open(draft, GENERIC_WRITE, CREATE_NEW);
        if (handle) {
            drafts_add(draft);
            return windows_descriptor(handle);
        }
        if (errno != EEXIST)
            break;
    }
    return -1;
}

static bool move_over(const char *draft, const char *target)
{
    wchar_t from[OS_PATH_ROOM], to[OS_PATH_ROOM];
    return windows_path(draft, from) && windows_path(target, to) &&
           (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) || windows_failed());
}

bool os_draft_keep(const char *draft, const char *target)
{
    /* A virus scanner or an indexer holds a new file for a moment. */
    for (int tried = 1; !move_over(draft, target); tried++) {
        int error = errno;
        if (tried == RENAMES_TRIED || (error != EACCES && error != EBUSY)) {
            os_draft_discard(draft);
            errno = error;
            return false;
        }
        Sleep(RENAME_PAUSE_MS * (DWORD)tried);
    }
    drafts_forget(draft);
    return true;
}

void os_draft_discard(const char *draft)
{
    wchar_t wide[OS_PATH_ROOM];
    if (windows_path(draft, wide))
        DeleteFileW(wide);
    drafts_forget(draft);
}

double os_seconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

int os_cores(void)
{
    DWORD_PTR allowed = 0, all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
        return __builtin_popcountll(allowed);
    return (int)max(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

void os_yield(void)
{
    SwitchToThread();
}

void *os_pages_map(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_pages_unmap(void *pages, size_t size)
{
    VirtualFree(pages, 0, MEM_RELEASE);
}

bool os_pages_can_move(void)
{
    return false;
}

bool os_page_move(void *page, void *onto)
{
    return false;
}

uint64_t os_memory_limit(void)
{
    return UINT64_MAX;
}

void os_limit_malloc_arenas(int count)
{
    /* All threads share one heap. */
}
