#include "process/tdad-environment.h"

#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "process/tdad-search-path.h"

GStrv
tdad_environment_prepend (GStrv variables, const char *name, const char *separator,
                          const char *value)
{
  g_autofree char *inherited
      = g_str_equal (name, "PATH") ? tdad_search_path_dup () : g_strdup (tdad_host_getenv (name));
  const char *own = g_environ_getenv (variables, name);
  const char *rest = own != NULL ? own : inherited;
  /* An empty element of a path means the current folder. */
  g_autofree char *all
      = g_strjoin (separator, value, tdad_text_is_blank (rest) ? NULL : rest, NULL);

  return g_environ_setenv (variables, name, all, TRUE);
}
