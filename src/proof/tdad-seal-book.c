#include "proof/tdad-seal-book.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-blob-store.h"
#include "store/tdad-damage.h"
#include "store/tdad-database.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

TdadSeal *
tdad_seal_book_read_committed (const char *home, const TdadNode *feature, const char *commit)
{
  g_autofree char *path = tdad_proof_dup_path (feature);
  g_autoptr (GBytes) content = tdad_git_read_file (home, commit, path);
  g_autofree char *text
      = content != NULL ? g_strndup (g_bytes_get_data (content, NULL), g_bytes_get_size (content))
                        : NULL;
  g_autoptr (JsonObject) json = text != NULL ? tdad_json_parse (text, NULL) : NULL;

  return json != NULL ? tdad_seal_from_json (json, NULL) : NULL;
}

/* Sets @entered to the entry that equals the text @preferred, else to the latest entry or NULL. */
static gboolean
read_entry (const char *home, const char *key, const char *preferred, JsonObject **entered,
            GError **error)
{
  TdadDatabase *db = tdad_database_open_to_read (home);

  tdad_database_run (
      db, "SELECT seal FROM seals WHERE key = ? ORDER BY seal IS ? DESC, rowid DESC LIMIT 1", "ss",
      key, preferred);
  if (tdad_database_next (db))
    *entered = tdad_json_parse (tdad_database_get_text (db, 0), NULL);
  return tdad_database_close (db, error);
}

TdadSeal *
tdad_seal_book_read (const char *home, const char *key)
{
  g_autoptr (JsonObject) entered = NULL;

  return read_entry (home, key, NULL, &entered, NULL) && entered != NULL
             ? tdad_seal_from_json (entered, NULL)
             : NULL;
}

TdadSeal *
tdad_seal_book_find (const char *home, const TdadProject *project, const TdadNode *feature,
                     GError **error)
{
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (TdadSeal) proof = tdad_proof_read (project->root, feature, &unreadable);
  g_autofree char *text = proof != NULL ? tdad_seal_format (proof) : NULL;
  g_autoptr (JsonObject) entered = NULL;

  if (!read_entry (home, feature->key, text, &entered, error))
    return NULL;
  if (entered != NULL)
    return tdad_seal_from_json (entered, error);

  /* If the store was damaged, trust only the committed proof file. The file in the checkout may
   * have been rewritten or removed. */
  TdadSeal *committed = tdad_damage_has_struck (home, TDAD_STORE_FILE)
                            ? tdad_seal_book_read_committed (home, feature, "HEAD")
                            : NULL;
  if (committed != NULL)
    return committed;
  if (unreadable != NULL)
    g_propagate_error (error, g_steal_pointer (&unreadable));
  return g_steal_pointer (&proof);
}

gboolean
tdad_seal_book_has_proof (const char *home, const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadSeal) proof = tdad_proof_read (project->root, feature, NULL);
  g_autofree char *text = proof != NULL ? tdad_seal_format (proof) : NULL;
  TdadDatabase *db = tdad_database_open_to_read (home);

  tdad_database_run (db, "SELECT 1 FROM seals WHERE key = ? AND seal = ?", "ss", feature->key,
                     text);

  gboolean is_entered = tdad_database_next (db);
  return tdad_database_close (db, NULL) && is_entered;
}

static const char *
get_hash (const TdadSeal *seal, const char *path)
{
  const char *hash = g_hash_table_lookup (seal->files, path);

  return hash != NULL ? hash : tdad_runner_config_get_hash (seal->runner, path);
}

/* The copy is stored under the hash in the seal, which is that of the content with LF line endings.
 */
static gboolean
keep_copy (const char *home, const char *root, const char *path, const char *hash, GError **error)
{
  g_autofree char *version = tdad_version_of_path (root, path);

  return hash == NULL || version == NULL || strncmp (version, hash, TDAD_HASH_LENGTH) != 0
         || tdad_blob_store_keep (home, root, path, hash, error);
}

gboolean
tdad_seal_book_enter (const char *home, const char *root, const char *key, const TdadSeal *seal,
                      GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (seal->files);
  g_autofree char *text = tdad_seal_format (seal);
  TdadDatabase *db = tdad_database_open_to_write (home);

  tdad_database_run (db, "INSERT OR REPLACE INTO seals (key, seal) VALUES (?, ?)", "ss", key, text);
  if (!tdad_database_close (db, error))
    return FALSE;
  if (seal->runner != NULL)
    g_ptr_array_extend_and_steal (paths, tdad_text_set_list (seal->runner->files));
  for (guint i = 0; i < paths->len; i++)
    if (!keep_copy (home, root, paths->pdata[i], get_hash (seal, paths->pdata[i]), error))
      return FALSE;
  return TRUE;
}

GBytes *
tdad_seal_book_read_file (const char *home, const TdadNode *feature, const TdadSeal *seal,
                          const char *path, GError **error)
{
  const char *hash = get_hash (seal, path);
  GBytes *content = hash != NULL ? tdad_blob_store_read (home, hash) : NULL;

  if (hash == NULL || content != NULL)
    return content;

  g_autofree char *proof = tdad_proof_dup_path (feature);
  g_autofree char *literal = g_strconcat (":(literal)", proof, NULL);
  g_autofree char *commit
      = tdad_git_run (home, NULL, "log", "-1", "--format=%H", "--", literal, NULL);
  if (!tdad_blob_store_fetch (home, home, tdad_text_is_blank (commit) ? NULL : commit, path, hash,
                              error))
    return NULL;
  content = tdad_blob_store_read (home, hash);
  if (content == NULL)
    tdad_fail_cannot_run (error, _("%s: TDAD has no copy of the earlier version of this file"),
                          path);
  return content;
}

gboolean
tdad_seal_book_forget (const char *home, const char *key, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (home);

  tdad_database_run (db, "DELETE FROM seals WHERE key = ?", "s", key);
  return tdad_database_close (db, error);
}
