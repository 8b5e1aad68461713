#pragma once
#include <glib.h>

/* Whether each command in the shell line @line starts with an entry of @allowed, or is one of
 * tdad_allow_list_basics and names nothing outside @root. A line whose commands cannot be told
 * without running it, or that redirects to a file, is not. */
gboolean tdad_shell_line_is_allowed (const char *line, const char *const *allowed,
                                     const char *root);
