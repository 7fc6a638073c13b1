#include "base/os.h"
#include "base/os/drafts.h"
#include "base/os/features.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void remove_file(const char *path)
{
    unlink(path);
}

static void end_by_signal(int number)
{
    drafts_each(remove_file); /* NOLINT(bugprone-signal-handler): it only reads atomics and calls unlink() */
    signal(number, SIG_DFL);
    raise(number);
}

bool os_start(int *argc, char ***argv)
{
    /* If one of these is closed, a file opened later would take its place. */
    for (int fd = OS_STDIN; fd <= OS_STDERR; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            break;
    signal(SIGPIPE, end_by_signal);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

/* Every signal that would end the process, unless the caller ignores it or a sanitizer has it. That takes over a
 * hundred system calls, so it waits for the first draft. */
static void catch_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        bool is_harmless = number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH ||
                           number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
#ifdef SIGINFO
        is_harmless |= number == SIGINFO || number == SIGIO; /* on macOS and the BSDs */
#endif
        struct sigaction old;
        if (!is_harmless && sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            signal(number, end_by_signal);
    }
}

int os_draft_create(char *draft, const char *target)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && access(target, W_OK) != 0)
        return -1;
    mode_t mask = umask(0);
    umask(mask);
    drafts_add(draft);
    int fd = mkstemp(draft);
    if (fd >= 0)
        fchmod(fd, exists ? old.st_mode & 0777 : 0666 & ~mask);
    else
        drafts_forget(draft);
    return fd;
}

bool os_draft_keep(const char *draft, const char *target)
{
    if (rename(draft, target) == 0) {
        drafts_forget(draft);
        return true;
    }
    int error = errno;
    os_draft_discard(draft);
    errno = error;
    return false;
}

void os_draft_discard(const char *draft)
{
    remove_file(draft);
    drafts_forget(draft);
}

double os_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int os_cores(void)
{
#if HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

void os_yield(void)
{
    sched_yield();
}
