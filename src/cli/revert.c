#include "autopilot/tdad-revert.h"
#include "cli/tdad-autopilot-run.h"

static const GOptionEntry options[] = {
  TDAD_CLI_AGENT_OPTIONS,
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadRevertPlan) plan = tdad_revert_plan_new (project, arguments[0], error);
  g_autofree char *warning = plan != NULL ? tdad_revert_plan_dup_warning (plan) : NULL;

  if (plan == NULL)
    return TDAD_EXIT_INVALID;
  if (warning != NULL) {
    tdad_console_print (stdout, TDAD_INK_AMBER, "%s\n", warning);
    if (tdad_console_can_ask () && !tdad_console_ask (_("Revert it all the same? [y/N]")))
      return TDAD_EXIT_NOT_GREEN;
  }
  return tdad_cli_run_autopilot (root,
                                 &(TdadAutopilotOptions){ .targets = (const char *const *)arguments,
                                                          .purpose = TDAD_RUN_TO_REVERT },
                                 error);
}

const TdadCliCommand tdad_cli_revert = {
  .name = "revert",
  .arguments = "FEATURE",
  .summary = N_("Undo a feature’s landed work, in a new commit"),
  .min_arguments = 1,
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
