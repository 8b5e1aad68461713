#include "autopilot/tdad-autopilot.h"
#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-live-output.h"

#define ENDING_WIDTH 12

static char *agent;
static char *steps;
static int jobs = -1;
static gboolean in_place;
static gboolean regressions;
static char *model;
static int stop_after;
static double budget;
static gboolean verbose;

static const GOptionEntry options[] = {
  { "agent", 0, 0, G_OPTION_ARG_FILENAME, &agent, N_("The agent, in place of the project's"),
    "NAME" },
  { "model", 0, 0, G_OPTION_ARG_FILENAME, &model, N_("The agent's model"), "NAME" },
  { "stop-after", 0, 0, G_OPTION_ARG_INT, &stop_after, N_("Start no more than this many features"),
    "N" },
  { "budget", 0, 0, G_OPTION_ARG_DOUBLE, &budget, N_("Stop once the agents report this cost"),
    "USD" },
  { "steps", 0, 0, G_OPTION_ARG_FILENAME, &steps, N_("Only these steps"), "bdd,tests,fix" },
  { "regressions", 0, 0, G_OPTION_ARG_NONE, &regressions,
    N_("Only features with a test that passed and now fails"), NULL },
  { "jobs", 0, 0, G_OPTION_ARG_INT, &jobs, N_("How many features at once"), "N" },
  { "in-place", 0, 0, G_OPTION_ARG_NONE, &in_place, N_("Work in this checkout, not in worktrees"),
    NULL },
  { "verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, N_("Show the output of agents and tests"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_steps (gboolean skip_step[TDAD_N_STEPS], GError **error)
{
  g_auto (GStrv) ids = g_strsplit (steps != NULL ? steps : "bdd,tests,fix", ",", -1);

  if (ids[0] == NULL)
    return tdad_fail_invalid (error, "%s", _("--steps needs at least one step"));
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    skip_step[step] = TRUE;
  for (guint i = 0; ids[i] != NULL; i++) {
    TdadStep step = TDAD_STEP_BDD;
    if (!tdad_step_parse (g_strstrip (ids[i]), &step, error))
      return FALSE;
    skip_step[step] = FALSE;
  }
  return TRUE;
}

static TdadExit
print_summary (const TdadSummary *summary)
{
  g_autofree char *headline = tdad_summary_dup_headline (summary);
  g_autofree char *footnotes = tdad_summary_dup_footnotes (summary);
  TdadExit status = summary->has_fault ? TDAD_EXIT_CANNOT_RUN : TDAD_EXIT_DONE;

  tdad_console_print (stderr, TDAD_INK_PLAIN, "\n");
  for (guint i = 0; i < summary->entries->len; i++) {
    const TdadSummaryEntry *entry = summary->entries->pdata[i];
    gboolean is_done = entry->ending == TDAD_ENDING_GREEN || entry->ending == TDAD_ENDING_PREPARED;

    tdad_console_print_column (is_done ? TDAD_INK_GREEN : TDAD_INK_AMBER,
                               tdad_ending_get_label (entry->ending), ENDING_WIDTH);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", entry->key);
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", entry->note);
    if (!is_done)
      status = MAX (status, entry->ending == TDAD_ENDING_ERROR ? TDAD_EXIT_CANNOT_RUN
                                                               : TDAD_EXIT_NOT_GREEN);
  }
  tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n",
                      regressions && summary->entries->len == 0 ? _("No regressions") : headline);
  if (footnotes != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", footnotes);
  return status;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  TdadAutopilotOptions chosen = { .targets = (const char *const *)arguments,
                                  .only_regressions = regressions,
                                  .agent = agent,
                                  .jobs = MAX (jobs, 0),
                                  .in_place = in_place,
                                  .model = model,
                                  .stop_after = MAX (stop_after, 0),
                                  .budget_usd = budget };

  if (stop_after < 0 || budget < 0) {
    tdad_fail_invalid (error, _("“%s” takes a number above 0"),
                       budget < 0 ? "--budget" : "--stop-after");
    return TDAD_EXIT_INVALID;
  }

  if (jobs == 0 || jobs < -1 || jobs > TDAD_MAX_JOBS) {
    tdad_fail_invalid (error, _("“%s” takes a whole number from %u to %u"), "--jobs", 1,
                       TDAD_MAX_JOBS);
    return TDAD_EXIT_INVALID;
  }

  if (!parse_steps (chosen.skip_step, error))
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadAutopilot) autopilot = tdad_autopilot_new (root, &chosen);
  g_autoptr (GAsyncResult) result = NULL;
  tdad_cli_follow (G_OBJECT (autopilot), verbose);
  tdad_autopilot_run_async (autopilot, tdad_cli_cancel_on_signal (), tdad_cli_keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  g_autoptr (TdadSummary) summary = tdad_autopilot_run_finish (autopilot, result, error);
  g_autoptr (TdadProject) project = summary != NULL ? tdad_project_load (root) : NULL;
  if (summary == NULL)
    return TDAD_EXIT_CANNOT_RUN;
  tdad_cli_print_problems (project->problems);
  return print_summary (summary);
}

const TdadCliCommand tdad_cli_autopilot = {
  .name = "autopilot",
  .arguments = "[TARGET…]",
  .summary = N_("Take features from spec to green with an agent"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
