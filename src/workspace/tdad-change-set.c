#include "workspace/tdad-change-set.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"

struct TdadChangeSet {
  GHashTable *files; /* path → TdadChangedFile */
};

static void
free_file (gpointer data)
{
  TdadChangedFile *file = data;

  g_free (file->before);
  g_free (file->after);
  g_free (file);
}

static void
put (TdadChangeSet *self, const char *path, TdadChangedFile file)
{
  file.before = g_strdup (file.before);
  file.after = g_strdup (file.after);
  g_hash_table_replace (self->files, g_strdup (path), g_memdup2 (&file, sizeof file));
}

TdadChangeSet *
tdad_change_set_from_json (JsonObject *json)
{
  TdadChangeSet *self = g_new0 (TdadChangeSet, 1);
  g_autoptr (GList) paths = json != NULL ? json_object_get_members (json) : NULL;

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file);
  for (GList *path = paths; path != NULL; path = path->next) {
    JsonObject *entry = tdad_json_get_object (json, path->data);
    TdadChangedFile file
        = { (char *)tdad_json_get_string (entry, "before"),
            (char *)tdad_json_get_string (entry, "after"), tdad_json_get_boolean (entry, "mixed"),
            tdad_json_get_boolean (entry, "shelved") };

    if (file.before != NULL && file.after != NULL)
      put (self, path->data, file);
  }
  return self;
}

JsonObject *
tdad_change_set_to_json (const TdadChangeSet *self)
{
  JsonObject *json = json_object_new ();
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self, NULL);

  for (guint i = 0; i < paths->len; i++) {
    const TdadChangedFile *file = tdad_change_set_get (self, paths->pdata[i]);
    JsonObject *entry = tdad_json_ensure_object (json, paths->pdata[i]);

    json_object_set_string_member (entry, "before", file->before);
    json_object_set_string_member (entry, "after", file->after);
    json_object_set_boolean_member (entry, "mixed", file->is_mixed);
    json_object_set_boolean_member (entry, "shelved", file->is_shelved);
  }
  return json;
}

void
tdad_change_set_free (TdadChangeSet *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

gboolean
tdad_change_set_is_empty (const TdadChangeSet *self)
{
  return g_hash_table_size (self->files) == 0;
}

const TdadChangedFile *
tdad_change_set_get (const TdadChangeSet *self, const char *path)
{
  return g_hash_table_lookup (self->files, path);
}

GPtrArray *
tdad_change_set_list (const TdadChangeSet *self, TdadPathFilter filter)
{
  g_autoptr (GPtrArray) all = tdad_text_set_list (self->files);
  GPtrArray *wanted = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < all->len; i++)
    if (filter == NULL || filter (all->pdata[i]))
      g_ptr_array_add (wanted, g_strdup (all->pdata[i]));
  return wanted;
}

gboolean
tdad_change_set_has_any (const TdadChangeSet *self, TdadPathFilter filter)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self, filter);

  return paths->len > 0;
}

void
tdad_change_set_enter (TdadChangeSet *self, const char *path, const char *before, const char *after,
                       gboolean is_mixed)
{
  const TdadChangedFile *known = tdad_change_set_get (self, path);
  /* Otherwise someone has edited it since the job's last step, or it is on the shelf. */
  gboolean goes_on = known != NULL && g_str_equal (known->after, before);
  TdadChangedFile file
      = goes_on ? *known : (TdadChangedFile){ (char *)before, .is_mixed = is_mixed };

  file.after = (char *)after;
  if (g_str_equal (file.before, after))
    tdad_change_set_remove (self, path);
  else if (g_utf8_validate (path, -1, NULL))
    put (self, path, file);
}

void
tdad_change_set_remove (TdadChangeSet *self, const char *path)
{
  g_hash_table_remove (self->files, path);
}

void
tdad_change_set_rebase (TdadChangeSet *self, const char *path, const char *before,
                        const char *after)
{
  const TdadChangedFile *known = tdad_change_set_get (self, path);

  if (known == NULL || known->is_shelved)
    return;
  tdad_change_set_remove (self, path);
  tdad_change_set_enter (self, path, before, after, FALSE);
}

static gboolean
holds (const char *root, const char *path, const char *version)
{
  g_autofree char *now = tdad_version_of_path (root, path);

  return g_str_equal (now != NULL ? now : TDAD_VERSION_ABSENT, version);
}

gboolean
tdad_change_set_is_own (const TdadChangeSet *self, const char *root, const char *path)
{
  const TdadChangedFile *file = tdad_change_set_get (self, path);

  return file != NULL && !file->is_mixed && holds (root, path, file->after);
}

gboolean
tdad_change_set_shelve (TdadChangeSet *self, TdadPathFilter filter, const char *home,
                        const char *root, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self, filter);

  /* Backwards, so that a folder is emptied before a file takes its place. */
  for (guint i = paths->len; i-- > 0;) {
    const char *path = paths->pdata[i];
    TdadChangedFile *file = g_hash_table_lookup (self->files, path);

    if (holds (root, path, file->after)
        && !tdad_blob_store_restore (home, root, path, file->before, error))
      return FALSE;
    file->is_shelved = holds (root, path, file->before);
  }
  return TRUE;
}

int
tdad_change_set_unshelve (TdadChangeSet *self, TdadPathFilter filter, const char *home,
                          const char *root, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self, filter);
  int count = 0;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    TdadChangedFile *file = g_hash_table_lookup (self->files, path);

    if (!file->is_shelved)
      continue;
    if (!holds (root, path, file->before) && !holds (root, path, file->after)) {
      tdad_change_set_remove (self, path);
      continue;
    }
    if (!tdad_blob_store_restore (home, root, path, file->after, error))
      return -1;
    file->is_shelved = FALSE;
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
