#include "autopilot/tdad-commits.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-sides.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-vault.h"
#include "proof/tdad-version.h"

GPtrArray *
tdad_list_committable (const char *root, const char *prefix, GHashTable *byproducts, GError **error)
{
  g_autoptr (GHashTable) tracked = tdad_text_set_new ();
  g_autoptr (GHashTable) untracked = tdad_text_set_new ();
  GPtrArray *paths = tdad_git_list_files (root, tracked, untracked, error)
                         ? tdad_git_list_changed (root, error)
                         : NULL;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;) {
    const char *path = paths->pdata[i];
    const char *in_project = g_str_has_prefix (path, prefix) ? path + strlen (prefix) : path;
    gboolean is_unwanted
        = tdad_path_holds_secrets (path) || tdad_path_is_litter (path) || tdad_path_is_junk (path)
          || (byproducts != NULL && g_hash_table_contains (byproducts, in_project));

    /* One that has appeared between the two listings is in neither set. */
    if (tdad_own_files_is_local (in_project)
        || (is_unwanted && !g_hash_table_contains (tracked, path)))
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

static char *
dup_version (const char *home, const char *path)
{
  g_autofree char *file = g_build_filename (home, path, NULL);

  return tdad_version_of_file (file);
}

/* Returns path → version. */
static GHashTable *
keep_tests (const char *home, GPtrArray *paths, GError **error)
{
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    char *version = tdad_path_is_test_side (path) && tdad_path_bears_on_tests (path)
                        ? dup_version (home, path)
                        : NULL;

    if (version == NULL)
      continue;
    g_hash_table_insert (kept, path, version);
    if (!tdad_vault_keep (home, home, path, version, error))
      return NULL;
  }
  return g_steal_pointer (&kept);
}

gboolean
tdad_commit_in_checkout (const char *home, GPtrArray *paths, const char *message,
                         GCancellable *cancel, GError **error)
{
  g_autoptr (GHashTable) tests = keep_tests (home, paths, error);
  g_autoptr (GPtrArray) restored = g_ptr_array_new ();
  g_autofree char *aside = tdad_vault_dup_aside_folder ();

  if (tests == NULL)
    return FALSE;

  gboolean is_committed = tdad_git_commit_paths (home, paths, message, cancel, error);
  GError **later_error = is_committed ? error : NULL;
  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    const char *before = g_hash_table_lookup (tests, path);
    g_autofree char *now = before != NULL ? dup_version (home, path) : NULL;

    if (now == NULL || g_str_equal (now, before))
      continue;
    /* Set aside, in case it was the user who saved it just then. */
    if (!tdad_vault_set_aside (home, aside, home, path, later_error)
        || !tdad_vault_restore (home, home, path, before, later_error))
      return FALSE;
    g_ptr_array_add (restored, path);
  }
  return is_committed && (restored->len == 0 || tdad_git_amend_paths (home, restored, error));
}
