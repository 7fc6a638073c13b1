/* The files of viewer/, which make_viewer_text.c turns into C during the build. Each list of lines ends with NULL. */
#pragma once

extern const char *const viewer_markup[], *const viewer_style[], *const viewer_script[];
