#include "proof/tdad-snapshot-file.h"

#include "base/tdad-file.h"
#include "store/tdad-database.h"

/* The file is strings that each end with a NUL: a path and its version in turn, and then this. No
 * path is absolute. */
#define END "/end"

char *
tdad_snapshot_file_write (const char *home, const char *prefix, const TdadSnapshot *snapshot,
                          GError **error)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (prefix, id, NULL);
  g_autofree char *file = g_build_filename (home, TDAD_SNAPSHOTS_FOLDER, name, NULL);
  g_autoptr (GString) content = g_string_new (NULL);
  GHashTableIter iter;
  gpointer path = NULL;
  gpointer version = NULL;

  for (g_hash_table_iter_init (&iter, snapshot->versions);
       g_hash_table_iter_next (&iter, &path, &version);) {
    g_string_append_len (content, path, strlen (path) + 1);
    g_string_append_len (content, version, strlen (version) + 1);
  }
  g_string_append_len (content, END, sizeof END);
  return tdad_file_make_folder (home, TDAD_SNAPSHOTS_FOLDER, error)
                 && g_file_set_contents_full (file, content->str, content->len,
                                              G_FILE_SET_CONTENTS_DURABLE, 0666, error)
             ? g_steal_pointer (&name)
             : NULL;
}

TdadSnapshot *
tdad_snapshot_file_read (const char *home, const char *name)
{
  g_autofree char *file = g_build_filename (home, TDAD_SNAPSHOTS_FOLDER, name, NULL);
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_new_empty ();
  g_autofree char *content = NULL;
  gsize length = 0;

  if (!g_file_get_contents (file, &content, &length, NULL))
    return NULL;
  for (const char *path = content; path < content + length && path[0] != '\0';) {
    const char *version = path + strlen (path) + 1;

    if (g_str_equal (path, END))
      return g_steal_pointer (&snapshot);
    if (version >= content + length)
      break;
    g_hash_table_insert (snapshot->versions, g_strdup (path), g_strdup (version));
    path = version + strlen (version) + 1;
  }
  return NULL;
}

/* Returns TRUE if the store cannot be read, so that nothing is removed by mistake. */
static gboolean
is_named (const char *home, const char *name)
{
  TdadDatabase *db = tdad_database_open_to_read (home);

  tdad_database_run (db, "SELECT 1 FROM features WHERE instr(job, ?)", "s", name);

  gboolean is_found = tdad_database_next (db);
  return !tdad_database_close (db, NULL) || is_found;
}

void
tdad_snapshot_files_prune (const char *home, const char *prefix, gint64 time)
{
  g_autoptr (GPtrArray) names = tdad_file_list (home, TDAD_SNAPSHOTS_FOLDER);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (TDAD_SNAPSHOTS_FOLDER, names->pdata[i], NULL);

    if (g_str_has_prefix (names->pdata[i], prefix) && tdad_file_get_change_time (home, path) < time
        && !is_named (home, names->pdata[i]))
      tdad_file_remove_tree (home, path);
  }
}
