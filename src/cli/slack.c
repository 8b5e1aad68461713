#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "process/tdad-program.h"

static GStrv users;
static gboolean screenshots;

static const GOptionEntry options[] = {
  { "user", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &users, N_("A Slack member who may use it"), "ID" },
  { "screenshots", 0, 0, G_OPTION_ARG_NONE, &screenshots,
    N_("Send failures' screenshots, which cannot be masked"), NULL },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv more_users, GError **error)
{
  if (users == NULL) {
    tdad_fail_invalid (error, "%s", _("nobody is allowed; name each member with --user ID"));
    return TDAD_EXIT_INVALID;
  }

  g_autofree char *named = g_strjoinv (",", users);
  g_autofree char *more = g_strjoinv (",", more_users);
  g_autofree char *all = g_strjoin (",", named, more, NULL);
  tdad_program_become (
      (const char *[]){ "tdad-slack", root, all, screenshots ? "screenshots" : NULL, NULL }, error);
  return TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_slack = {
  .name = "slack",
  .arguments = "--user ID…",
  .summary = N_("Control Auto-Pilot from Slack"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
