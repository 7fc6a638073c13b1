#include "base/os.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 1 << 30 }; /* macOS refuses a read or write of over INT_MAX bytes */

const OsTraits os_traits = {
#ifdef __APPLE__
    .names_ignore_case = true,
#endif
    .pipe_atom = PIPE_BUF,
    .end_of_input = "Ctrl-D",
};

size_t os_root_length(const char *path)
{
    return strspn(path, "/");
}

static FileStatus status_of(const struct stat *status)
{
    FileKind kind = S_ISDIR(status->st_mode) ? FILE_DIRECTORY : FILE_OTHER;
    return (FileStatus){S_ISREG(status->st_mode) ? FILE_REGULAR : kind, (uint64_t)status->st_size,
                        (uint64_t)status->st_dev, (uint64_t)status->st_ino, S_ISFIFO(status->st_mode)};
}

FileStatus file_status(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status_of(&status) : (FileStatus){FILE_MISSING};
}

FileStatus descriptor_status(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status_of(&status) : (FileStatus){FILE_MISSING};
}

bool os_real_path(const char *path, char real[OS_PATH_ROOM])
{
    static_assert(PATH_MAX <= OS_PATH_ROOM, "realpath() may write PATH_MAX bytes");
    return realpath(path, real) != NULL;
}

bool os_list(const char *path, void (*each)(void *context, const char *name), void *context)
{
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(directory));)
        each(context, entry->d_name);
    int error = errno;
    closedir(directory);
    errno = error;
    return !error;
}

int os_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
}

int os_open_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
}

int os_duplicate(int fd)
{
    return fcntl(fd, F_DUPFD_CLOEXEC, OS_STDERR + 1);
}

bool os_close(int fd)
{
    return close(fd) == 0;
}

bool os_is_terminal(int fd)
{
    return isatty(fd);
}

static bool await(int fd, short event, int milliseconds)
{
    return poll(&(struct pollfd){.fd = fd, .events = event}, 1, milliseconds) > 0;
}

bool os_can_read(int fd, int milliseconds)
{
    return await(fd, POLLIN, milliseconds);
}

ptrdiff_t os_read(int fd, void *into, size_t room)
{
    for (;;) {
        ssize_t got = read(fd, into, room < MOST_AT_ONCE ? room : MOST_AT_ONCE);
        if (got >= 0 || (errno != EAGAIN && errno != EINTR))
            return got;
        if (errno == EAGAIN)
            await(fd, POLLIN, -1);
    }
}

bool os_write(int fd, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        ssize_t written =
            write(fd, (const char *)bytes + done, count - done < MOST_AT_ONCE ? count - done : MOST_AT_ONCE);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            await(fd, POLLOUT, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}
