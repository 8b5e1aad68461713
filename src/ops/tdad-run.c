#include "ops/tdad-run.h"

#include "project/tdad-feature-files.h"
#include "proof/tdad-store.h"
#include "runner/tdad-runner.h"
#include <glib/gi18n.h>

static void
free_run (gpointer data)
{
  TdadFeatureRun *run = data;

  g_clear_pointer (&run->result, tdad_result_free);
  g_clear_pointer (&run->verdict, tdad_verdict_free);
  g_free (run);
}

/* Gives the run its verdict if there is nothing to run. */
static void
check_test_file (const TdadProject *project, TdadFeatureRun *run)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_feature_read_real (project, run->feature, TDAD_FILE_TEST, &error);

  if (text != NULL)
    return;
  run->result = tdad_result_new ();
  run->verdict = error != NULL ? tdad_verdict_new (TDAD_STATE_ERROR, error->message)
                               : tdad_verdict_new (TDAD_STATE_PENDING, _ ("it has no tests yet"));
}

GPtrArray *
tdad_run_features (const TdadProject *project, GPtrArray *features, TdadOutputFunc on_output,
                   gpointer output_data, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (free_run);
  g_autoptr (GPtrArray) testable = g_ptr_array_new ();

  if (!tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error))
    return NULL;
  for (guint i = 0; i < features->len; i++) {
    TdadFeatureRun *run = g_new0 (TdadFeatureRun, 1);

    g_ptr_array_add (runs, run);
    run->feature = features->pdata[i];
    check_test_file (project, run);
    if (run->verdict == NULL)
      g_ptr_array_add (testable, features->pdata[i]);
  }

  g_autoptr (GPtrArray) results = tdad_runner_run (
      project, testable,
      &(TdadRunOptions){ .on_output = on_output, .output_data = output_data, .cancel = cancel });
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    if (run->verdict != NULL)
      continue;
    run->result = g_ptr_array_steal_index (results, 0);
    run->verdict = tdad_verdict_judge (run->result);
    if (run->result->end != TDAD_RUN_CANCELLED
        && !tdad_store_write_run (project->root, run->feature->key, run->verdict, run->result,
                                  error))
      return NULL;
  }
  return g_steal_pointer (&runs);
}
