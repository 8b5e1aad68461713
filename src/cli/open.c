#include "base/tdad-error.h"
#include "base/tdad-program.h"
#include "cli/tdad-cli.h"
#include <errno.h>
#include <unistd.h>

static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  g_autofree char *program = tdad_program_find_own ("tdad-desktop", error);
  g_autofree char *folder
      = g_canonicalize_filename (arguments[0] != NULL ? arguments[0] : ".", here);

  if (program != NULL) {
    execv (program, (char *[]){ program, folder, NULL });
    tdad_fail_cannot_run (error, "%s: %s", program, g_strerror (errno));
  }
  return TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_open = {
  .name = "open",
  .arguments = "[DIR]",
  .summary = N_("Open the window"),
  .max_arguments = 1,
  .run = run,
};
