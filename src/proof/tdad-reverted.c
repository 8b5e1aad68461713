#include "proof/tdad-reverted.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-feature-commits.h"
#include "proof/tdad-seal-book.h"
#include "store/tdad-database.h"
#include <glib/gi18n.h>

static gboolean
is_in_head (const char *root, const char *path)
{
  g_autoptr (GBytes) content = tdad_git_read_file (root, "HEAD", path);

  return content != NULL;
}

/* A commit that is only on another branch has not been reverted. */
static gboolean
is_only_elsewhere (const char *root, const char *commit)
{
  g_autofree char *holders
      = tdad_git_is_ancestor (root, commit, "HEAD")
            ? NULL
            : tdad_git_run (root, NULL, "for-each-ref", "--count=1", "--contains", commit,
                            "refs/heads", "refs/remotes", NULL);

  return holders != NULL && holders[0] != '\0';
}

gboolean
tdad_is_reverted (const TdadProject *project, const TdadNode *feature, const TdadRecord *record)
{
  if (record == NULL || record->has_job || record->state == TDAD_STATE_PENDING
      || (record->commit == NULL && !record->is_proven))
    return FALSE;

  g_autofree char *proof = tdad_proof_dup_path (feature);
  if (tdad_file_exists (project->root, proof) || !tdad_git_is_repository (project->root)
      || is_in_head (project->root, proof))
    return FALSE;

  g_autoptr (TdadFeatureCommits) commits = tdad_feature_commits_read (project->root);
  if (tdad_feature_commits_were_reverted (commits, feature->key))
    return TRUE;
  /* git's log shows no revert, so tests that still exist stay bound to their seal. */
  return record->commit != NULL && !tdad_feature_has_real (project, feature, TDAD_FILE_TEST)
         && !is_only_elsewhere (project->root, record->commit);
}

gboolean
tdad_reverted_forget (const char *root, const char *key, GError **error)
{
  g_autofree char *reason = tdad_reason_new (N_("its commit was reverted"));

  if (!tdad_seal_book_forget (root, key, error)
      || !tdad_store_write_state (root, key, TDAD_STATE_PENDING, reason, error))
    return FALSE;

  TdadDatabase *db = tdad_database_open_to_write (root);
  tdad_database_run (db,
                     "UPDATE features SET landed_in = NULL, landed_at = NULL, remarks = NULL,"
                     " notes = NULL, n_tests = 0, n_passed = 0, decision = NULL, reply = 0,"
                     " reply_note = NULL, strength = NULL WHERE key = ?",
                     "s", key);
  return tdad_database_close (db, error);
}

gboolean
tdad_reverted_settle (const TdadProject *project, GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (project->root, error);

  for (guint i = 0; records != NULL && i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE
        && tdad_is_reverted (project, node, g_hash_table_lookup (records, node->key))
        && !tdad_reverted_forget (project->root, node->key, error))
      return FALSE;
  }
  return records != NULL;
}
