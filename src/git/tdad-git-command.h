#pragma once
#include "base/tdad-command.h"

/* Private to git/. */

/* Installed packages are never the project's own, even where nobody told git to ignore them. */
#define UNTRACKED                                                                                  \
  "--others", "--exclude-standard", "--exclude=node_modules", "--exclude=.venv/", "--exclude=venv/"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* NULL unless git exits 0. The project's hooks do not run. */
TdadCommand *tdad_git_command (const char *root, GBytes *input, const char *const *arguments,
                               GError **error);

/* The same, for its effect only. */
gboolean tdad_git_do (const char *root, GBytes *input, const char *const *arguments,
                      GError **error);

/* The same, for output that is paths which each end with a NUL. Adds them to @paths. */
gboolean tdad_git_list (const char *root, GHashTable *paths, const char *const *arguments,
                        GError **error);

/* For a command that runs the user's hooks, which may never end: it can be cancelled, and has a
 * deadline. @input_file may be NULL. */
gboolean tdad_git_do_with_hooks (const char *root, const char *input_file,
                                 const char *const *arguments, GCancellable *cancel,
                                 GError **error);

/* Each path after @prefix, and ended with a NUL. */
GBytes *tdad_git_join_paths (GPtrArray *paths, const char *prefix);
