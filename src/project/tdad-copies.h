#pragma once
#include <glib.h>

/* Names for the copies that TDAD keeps below .tdad/state/ for a person to find. Test runners and
 * linters do not read our .gitignore, and would fail on a copy of a test or a source file. A file
 * that they might collect therefore gets `.txt` after its name. */

/* The path for a copy of @path. */
char *tdad_copies_dup_path (const char *path);

/* Blocks. Gives every file below the absolute @folder the name of a copy. Follows no links. */
void tdad_copies_rename_below (const char *folder);

/* Blocks. Undoes tdad_copies_rename_below(). */
void tdad_copies_rename_back_below (const char *folder);
