#include "cli/tdad-cli.h"
#include "cli/tdad-detection-output.h"
#include "setup/detect/tdad-detect.h"

static gboolean save;
static gboolean verbose;

static const GOptionEntry options[] = {
  { "save", 0, 0, G_OPTION_ARG_NONE, &save,
    N_("Install what is missing, try it all, and save it if it works"), NULL },
  { "verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, N_("Show the commands’ output"), NULL },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);

  if (!tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error))
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadDetection) detection = tdad_detect (project);
  tdad_cli_print_detection (detection);
  if (save)
    return tdad_cli_try_detection (root, detection, TDAD_SMOKE_FULL, verbose, error)
               ? TDAD_EXIT_DONE
               : TDAD_EXIT_CANNOT_RUN;
  tdad_console_print (stderr, TDAD_INK_DIM, "%s\n",
                      _("`tdad detect --save` runs these commands, and saves them if they work."));
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_detect = {
  .name = "detect",
  .arguments = "",
  .summary = N_("Find the project’s test runner and servers"),
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
