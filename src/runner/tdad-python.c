#include "runner/tdad-python.h"

#include "base/tdad-file.h"
#include "process/tdad-environment.h"
#include "project/tdad-config-runner.h"

static gboolean
has_python (const TdadProject *project)
{
  static const char *const signs[] = { "pyproject.toml", "setup.py", "requirements.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (tdad_file_exists (project->root, signs[i]))
      return TRUE;
  return tdad_config_get_runner (project->config)->language == &tdad_language_python
         || tdad_python_find_environment (project->root) != NULL;
}

GStrv
tdad_python_dup_variables (const TdadProject *project)
{
  const char *environment = tdad_python_find_environment (project->root);
  g_autofree char *source = g_build_filename (project->root, "src", NULL);
  GStrv variables = g_new0 (char *, 1);

  if (!has_python (project))
    return variables;
  /* The modules in a package called `src` would hide the standard ones of the same names. */
  if (tdad_file_exists (project->root, "src") && !tdad_file_exists (source, "__init__.py"))
    variables = tdad_environment_prepend (variables, "PYTHONPATH", ":", source);
  variables = tdad_environment_prepend (variables, "PYTHONPATH", ":", project->root);
  /* Python takes its cache for current after an edit within the same second that keeps the size. */
  variables = g_environ_setenv (variables, "PYTHONDONTWRITEBYTECODE", "1", TRUE);
  if (environment == NULL)
    return variables;

  g_autofree char *home = g_build_filename (project->root, environment, NULL);
  g_autofree char *programs = g_build_filename (home, "bin", NULL);
  variables = g_environ_setenv (variables, "VIRTUAL_ENV", home, TRUE);
  return tdad_environment_prepend (variables, "PATH", ":", programs);
}
