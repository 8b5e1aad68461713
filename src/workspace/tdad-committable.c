#include "workspace/tdad-committable.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-withheld.h"

static void
remove_withheld (const char *home, const char *root, GPtrArray *paths)
{
  g_autoptr (GPtrArray) withheld = tdad_withheld_find (home, root, paths);
  guint index = 0;

  for (guint i = 0; i < withheld->len; i++)
    if (g_ptr_array_find_with_equal_func (paths, ((TdadWithheld *)withheld->pdata[i])->path,
                                          g_str_equal, &index))
      g_ptr_array_remove_index (paths, index);
}

GPtrArray *
tdad_list_committable_in (const char *home, const char *root, const char *prefix,
                          GHashTable *byproducts, GError **error)
{
  GPtrArray *paths = tdad_git_list_changed (root, error);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;) {
    const char *path = paths->pdata[i];
    const char *in_project = g_str_has_prefix (path, prefix) ? path + strlen (prefix) : path;
    gboolean is_unwanted
        = tdad_path_is_litter (path) || tdad_path_is_junk (path)
          || (byproducts != NULL && g_hash_table_contains (byproducts, in_project));

    if (tdad_own_files_is_local (in_project) || (is_unwanted && !tdad_git_is_tracked (root, path)))
      g_ptr_array_remove_index (paths, i);
  }
  if (paths != NULL)
    remove_withheld (home, root, paths);
  return paths;
}

GHashTable *
tdad_collect_contested (const char *home)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (home, NULL);
  GHashTable *contested = tdad_text_set_new ();

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    g_autoptr (JsonObject) job = tdad_store_read_job (home, keys->pdata[i], NULL);
    JsonObject *files = tdad_json_get_object (job, "contested");
    g_autoptr (GList) paths = files != NULL ? json_object_get_members (files) : NULL;

    for (GList *path = paths; path != NULL; path = path->next)
      g_hash_table_add (contested, g_strdup (path->data));
  }
  return contested;
}

GPtrArray *
tdad_list_committable (const char *home, GHashTable *byproducts, GError **error)
{
  GPtrArray *paths = tdad_list_committable_in (home, home, "", byproducts, error);
  g_autoptr (GHashTable) contested = tdad_collect_contested (home);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (g_hash_table_contains (contested, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}
