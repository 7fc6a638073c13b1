/* Where bytes go. A named file is written beside its target and renamed over it at the end, so that it appears whole
 * or not at all. */
#pragma once
#include "base/buffer.h"

typedef struct {
    int fd, error; /* the first errno */
    const char *name;
    char *target, *temporary; /* NULL if it is written in place */
    bool is_open, is_pipe, is_terminal;
    Buffer pending;
} Output;

/* The descriptor that a path such as /dev/stderr or /dev/fd/3 stands for, or that is open on the same file; else -1.
 * Such an output is written as the shell set it up. */
int output_descriptor(const char *path);

/* A NULL path is standard output. These return false, with `error` set, once anything has failed. */
bool output_open(Output *output, const char *path);
bool output_write(Output *output, const char *bytes, size_t count);
bool output_flush(Output *output);

/* Unless `keep`, a named file stays as it was. Never allocates. */
bool output_close(Output *output, bool keep);
