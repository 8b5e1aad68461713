#include "proof/tdad-run-list.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

static void
free_run (gpointer data)
{
  TdadFeatureRun *run = data;

  g_clear_pointer (&run->seal, tdad_seal_free);
  g_clear_pointer (&run->as_run, tdad_seal_free);
  g_clear_pointer (&run->result, tdad_result_free);
  g_clear_pointer (&run->verdict, tdad_verdict_free);
  g_ptr_array_unref (run->broken);
  g_clear_pointer (&run->reconfigured, g_ptr_array_unref);
  g_free (run->fingerprint);
  g_free (run);
}

GPtrArray *
tdad_feature_runs_new (void)
{
  return g_ptr_array_new_with_free_func (free_run);
}

TdadFeatureRun *
tdad_feature_runs_add (GPtrArray *runs, const TdadNode *feature, TdadSeal *seal)
{
  TdadFeatureRun *run = g_new0 (TdadFeatureRun, 1);

  run->feature = feature;
  run->seal = seal;
  run->broken = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (runs, run);
  return run;
}

void
tdad_feature_runs_add_result (GPtrArray *runs, const TdadNode *feature, TdadResult *result)
{
  TdadFeatureRun *run = tdad_feature_runs_add (runs, feature, NULL);

  run->result = result;
  run->verdict = tdad_verdict_judge (result);
}

void
tdad_feature_run_review_runner (TdadFeatureRun *run, GPtrArray *reconfigured)
{
  if (reconfigured == NULL || reconfigured->len == 0)
    return;

  g_autofree char *list = tdad_text_list (reconfigured);
  run->verdict->state = TDAD_STATE_REVIEW;
  run->is_outdated = FALSE;
  tdad_verdict_remark (
      run->verdict, tdad_reason_new (N_("the test runner's configuration has changed: %s"), list));
}

TdadFeatureRun *
tdad_feature_runs_find (GPtrArray *runs, const char *key)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    if (g_str_equal (((TdadFeatureRun *)runs->pdata[i])->feature->key, key))
      return runs->pdata[i];
  return NULL;
}
