#include "cli/tdad-cli.h"
#include "ops/tdad-manual-step.h"

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autofree char *prompt = NULL;
  const TdadNode *feature = NULL;
  TdadStep step = TDAD_STEP_BDD;

  if (!tdad_step_parse (arguments[0], &step, error)
      || (feature = tdad_project_find_feature (project, arguments[1], error)) == NULL
      || (prompt = tdad_manual_step_prompt (project, feature, step, error)) == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", prompt);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_prompt = {
  .name = "prompt",
  .arguments = "bdd|tests|fix FEATURE",
  .summary = N_("Print a step's prompt, to paste into an agent"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = run,
};
