#include "base/tdad-error.h"
#include "cli/tdad-autopilot-run.h"

static char *steps;
static char *review;
static gboolean in_place;
static gboolean regressions;

static const GOptionEntry options[] = {
  { "steps", 0, 0, G_OPTION_ARG_FILENAME, &steps,
    N_("Do only these steps, whatever autopilot.steps says"), "bdd,tests,fix,challenge,refactor" },
  { "review", 0, 0, G_OPTION_ARG_FILENAME, &review,
    N_("Wait for your approval of each spec, each change, or both"), "spec,diff" },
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
choose_steps (TdadAutopilotOptions *chosen, const char *root, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (root, problems);
  g_auto (GStrv) ids = steps != NULL ? g_strsplit (steps, ",", -1) : g_strdupv (config->steps);
  const char *source = steps != NULL ? "--steps" : "autopilot.steps";

  if (steps == NULL && !tdad_problems_check (problems, TDAD_CONFIG_FILE, error))
    return FALSE;
  if (ids[0] == NULL)
    return tdad_fail_invalid (error, _("%s needs at least one step"), source);
  for (guint i = 0; ids[i] != NULL; i++)
    if (!g_strv_contains (tdad_config_steps, g_strstrip (ids[i])))
      return tdad_fail_invalid (
          error, _("“%s” is not a step; the steps are bdd, tests, fix, challenge and refactor"),
          ids[i]);
  tdad_autopilot_options_choose_steps (chosen, (const char *const *)ids);
  if (!chosen->refactors && tdad_autopilot_options_build_nothing (chosen))
    return tdad_fail_invalid (error, _("a challenge follows a fix, so add fix to %s"), source);
  return TRUE;
}

static gboolean
check_review (GStrv points, GError **error)
{
  const char *const *known = tdad_config_find_setting ("autopilot.review")->choices;
  gboolean is_valid = points[0] != NULL;

  for (guint i = 0; points[i] != NULL; i++)
    is_valid &= g_strv_contains (known, g_strstrip (points[i]));
  return is_valid
         || tdad_fail_invalid (error, _("--review takes spec, diff or spec,diff, not “%s”"),
                               review);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_auto (GStrv) points = review != NULL ? g_strsplit (review, ",", -1) : NULL;
  TdadAutopilotOptions chosen = { .targets = (const char *const *)arguments,
                                  .only_regressions = regressions,
                                  .in_place = in_place,
                                  .review = (const char *const *)points };

  if (points != NULL && !check_review (points, error))
    return TDAD_EXIT_INVALID;
  return choose_steps (&chosen, root, error) ? tdad_cli_run_autopilot (root, &chosen, error)
                                             : TDAD_EXIT_INVALID;
}

const TdadCliCommand tdad_cli_autopilot = {
  .name = "autopilot",
  .arguments = "[TARGET…]",
  .summary = N_("Have an agent build features, test-first"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
