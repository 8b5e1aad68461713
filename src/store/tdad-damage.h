#pragma once
#include <glib.h>

/* Databases that were found damaged. They stay beside the fresh ones until the user deletes them,
 * and until then the user is told. All calls block. */

gboolean tdad_damage_set_aside (const char *root, const char *file, GError **error);

/* Whether a damaged @file lies aside, so that what it knew is missing from the fresh one. */
gboolean tdad_damage_has_struck (const char *root, const char *file);

/* Adds a warning for each to a list of TdadProblem. */
void tdad_damage_list (const char *root, GPtrArray *problems);
