#include "autopilot/tdad-remote.h"
#include "cli/tdad-cli.h"
#include "status/tdad-status.h"

static TdadExit
stop (const char *root, GStrv arguments, GError **error)
{
  if (!tdad_remote_stop (root, error))
    return TDAD_EXIT_CANNOT_RUN;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", _("Auto-Pilot has stopped."));
  return TDAD_EXIT_DONE;
}

static TdadExit
say (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, arguments[0], error);
  const char *outcome
      = feature != NULL ? tdad_remote_say (status, feature, arguments[1], error) : NULL;

  if (outcome != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", outcome);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_stop = {
  .name = "stop",
  .arguments = "",
  .summary = N_("Stop the running Auto-Pilot"),
  .needs_project = TRUE,
  .run = stop,
};

const TdadCliCommand tdad_cli_say = {
  .name = "say",
  .arguments = "FEATURE TEXT",
  .summary = N_("Send a message to a feature's agent"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = say,
};
