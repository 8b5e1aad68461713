#include "proof/tdad-test-run.h"

#include "process/tdad-relay.h"

typedef struct {
  TdadProject *project;
  GPtrArray *features;
  GPtrArray *runs;
  TdadOutputRelay relay;
} TestRun;

static void
test_run_free (gpointer data)
{
  TestRun *run = data;

  g_clear_pointer (&run->runs, g_ptr_array_unref);
  g_ptr_array_unref (run->features);
  tdad_project_unref (run->project);
  g_free (run);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  TestRun *run = data;
  GError *error = NULL;

  run->runs = tdad_run_features (run->project, run->features, tdad_relay_output, &run->relay,
                                 cancel, &error);
  if (run->runs)
    g_task_return_pointer (task, run->runs, NULL);
  else
    g_task_return_error (task, error);
}

void
tdad_test_run_async (TdadProject *project, GPtrArray *features, TdadOutputFunc on_output,
                     GCancellable *cancel, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancel, callback, data);
  TestRun *run = g_new0 (TestRun, 1);

  run->project = tdad_project_ref (project);
  run->features = g_ptr_array_ref (features);
  run->relay = (TdadOutputRelay){ on_output, data };
  g_task_set_task_data (task, run, test_run_free);
  g_task_run_in_thread (task, run_in_thread);
}

GPtrArray *
tdad_test_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
