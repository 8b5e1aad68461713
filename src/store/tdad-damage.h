#pragma once
#include <glib.h>

/* Damaged databases. TDAD renames such a file and starts a new one. It warns the user until they
 * delete the damaged file. All calls block. */

gboolean tdad_damage_set_aside (const char *root, const char *file, GError **error);

/* Whether a damaged copy of @file is still there, which means that the new database lacks its data.
 */
gboolean tdad_damage_has_struck (const char *root, const char *file);

/* Adds a warning for each to a list of TdadProblem. */
void tdad_damage_list (const char *root, GPtrArray *problems);
