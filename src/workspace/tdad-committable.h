#pragma once
#include <gio/gio.h>

/* Which uncommitted files a commit of ours may hold. All calls block. */

/* The uncommitted paths that a commit of ours may hold: no local file, and nothing untracked that
 * is a secret, junk, or in @byproducts. @prefix leads from @root to the project. */
GPtrArray *tdad_list_committable (const char *root, const char *prefix, GHashTable *byproducts,
                                  GError **error);
