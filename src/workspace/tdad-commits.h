#pragma once
#include "workspace/tdad-committable.h"

/* Makes commits with the user's hooks, without letting those hooks change tests. All calls
 * block. */

/* Commits @paths in the user's checkout, or with NULL what is staged in a worktree of ours. Tests
 * are committed as they were before the user's hooks ran, since a formatter would break their
 * seals. In the checkout, a test file is put back only if a hook staged it and nothing but its
 * layout changed: any other change may be an edit that the user saved just then. @home has the
 * blob store. */
gboolean tdad_commit_sparing_tests (const char *home, const char *root, GPtrArray *paths,
                                    const char *message, GCancellable *cancel, GError **error);
