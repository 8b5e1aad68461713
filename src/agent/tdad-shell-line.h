#pragma once
#include <glib.h>

/* Judges a shell line that an agent wants to run, without running it. This prevents accidents
 * where there is no sandbox. It is not a full parser of shell syntax. */

/* Whether each command in the shell line @line starts with an entry of @allowed, or is one of
 * tdad_allow_list_basics and names nothing outside @root. A line whose commands cannot be told
 * without running it, or that redirects to a file, is not. */
gboolean tdad_shell_line_is_allowed (const char *line, const char *const *allowed,
                                     const char *root);

/* A preset sets this variable to `deny` if its agent's own rules let an allowed command write
 * outside the project. TDAD's hook then refuses such a command. */
#define TDAD_OUTSIDE_WRITES_VARIABLE "TDAD_OUTSIDE_WRITES"

/* The first path outside @root that @line redirects to, or makes with mkdir, when it is run in
 * @folder. NULL if none can be seen. Devices and the temporary folder do not count. */
char *tdad_shell_line_find_outside_write (const char *line, const char *folder, const char *root);
