#include "cli/tdad-database-question.h"

#include "base/tdad-error.h"
#include "cli/tdad-console.h"
#include "project/tdad-step.h"
#include "workspace/tdad-env-databases.h"
#include <glib/gi18n.h>

gboolean
tdad_cli_ask_about_databases (const char *root, const char *const *allowed_hosts, GError **error)
{
  if (allowed_hosts != NULL && tdad_is_called_by_agent ())
    return tdad_fail_invalid (error, "%s", _("only the user may allow a database"));
  if (tdad_is_called_by_agent () || (allowed_hosts == NULL && !tdad_console_can_ask ()))
    return TRUE;

  g_autoptr (TdadProject) project = tdad_project_load (root);
  for (guint i = 0; allowed_hosts != NULL && allowed_hosts[i] != NULL; i++)
    if (!tdad_env_databases_allow (project, allowed_hosts[i], error))
      return FALSE;

  g_autoptr (GPtrArray) databases = tdad_env_databases_list_unconfirmed (project);
  if (databases->len == 0 || !tdad_console_can_ask ())
    return TRUE;

  g_autofree char *description = tdad_env_databases_describe (databases);
  tdad_console_print (stdout, TDAD_INK_AMBER, "%s\n", description);
  return !tdad_console_ask (_("Let agents and tests use this database, now and later? [y/N]"))
         || tdad_env_databases_allow_all (project, databases, error);
}
