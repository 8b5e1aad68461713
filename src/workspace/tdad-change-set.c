#include "workspace/tdad-change-set.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"

static JsonObject *
get_entry (JsonObject *files, const char *path)
{
  return tdad_json_get_object (files, path);
}

static gboolean
holds (const char *root, const char *path, const char *version)
{
  g_autofree char *now = tdad_version_of_path (root, path);

  return g_strcmp0 (now != NULL ? now : TDAD_VERSION_ABSENT, version) == 0;
}

void
tdad_change_set_enter (JsonObject *files, const char *path, const char *before, const char *after,
                       gboolean is_mixed)
{
  if (!g_utf8_validate (path, -1, NULL))
    return;

  JsonObject *entry = tdad_json_ensure_object (files, path);
  /* Someone has edited it since the job's last step; or it is on the shelf, and starts over. */
  if (g_strcmp0 (tdad_json_get_string (entry, "after"), before) != 0) {
    json_object_set_string_member (entry, "before", before);
    json_object_set_boolean_member (entry, "mixed", is_mixed);
    json_object_remove_member (entry, "shelved");
  }
  json_object_set_string_member (entry, "after", after);
  if (g_strcmp0 (tdad_json_get_string (entry, "before"), after) == 0)
    json_object_remove_member (files, path);
}

const char *
tdad_change_set_get_before (JsonObject *files, const char *path)
{
  return tdad_json_get_string (get_entry (files, path), "before");
}

void
tdad_change_set_rebase (JsonObject *files, const char *path, const char *before, const char *after)
{
  if (get_entry (files, path) == NULL || tdad_json_get_boolean (get_entry (files, path), "shelved"))
    return;
  json_object_remove_member (files, path);
  tdad_change_set_enter (files, path, before, after, FALSE);
}

gboolean
tdad_change_set_is_own (JsonObject *files, const char *root, const char *path)
{
  JsonObject *entry = get_entry (files, path);

  return entry != NULL && !tdad_json_get_boolean (entry, "mixed")
         && holds (root, path, tdad_json_get_string (entry, "after"));
}

GPtrArray *
tdad_change_set_list (JsonObject *files, TdadPathFilter filter)
{
  g_autoptr (GList) paths = json_object_get_members (files);
  g_autoptr (GHashTable) wanted = tdad_text_set_new ();

  for (GList *path = paths; path != NULL; path = path->next)
    if (filter == NULL || filter (path->data))
      g_hash_table_add (wanted, g_strdup (path->data));
  return tdad_text_set_list (wanted);
}

gboolean
tdad_change_set_shelve (JsonObject *files, TdadPathFilter filter, const char *home,
                        const char *root, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, filter);

  /* Backwards, so that a folder is emptied before a file takes its place. */
  for (guint i = paths->len; i-- > 0;) {
    JsonObject *entry = get_entry (files, paths->pdata[i]);
    const char *before = tdad_json_get_string (entry, "before");

    if (holds (root, paths->pdata[i], tdad_json_get_string (entry, "after"))
        && !tdad_blob_store_restore (home, root, paths->pdata[i], before, error))
      return FALSE;
    json_object_set_boolean_member (entry, "shelved", holds (root, paths->pdata[i], before));
  }
  return TRUE;
}

int
tdad_change_set_unshelve (JsonObject *files, TdadPathFilter filter, const char *home,
                          const char *root, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, filter);
  int count = 0;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    JsonObject *entry = get_entry (files, path);
    const char *after = tdad_json_get_string (entry, "after");

    if (!tdad_json_get_boolean (entry, "shelved"))
      continue;
    if (!holds (root, path, tdad_json_get_string (entry, "before")) && !holds (root, path, after)) {
      json_object_remove_member (files, path);
      continue;
    }
    if (!tdad_blob_store_restore (home, root, path, after, error))
      return -1;
    json_object_remove_member (entry, "shelved");
    count++;
  }
  return count;
}

gboolean
tdad_path_is_app (const char *path)
{
  return !tdad_path_is_test_side (path) && !tdad_path_is_manifest (path)
         && !tdad_path_is_lockfile (path);
}

gboolean
tdad_path_is_outside_tests (const char *path)
{
  return !tdad_path_is_test_side (path);
}
