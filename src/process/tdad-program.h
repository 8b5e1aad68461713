#pragma once
#include "process/tdad-mounts.h"

/* Starts up one of TDAD's own programs, and finds the others, whether they are installed or in a
 * build folder. */

/* Sets up the locale, translations and the way to the host, and hides Slack's tokens. The first
 * call of every main(). Ends the program if the host cannot be reached. */
void tdad_program_init (void);

/* The absolute path of one of our programs, in the build folder or the prefix that this one
 * runs from. */
char *tdad_program_find_own (const char *name, GError **error);

/* Replaces this process with the program of ours that @argv names, which gets Slack's tokens too.
 * Returns only if that fails. */
void tdad_program_become (const char *const *argv, GError **error);

/* The absolute path on the host of `tdad` or the supervisor. */
char *tdad_program_find_own_for_host (const char *name, GError **error);

/* Lets a sandbox run `tdad` and the supervisor. */
void tdad_program_add_mounts (TdadMounts *mounts);
