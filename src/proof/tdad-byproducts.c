#include "proof/tdad-byproducts.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-step.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store.h"

/* The marks are in the store. This file has the evidence for each mark: {path: {version, features,
 * isSure, byAgent}}. A mark without an entry lasts until a passing run leaves its file alone. */
#define EVIDENCE_FILE TDAD_STATE_FOLDER "/test-output.json"

static gboolean
has_lapsed (const char *home, const char *path, JsonObject *entry)
{
  if (entry == NULL || tdad_json_get_boolean (entry, "isSure"))
    return FALSE;

  g_autofree char *version = tdad_version_of_path (home, path);
  return g_strcmp0 (tdad_json_get_string (entry, "version"), version) != 0;
}

GHashTable *
tdad_byproducts_read (const char *home, GError **error)
{
  GHashTable *marks = tdad_store_read_byproducts (home, error);
  g_autoptr (JsonObject) evidence = marks != NULL && g_hash_table_size (marks) > 0
                                        ? tdad_json_read (home, EVIDENCE_FILE, NULL)
                                        : NULL;
  g_autoptr (GList) paths = evidence != NULL ? json_object_get_members (evidence) : NULL;

  for (GList *path = paths; path != NULL; path = path->next)
    if (has_lapsed (home, path->data, tdad_json_get_object (evidence, path->data)))
      g_hash_table_remove (marks, path->data);
  return marks;
}

static GHashTable *
collect_written (const TdadRunEffects *run, GHashTable *marks)
{
  g_autoptr (GPtrArray) changed = tdad_snapshot_compare (run->before, run->after);
  g_autoptr (GPtrArray) marked = tdad_text_set_list (marks);
  GHashTable *written = tdad_text_set_new ();

  for (guint i = 0; i < changed->len; i++) {
    const char *path = changed->pdata[i];

    /* An untracked file that was there before an agent's run may be seed data that the agent wrote.
     */
    if (tdad_is_called_by_agent () && tdad_snapshot_get (run->before, path)[0] != '\0')
      continue;
    if (g_hash_table_contains (run->after->untracked, path) && !tdad_path_is_code (path)
        && !tdad_path_is_test_side (path) && !tdad_path_is_manifest (path))
      g_hash_table_add (written, g_strdup (path));
  }
  /* A run may write the same content each time. */
  for (guint i = 0; i < marked->len; i++)
    if (tdad_file_get_change_time (run->project->root, marked->pdata[i]) >= run->began_at)
      g_hash_table_add (written, g_strdup (marked->pdata[i]));
  return written;
}

/* Uploads and the like get a new name each time, and the earlier ones stay beside them. */
static gboolean
has_new_neighbour (const TdadRunEffects *run, GPtrArray *written, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  for (guint i = 0; !g_str_equal (folder, ".") && i < written->len; i++)
    if (tdad_path_is_within (written->pdata[i], folder)
        && tdad_snapshot_get (run->before, written->pdata[i])[0] == '\0')
      return TRUE;
  return FALSE;
}

/* Whether this run passed every feature of the run that wrote the file. */
static gboolean
repeats_writer (const TdadRunEffects *run, JsonObject *entry)
{
  g_auto (GStrv) features = tdad_json_dup_strings (entry, "features");

  /* A file that the app makes only once, and made in an agent's run, must stay out of its commit.
   */
  if (tdad_is_called_by_agent ()
      || (tdad_json_get_boolean (entry, "byAgent") && !tdad_json_get_boolean (entry, "isSure")))
    return FALSE;
  for (guint i = 0; features[i] != NULL; i++)
    if (!g_strv_contains (run->passed, features[i])
        && tdad_graph_get_feature (run->project->graph, features[i]) != NULL)
      return FALSE;
  return run->passed[0] != NULL;
}

static void
enter_evidence (JsonObject *evidence, const TdadRunEffects *run, const char *path, gboolean is_sure)
{
  if (!g_utf8_validate (path, -1, NULL))
    return;

  JsonObject *entry = tdad_json_ensure_object (evidence, path);
  json_object_set_string_member (entry, "version", tdad_snapshot_get (run->after, path));
  tdad_json_set_strings (entry, "features", run->features);
  json_object_set_boolean_member (entry, "isSure", is_sure);
  json_object_set_boolean_member (entry, "byAgent", tdad_is_called_by_agent ());
}

gboolean
tdad_byproducts_note (const char *home, const TdadRunEffects *run, GError **error)
{
  g_autoptr (GHashTable) marks = tdad_store_read_byproducts (home, error);

  if (marks == NULL)
    return FALSE;

  g_autoptr (JsonObject) evidence = tdad_json_read (home, EVIDENCE_FILE, NULL);
  g_autoptr (GHashTable) is_written = collect_written (run, marks);
  g_autoptr (GPtrArray) written = tdad_text_set_list (is_written);
  g_autoptr (GPtrArray) disproved = tdad_text_set_list (marks);
  /* Nobody saves files in a worktree of ours, and it lacks those of the user. */
  gboolean is_home = g_str_equal (run->project->root, home);

  if (evidence == NULL)
    evidence = json_object_new ();
  for (guint i = disproved->len; i-- > 0;) {
    const char *path = disproved->pdata[i];
    JsonObject *entry = tdad_json_get_object (evidence, path);

    if (!g_hash_table_contains (is_written, path)
        && (has_lapsed (home, path, entry)
            || (is_home && repeats_writer (run, entry) && !has_new_neighbour (run, written, path))))
      json_object_remove_member (evidence, path);
    else
      g_ptr_array_remove_index (disproved, i);
  }
  for (guint i = 0; i < written->len; i++)
    enter_evidence (evidence, run, written->pdata[i],
                    !is_home || g_hash_table_contains (marks, written->pdata[i]));
  if (written->len == 0 && disproved->len == 0)
    return TRUE;

  g_autofree char *text = tdad_json_format (evidence);
  return tdad_store_add_byproducts (home, written, error)
         && tdad_store_remove_byproducts (home, disproved, error)
         && tdad_file_write_text (home, EVIDENCE_FILE, text, error);
}
