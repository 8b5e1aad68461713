#include "proof/tdad-prune.h"

#include "base/tdad-file.h"
#include "base/tdad-log.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-snapshot-file.h"
#include "store/history/tdad-history-prune.h"
#include "store/tdad-damage.h"
#include "store/tdad-database.h"
#include "store/tdad-logs.h"
#include "store/tdad-store-files.h"

#define MARK TDAD_STATE_FOLDER "/pruned"
#define INTERVAL G_TIME_SPAN_HOUR

/* A copy is made before the record that names it. This leaves time for that, even with a slow hook
 * or a long suspend in between. */
#define GRACE G_TIME_SPAN_DAY

static void
add_hashes (GHashTable *hashes, const char *text, gsize length)
{
  for (gsize i = 0, n_digits = 0; i < length; i++) {
    n_digits = g_ascii_isxdigit (text[i]) ? n_digits + 1 : 0;
    if (n_digits >= TDAD_HASH_LENGTH)
      g_hash_table_add (hashes, g_strndup (text + i + 1 - TDAD_HASH_LENGTH, TDAD_HASH_LENGTH));
  }
}

/* Searches every cell of every table, so that a new kind of record cannot be overlooked. */
static gboolean
add_from_store (GHashTable *hashes, const char *home)
{
  TdadDatabase *db = tdad_database_open_to_read (home);
  g_autoptr (GPtrArray) queries = g_ptr_array_new_with_free_func (g_free);

  tdad_database_run (db,
                     "SELECT printf('SELECT \"%w\" FROM \"%w\"', field.name, sqlite_master.name)"
                     " FROM sqlite_master, pragma_table_info(sqlite_master.name) field"
                     " WHERE sqlite_master.type = 'table'",
                     "");
  while (tdad_database_next (db))
    g_ptr_array_add (queries, g_strdup (tdad_database_get_text (db, 0)));
  for (guint i = 0; i < queries->len; i++) {
    tdad_database_run (db, queries->pdata[i], "");
    while (tdad_database_next (db)) {
      const char *text = tdad_database_get_text (db, 0);
      add_hashes (hashes, text, text != NULL ? strlen (text) : 0);
    }
  }
  return tdad_database_close (db, NULL) && queries->len > 0;
}

static gboolean
add_from_files (GHashTable *hashes, const char *home, const char *folder, const char *ending)
{
  g_autoptr (GPtrArray) names = tdad_file_list (home, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *file = g_build_filename (home, folder, names->pdata[i], NULL);
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_str_has_suffix (file, ending) || !g_file_test (file, G_FILE_TEST_IS_REGULAR))
      continue;
    if (!g_file_get_contents (file, &text, &length, NULL))
      return FALSE;
    add_hashes (hashes, text, length);
  }
  return TRUE;
}

/* Nothing is removed unless all records could be read. A damaged store may name a job's only
 * copies. */
static void
prune_copies (const char *home)
{
  gint64 oldest = g_get_real_time () - GRACE;
  g_autoptr (GHashTable) named = tdad_text_set_new ();

  if (tdad_damage_has_struck (home, TDAD_STORE_FILE))
    return;
  tdad_snapshot_files_prune (home, "", oldest);

  g_autoptr (GPtrArray) spare = tdad_blob_store_list_spare (home, oldest);
  if (spare->len == 0 || !add_from_store (named, home)
      || !add_from_files (named, home, TDAD_STATE_FOLDER, ".json")
      || !add_from_files (named, home, TDAD_SNAPSHOTS_FOLDER, ""))
    return;
  for (guint i = 0; i < spare->len; i++)
    if (!g_hash_table_contains (named, spare->pdata[i]))
      tdad_blob_store_remove_spare (home, spare->pdata[i], oldest);
}

void
tdad_prune (const char *home)
{
  gint64 now = g_get_real_time ();
  g_autofree char *last = tdad_file_read_text (home, MARK, NULL);
  g_autofree char *mark = g_strdup_printf ("%" G_GINT64_FORMAT "\n", now);
  gint64 last_time = last != NULL ? g_ascii_strtoll (last, NULL, 10) : 0;

  tdad_logs_prune (home);
  if ((last_time <= now && last_time > now - INTERVAL)
      || !tdad_file_write_text (home, MARK, mark, NULL))
    return;
  g_debug ("Pruning the history and the copies of files");
  tdad_history_prune (home);
  prune_copies (home);
}
