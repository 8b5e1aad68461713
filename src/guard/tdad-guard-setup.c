#include "guard/tdad-guard-setup.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-settings-file.h"
#include "guard/tdad-stack-survey.h"
#include "project/tdad-config.h"
#include "runner/tdad-python.h"
#include <glib/gi18n.h>

#define PYTEST_OPTIONS "-q -x --tb=short"

typedef struct {
  TdadSetup *setup;
  const char *root;
  const TdadSetupRequest *request;
  TdadStackSurvey survey;
  JsonObject *recipe; /* the runner's, from resources/guard/runners.json */
  char percent[4];
} Work;

#define NOTE(list, ...) g_ptr_array_add (list, g_strdup_printf (__VA_ARGS__))

static gboolean
write_new (Work *work, const char *path, const char *text, const char *purpose, GError **error)
{
  if (tdad_file_exists (work->root, path))
    return TRUE;
  NOTE (work->setup->done, "%s: %s", path, purpose);
  return work->request->is_dry_run || tdad_file_write_text (work->root, path, text, error);
}

static void
set_script (Work *work, JsonObject *scripts, const char *name, const char *command)
{
  const char *old = tdad_json_get_string (scripts, name);

  if (old == NULL || strstr (old, "no test specified") != NULL) {
    json_object_set_string_member (scripts, name, command);
    NOTE (work->setup->done, _("package.json: the script “%s” runs `%s`"), name, command);
  } else if (!g_str_equal (old, command)) {
    NOTE (work->setup->advice, _("The script “%s” was left alone. It could be `%s`."), name,
          command);
  }
}

static void
advise_package (Work *work, const char *package)
{
  const char *manager = work->survey.package_manager;
  g_autofree char *folder = g_build_filename ("node_modules", package, NULL);

  if (package != NULL && !tdad_file_exists (work->root, folder))
    NOTE (work->setup->advice, _("Install %s: `%s %s -D %s`"), package, manager,
          g_str_equal (manager, "npm") ? "install" : "add", package);
}

static gboolean
set_up_javascript (Work *work, GError **error)
{
  g_autoptr (TdadSettingsFile) package
      = tdad_settings_file_open (work->root, "package.json", error);
  JsonObject *scripts = package != NULL ? tdad_settings_file_ensure_object (package, package->json,
                                                                            "scripts", error)
                                        : NULL;
  const char *script = tdad_json_get_string (work->recipe, "script");
  const char *old = tdad_json_get_string (scripts, "test");
  gboolean has_own
      = old != NULL && !g_str_equal (old, script) && !strstr (old, "no test specified");
  g_autofree char *coverage = tdad_text_fill (tdad_json_get_string (work->recipe, "coverageScript"),
                                              "percent", work->percent, NULL);

  if (scripts == NULL)
    return FALSE;
  set_script (work, scripts, has_own ? "test:quick" : "test", script);
  advise_package (work, tdad_json_get_string (work->recipe, "package"));
  if (work->request->coverage_percent > 0) {
    set_script (work, scripts, "test:coverage", coverage);
    advise_package (work, tdad_json_get_string (work->recipe, "coveragePackage"));
  }
  return work->request->is_dry_run || tdad_settings_file_save (package, error);
}

/* The first of pytest's or coverage.py's places for settings that has @section. */
static const char *
find_python_settings (const char *root, const char *section)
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
set_up_python_coverage (Work *work, GError **error)
{
  const char *settings = tdad_file_exists (work->root, ".coveragerc")
                             ? ".coveragerc"
                             : find_python_settings (work->root, "^\\[(tool\\.)?coverage");
  g_autofree char *text = g_strdup_printf ("[report]\nfail_under = %s\n", work->percent);

  NOTE (work->setup->advice, "%s",
        _("With pytest-cov installed, `pytest --cov` checks coverage."));
  if (settings == NULL)
    return write_new (work, ".coveragerc", text, _("the coverage threshold"), error);
  NOTE (work->setup->advice, _("%s was left alone. The threshold there is `fail_under = %s`."),
        settings, work->percent);
  return TRUE;
}

static gboolean
set_up_python (Work *work, GError **error)
{
  const char *settings = find_python_settings (work->root, "^\\[(tool[.:])?pytest");
  g_auto (GStrv) pytest = tdad_python_find_pytest (work->root, NULL);
  const char *environment = tdad_python_find_environment (work->root);
  g_autofree char *text
      = g_strdup_printf ("[pytest]\naddopts = " PYTEST_OPTIONS "\npythonpath = .%s\n",
                         tdad_file_exists (work->root, "src") ? " src" : "");

  if (pytest == NULL || (environment == NULL && pytest[1] != NULL))
    NOTE (work->setup->advice, _("Install pytest: `%s%s -m pip install pytest`"),
          environment != NULL ? environment : "", environment != NULL ? "/bin/python" : "python3");
  if (settings == NULL) {
    if (!write_new (work, "pytest.ini", text, _("short output, and a stop at the first failure"),
                    error))
      return FALSE;
  } else if (find_python_settings (work->root, PYTEST_OPTIONS) == NULL) {
    NOTE (work->setup->advice, _("%s was left alone. Its addopts could have `%s`."), settings,
          PYTEST_OPTIONS);
  }
  return work->request->coverage_percent == 0 || set_up_python_coverage (work, error);
}

static gboolean
configure (Work *work, GError **error)
{
  const char *runner = work->setup->runner;

  if (work->request->coverage_percent > 0 && !json_object_has_member (work->recipe, "example"))
    return tdad_fail_invalid (error, _("setup cannot add coverage thresholds for %s"), runner);
  if (g_str_equal (runner, "go")) {
    NOTE (
        work->setup->advice, "%s",
        _("There is nothing to configure. `go test -failfast ./...` stops at the first failure."));
    return TRUE;
  }
  if (g_str_equal (runner, "junit")) {
    NOTE (
        work->setup->advice,
        _("In %s, set test.runner to “junit”, and test.command to a command that runs {file} and "
          "writes JUnit XML to {report}."),
        TDAD_CONFIG_FILE);
    return TRUE;
  }
  if (!(g_str_equal (runner, "pytest") ? set_up_python (work, error)
                                       : set_up_javascript (work, error)))
    return FALSE;
  if (work->request->coverage_percent == 0)
    NOTE (work->setup->advice, "%s",
          _("For coverage thresholds: `tdad guard setup --coverage 80`"));
  return work->survey.has_tests
         || write_new (work, tdad_json_get_string (work->recipe, "example"),
                       tdad_json_get_string (work->recipe, "exampleText"), _("an example test"),
                       error);
}

TdadSetup *
tdad_guard_set_up (const char *root, const TdadSetupRequest *request, GError **error)
{
  g_autoptr (JsonObject) recipes
      = tdad_json_parse (tdad_resource_get_text ("resources/guard/runners.json"), NULL);
  g_autoptr (TdadSetup) self = g_new0 (TdadSetup, 1);
  Work work = { self, root, request, .survey = tdad_stack_survey_take (root) };

  self->done = g_ptr_array_new_with_free_func (g_free);
  self->advice = g_ptr_array_new_with_free_func (g_free);
  self->runner = request->runner != NULL ? request->runner : work.survey.runner;
  self->reason = request->runner != NULL ? _("you chose it") : work.survey.reason;
  work.recipe = tdad_json_get_object (recipes, self->runner);
  g_snprintf (work.percent, sizeof work.percent, "%u", request->coverage_percent);
  if (work.recipe == NULL) {
    tdad_fail_invalid (error, _("the runner cannot be “%s”; it can be %s"), self->runner,
                       "vitest, jest, mocha, node, pytest, go, junit");
    return NULL;
  }
  return configure (&work, error) ? g_steal_pointer (&self) : NULL;
}

void
tdad_setup_free (TdadSetup *self)
{
  g_ptr_array_unref (self->done);
  g_ptr_array_unref (self->advice);
  g_free (self);
}

GStrv
tdad_guard_list_commands (const char *root)
{
  TdadStackSurvey survey = tdad_stack_survey_take (root);
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();
  g_autofree char *script = g_strconcat (survey.package_manager, " test", NULL);
  g_autofree char *direct = g_strconcat ("npx ", survey.runner, NULL);

  /* Not `tdad guard`, which would let the agent take the guard out. */
  g_strv_builder_add_many (commands, "tdad guard status", "tdad guard setup", "tdad run", NULL);
  if (g_str_equal (survey.runner, "pytest"))
    g_strv_builder_add_many (commands, "pytest", "python3 -m pytest", NULL);
  else if (g_str_equal (survey.runner, "go"))
    g_strv_builder_add (commands, "go test");
  else if (!g_str_equal (survey.runner, "junit"))
    g_strv_builder_add_many (commands, script,
                             g_str_equal (survey.runner, "node") ? "node --test" : direct, NULL);
  return g_strv_builder_end (commands);
}

char *
tdad_guard_find_setup_folder (const char *root, const char *here)
{
  g_autofree char *manifest = g_build_filename (here, "package.json", NULL);
  g_autofree char *package = tdad_pairing_find_package (root, manifest + strlen (root) + 1);

  return g_build_filename (root, package, NULL);
}
