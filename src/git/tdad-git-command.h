#pragma once
#include "process/tdad-command.h"
#include "process/tdad-launch.h"

/* Runs git, only for the other files of git/. A failure becomes an error that says what TDAD was
 * doing and, where that is known, what the user can do; see tdad-git-failure.h. All calls block. */

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define GIT(folder, error, ...) tdad_git_do (folder, NULL, WORDS (__VA_ARGS__), error)

#define HOOK_MINUTES 15

/* NULL unless git exits 0. The project's hooks do not run. If another git holds a lock, it is tried
 * again for some seconds. */
TdadCommand *tdad_git_command (const char *root, GBytes *input, const char *const *arguments,
                               GError **error);

/* The same, for its effect only. */
gboolean tdad_git_do (const char *root, GBytes *input, const char *const *arguments,
                      GError **error);

/* Those two, with @variables (`NAME=value`, or NULL) added to git's environment. */
TdadCommand *tdad_git_command_with (const char *root, const char *const *variables, GBytes *input,
                                    const char *const *arguments, GError **error);
gboolean tdad_git_do_with (const char *root, const char *const *variables, GBytes *input,
                           const char *const *arguments, GError **error);

/* The same, for a command whose exit code 1 is an answer. */
TdadCommand *tdad_git_query (const char *root, GBytes *input, const char *const *arguments,
                             GError **error);

/* The same, for output that is paths which each end with a NUL. Adds them to @paths. */
gboolean tdad_git_list (const char *root, GHashTable *paths, const char *const *arguments,
                        GError **error);

/* For a command that runs the user's hooks, and so may never end: it can be cancelled, and
 * is stopped after @minutes. */
gboolean tdad_git_do_with_hooks (const char *root, const char *const *variables,
                                 const char *const *arguments, int minutes, GCancellable *cancel,
                                 GError **error);

/* The same for one that may sign, outside any sandbox. No hook runs. */
gboolean tdad_git_do_signing (const char *root, const char *const *variables,
                              const char *const *arguments, int minutes, GCancellable *cancel,
                              GError **error);

/* The same for any way of starting git. @arguments name the command in an error. */
gboolean tdad_git_await (const TdadLaunch *launch, const char *const *arguments, int minutes,
                         GCancellable *cancel, GError **error);

/* Each path after @prefix, and ended with a NUL. */
GBytes *tdad_git_join_paths (GPtrArray *paths, const char *prefix);
