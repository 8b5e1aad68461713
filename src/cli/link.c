#include "cli/tdad-cli.h"
#include "edit/tdad-edit.h"

static TdadExit
run_link (const char *root, GStrv arguments, GError **error)
{
  if (!tdad_edit_link (root, arguments[0], arguments[1], error))
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("%s depends on %s\n"), arguments[1], arguments[0]);
  return TDAD_EXIT_DONE;
}

static TdadExit
run_unlink (const char *root, GStrv arguments, GError **error)
{
  if (!tdad_edit_unlink (root, arguments[0], arguments[1], error))
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("%s no longer depends on %s\n"), arguments[1],
                      arguments[0]);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_link = {
  .name = "link",
  .arguments = "A B",
  .summary = N_("Make B depend on A"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = run_link,
};

const TdadCliCommand tdad_cli_unlink = {
  .name = "unlink",
  .arguments = "A B",
  .summary = N_("Stop B depending on A"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = run_unlink,
};
