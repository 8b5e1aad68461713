#pragma once
#include "project/tdad-config.h"
#include <gio/gio.h>

/* Installs a checkout's packages, and tells when they must be installed again. @top is the top
 * of a git checkout. All calls block. */

/* Changes whenever the packages that the tracked manifests and lockfiles ask for do. */
char *tdad_dependencies_dup_stamp (const char *top, GError **error);

/* The tracked manifests and lockfiles, as paths from @top. */
GPtrArray *tdad_dependencies_list_manifests (const char *top, GError **error);

/* Runs worktree.setup, else the install command that the lockfile calls for, if there is one. */
gboolean tdad_dependencies_install (const char *top, const char *root, const TdadConfig *config,
                                    const char *const *variables, GCancellable *cancel,
                                    GError **error);
