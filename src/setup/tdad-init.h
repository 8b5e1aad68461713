#pragma once
#include <glib.h>

/* Blocks. Sets up .tdad/ in @root from what the project has. What is there already stays, so it is
 * safe to repeat. @agent is a preset's id to put in the config, or NULL. */
gboolean tdad_init_project (const char *root, const char *agent, GError **error);

/* These block, and return an absolute path. */

/* The folder @name in @location. Fails unless that is a plain name, and the folder new or empty. */
char *tdad_init_dup_new_folder (const char *location, const char *name, GError **error);

/* Makes @folder if need be, and sets it up. An empty one becomes a git repository too. */
char *tdad_init_new_project (const char *folder, GError **error);

/* Sets up the project that the code in @source belongs to, and keeps @source as what to map. The
 * root is that of a project above it, else the nearest folder with a manifest or a repository. */
char *tdad_init_around_source (const char *source, GError **error);
