#include "cli/tdad-cli.h"
#include "job/tdad-take-over.h"

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadTakenOver) outcome = tdad_take_over (root, arguments[0], error);

  if (outcome == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n",
                      _("The feature’s work is in your checkout now, and is not committed."));
  for (char **warning = outcome->warnings; *warning != NULL; warning++)
    tdad_console_print (stdout, TDAD_INK_AMBER, "%s\n", *warning);
  if (outcome->branch != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, _("A copy stays on the branch %s.\n"),
                        outcome->branch);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_take_over = {
  .name = "take-over",
  .arguments = "FEATURE",
  .summary = N_("Finish a feature’s work by hand, in your checkout"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run,
};
