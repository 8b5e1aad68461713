#pragma once
#include <glib.h>

/* Sets up the locale and translations. The first call of every main(). */
void tdad_program_init (void);

/* The absolute path of one of our programs, in the build folder or the prefix that this one
 * runs from. */
char *tdad_program_find_own (const char *name, GError **error);

/* The absolute path of one of the user's programs, or NULL. */
char *tdad_program_find (const char *name);
