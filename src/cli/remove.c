#include "cli/tdad-cli.h"
#include "edit/tdad-edit.h"

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *whereabouts = tdad_edit_remove (root, arguments[0], error);

  if (whereabouts == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("Removed %s. %s\n"), arguments[0], whereabouts);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_remove = {
  .name = "remove",
  .arguments = "TARGET",
  .summary = N_("Remove a feature or folder; its files go to the trash"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run,
};
