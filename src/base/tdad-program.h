#pragma once
#include <glib.h>

/* Sets up the locale and translations, and hides Slack's tokens. The first call of every main(). */
void tdad_program_init (void);

/* The absolute path of one of our programs, in the build folder or the prefix that this one
 * runs from. */
char *tdad_program_find_own (const char *name, GError **error);

/* Replaces this process with the program of ours that @argv names, which gets Slack's tokens too.
 * Returns only if that fails. */
void tdad_program_become (const char *const *argv, GError **error);

/* The absolute path of one of the user's programs, or NULL. */
char *tdad_program_find (const char *name);
