#pragma once
#include <json-glib/json-glib.h>

/* Setting up .tdad/ in a folder, without questions. tdad-first-run.h builds on this to ask them.
 * Every call blocks, and none runs the project's code. */

/* Files that exist already stay as they are, so the call is safe to repeat. @agent is the id of a
 * preset to put in the settings, or NULL. */
gboolean tdad_init_project (const char *root, const char *agent, GError **error);

/* The settings that a project without a config.json would get: those of the VS Code extension, and
 * the detected test runner. Writes nothing. */
JsonObject *tdad_init_propose_config (const char *root, GError **error);

/* Sets up such a project with these settings, to which it may add the folder for new tests. */
gboolean tdad_init_project_with (const char *root, JsonObject *config, GError **error);

/* A failure is ignored, since TDAD also works without git, one job at a time. */
void tdad_init_repository_if_empty (const char *root);

/* These return an absolute path. */

/* The nearest folder from @start upwards that has a manifest or a git repository, or NULL. The
 * search ends below the home folder. */
char *tdad_init_find_top (const char *start);

/* The folder @name in @location. Fails unless that is a plain name, and the folder new or empty. */
char *tdad_init_dup_new_folder (const char *location, const char *name, GError **error);

/* Makes @folder if need be, and sets it up. An empty folder becomes a git repository too. */
char *tdad_init_new_project (const char *folder, GError **error);

/* Sets up the project that the code in @source belongs to, and keeps @source as the folder to map.
 * The root is that of a TDAD project above @source, else its top, else @source itself. */
char *tdad_init_around_source (const char *source, GError **error);
