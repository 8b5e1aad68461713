#include "proof/tdad-feature-run.h"

#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-own-files.h"
#include "project/tdad-skeleton.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-change-marker.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-run-notes.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-verdict.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-changes.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

TdadFeatureRun *
tdad_feature_runs_add_sealed (GPtrArray *runs, const char *home, const TdadProject *project,
                              const TdadNode *feature, GError **error)
{
  g_autoptr (GError) cause = NULL;
  TdadSeal *seal = tdad_seal_book_find (home, project, feature, &cause);

  if (cause == NULL)
    return tdad_feature_runs_add (runs, feature, seal);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static void
compare_with_seal (const TdadProject *project, TdadFeatureRun *run)
{
  const TdadSeal *seal = run->seal != NULL ? run->seal : run->as_run;

  if (seal != NULL && run->broken->len == 0)
    g_ptr_array_extend_and_steal (run->broken, tdad_seal_list_broken (seal, project, run->feature));
}

/* Gives the run its verdict if there is nothing to run. */
static void
look_before (const TdadProject *project, TdadFeatureRun *run)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_feature_read_real (project, run->feature, TDAD_FILE_TEST, &error);

  run->has_tests = text != NULL;
  compare_with_seal (project, run);
  if (run->has_tests) {
    run->as_run = tdad_seal_new (project, run->feature, NULL);
    return;
  }
  run->result = tdad_result_new ();
  if (error != NULL)
    tdad_result_set_end (run->result, TDAD_RUN_IMPOSSIBLE, error->message, NULL);
  else if (run->seal != NULL)
    tdad_result_set_end (run->result, TDAD_RUN_TESTS_BROKEN, _("its sealed tests are gone"), NULL);
  run->verdict = run->result->end != TDAD_RUN_COMPLETE
                     ? tdad_verdict_judge (run->result)
                     : tdad_verdict_new (TDAD_STATE_PENDING, _("it has no tests yet"));
}

/* A person may add tests to a skeleton, and leave its skipped placeholder where it is. */
static void
drop_placeholder (TdadResult *result)
{
  for (guint i = result->tests->len; result->tests->len > 1 && i-- > 0;) {
    const TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome == TDAD_TEST_SKIPPED && tdad_skeleton_is_placeholder_title (test->title))
      g_ptr_array_remove_index (result->tests, i);
  }
}

static void
judge (const TdadProject *project, TdadFeatureRun *run)
{
  drop_placeholder (run->result);
  compare_with_seal (project, run);
  run->verdict = run->seal != NULL ? tdad_verdict_judge_sealed (run->result, run->seal, run->broken)
                                   : tdad_verdict_judge (run->result);
}

/* An app that keeps its data in the project would otherwise make every green stale at once. */
static gboolean
note_byproducts (const char *home, TdadRunEffects effects, GPtrArray *runs, GError **error)
{
  g_autofree const char **features = g_new0 (const char *, runs->len + 1);
  g_autofree const char **passed = g_new0 (const char *, runs->len + 1);

  for (guint i = 0, n_features = 0, n_passed = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->has_tests)
      features[n_features++] = run->feature->key;
    if (run->verdict->state == TDAD_STATE_GREEN)
      passed[n_passed++] = run->feature->key;
  }
  effects.features = features;
  effects.passed = passed;
  return tdad_byproducts_note (home, &effects, error);
}

static char *
list_changed_source (const TdadProject *project, const TdadSnapshot *before,
                     const TdadSnapshot *after, GHashTable *byproducts)
{
  g_autoptr (GPtrArray) changed = tdad_snapshot_compare (before, after);

  for (guint i = changed->len; i-- > 0;) {
    const char *path = changed->pdata[i];
    if (!tdad_path_is_source (project, path)
        || (g_hash_table_contains (byproducts, path)
            && (g_hash_table_contains (before->untracked, path)
                || g_hash_table_contains (after->untracked, path))))
      g_ptr_array_remove_index (changed, i);
  }
  return changed->len > 0 ? tdad_text_list (changed) : NULL;
}

/* The fingerprint is of the files as they were before the run, so a change during the run makes the
 * green stale. */
static gboolean
conclude (const char *home, const TdadProject *project, const TdadSnapshot *before, gint64 began_at,
          GPtrArray *runs, TdadRunNotes *notes, GError **error)
{
  g_autoptr (TdadSnapshot) after = tdad_snapshot_take (project->root, before, error);
  TdadRunEffects effects
      = { .project = project, .began_at = began_at, .before = before, .after = after };
  g_autoptr (GHashTable) byproducts = after != NULL && note_byproducts (home, effects, runs, error)
                                          ? tdad_byproducts_read (home, error)
                                          : NULL;

  if (byproducts == NULL)
    return FALSE;

  g_autoptr (TdadFingerprints) fingerprints = tdad_fingerprints_new (project, before, byproducts);
  g_autofree char *changed = list_changed_source (project, before, after, byproducts);
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    run->fingerprint = tdad_fingerprints_dup (fingerprints, run->feature);
    run->was_disturbed = changed != NULL;
    run->is_outdated = changed != NULL && run->verdict->state == TDAD_STATE_GREEN;
    if (run->is_outdated)
      tdad_verdict_remark (run->verdict,
                           tdad_reason_new (N_("changed while they ran: %s"), changed));
  }
  tdad_run_notes_keep (notes, home, before, byproducts, runs);
  return TRUE;
}

/* Auto-Pilot runs other features beside the one that it lands. That must not make a feature green
 * which is in review, or was red, and passes under a configuration that nobody has approved. The
 * verdict changes only when it is recorded, since the feature's review is no reason not to land. */
static void
note_reconfigured (const char *home, const TdadProject *project, GPtrArray *runs)
{
  g_autoptr (TdadRunnerChange) runner = NULL;

  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];
    g_autoptr (TdadRecord) record = run->seal != NULL && run->verdict->state == TDAD_STATE_GREEN
                                        ? tdad_store_read_record (home, run->feature->key, NULL)
                                        : NULL;

    if (record == NULL || record->has_job || record->state == TDAD_STATE_PENDING
        || !tdad_runner_change_concerns (record))
      continue;
    if (runner == NULL)
      runner = tdad_runner_change_new (home, project);
    run->reconfigured = tdad_runner_change_list (runner, run->seal);
  }
}

gboolean
tdad_feature_runs_execute (const char *home, const TdadProject *project, GPtrArray *runs,
                           const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) testable = g_ptr_array_new ();
  g_autoptr (TdadSnapshot) before = NULL;

  if (!tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error)
      || !tdad_history_check (home, error)
      || (before = tdad_snapshot_take (project->root, NULL, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    look_before (project, run);
    if (run->has_tests)
      g_ptr_array_add (testable, (gpointer)run->feature);
  }

  gint64 began_at = g_get_real_time ();
  g_autoptr (TdadChangeMarker) marker = tdad_change_marker_new (home, project);
  TdadRunOptions logged = *options;

  logged.on_failure = tdad_change_marker_mark;
  logged.failure_data = marker;

  g_autoptr (TdadRunNotes) notes = tdad_run_notes_new (project, before, &logged);
  g_autoptr (GPtrArray) results = tdad_runner_run (project, testable, &logged);
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    if (run->has_tests) {
      run->result = g_ptr_array_steal_index (results, 0);
      tdad_result_copy_files (run->result, project->root, home);
      judge (project, run);
    }
  }
  note_reconfigured (home, project, runs);
  return conclude (home, project, before, began_at, runs, notes, error);
}

gboolean
tdad_feature_runs_record_draft (const char *home, GPtrArray *runs, GError **error)
{
  g_autoptr (GArray) stored = g_array_new (FALSE, FALSE, sizeof (TdadStoredRun));
  g_autoptr (GPtrArray) green = g_ptr_array_new ();

  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    gboolean is_sealed = run->seal != NULL && run->broken->len == 0;
    TdadStoredRun entry
        = { run->feature->key, run->verdict, run->result, run->fingerprint,
            is_sealed && (run->seal->seen_red || tdad_result_failed_in_app (run->result)) };

    if (run->verdict->state != TDAD_STATE_PENDING)
      g_array_append_val (stored, entry);
    if (run->verdict->state == TDAD_STATE_GREEN)
      g_ptr_array_add (green, (gpointer)run->feature);
  }
  return tdad_store_write_runs (home, (const TdadStoredRun *)stored->data, stored->len, error)
         && tdad_store_note_built (home, green, error);
}

gboolean
tdad_feature_runs_record (const char *home, GPtrArray *runs, GError **error)
{
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    tdad_feature_run_review_runner (run, run->reconfigured);
  }
  tdad_feature_runs_count (home, runs);
  return tdad_feature_runs_record_draft (home, runs, error);
}
