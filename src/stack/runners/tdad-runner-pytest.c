#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-environment.h"
#include "process/tdad-search-path.h"
#include "stack/tdad-package-manager.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

#define QUICK_OPTIONS "-q -x --tb=short"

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

static GStrv
find_command (const TdadRunnerKind *self, const char *root, GError **error)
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
  tdad_fail_cannot_run (error, "%s",
                        _("neither pytest nor python3 is on PATH; install both (on Debian or "
                          "Ubuntu: `sudo apt install python3-pytest`)"));
  return NULL;
}

/* Our plug-in is in the run's folder. */
static gboolean
prepare (const TdadRunnerStart *start, GStrv *variables, GError **error)
{
  g_autofree char *folder = g_build_filename (start->root, start->folder, NULL);

  *variables = tdad_environment_prepend (*variables, "PYTHONPATH", ":", folder);
  return TRUE;
}

static gboolean
find_for_guard (const char *root, const char *package, char **command)
{
  g_autofree char *folder = g_build_filename (root, package, NULL);
  /* The packages of a workspace share the environment at its root. */
  gboolean shares = tdad_python_find_environment (folder) == NULL;
  g_auto (GStrv) pytest = find_command (NULL, shares ? root : folder, NULL);

  if (pytest == NULL)
    return FALSE;

  g_autofree char *program = g_shell_quote (pytest[0]);
  *command = g_strconcat (program, pytest[1] != NULL ? " -m pytest" : "", NULL);
  return TRUE;
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the code is mostly Python");
}

/* The first of pytest's or coverage.py's places for settings that has @section. */
static const char *
find_settings (const char *root, const char *section)
{
  static const char *const files[] = { "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini" };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *text = tdad_file_read_text (root, files[i], NULL);
    if (text != NULL && g_regex_match_simple (section, text, G_REGEX_MULTILINE, 0))
      return files[i];
  }
  return NULL;
}

static gboolean
set_up_coverage (TdadRunnerSetup *setup, GError **error)
{
  const char *settings = tdad_file_exists (setup->root, ".coveragerc")
                             ? ".coveragerc"
                             : find_settings (setup->root, "^\\[(tool\\.)?coverage");
  g_autofree char *percent = g_strdup_printf ("%u", setup->coverage_percent);
  g_autofree char *text = g_strdup_printf ("[report]\nfail_under = %s\n", percent);

  tdad_runner_setup_advise (setup, "%s",
                            _("With pytest-cov installed, `pytest --cov` checks coverage."));
  if (settings == NULL)
    return tdad_runner_setup_write (setup, ".coveragerc", text, _("the coverage threshold"),
                                    error);
  tdad_runner_setup_advise (
      setup, _("%s was left alone. To set the threshold, add `fail_under = %s` to it."), settings,
      percent);
  return TRUE;
}

static gboolean
set_up (TdadRunnerSetup *setup, GError **error)
{
  const char *settings = find_settings (setup->root, "^\\[(tool[.:])?pytest");
  g_auto (GStrv) pytest = find_command (NULL, setup->root, NULL);
  const char *environment = tdad_python_find_environment (setup->root);
  g_autofree char *text
      = g_strdup_printf ("[pytest]\naddopts = " QUICK_OPTIONS "\npythonpath = .%s\n",
                         tdad_file_exists (setup->root, "src") ? " src" : "");

  if (pytest == NULL || (environment == NULL && pytest[1] != NULL))
    tdad_runner_setup_advise (setup, _("Install pytest: `%s%s -m pip install pytest`"),
                              environment != NULL ? environment : "",
                              environment != NULL ? "/bin/python" : "python3");
  if (settings == NULL) {
    if (!tdad_runner_setup_write (setup, "pytest.ini", text,
                                  _("short output, and a stop at the first failure"), error))
      return FALSE;
  } else if (find_settings (setup->root, QUICK_OPTIONS) == NULL) {
    tdad_runner_setup_advise (setup,
                              _("%s was left alone. For short output, add `%s` to its addopts."),
                              settings, QUICK_OPTIONS);
  }
  return setup->coverage_percent == 0 || set_up_coverage (setup, error);
}

const TdadRunnerKind tdad_runner_pytest = {
  .id = "pytest",
  .label = "pytest",
  .language = &tdad_language_python,
  .signs = {
    .command = "\\bpytest\\b",
    .files = "^(pytest\\.ini|conftest\\.py|pyproject\\.toml|setup\\.(py|cfg)|tox\\.ini|Pipfile|"
             "requirements.*\\.txt|test_.*\\.py|.*_test\\.py)$",
  },
  .tests = {
    .file = "test_{name}.py",
    .skeleton = "resources/skeletons/test-python.in",
    .prompt_flag = "isPython",
  },
  .command = {
    .find = find_command,
    .name = "pytest",
    .options = { "-p", "tdad_pytest", "-o", "cache_dir={run}/cache", "-o",
                 "enable_assertion_pass_hook=true", "--maxfail=0", "--tb=short", "./{file}" },
    .resources = { "tdad_pytest.py", "tdad_checkouts.py", "tdad_canary.py" },
    .prepare = prepare,
    .missing_output = "No module named pytest",
    .missing_advice = N_("pytest is not installed; run `python3 -m pip install pytest`"),
  },
  .files = {
    .config = "(conftest|pytest)\\.py|\\.?pytest\\.(ini|toml)",
    .python_package = "_pytest",
  },
  .guard = {
    .find = find_for_guard,
    .recommend = recommend,
    .commands = { "pytest", "python3 -m pytest" },
    .set_up = set_up,
    .example_path = "tests/test_example.py",
    .example = "# Replace this with a test that imports your code, calls it and checks the "
               "result.\n"
               "def test_the_test_runner_works():\n"
               "    assert sorted([3, 1, 2]) == [1, 2, 3]\n",
  },
};
