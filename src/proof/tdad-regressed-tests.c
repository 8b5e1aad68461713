#include "proof/tdad-regressed-tests.h"

#include "base/tdad-json.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-changes-since.h"
#include "proof/tdad-fingerprints.h"
#include "stack/tdad-file-role.h"

#define MAX_FILES 50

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
tdad_regressed_tests_read (const char *home, const TdadProject *project, GPtrArray *features,
                           GError **error)
{
  g_autoptr (JsonArray) rows = tdad_history_read_regressed (home, features, error);

  if (rows == NULL)
    return NULL;

  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (home, error);
  g_autoptr (GHashTable) changes
      = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)tdad_changes_free);
  for (guint i = 0; byproducts != NULL && i < tdad_json_length (rows); i++)
    complete (&(Reading){ home, project, byproducts, changes }, tdad_json_object_at (rows, i));
  return byproducts != NULL ? g_steal_pointer (&rows) : NULL;
}
