#include "cli/tdad-autopilot-run.h"
#include "edit/tdad-edit.h"
#include "workspace/tdad-removal.h"

static void
print_consequences (TdadRemoval *removal)
{
  tdad_removal_delete_branches (removal);

  g_autofree char *lines = tdad_removal_describe (removal);
  if (lines[0] != '\0')
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", lines);
}

static TdadExit
offer_revert (const TdadRemoval *removal, GError **error)
{
  TdadAutopilotOptions options
      = { .targets = (const char *const *)removal->landed->pdata, .purpose = TDAD_RUN_TO_REVERT };

  if (removal->landed->len > 0 && tdad_console_ask (_("Revert that code in a new commit? [y/N]")))
    return tdad_cli_run_autopilot (removal->root, &options, error);
  for (guint i = 0; i < removal->landed->len; i++) {
    g_autofree char *offer = tdad_removal_describe_revert (removal->landed->pdata[i]);

    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", offer);
  }
  return TDAD_EXIT_DONE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadRemoval) removal
      = tdad_removal_new (project, (const char *const *)arguments, error);
  g_autofree char *whereabouts
      = removal != NULL ? tdad_edit_remove (root, arguments[0], error) : NULL;

  if (whereabouts == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("Removed %s. %s\n"), arguments[0], whereabouts);
  print_consequences (removal);
  return offer_revert (removal, error);
}

const TdadCliCommand tdad_cli_remove = {
  .name = "remove",
  .arguments = "TARGET",
  .summary = N_("Move a feature or folder of the plan to the trash"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run,
};
