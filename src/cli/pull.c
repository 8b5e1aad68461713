#include "cli/tdad-cli.h"
#include "workspace/tdad-branch-update.h"

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *sentence = tdad_update_branch (root, NULL, error);

  if (sentence == NULL)
    return TDAD_EXIT_CANNOT_RUN;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", sentence);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_pull = {
  .name = "pull",
  .arguments = "",
  .summary = N_("Bring merged pull requests to your branch"),
  .needs_project = TRUE,
  .run = run,
};
