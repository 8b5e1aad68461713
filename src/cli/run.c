#include "cli/tdad-cli.h"
#include "ops/tdad-run.h"

typedef struct {
  const TdadProject *project;
  GPtrArray *features;
  GCancellable *cancel;
  GError **error;
  GPtrArray *runs;
  gboolean is_over; /* atomic */
} Request;

static void
print_output (GBytes *bytes, gpointer pending)
{
  tdad_console_print_lines (pending, bytes, "");
}

static gpointer
run_in_thread (gpointer data)
{
  Request *request = data;
  g_autoptr (GString) pending = g_string_new (NULL);

  request->runs = tdad_run_features (request->project, request->features, print_output, pending,
                                     request->cancel, request->error);
  tdad_console_print_lines (pending, NULL, "");
  g_atomic_int_set (&request->is_over, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

/* What the runner's own output, which has been printed, does not hold. */
static void
print_evidence (GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->verdict->state == TDAD_STATE_RED && run->result->server_output != NULL) {
      tdad_console_print (stderr, TDAD_INK_BOLD, "%s\n", _("The server's output:"));
      tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", run->result->server_output);
      return;
    }
  }
}

static TdadExit
print_verdicts (GPtrArray *runs, gboolean were_named)
{
  TdadExit status = TDAD_EXIT_DONE;
  guint n_green = 0;

  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    TdadState state = run->verdict->state;
    gboolean has_no_tests = state == TDAD_STATE_PENDING && run->result->end != TDAD_RUN_CANCELLED;

    tdad_console_print_state (state);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", run->feature->key);
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", run->verdict->reason);
    if (state == TDAD_STATE_GREEN)
      n_green++;
    else if (state == TDAD_STATE_ERROR)
      status = TDAD_EXIT_CANNOT_RUN;
    else if (!has_no_tests || were_named)
      status = MAX (status, TDAD_EXIT_NOT_GREEN);
  }
  /* A run in which no test ran must not look like a pass. */
  return n_green == 0 ? MAX (status, TDAD_EXIT_NOT_GREEN) : status;
}

static gboolean
names_only_features (const TdadProject *project, GStrv targets)
{
  for (guint i = 0; targets[i] != NULL; i++)
    if (tdad_project_find_feature (project, targets[i], NULL) == NULL)
      return FALSE;
  return targets[0] != NULL;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GPtrArray) features
      = tdad_project_select (project, (const char *const *)arguments, error);

  if (features == NULL)
    return TDAD_EXIT_INVALID;

  Request request = { project, features, tdad_cli_cancel_on_signal (), error, NULL, FALSE };
  GThread *thread = g_thread_new ("run", run_in_thread, &request);
  while (!g_atomic_int_get (&request.is_over))
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);

  g_autoptr (GPtrArray) runs = request.runs;
  if (runs == NULL)
    return TDAD_EXIT_CANNOT_RUN;
  print_evidence (runs);

  gboolean were_named = names_only_features (project, arguments);
  TdadExit status = print_verdicts (runs, were_named);
  if (runs->len == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", _("There is no feature to run."));
  tdad_cli_print_problems (project->problems);
  /* A broken file may hide features that should have run. */
  return !were_named && tdad_problems_have_error (project->problems) ? TDAD_EXIT_INVALID : status;
}

const TdadCliCommand tdad_cli_run = {
  .name = "run",
  .arguments = "[TARGET…]",
  .summary = N_("Run tests, and record each feature's state"),
  .max_arguments = TDAD_ANY_NUMBER,
  .needs_project = TRUE,
  .run = run,
};
