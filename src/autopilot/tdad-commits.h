#pragma once
#include "autopilot/tdad-committable.h"

/* What our commits hold. All calls block. */

/* Commits @paths in @root, or with NULL what is staged in a worktree of ours. What a formatter
 * among the user's hooks does to tests is undone, since it would break their seals. @home has the
 * vault. */
gboolean tdad_commit_sparing_tests (const char *home, const char *root, GPtrArray *paths,
                                    const char *message, GCancellable *cancel, GError **error);
