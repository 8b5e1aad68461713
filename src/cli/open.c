#include "cli/tdad-cli.h"
#include "process/tdad-program.h"

static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  g_autofree char *folder
      = g_canonicalize_filename (arguments[0] != NULL ? arguments[0] : ".", here);

  tdad_program_become ((const char *[]){ "tdad-desktop", folder, NULL }, error);
  return TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_open = {
  .name = "open",
  .arguments = "[DIR]",
  .summary = N_("Open the window"),
  .max_arguments = 1,
  .run = run,
};
