#include "proof/tdad-run-notes.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-step.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-past-green.h"
#include "proof/tdad-prune.h"
#include "store/history/tdad-history-runs.h"
#include "store/tdad-logs.h"
#include "store/tdad-store-jobs.h"

#define MAX_LOG_BYTES ((gsize)1024 * 1024)

struct TdadRunNotes {
  const TdadProject *project;
  TdadOutputFunc on_output;
  gpointer output_data;
  GString *output;
  char *commit;
  GPtrArray *uncommitted; /* NULL without a commit */
};

static void
take_output (GBytes *bytes, gpointer data)
{
  TdadRunNotes *self = data;

  tdad_text_keep_tail (self->output, bytes, MAX_LOG_BYTES);
  if (self->on_output != NULL)
    self->on_output (bytes, self->output_data);
}

TdadRunNotes *
tdad_run_notes_new (const TdadProject *project, const TdadSnapshot *before, TdadRunOptions *options)
{
  TdadRunNotes *self = g_new0 (TdadRunNotes, 1);

  self->project = project;
  self->on_output = options->on_output;
  self->output_data = options->output_data;
  self->output = g_string_new (NULL);
  self->commit = before->git != NULL ? tdad_git_resolve (project->root, "HEAD") : NULL;
  self->uncommitted
      = self->commit != NULL ? tdad_git_status_list_changed (before->git, NULL) : NULL;
  options->on_output = take_output;
  options->output_data = self;
  return self;
}

void
tdad_run_notes_free (TdadRunNotes *self)
{
  g_string_free (self->output, TRUE);
  g_free (self->commit);
  g_clear_pointer (&self->uncommitted, g_ptr_array_unref);
  g_free (self);
}

static JsonObject *
list_edits (const TdadRunNotes *self, const TdadSnapshot *before, GHashTable *byproducts)
{
  JsonObject *edits = json_object_new ();

  for (guint i = 0; self->uncommitted != NULL && i < self->uncommitted->len; i++) {
    const char *path = self->uncommitted->pdata[i];
    const char *version = tdad_snapshot_get (before, path);

    if (tdad_path_is_source (self->project, path) && !g_hash_table_contains (byproducts, path)
        && g_utf8_validate (path, -1, NULL) && g_utf8_validate (version, -1, NULL))
      json_object_set_string_member (edits, path, version);
  }
  return edits;
}

static void
clear_entry (gpointer entry)
{
  g_clear_pointer (&((TdadHistoryRun *)entry)->missing, g_ptr_array_unref);
}

static gboolean
has_run (const TdadFeatureRun *run)
{
  return run->verdict->state != TDAD_STATE_PENDING;
}

void
tdad_run_notes_keep (TdadRunNotes *self, const char *home, const TdadSnapshot *before,
                     GHashTable *byproducts, GPtrArray *runs)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (TdadHistoryRun));

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    TdadHistoryRun entry = { run->feature->key, run->result, run->verdict,
                             .fingerprint = run->was_disturbed ? NULL : run->fingerprint };

    if (!has_run (run))
      continue;
    /* Where the tests were edited, one that is gone was removed on purpose. */
    if (run->seal != NULL && run->broken->len == 0)
      entry.missing = tdad_seal_list_missing (run->seal, run->result);
    g_array_append_val (entries, entry);
  }
  if (entries->len == 0 || tdad_is_called_by_agent ())
    return;

  g_autoptr (JsonObject) edits = list_edits (self, before, byproducts);
  g_autofree char *log_file = tdad_logs_keep_test_output (home, self->output);
  tdad_history_add_runs (home, &(TdadHistoryCheck){ self->commit, edits, log_file },
                         (TdadHistoryRun *)entries->data, entries->len);
  for (guint i = 0, next = 0; i < runs->len; i++)
    if (has_run (runs->pdata[i]))
      ((TdadFeatureRun *)runs->pdata[i])->history_id
          = g_array_index (entries, TdadHistoryRun, next++).id;
}

void
tdad_feature_runs_count (const char *home, GPtrArray *runs)
{
  g_autoptr (GArray) counted = g_array_new (FALSE, FALSE, sizeof (TdadCountedRun));

  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    TdadCountedRun entry = { run->history_id, run->broken->len > 0 };

    if (entry.id != 0)
      g_array_append_val (counted, entry);
  }
  if (counted->len == 0)
    return;
  tdad_history_count_runs (home, (const TdadCountedRun *)counted->data, counted->len);
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->history_id != 0 && run->verdict->state == TDAD_STATE_RED && run->seal != NULL)
      tdad_past_green_look_up (home, run->feature);
  }
  tdad_prune (home);
}

/* @uncommitted is NULL without git. */
static gboolean
is_in_checkout (const TdadProject *project, JsonObject *job, GPtrArray *uncommitted)
{
  JsonObject *files = tdad_json_get_object (job, "files");
  g_autoptr (GList) paths = files != NULL ? json_object_get_members (files) : NULL;

  for (GList *path = paths; path != NULL; path = path->next) {
    const char *written = tdad_json_get_string (tdad_json_get_object (files, path->data), "after");
    g_autofree char *version = tdad_version_of_path (project->root, path->data);

    if (tdad_path_is_source (project, path->data) && g_strcmp0 (version, written) == 0
        && (uncommitted == NULL
            || g_ptr_array_find_with_equal_func (uncommitted, path->data, g_str_equal, NULL)))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_checkout_has_draft (const TdadProject *project)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (project->root, NULL);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    g_autoptr (JsonObject) job = tdad_store_read_job (project->root, keys->pdata[i], NULL);

    if (tdad_json_get_number (job, "inPlace", FALSE) == FALSE)
      continue;

    g_autoptr (GPtrArray) uncommitted = tdad_git_list_changed (project->root, NULL);
    if (is_in_checkout (project, job, uncommitted))
      return TRUE;
  }
  return FALSE;
}
