#include "autopilot/tdad-remote.h"
#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "cli/tdad-cli.h"
#include "ops/tdad-status.h"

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
  gboolean was_delivered = FALSE;

  if (feature == NULL)
    return TDAD_EXIT_INVALID;
  if (tdad_text_is_blank (arguments[1]))
    tdad_fail_invalid (error, "%s", _("the message is empty"));
  else if (status->autopilot_is_running
           && tdad_status_get (status, feature)->activity == TDAD_ACTIVITY_NONE)
    tdad_fail_invalid (error, _("Auto-Pilot has no work left on “%s”"), feature->key);
  else if (tdad_remote_say (root, feature->key, arguments[1], &was_delivered, error))
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n",
                        was_delivered ? _("Delivered to its agent.")
                                      : _("Queued for its next step."));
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
