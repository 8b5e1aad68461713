#pragma once
#include <gio/gio.h>

/* What our commits hold. All calls block. */

/* The uncommitted paths that a commit of ours may hold: no local file, and nothing untracked that
 * is a secret, junk, or in @byproducts. @prefix leads from @root to the project. */
GPtrArray *tdad_list_committable (const char *root, const char *prefix, GHashTable *byproducts,
                                  GError **error);

/* Commits @paths in @root, or with NULL what is staged in a worktree of ours. What a formatter
 * among the user's hooks does to tests is undone, since it would break their seals. @home has the
 * vault. */
gboolean tdad_commit_sparing_tests (const char *home, const char *root, GPtrArray *paths,
                                    const char *message, GCancellable *cancel, GError **error);
