#include "landing/tdad-regressions.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-verdict.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* Whatever passes on the branch is protected, also in a feature that is not green as a whole. In a
 * fresh clone nothing has run yet, so any feature with tests may pass. */
static gboolean
is_protected (const TdadProject *project, const TdadNode *feature, const TdadRecord *record)
{
  g_autofree char *proof = tdad_proof_dup_path (feature);
  gboolean has_job = record != NULL && record->has_job;

  /* A job records the failures of its own copy, which say nothing about the branch. */
  if (record != NULL && record->state != TDAD_STATE_PENDING)
    return record->is_proven
           || (record->n_passed > 0 && (!has_job || record->state == TDAD_STATE_STALE));
  return tdad_file_exists (project->root, proof)
         || (!has_job && tdad_feature_has_real (project, feature, TDAD_FILE_TEST));
}

gboolean
tdad_regressions_add_proven (GPtrArray *runs, const char *home, const TdadProject *project,
                             GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (home, error);
  g_autoptr (GHashTable) present = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) features = tdad_graph_order (project->graph);

  for (guint i = 0; i < runs->len; i++)
    g_hash_table_add (present, (gpointer)((TdadFeatureRun *)runs->pdata[i])->feature);
  for (guint i = 0; records != NULL && i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];

    if (!g_hash_table_contains (present, feature)
        && is_protected (project, feature, g_hash_table_lookup (records, feature->key))
        && tdad_feature_runs_add_sealed (runs, home, project, feature, error) == NULL)
      return FALSE;
  }
  return records != NULL;
}

gboolean
tdad_run_has_failed (const TdadFeatureRun *run)
{
  return run->verdict->state == TDAD_STATE_RED || run->verdict->state == TDAD_STATE_ERROR;
}

static gboolean
has_passed (const TdadResult *result, const char *title)
{
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_PASSED && g_str_equal (test->title, title))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_regressions_is_new (const TdadFeatureRun *run, const TdadResult *earlier)
{
  if (!tdad_run_has_failed (run) || earlier == NULL)
    return tdad_run_has_failed (run);

  g_autoptr (TdadVerdict) before = tdad_verdict_judge (earlier);
  if (before->state == TDAD_STATE_GREEN && run->result->end != TDAD_RUN_COMPLETE)
    return TRUE;
  for (guint i = 0; i < earlier->tests->len; i++) {
    const char *title = ((TdadTestResult *)earlier->tests->pdata[i])->title;
    if (has_passed (earlier, title) && !has_passed (run->result, title))
      return TRUE;
  }
  return FALSE;
}

static void
add_failures (TdadResult *merged, const TdadFeatureRun *run)
{
  guint before = merged->tests->len;

  for (guint i = 0; i < run->result->tests->len; i++) {
    const TdadTestResult *test = run->result->tests->pdata[i];
    g_autofree char *title = g_strdup_printf ("%s › %s", run->feature->key, test->title);

    if (test->outcome != TDAD_TEST_PASSED)
      tdad_result_add_test (merged, title, test->outcome)->error = g_strdup (test->error);
  }
  if (merged->tests->len == before)
    tdad_result_add_test (merged, run->feature->key, TDAD_TEST_FAILED)->error
        = g_strjoin ("\n\n", run->verdict->reason, run->result->detail, NULL);
}

TdadResult *
tdad_regressions_merge (const TdadResult *own, GPtrArray *broken, const TdadCheckComparison *checks,
                        char **reason)
{
  TdadResult *merged = tdad_result_copy (own);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (guint i = 0; i < broken->len; i++) {
    add_failures (merged, broken->pdata[i]);
    g_ptr_array_add (keys, ((TdadFeatureRun *)broken->pdata[i])->feature->key);
  }

  g_autofree char *list = tdad_text_list (keys);
  g_autofree char *names = tdad_check_comparison_list_broken (checks);

  tdad_check_comparison_add_failures (checks, merged);
  if (checks->broken->len == 0)
    *reason = tdad_reason_new (N_("its own tests pass, but it breaks %s"), list);
  else if (keys->len == 0)
    *reason
        = tdad_reason_new (N_("its own tests pass, but it fails the project’s checks: %s"), names);
  else
    *reason = tdad_reason_new (
        N_("its own tests pass, but it breaks %s, and fails the project’s checks: %s"), list,
        names);
  return merged;
}

gboolean
tdad_regressions_record (const char *home, GPtrArray *runs, GError **error)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autoptr (TdadRecord) record = run->seal == NULL && run->verdict->state == TDAD_STATE_GREEN
                                        ? tdad_store_read_record (home, run->feature->key, NULL)
                                        : NULL;

    if (record != NULL && !record->is_proven) {
      run->verdict->state = TDAD_STATE_STALE;
      tdad_verdict_remark (run->verdict, tdad_reason_new (N_("unsealed")));
    }
  }
  return tdad_feature_runs_record (home, runs, error);
}
