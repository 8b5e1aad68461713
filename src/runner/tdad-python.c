#include "runner/tdad-python.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-search-path.h"
#include "project/tdad-runner-kind.h"
#include "runner/tdad-environment.h"
#include <glib/gi18n.h>

static gboolean
may_have_pytest (const char *root, const char *environment)
{
  g_autofree char *home = g_build_filename (root, environment, NULL);
  g_autofree char *settings = tdad_file_read_text (home, "pyvenv.cfg", NULL);
  g_autoptr (GPtrArray) versions = tdad_file_list (home, "lib");

  for (guint i = 0; i < versions->len; i++) {
    g_autofree char *path
        = g_build_filename ("lib", versions->pdata[i], "site-packages/pytest", NULL);
    if (tdad_file_exists (home, path))
      return TRUE;
  }
  return settings == NULL || strstr (settings, "include-system-site-packages = false") == NULL;
}

GStrv
tdad_python_find_pytest (const char *root, GError **error)
{
  static const char *const programs[] = { "pytest", "pytest-3" };
  const char *environment = tdad_python_find_environment (root);

  if (environment != NULL && !may_have_pytest (root, environment)) {
    tdad_fail_cannot_run (error,
                          _("pytest is not installed in %s; run `%s/bin/pip install pytest`"),
                          environment, environment);
    return NULL;
  }
  for (guint i = 0; environment == NULL && i < G_N_ELEMENTS (programs); i++) {
    g_autofree char *program = tdad_search_path_find (programs[i]);
    if (program != NULL)
      return g_strdupv ((char *[]){ program, NULL });
  }

  g_autofree char *python = environment != NULL
                                ? g_build_filename (root, environment, "bin/python", NULL)
                                : tdad_search_path_find ("python3");
  if (python != NULL)
    return g_strdupv ((char *[]){ python, "-m", "pytest", NULL });
  tdad_fail_cannot_run (error, "%s", _("neither pytest nor python3 is on PATH; install both"));
  return NULL;
}

static gboolean
has_python (const TdadProject *project)
{
  static const char *const signs[] = { "pyproject.toml", "setup.py", "requirements.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (tdad_file_exists (project->root, signs[i]))
      return TRUE;
  return tdad_config_get_runner (project->config) == TDAD_RUNNER_PYTEST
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
