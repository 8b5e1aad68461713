#include "workspace/tdad-committable.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "stack/tdad-file-role.h"

GPtrArray *
tdad_list_committable (const char *root, const char *prefix, GHashTable *byproducts, GError **error)
{
  g_autoptr (GHashTable) tracked = tdad_text_set_new ();
  GPtrArray *paths = tdad_git_list_files (root, tracked, NULL, error)
                         ? tdad_git_list_changed (root, error)
                         : NULL;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;) {
    const char *path = paths->pdata[i];
    const char *in_project = g_str_has_prefix (path, prefix) ? path + strlen (prefix) : path;
    gboolean is_unwanted
        = tdad_path_holds_secrets (path) || tdad_path_is_litter (path) || tdad_path_is_junk (path)
          || (byproducts != NULL && g_hash_table_contains (byproducts, in_project));

    /* One that has appeared between the two listings counts as untracked. */
    if (tdad_own_files_is_local (in_project)
        || (is_unwanted && !g_hash_table_contains (tracked, path)))
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}
