#pragma once
#include <glib.h>

/* Where the scratch copies for mutants are: in the user's data folder, each in a folder of its own.
 * Paths have no links in them. */

/* The folder that holds them, which may not exist yet. */
char *tdad_scratch_place_dup (void);

/* The top of the copy that @folder is in, or NULL. */
char *tdad_scratch_place_find_top (const char *folder);
