#pragma once

#include <json-glib/json-glib.h>

/* Reads shell commands, and the scripts of a package.json that they call, without running them.
 * @scripts is that file's `scripts` object, and may be NULL. */

/* The links of `a && b && c`. NULL if a link could affect the next through the shell, as `cd` or a
 * variable does, so that the links cannot run on their own. */
GStrv tdad_command_split_chain (const char *command);

/* Whether the command may watch for changes, deploy, install, or rewrite the project's files. */
gboolean tdad_command_has_side_effects (const char *command);

/* The safe form of a script that only rewrites files or watches tests, such as `eslint --fix .` or
 * `jest --watch`, with @exec before each program. NULL for any other script. */
char *tdad_command_dup_read_only (const char *command, const char *exec);

/* Adds the names of the scripts that @command may reach, at any depth, to the set @names. That
 * includes their `pre` and `post` scripts, whether or not those exist. */
void tdad_scripts_collect_reached (JsonObject *scripts, const char *command, GHashTable *names);

/* @command and all the scripts that it may reach, one a line. */
char *tdad_scripts_dup_reached_text (JsonObject *scripts, const char *command);

/* @command as the shell lines that it runs one after the other, as far as they can run on their
 * own. A script is always called as `MANAGER run NAME`, so that equal lines do the same. */
GPtrArray *tdad_scripts_list_steps (JsonObject *scripts, const char *command);
