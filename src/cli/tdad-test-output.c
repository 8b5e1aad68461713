#include "cli/tdad-test-output.h"

#include "proof/tdad-feature-run.h"

typedef struct {
  TdadRunFunc func;
  const TdadProject *project;
  GPtrArray *features;
  GPtrArray *runs;
} Request;

static gboolean
run_request (gpointer data, const TdadRunOptions *options, GError **error)
{
  Request *request = data;

  request->runs = request->func (request->project, request->features, options, error);
  return request->runs != NULL;
}

GPtrArray *
tdad_cli_run_tests (TdadRunFunc func, const TdadProject *project, GPtrArray *features,
                    GError **error)
{
  Request request = { func, project, features, NULL };

  return tdad_cli_do_work (run_request, &request, "", error) ? request.runs : NULL;
}

/* The runner's output has been printed already, but it lacks that of the server. */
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

TdadExit
tdad_cli_print_verdicts (GPtrArray *runs, gboolean need_tests)
{
  TdadExit status = TDAD_EXIT_DONE;

  print_evidence (runs);
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    TdadState state = run->verdict->state;

    tdad_console_print_state (state);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", run->feature->key);
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", run->verdict->reason);
    if (state == TDAD_STATE_ERROR)
      status = TDAD_EXIT_CANNOT_RUN;
    else if (state != TDAD_STATE_GREEN
             && (state != TDAD_STATE_PENDING || run->has_tests || need_tests))
      status = MAX (status, TDAD_EXIT_NOT_GREEN);
  }
  return status;
}
