/* The drafts that must be removed if the process is ended. */
#pragma once

/* A path is known by its address. One thread adds and forgets. */
void drafts_add(const char *path);
void drafts_forget(const char *path);

/* Safe in a signal handler, if the function is. */
void drafts_each(void (*function)(const char *path));
