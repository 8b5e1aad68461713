#pragma once
#include <glib.h>

/* Moves a file or folder of the project to the desktop's trash, or where a file system has none,
 * below .tdad/state/trash/. Sets @kept_in to that folder in the second case, and to NULL else. */
gboolean tdad_trash_move (const char *root, const char *path, char **kept_in, GError **error);
