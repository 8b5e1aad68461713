#include "proof/tdad-snapshot.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "project/tdad-project.h"
#include <glib/gstdio.h>

#define CHUNK_SIZE 65536

static char *
hash_content (const char *file)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  FILE *stream = g_fopen (file, "rbe");
  guchar chunk[CHUNK_SIZE];

  if (stream == NULL)
    return g_strdup ("unreadable");
  while (!feof (stream) && !ferror (stream))
    g_checksum_update (checksum, chunk, fread (chunk, 1, sizeof chunk, stream));
  fclose (stream);
  return g_strdup (g_checksum_get_string (checksum));
}

static void
add_path (TdadSnapshot *self, const char *root, const char *path, gboolean descend)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  GStatBuf info;

  if (tdad_own_files_is_local (path) || g_lstat (file, &info) != 0)
    return;
  if (S_ISREG (info.st_mode)) {
    g_hash_table_insert (self->hashes, g_strdup (path), hash_content (file));
  } else if (S_ISLNK (info.st_mode)) {
    g_autofree char *target = g_file_read_link (file, NULL);
    g_hash_table_insert (self->hashes, g_strdup (path), g_strconcat ("link:", target, NULL));
  } else if (S_ISDIR (info.st_mode) && descend) {
    g_autoptr (GPtrArray) names = tdad_file_list (root, path);
    for (guint i = 0; i < names->len; i++) {
      g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);
      if (!g_str_equal (names->pdata[i], "node_modules") && !g_str_equal (names->pdata[i], ".git"))
        add_path (self, root, child, TRUE);
    }
  }
}

static TdadSnapshot *
new_empty (void)
{
  TdadSnapshot *self = g_new0 (TdadSnapshot, 1);

  self->hashes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

TdadSnapshot *
tdad_snapshot_take (const char *root, GError **error)
{
  g_autoptr (TdadSnapshot) self = new_empty ();
  g_autoptr (GPtrArray) paths = NULL;

  if (!tdad_git_is_repository (root)) {
    add_path (self, root, "", TRUE);
    return g_steal_pointer (&self);
  }
  paths = tdad_git_list_files (root, error);
  if (paths == NULL)
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    if (!tdad_path_is_within (paths->pdata[i], TDAD_FOLDER))
      add_path (self, root, paths->pdata[i], FALSE);
  add_path (self, root, TDAD_FOLDER, TRUE);
  return g_steal_pointer (&self);
}

void
tdad_snapshot_free (TdadSnapshot *self)
{
  g_hash_table_unref (self->hashes);
  g_free (self);
}

const char *
tdad_snapshot_get_hash (const TdadSnapshot *self, const char *path)
{
  const char *hash = g_hash_table_lookup (self->hashes, path);

  return hash != NULL ? hash : "";
}

GPtrArray *
tdad_snapshot_compare (const TdadSnapshot *before, const TdadSnapshot *after)
{
  GPtrArray *changed = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  GHashTableIter iter;
  gpointer path = NULL;
  gpointer hash = NULL;

  for (g_hash_table_iter_init (&iter, after->hashes); g_hash_table_iter_next (&iter, &path, &hash);)
    if (!g_str_equal (tdad_snapshot_get_hash (before, path), hash))
      g_ptr_array_add (changed, g_strdup (path));
  for (g_hash_table_iter_init (&iter, before->hashes); g_hash_table_iter_next (&iter, &path, NULL);)
    if (!g_hash_table_contains (after->hashes, path))
      g_ptr_array_add (changed, g_strdup (path));
  g_ptr_array_sort (changed, tdad_text_compare);
  return changed;
}

JsonObject *
tdad_snapshot_to_json (const TdadSnapshot *self)
{
  JsonObject *json = json_object_new ();
  GHashTableIter iter;
  gpointer path = NULL;
  gpointer hash = NULL;

  for (g_hash_table_iter_init (&iter, self->hashes); g_hash_table_iter_next (&iter, &path, &hash);)
    json_object_set_string_member (json, path, hash);
  return json;
}

TdadSnapshot *
tdad_snapshot_from_json (JsonObject *json)
{
  TdadSnapshot *self = new_empty ();
  g_autoptr (GList) paths = json != NULL ? json_object_get_members (json) : NULL;

  for (GList *path = paths; path != NULL; path = path->next)
    if (tdad_json_get_string (json, path->data) != NULL)
      g_hash_table_insert (self->hashes, g_strdup (path->data),
                           g_strdup (tdad_json_get_string (json, path->data)));
  return self;
}
