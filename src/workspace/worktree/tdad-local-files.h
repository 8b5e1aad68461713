#pragma once
#include "project/tdad-config.h"
#include <gio/gio.h>

/* The files of a checkout that git does not track, and which of them a worktree needs a copy of.
 * @top is the top of the checkout, and @prefix leads from there to the project. Paths are relative
 * to @top. Lists are sorted, and hold no path that lies within another. All calls block. */

/* Everything that a worktree gets: what the next two calls list, what .worktreeinclude matches, and
 * the ignored code that tracked code imports. */
GPtrArray *tdad_local_files_list_copied (const char *top, const char *prefix,
                                         const TdadConfig *config, GError **error);

/* The same, for a caller that has listed the agents' rules already. */
GPtrArray *tdad_local_files_list_copied_with (const char *top, const char *prefix,
                                              const TdadConfig *config, GPtrArray *agent_rules,
                                              GError **error);

/* What worktree.copy names in the project, at the top and in each package of a monorepo, and the
 * Python environments there. With `.env` come the other `.env.*` files, except those for
 * deployments. */
GPtrArray *tdad_local_files_list_configured (const char *top, const char *prefix,
                                             const TdadConfig *config, GError **error);

/* The user's instructions and permission rules for agents. */
GPtrArray *tdad_local_files_list_agent_rules (const char *top, GError **error);

/* What .worktreeinclude matches, at the top or in the project. */
GPtrArray *tdad_local_files_list_included (const char *top, const char *prefix, GError **error);

/* The ignored files and folders, apart from the disposable ones. */
GPtrArray *tdad_local_files_list_ignored (const char *top, GError **error);

/* The files at or below @path that are not disposable, up to @limit of them. Follows no links. */
GPtrArray *tdad_local_files_expand (const char *top, const char *path, guint limit);

/* These three go by the path alone. */

/* Installed packages, caches, logs, reports, editors' settings and TDAD's own files. */
gboolean tdad_local_files_is_disposable (const char *path);

/* Lies in a folder that is named like the output of a build. */
gboolean tdad_local_files_is_build_output (const char *path);

/* Whether @path is one of @paths, or lies below one of them. */
gboolean tdad_local_files_contain (GPtrArray *paths, const char *path);
