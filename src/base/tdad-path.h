#pragma once
#include <glib.h>

/* Paths below a root, as text. Nothing here touches the disk. */

/* The normal form of a stored path: forward slashes, no `.` or `..`. NULL if it leaves its root. */
char *tdad_path_normalize (const char *path);

/* Whether @path is @folder or lies below it. The empty folder contains everything. */
gboolean tdad_path_is_within (const char *path, const char *folder);

/* The folder above @path, or "" for the root. */
char *tdad_path_dup_folder (const char *path);

/* How a module in @from_folder imports @path: `./x.js` or `../../x.js`. */
char *tdad_path_for_import (const char *from_folder, const char *path);

/* What @table holds for @path, else for the nearest folder above it, else NULL. */
gpointer tdad_path_look_up (GHashTable *table, const char *path);

/* Goes up from @root once for each `../` at the start of @path. Returns that folder, and advances
 * @path past them. */
char *tdad_path_climb (const char *root, const char **path);
