#include "base/tdad-error.h"
#include "cli/tdad-autopilot-run.h"

static char *steps;
static gboolean in_place;
static gboolean regressions;

static const GOptionEntry options[] = {
  { "steps", 0, 0, G_OPTION_ARG_FILENAME, &steps, N_("These steps; refactor only if it is named"),
    "bdd,tests,fix,refactor" },
  { "regressions", 0, 0, G_OPTION_ARG_NONE, &regressions,
    N_("Only features with a test that passed and now fails"), NULL },
  { "in-place", 0, 0, G_OPTION_ARG_NONE, &in_place, N_("Work in this checkout, not in worktrees"),
    NULL },
  { "detach", 0, 0, G_OPTION_ARG_NONE, &tdad_cli_flags.detaches,
    N_("Run in the background, and return once the run is under way"), NULL },
  TDAD_CLI_AUTOPILOT_OPTIONS,
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_steps (TdadAutopilotOptions *chosen, GError **error)
{
  g_auto (GStrv) ids = g_strsplit (steps != NULL ? steps : "bdd,tests,fix", ",", -1);

  if (ids[0] == NULL)
    return tdad_fail_invalid (error, "%s", _("--steps needs at least one step"));
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    chosen->skip_step[step] = TRUE;
  for (guint i = 0; ids[i] != NULL; i++) {
    TdadStep step = TDAD_STEP_BDD;

    if (g_str_equal (g_strstrip (ids[i]), tdad_step_get_id (TDAD_STEP_REFACTOR)))
      chosen->refactors = TRUE;
    else if (tdad_step_parse (ids[i], &step, NULL))
      chosen->skip_step[step] = FALSE;
    else
      return tdad_fail_invalid (
          error, _("“%s” is not a step; the steps are bdd, tests, fix and refactor"), ids[i]);
  }
  return TRUE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  TdadAutopilotOptions chosen = { .targets = (const char *const *)arguments,
                                  .only_regressions = regressions,
                                  .in_place = in_place };

  return parse_steps (&chosen, error) ? tdad_cli_run_autopilot (root, &chosen, error)
                                      : TDAD_EXIT_INVALID;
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
