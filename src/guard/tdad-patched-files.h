#pragma once
#include <glib.h>

/* The files that a patch in the `apply_patch` format writes, added to @files. */
void tdad_patched_files_add (GPtrArray *files, const char *patch);

/* The same for a shell command that may apply one, and that starts in @folder unless that is NULL.
 * It follows a plain `cd` at the start. After any other, only the shell knows where a relative
 * path leads, so those are left out. */
void tdad_patched_files_add_of_command (GPtrArray *files, const char *command, const char *folder);
