#include "store/history/tdad-history-tests.h"

#include "base/tdad-json.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-changes-since.h"
#include "proof/tdad-fingerprints.h"
#include "stack/tdad-file-role.h"
#include "store/history/tdad-history-schema.h"
#include "store/tdad-store.h"

#define MAX_FILES 50

GHashTable *
tdad_history_read_marks (const char *home, GError **error)
{
  g_autoptr (GHashTable) all = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db,
                     "SELECT key, sum(" HAS_REGRESSED "), sum(" IS_FLAKY ")"
                     " FROM tests JOIN names USING (feature)"
                     " WHERE " HAS_REGRESSED " OR (is_current AND " IS_FLAKY ") GROUP BY key",
                     "");
  while (tdad_database_next (db)) {
    TdadTestMarks marks = { tdad_database_get_int (db, 1), tdad_database_get_int (db, 2) };

    g_hash_table_insert (all, g_strdup (tdad_database_get_text (db, 0)),
                         g_memdup2 (&marks, sizeof marks));
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&all) : NULL;
}

typedef struct {
  const char *home;
  const TdadProject *project;
  GHashTable *byproducts;
  GHashTable *changes; /* by the last good check, which regressions tend to share */
} Reading;

static const TdadChanges *
get_changes (const Reading *reading, JsonObject *row)
{
  gpointer check = GINT_TO_POINTER (json_object_get_int_member (row, "goodCheck"));

  if (!g_hash_table_contains (reading->changes, check)) {
    const char *text = tdad_json_get_string (row, "goodEdits");
    g_autoptr (JsonObject) edits = text != NULL ? tdad_json_parse (text, NULL) : NULL;

    g_hash_table_insert (reading->changes, check,
                         tdad_changes_since (reading->home, reading->project,
                                             tdad_json_get_string (row, "goodCommit"), edits));
  }
  return g_hash_table_lookup (reading->changes, check);
}

static gboolean
could_be_cause (const Reading *reading, const char *key, const char *path)
{
  const TdadNode *owner = tdad_graph_find_owner (reading->project->graph, path);

  if (owner != NULL)
    return g_str_equal (owner->key, key) && !tdad_path_is_proof (path);
  return tdad_path_is_source (reading->project, path)
         && !g_hash_table_contains (reading->byproducts, path);
}

static void
add_files (const Reading *reading, JsonObject *regression, GPtrArray *paths)
{
  JsonArray *files = tdad_json_ensure_array (regression, "files");
  guint count = 0;

  for (guint i = 0; i < paths->len; i++)
    if (could_be_cause (reading, tdad_json_get_string (regression, "feature"), paths->pdata[i])
        && ++count <= MAX_FILES)
      json_array_add_string_element (files, paths->pdata[i]);
  json_object_set_int_member (regression, "fileCount", count);
}

/* Turns the row's columns on the last good check into what git makes of it. */
static void
complete (const Reading *reading, JsonObject *row)
{
  static const char *const columns[] = { "goodCheck", "goodCommit", "goodEdits", "at", "inferred" };
  const TdadChanges *changes = get_changes (reading, row);
  JsonObject *good = tdad_json_ensure_object (row, "lastGood");

  json_object_set_string_member (good, "commit", changes->commit);
  json_object_set_string_member (good, "subject", changes->subject);
  json_object_set_member (good, "at", json_object_dup_member (row, "at"));
  json_object_set_boolean_member (good, "withEdits", changes->had_edits);
  json_object_set_member (good, "inferred", json_object_dup_member (row, "inferred"));
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    json_object_remove_member (row, columns[i]);
  json_object_set_array_member (row, "commits", json_array_ref (changes->commits));
  json_object_set_int_member (row, "commitCount", changes->n_commits);
  add_files (reading, row, changes->paths);
}

JsonArray *
tdad_history_read_regressions (const char *home, const TdadProject *project, GPtrArray *features,
                               GError **error)
{
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (
      db,
      "SELECT key AS feature, title AS test, coalesce(error, outcome) AS error,"
      " " IS_FLAKY " AS 'flaky?', last.log, bad.at / 1000 AS failingSince,"
      " good.id AS goodCheck, good.commit_id AS goodCommit, good.edits AS goodEdits,"
      " good.at / 1000 AS at, good.is_inferred AS 'inferred?'"
      " FROM tests JOIN live USING (feature)"
      " JOIN results ON run = last_run AND results.test = tests.id JOIN runs ON runs.id = last_run"
      " JOIN checks last ON last.id = check_id JOIN checks good ON good.id = good_check"
      " JOIN checks bad ON bad.id = bad_check WHERE " HAS_REGRESSED " ORDER BY key, tests.id",
      "");

  g_autoptr (JsonArray) rows = tdad_database_read_rows (db);
  if (!tdad_database_close (db, error))
    return NULL;

  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (home, error);
  g_autoptr (GHashTable) changes
      = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)tdad_changes_free);
  for (guint i = 0; byproducts != NULL && i < tdad_json_length (rows); i++)
    complete (&(Reading){ home, project, byproducts, changes }, tdad_json_object_at (rows, i));
  return byproducts != NULL ? g_steal_pointer (&rows) : NULL;
}

JsonArray *
tdad_history_read_flaky (const char *home, GPtrArray *features, GError **error)
{
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db,
                     "SELECT key AS feature, title AS test, n_flakes AS flakes, n_runs AS runs"
                     " FROM tests JOIN live USING (feature) WHERE is_current AND " IS_FLAKY
                     " ORDER BY n_flakes DESC, n_runs, tests.id",
                     "");

  g_autoptr (JsonArray) rows = tdad_database_read_rows (db);
  return tdad_database_close (db, error) ? g_steal_pointer (&rows) : NULL;
}
