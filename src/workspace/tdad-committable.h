#pragma once
#include <gio/gio.h>

/* Lists the uncommitted files that TDAD may include in a commit. All calls block. */

/* The uncommitted paths of the user's checkout, @home, that a commit of ours may hold: no local,
 * withheld or contested file, and nothing untracked that is junk or in @byproducts. */
GPtrArray *tdad_list_committable (const char *home, GHashTable *byproducts, GError **error);

/* The same for a worktree of ours. @prefix leads from @worktree to the project. */
GPtrArray *tdad_list_committable_in (const char *home, const char *worktree, const char *prefix,
                                     GHashTable *byproducts, GError **error);

/* The set of protected files whose changes some job is asking the user about. */
GHashTable *tdad_collect_contested (const char *home);
