#include "autopilot/tdad-commits.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "proof/tdad-sides.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-vault.h"
#include "proof/tdad-version.h"

static GPtrArray *
list_tracked (const char *root, GError **error)
{
  g_autoptr (GHashTable) tracked = tdad_text_set_new ();

  return tdad_git_list_files (root, tracked, NULL, error) ? tdad_text_set_list (tracked) : NULL;
}

/* Returns path → version. */
static GHashTable *
keep_tests (const char *home, const char *root, GPtrArray *paths, GError **error)
{
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    char *version = tdad_path_is_test_side (path) && tdad_path_bears_on_tests (path)
                        ? tdad_version_of_path (root, path)
                        : NULL;

    if (version == NULL)
      continue;
    g_hash_table_insert (kept, path, version);
    if (!tdad_vault_keep (home, root, path, version, error))
      return NULL;
  }
  return g_steal_pointer (&kept);
}

/* Returns the paths that it has put back. */
static GPtrArray *
restore_tests (const char *home, const char *root, GHashTable *kept, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (kept);
  g_autofree char *aside = tdad_vault_dup_aside_folder ();

  for (guint i = paths->len; i-- > 0;) {
    const char *path = paths->pdata[i];
    const char *before = g_hash_table_lookup (kept, path);
    g_autofree char *now = tdad_version_of_path (root, path);

    if (now == NULL || g_str_equal (now, before)) {
      g_ptr_array_remove_index (paths, i);
      continue;
    }
    /* In the user's checkout, it may have been the user who saved it just then. */
    if ((g_str_equal (home, root) && !tdad_vault_set_aside (home, aside, root, path, error))
        || !tdad_vault_restore (home, root, path, before, error))
      return NULL;
  }
  return g_steal_pointer (&paths);
}

gboolean
tdad_commit_sparing_tests (const char *home, const char *root, GPtrArray *paths,
                           const char *message, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) watched
      = paths != NULL ? g_ptr_array_ref (paths) : list_tracked (root, error);
  g_autoptr (GHashTable) tests = watched != NULL ? keep_tests (home, root, watched, error) : NULL;

  if (tests == NULL)
    return FALSE;

  gboolean is_committed = paths != NULL
                              ? tdad_git_commit_paths (root, paths, message, cancel, error)
                              : tdad_worktree_commit (root, message, cancel, error);
  g_autoptr (GPtrArray) restored = restore_tests (home, root, tests, is_committed ? error : NULL);
  return is_committed && restored != NULL
         && (restored->len == 0 || tdad_git_amend_paths (root, restored, error));
}
