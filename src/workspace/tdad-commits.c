#include "workspace/tdad-commits.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-checkout.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"

static gboolean
is_test (const char *path)
{
  return tdad_path_is_test_side (path) && tdad_path_bears_on_tests (path);
}

/* Returns path → version. */
static GHashTable *
keep_tests (const char *home, const char *root, GPtrArray *paths, GError **error)
{
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    char *version = is_test (path) ? tdad_version_of_path (root, path) : NULL;

    if (version == NULL)
      continue;
    g_hash_table_insert (kept, path, version);
    if (!tdad_blob_store_keep (home, root, path, version, error))
      return NULL;
  }
  return g_steal_pointer (&kept);
}

static gboolean
commit_in_worktree (const char *worktree, const char *message, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (worktree, error);
  g_autoptr (TdadIndexFile) staged
      = place != NULL ? tdad_index_file_load (place, NULL, error) : NULL;

  return staged != NULL && tdad_worktree_commit (worktree, message, cancel, error)
         && tdad_worktree_undo_hooks (worktree, staged, is_test, error);
}

/* Leaves out what formatters add and remove, and makes all quotes alike. */
static GString *
strip_layout (GBytes *content)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (content, &length);
  GString *bare = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isspace (text[i]) && strchr (";,()", text[i]) == NULL)
      g_string_append_c (bare, text[i] == '\'' ? '"' : text[i]);
  return bare;
}

static gboolean
is_only_formatted (const char *home, const char *path, const char *version)
{
  g_autofree char *root = tdad_path_climb (home, &path);
  g_autoptr (GBytes) before = tdad_blob_store_read (home, version);
  g_autoptr (GBytes) now = tdad_file_read (root, path, NULL);

  if (before == NULL || now == NULL || g_bytes_equal (before, now))
    return FALSE;

  g_autoptr (GString) bare_before = strip_layout (before);
  g_autoptr (GString) bare_now = strip_layout (now);
  return g_string_equal (bare_before, bare_now);
}

static gboolean
commit_in_checkout (const char *home, GPtrArray *paths, GHashTable *tests, const char *message,
                    GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) frozen = tdad_text_set_list (tests);
  g_autoptr (GPtrArray) restaged = g_ptr_array_new ();
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  gboolean is_committed = tdad_checkout_commit (
      home, &(TdadCommitRequest){ paths, message, frozen, restaged }, cancel, error);

  for (guint i = 0; i < restaged->len; i++) {
    const char *path = restaged->pdata[i];
    const char *before = g_hash_table_lookup (tests, path);
    GError **first_error = is_committed ? error : NULL;

    if (is_only_formatted (home, path, before)
        && !(tdad_blob_store_set_aside (home, aside, home, path, first_error)
             && tdad_blob_store_restore (home, home, path, before, first_error)))
      return FALSE;
  }
  return is_committed;
}

gboolean
tdad_commit_sparing_tests (const char *home, const char *root, GPtrArray *paths,
                           const char *message, GCancellable *cancel, GError **error)
{
  if (paths == NULL)
    return commit_in_worktree (root, message, cancel, error);

  g_autoptr (GHashTable) tests = keep_tests (home, root, paths, error);
  return tests != NULL && commit_in_checkout (home, paths, tests, message, cancel, error);
}
