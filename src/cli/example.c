#include "cli/tdad-cli.h"
#include "setup/tdad-example.h"

static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  g_autofree char *root = tdad_example_write (arguments[0], error);
  g_autofree char *quoted = g_shell_quote (arguments[0]);

  if (root == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("Wrote the example to %s\n"), root);
  tdad_console_print (
      stderr, TDAD_INK_DIM,
      _("Next: `cd %s && npm install`, then `tdad open` or `tdad autopilot`.\n"
        "Its agent is a replay of prepared edits; no AI runs unless you pick one.\n"),
      quoted);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_example = {
  .name = "example",
  .arguments = "DIR",
  .summary = N_("Write the example project, which needs no agent"),
  .min_arguments = 1,
  .max_arguments = 1,
  .run = run,
};
