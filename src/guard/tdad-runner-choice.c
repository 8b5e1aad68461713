#include "guard/tdad-runner-choice.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-source-kind.h"
#include "guard/tdad-test-text.h"
#include "runner/tdad-python.h"

#define CUCUMBER "node_modules/@cucumber/cucumber/bin/cucumber.js"

static gboolean
runs_javascript (TdadRunnerKind kind)
{
  return kind >= TDAD_RUNNER_JEST && kind <= TDAD_RUNNER_NODE;
}

gboolean
tdad_runner_find_in_package (const char *folder, TdadRunnerKind *kind)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  const char *script = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "test");

  if (script != NULL && tdad_runner_kind_from_command (script, kind) && runs_javascript (*kind))
    return TRUE;
  for (*kind = TDAD_RUNNER_JEST; *kind <= TDAD_RUNNER_MOCHA; (*kind)++)
    if (tdad_runner_kind_is_called_for (folder, package, *kind))
      return TRUE;
  return FALSE;
}

static gboolean
find_by_import (const char *text, TdadRunnerKind *kind)
{
  static const char *const modules[] = {
    [TDAD_RUNNER_PLAYWRIGHT] = "@playwright/test",
    [TDAD_RUNNER_JEST] = "@jest/globals",
    [TDAD_RUNNER_VITEST] = "vitest",
    [TDAD_RUNNER_MOCHA] = "mocha",
    [TDAD_RUNNER_NODE] = "node:test",
  };

  for (*kind = 0; *kind < G_N_ELEMENTS (modules); (*kind)++)
    if (tdad_test_text_imports (text, modules[*kind]))
      return TRUE;
  return FALSE;
}

/* In a monorepo, the runner may be that of a package further up. Takes @package. */
static char *
find_package_with_runner (const char *root, char *package, TdadRunnerKind *kind)
{
  g_autofree char *owned = package;
  g_autofree char *folder = g_build_filename (root, package, NULL);

  if (tdad_runner_find_in_package (folder, kind))
    return g_steal_pointer (&owned);
  return package[0] != '\0'
             ? find_package_with_runner (root, tdad_pairing_find_package (root, package), kind)
             : NULL;
}

static void
use_runner (TdadRunnerChoice *self, TdadRunnerKind kind, const char *package, const char *command)
{
  g_autofree char *old_package = self->package;

  self->type = kind == TDAD_RUNNER_PLAYWRIGHT ? TDAD_CHOICE_BROWSER : TDAD_CHOICE_RUNNER;
  self->kind = kind;
  self->package = g_strdup (package);
  self->command = g_strdup (command);
}

static void
choose_for_javascript (TdadRunnerChoice *self, const char *root, const TdadConfig *config,
                       const char *test)
{
  g_autofree char *text = tdad_file_read_text (root, test, NULL);
  TdadRunnerKind configured = tdad_config_get_runner (config);
  TdadRunnerKind imported = TDAD_RUNNER_NODE;
  TdadRunnerKind found = TDAD_RUNNER_NODE;
  gboolean imports = find_by_import (text, &imported);
  g_autofree char *package = find_package_with_runner (root, g_strdup (self->package), &found);
  gboolean has_inner_runner = package != NULL && package[0] != '\0';

  if (runs_javascript (configured) && (!imports || imported == configured) && !has_inner_runner)
    use_runner (self, configured, "", config->test_command);
  else if (package != NULL && (!imports || imported == found))
    use_runner (self, found, package, NULL);
  else if (imports)
    use_runner (self, imported, self->package, NULL);
}

static void
choose_for_python (TdadRunnerChoice *self, const char *root, const TdadConfig *config)
{
  g_autofree char *folder = g_build_filename (root, self->package, NULL);

  if (tdad_config_get_runner (config) == TDAD_RUNNER_PYTEST && config->test_command != NULL) {
    use_runner (self, TDAD_RUNNER_PYTEST, "", config->test_command);
    return;
  }

  /* The packages of a workspace share the environment at its root. */
  gboolean shares = tdad_python_find_environment (folder) == NULL;
  g_auto (GStrv) pytest = tdad_python_find_pytest (shares ? root : folder, NULL);
  g_autofree char *program = pytest != NULL ? g_shell_quote (pytest[0]) : NULL;
  g_autofree char *command
      = pytest != NULL ? g_strconcat (program, pytest[1] != NULL ? " -m pytest" : "", NULL) : NULL;
  if (command != NULL)
    use_runner (self, TDAD_RUNNER_PYTEST, self->package, command);
}

static void
choose_for_gherkin (TdadRunnerChoice *self, const char *root)
{
  g_autofree char *own = g_build_filename (root, self->package, CUCUMBER, NULL);
  g_autofree char *shared = g_build_filename (root, CUCUMBER, NULL);
  const char *script = g_file_test (own, G_FILE_TEST_EXISTS) ? own : shared;
  g_autofree char *quoted = g_shell_quote (script);
  g_autofree char *command
      = g_strconcat ("node ", quoted, " --format '\"junit\":\"{report}\"' {file}", NULL);

  if (g_file_test (script, G_FILE_TEST_EXISTS))
    use_runner (self, TDAD_RUNNER_JUNIT, self->package, command);
}

TdadRunnerChoice
tdad_runner_choose (const char *root, const TdadConfig *config, const char *test)
{
  TdadRunnerChoice self = { .package = tdad_pairing_find_package (root, test) };
  TdadLanguage language = tdad_language_of (test);
  gboolean has_junit
      = tdad_config_get_runner (config) == TDAD_RUNNER_JUNIT && config->test_command != NULL;

  if (language == TDAD_LANGUAGE_JAVASCRIPT)
    choose_for_javascript (&self, root, config, test);
  else if (language == TDAD_LANGUAGE_PYTHON && !has_junit)
    choose_for_python (&self, root, config);
  else if (language == TDAD_LANGUAGE_GHERKIN)
    choose_for_gherkin (&self, root);
  else if (language == TDAD_LANGUAGE_GO && !has_junit)
    self.type = TDAD_CHOICE_GO;
  if (self.type == TDAD_CHOICE_NONE && has_junit)
    use_runner (&self, TDAD_RUNNER_JUNIT, "", config->test_command);
  return self;
}

void
tdad_runner_choice_clear (TdadRunnerChoice *self)
{
  g_clear_pointer (&self->command, g_free);
  g_clear_pointer (&self->package, g_free);
}
