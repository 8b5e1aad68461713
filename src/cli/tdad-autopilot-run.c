#include "cli/tdad-autopilot-run.h"

#include "base/tdad-error.h"
#include "cli/tdad-database-question.h"
#include "cli/tdad-live-output.h"
#include "cli/tdad-refactor-output.h"
#include <signal.h>

#define ENDING_WIDTH 12

TdadAutopilotFlags tdad_cli_flags;

static gboolean
take_flags (TdadAutopilotOptions *options, const TdadAutopilotFlags *flags, GError **error)
{
  if (flags->jobs > TDAD_MAX_JOBS)
    return tdad_fail_invalid (error, _("“%s” takes a whole number from %u to %u"), "--jobs", 1,
                              TDAD_MAX_JOBS);
  options->agent = flags->agent;
  options->model = flags->model;
  options->jobs = flags->jobs;
  options->stop_after = flags->stop_after;
  options->budget_usd = flags->budget;
  options->without_sandbox = flags->without_sandbox;
  return TRUE;
}

/* A refactor that is refused has changed nothing, so nothing is left to do. */
static TdadExit
get_exit (TdadEnding ending)
{
  switch (ending) {
  case TDAD_ENDING_ERROR:
    return TDAD_EXIT_CANNOT_RUN;
  case TDAD_ENDING_UNFINISHED:
  case TDAD_ENDING_IN_REVIEW:
  case TDAD_ENDING_NEEDS_YOU:
  case TDAD_ENDING_BLOCKED:
    return TDAD_EXIT_NOT_GREEN;
  default:
    return TDAD_EXIT_DONE;
  }
}

static TdadExit
print_entries (GPtrArray *entries, gboolean omits_green)
{
  TdadExit status = TDAD_EXIT_DONE;

  for (guint i = 0; i < entries->len; i++) {
    const TdadSummaryEntry *entry = entries->pdata[i];
    TdadTone tone = tdad_condition_get_tone (tdad_ending_get_condition (entry->ending));

    if (omits_green && entry->ending == TDAD_ENDING_GREEN)
      continue;
    tdad_console_print_column (tdad_console_get_ink (tone), tdad_ending_get_label (entry->ending),
                               ENDING_WIDTH);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", entry->key);
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", entry->note);
    for (char **note = entry->agent_notes; *note != NULL; note++)
      tdad_console_print (stdout, TDAD_INK_PLAIN, "%*s%s\n", ENDING_WIDTH, "", *note);
    status = MAX (status, get_exit (entry->ending));
  }
  return status;
}

static void
print_proposals (const TdadProject *project, GPtrArray *refactors)
{
  for (guint i = 0; i < refactors->len; i++) {
    const TdadSummaryEntry *entry = refactors->pdata[i];
    const TdadNode *feature = tdad_graph_get_feature (project->graph, entry->key);

    if (entry->ending == TDAD_ENDING_PROPOSED && feature != NULL)
      tdad_cli_print_refactor (project, feature);
  }
  fflush (stdout);
}

static TdadExit
print_summary (const TdadSummary *summary, const TdadAutopilotOptions *options)
{
  g_autofree char *headline
      = options->only_regressions && summary->entries->len + summary->refactors->len == 0
            ? g_strdup (_("No regressions"))
            : tdad_summary_dup_headline (summary);
  g_autofree char *footnotes = tdad_summary_dup_footnotes (summary);

  tdad_console_print (stderr, TDAD_INK_PLAIN, "\n");

  TdadExit of_features
      = print_entries (summary->entries, tdad_autopilot_options_build_nothing (options));
  TdadExit of_refactors = print_entries (summary->refactors, FALSE);
  tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n", headline);
  if (footnotes != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", footnotes);
  return summary->has_fault ? TDAD_EXIT_CANNOT_RUN : MAX (of_features, of_refactors);
}

static void
on_ended (TdadCliEnd *self, const TdadSummary *summary, const GError *error)
{
  self->has_come = TRUE;
  self->summary = summary;
  self->error = error;
}

void
tdad_cli_end_await (TdadCliEnd *self, TdadClient *client)
{
  g_signal_connect_swapped (client, "ended", G_CALLBACK (on_ended), self);
}

TdadExit
tdad_cli_end_report (const TdadCliEnd *self, const char *root, const TdadAutopilotOptions *options,
                     GError **error)
{
  if (self->summary == NULL) {
    g_propagate_error (error, g_error_copy (self->error));
    return TDAD_EXIT_CANNOT_RUN;
  }

  g_autoptr (TdadProject) project = tdad_project_load (root);
  tdad_cli_print_problems (project->problems);
  print_proposals (project, self->summary->refactors);
  return print_summary (self->summary, options);
}

TdadExit
tdad_cli_run_autopilot (const char *root, TdadAutopilotOptions *options, GError **error)
{
  if (!take_flags (options, &tdad_cli_flags, error)
      || !tdad_cli_ask_about_databases (root, (const char *const *)tdad_cli_flags.allowed_databases,
                                        error))
    return TDAD_EXIT_INVALID;

  GCancellable *stop = tdad_cli_cancel_on_signal ();
  gboolean detaches = tdad_cli_flags.detaches;
  g_autoptr (TdadClient) client
      = tdad_client_start (root, options, detaches ? TDAD_RUN_DETACHED : TDAD_RUN_TIED,
                           tdad_cli_flags.verbose ? TDAD_FOLLOW_OUTPUT : TDAD_FOLLOW_PROGRESS);
  TdadCliEnd end = { 0 };

  /* The run goes on when nobody reads its output any more. */
  signal (SIGPIPE, SIG_IGN);
  g_signal_connect_object (stop, "cancelled", G_CALLBACK (tdad_client_stop), client,
                           G_CONNECT_SWAPPED);
  tdad_cli_follow (client);
  tdad_cli_end_await (&end, client);
  while (!end.has_come
         && !(detaches && tdad_client_get_queue (client) != NULL
              && !g_cancellable_is_cancelled (stop)))
    g_main_context_iteration (NULL, TRUE);
  if (end.has_come)
    return tdad_cli_end_report (&end, root, options, error);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n",
                      _("Auto-Pilot is running in the background. `tdad watch` follows it, and "
                        "`tdad stop` ends it."));
  return TDAD_EXIT_DONE;
}
