#include "cli/tdad-cli.h"
#include "job/tdad-change-request.h"

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *sentence = tdad_change_request (root, arguments[0], arguments[1], error);

  if (sentence == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", sentence);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_change = {
  .name = "change",
  .arguments = "FEATURE TEXT",
  .summary = N_("Ask Auto-Pilot to change a feature that is built"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = run,
};
