#pragma once
#include <glib.h>

/* The git command, run in a project's root, which may lie below the top of its repository. All
 * calls block. Paths are relative to that root, and are never taken as patterns. */

/* Runs git with the arguments up to NULL, and returns its trimmed output. */
char *tdad_git_run (const char *root, GError **error, ...) G_GNUC_NULL_TERMINATED;

gboolean tdad_git_is_repository (const char *root);

/* Fails, saying how to mend it, if git could not commit here. */
gboolean tdad_git_check_can_commit (const char *root, GError **error);

/* The tracked files, and the untracked ones that are not ignored. Some may have been deleted. */
GPtrArray *tdad_git_list_files (const char *root, GError **error);

/* The files that differ from HEAD, staged or not, and the untracked ones that are not ignored. */
GPtrArray *tdad_git_list_changed (const char *root, GError **error);

/* Commits @paths as they are on disk, and nothing else that is staged. Returns the short hash. */
char *tdad_git_commit_paths (const char *root, GPtrArray *paths, const char *message,
                             GError **error);
