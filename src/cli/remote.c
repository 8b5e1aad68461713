#include "cli/tdad-cli.h"
#include "service/tdad-request.h"
#include "status/tdad-status.h"

static TdadExit
stop_job (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, target, error);

  if (feature == NULL || !tdad_request_stop_job (status, feature, error))
    return TDAD_EXIT_CANNOT_RUN;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("This run does no more work on “%s”.\n"),
                      feature->key);
  return TDAD_EXIT_DONE;
}

static TdadExit
stop (const char *root, GStrv arguments, GError **error)
{
  if (arguments[0] != NULL)
    return stop_job (root, arguments[0], error);
  if (!tdad_request_stop (root, error))
    return TDAD_EXIT_CANNOT_RUN;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", _("Auto-Pilot has stopped."));
  return TDAD_EXIT_DONE;
}

static TdadExit
say (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, arguments[0], error);
  g_autofree char *outcome
      = feature != NULL ? tdad_request_say (status, feature, arguments[1], error) : NULL;

  if (outcome != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", outcome);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_stop = {
  .name = "stop",
  .arguments = "[FEATURE]",
  .summary = N_("Stop the running Auto-Pilot, or one feature's job"),
  .max_arguments = 1,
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
