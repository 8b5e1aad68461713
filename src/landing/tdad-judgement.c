#include "landing/tdad-judgement.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "landing/tdad-regressions.h"
#include <glib/gi18n.h>

void
tdad_judgement_clear (TdadJudgement *self)
{
  g_clear_pointer (&self->check_results, g_ptr_array_unref);
  g_clear_pointer (&self->remarks, g_free);
}

static void
fail_own_tests (TdadCandidate *candidate, const TdadFeatureRun *own)
{
  gboolean has_run = own->verdict->state != TDAD_STATE_ERROR;

  candidate->failed_own = TRUE;
  candidate->failure = has_run ? tdad_result_copy (own->result) : NULL;
  tdad_candidate_decide (candidate, has_run ? TDAD_GATE_FAILED : TDAD_GATE_COULD_NOT_RUN,
                         g_strdup (own->verdict->code));
}

/* Borrows their runs. Adds the keys of all that fail, newly or not, to @failing. */
static GPtrArray *
find_regressions (GPtrArray *runs, guint first, GPtrArray *failing, const TdadTestBed *bed,
                  gpointer data, GError **error)
{
  g_autoptr (GHashTable) earlier
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)tdad_result_free);

  for (guint i = first; i < runs->len; i++)
    if (tdad_run_has_failed (runs->pdata[i]))
      g_ptr_array_add (failing, ((TdadFeatureRun *)runs->pdata[i])->feature->key);
  if (failing->len > 0
      && !bed->find_earlier_results (data, (const char *const *)failing->pdata, earlier, error))
    return NULL;

  GPtrArray *regressions = g_ptr_array_new ();
  for (guint i = first; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    if (tdad_regressions_is_new (run, g_hash_table_lookup (earlier, run->feature->key)))
      g_ptr_array_add (regressions, run);
  }
  return regressions;
}

gboolean
tdad_judge_landing (TdadJudgement *self, GPtrArray *members, GPtrArray *runs,
                    const TdadTestBed *bed, gpointer data, GError **error)
{
  TdadCandidate *alone = members->len == 1 ? members->pdata[0] : NULL;
  const TdadFeatureRun *own = runs->pdata[0];

  if (!bed->run_tests (data, runs, error))
    return FALSE;
  for (guint i = 0; i < members->len; i++) {
    if (((TdadFeatureRun *)runs->pdata[i])->verdict->state != TDAD_STATE_GREEN) {
      if (alone != NULL)
        fail_own_tests (alone, own);
      return TRUE;
    }
  }

  g_autoptr (GPtrArray) failing = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) results = bed->run_checks (data, error);
  g_autoptr (GPtrArray) regressions
      = results != NULL ? find_regressions (runs, members->len, failing, bed, data, error) : NULL;
  g_autoptr (GPtrArray) baseline = NULL;

  if (regressions != NULL)
    baseline = tdad_check_results_have_failure (results) ? bed->find_earlier_checks (data, error)
                                                         : tdad_check_results_new ();
  if (baseline == NULL)
    return FALSE;

  g_autoptr (TdadCheckComparison) checks = tdad_baseline_compare (baseline, results);
  g_autofree char *old = tdad_text_list (failing);

  self->may_land = regressions->len == 0 && checks->broken->len == 0;
  if (self->may_land) {
    self->check_results = g_ptr_array_ref (results);
    self->remarks = tdad_reason_join (
        failing->len > 0 ? tdad_reason_new (N_("failing without it too: %s"), old) : NULL,
        tdad_check_comparison_dup_remarks (checks));
  } else if (alone != NULL) {
    char *reason = NULL;

    alone->failure = tdad_regressions_merge (own->result, regressions, checks, &reason);
    alone->has_untidy_tests = tdad_check_comparison_faults_style_of (checks, alone->seal->files);
    tdad_candidate_decide (alone, TDAD_GATE_FAILED, reason);
  }
  return TRUE;
}

char *
tdad_judgement_describe (const TdadJudgement *self, const TdadFeatureRun *own)
{
  return tdad_reason_join (g_strdup (own->verdict->code), g_strdup (self->remarks));
}
