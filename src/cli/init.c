#include "cli/tdad-cli.h"
#include "ops/tdad-init.h"

static char *agent;

static const GOptionEntry options[] = {
  { "agent", 0, 0, G_OPTION_ARG_FILENAME, &agent, N_("The agent that Auto-Pilot starts"), "NAME" },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  if (!tdad_init_project (root, agent, error))
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("Set up %s/.tdad\n"), root);
  tdad_console_print (
      stderr, TDAD_INK_DIM, "%s\n",
      _("Next: `tdad doctor` says what is still missing, and `tdad add TITLE` adds a feature."));
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_init = {
  .name = "init",
  .arguments = "",
  .summary = N_("Set up .tdad/ in the current folder"),
  .options = options,
  .run = run,
};
