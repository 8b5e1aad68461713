#include "runner/tdad-runner-command.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-search-path.h"
#include "project/tdad-runner-kind.h"
#include "runner/tdad-environment.h"
#include "runner/tdad-python.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

static const struct {
  const char *script; /* in its package */
  const char *resources[5];
  const char *options[14]; /* `{run}` is the run's folder */
} runners[] = {
  [TDAD_RUNNER_PLAYWRIGHT] = { "cli.js" },
  [TDAD_RUNNER_JEST] = { "bin/jest.js",
                         { "report.cjs", "jest-config.cjs", "jest-reporter.cjs" },
                         { "--config={run}/jest-config.cjs", "--ci", "--runInBand", "--forceExit",
                           "--no-watchman", "--runTestsByPath", "./{file}" } },
  [TDAD_RUNNER_VITEST]
  = { "vitest.mjs",
      { "report.cjs", "vitest-config.mjs", "vitest-reporter.cjs", "vitest-setup.mjs" },
      { "--run", "--config={run}/vitest-config.mjs" } },
  /* Unlike the last argument, `--file` is not subject to the config's `ignore`. */
  [TDAD_RUNNER_MOCHA]
  = { "bin/mocha.js",
      { "report.cjs", "mocha-reporter.cjs" },
      { "--require={run}/mocha-reporter.cjs", "--reporter={run}/mocha-reporter.cjs",
        "--forbid-only", "--exit", "--no-bail", "--no-parallel", "--no-watch", "--file=./{file}",
        "./{file}" } },
  [TDAD_RUNNER_NODE]
  = { NULL,
      { "report.cjs", "node-reporter.cjs" },
      { "--require={run}/node-reporter.cjs", "--test-reporter=./{folder}/node-reporter.cjs",
        "--test-reporter-destination=stderr", "--test-reporter=spec",
        "--test-reporter-destination=stdout", "--enable-source-maps", "./{file}" } },
  [TDAD_RUNNER_PYTEST]
  = { NULL,
      { "tdad_pytest.py", "tdad_checkouts.py" },
      { "-p", "tdad_pytest", "-o", "cache_dir={run}/cache", "-o", "enable_assertion_pass_hook=true",
        "--maxfail=0", "--tb=short", "./{file}" } },
  [TDAD_RUNNER_JUNIT] = { NULL },
};

/* In a monorepo, packages are installed further up. */
static char *
find_in_package (const char *root, const char *package, const char *path)
{
  g_autofree char *file = g_build_filename ("node_modules", package, path, NULL);
  g_autofree char *home = tdad_file_find_upwards (root, file);

  return home != NULL ? g_build_filename (home, file, NULL) : NULL;
}

static gboolean
package_mentions (const char *root, const char *pattern)
{
  g_autofree char *package = tdad_file_read_text (root, "package.json", NULL);

  return package != NULL && g_regex_match_simple (pattern, package, 0, 0);
}

/* Not through npx, which takes longer than a short test does. */
static GStrv
find_with_node (const char *root, TdadRunnerKind kind, GError **error)
{
  const char *package = tdad_runner_kind_get_package (kind);
  g_autofree char *node = tdad_search_path_find ("node");
  g_autofree char *script
      = package != NULL ? find_in_package (root, package, runners[kind].script) : NULL;

  if (node == NULL) {
    tdad_fail_cannot_run (error, "%s", _("Node.js is not on PATH; install it to run the tests"));
    return NULL;
  }
  if (package == NULL || script != NULL)
    return g_strdupv (
        (char *[]){ node, script, kind == TDAD_RUNNER_PLAYWRIGHT ? "test" : NULL, NULL });

  g_autofree char *declared = g_strdup_printf ("\"%s\"\\s*:\\s*\"", package);
  const TdadPackageManager *manager = tdad_package_manager_get (root, "");
  g_autofree char *mend = package_mentions (root, declared)
                              ? g_strconcat (manager->name, " install", NULL)
                              : g_strjoin (" ", manager->add, package, NULL);
  tdad_fail_cannot_run (error, _("%s is not installed in this project; run `%s`"),
                        tdad_runner_kind_get_label (kind), mend);
  return NULL;
}

static gboolean
check_junit_command (const char *command, GError **error)
{
  if (command == NULL || strstr (command, "{report}") == NULL)
    return tdad_fail_cannot_run (
        error,
        _("%s: set test.command to a command that runs {file} and writes JUnit XML to {report}"),
        TDAD_CONFIG_FILE);
  return TRUE;
}

static GStrv
parse_command (const char *command, GError **error)
{
  g_auto (GStrv) argv = NULL;

  if (!g_shell_parse_argv (command, NULL, &argv, error)) {
    g_prefix_error (error, "%s: test.command: ", TDAD_CONFIG_FILE);
    return NULL;
  }
  for (guint i = 0; argv[i] != NULL; i++) {
    if (g_regex_match_simple ("^(\\|\\|?|&&|;|2?>.*)$", argv[i], 0, 0)) {
      tdad_fail_cannot_run (error,
                            _("%s: test.command runs without a shell; put “%s” in a script, or "
                              "inside `sh -c '…'`"),
                            TDAD_CONFIG_FILE, argv[i]);
      return NULL;
    }
  }
  return g_steal_pointer (&argv);
}

GStrv
tdad_runner_find_command (const TdadProject *project, GError **error)
{
  TdadRunnerKind kind = tdad_config_get_runner (project->config);
  const char *command = project->config->test_command;

  if (kind == TDAD_RUNNER_JUNIT && !check_junit_command (command, error))
    return NULL;
  if (command != NULL)
    return parse_command (command, error);
  return kind == TDAD_RUNNER_PYTEST ? tdad_python_find_pytest (project->root, error)
                                    : find_with_node (project->root, kind, error);
}

static const char *
find_coverage_provider (const char *root)
{
  g_autofree char *v8 = find_in_package (root, "@vitest/coverage-v8", NULL);
  g_autofree char *istanbul = find_in_package (root, "@vitest/coverage-istanbul", NULL);

  return v8 != NULL ? "v8" : istanbul != NULL ? "istanbul" : NULL;
}

gboolean
tdad_runner_can_cover (const TdadProject *project)
{
  TdadRunnerKind kind = tdad_config_get_runner (project->config);

  return kind == TDAD_RUNNER_JEST
         || (kind == TDAD_RUNNER_VITEST && find_coverage_provider (project->root) != NULL);
}

static gboolean
write_into (const char *root, const char *folder, const char *name, const char *text,
            GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return tdad_file_write_text (root, path, text, error);
}

/* Vite compiles a config together with what it imports, so the import has to be spelled out. */
static char *
format_vitest_import (const char *root, const char *folder)
{
  static const char *const names[] = { "vitest.config.", "vite.config." };
  static const char *const endings[] = { "ts", "mts", "cts", "js", "mjs", "cjs" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    for (guint j = 0; j < G_N_ELEMENTS (endings); j++) {
      g_autofree char *path = g_strconcat (names[i], endings[j], NULL);
      g_autofree char *specifier = tdad_path_for_import (folder, path);
      if (tdad_file_exists (root, path))
        return g_strdup_printf ("export { default } from '%s';\n", specifier);
    }
  }
  return g_strdup ("export default {};\n");
}

/* See resources/runners/report.cjs. */
static char *
format_plan (const char *root, const char *file, const char *covered_tests)
{
  g_autoptr (JsonObject) plan = json_object_new ();
  g_autofree char *absolute = g_build_filename (root, file, NULL);

  json_object_set_string_member (plan, "root", root);
  json_object_set_string_member (plan, "file", absolute);
  json_object_set_string_member (plan, "coveredTests", covered_tests);
  json_object_set_string_member (plan, "coverageProvider", find_coverage_provider (root));
  return tdad_json_format (plan);
}

static gboolean
write_scripts (const char *root, TdadRunnerKind kind, const char *folder, GError **error)
{
  for (const char *const *name = runners[kind].resources; *name != NULL; name++) {
    g_autofree char *resource = g_strconcat ("resources/runners/", *name, NULL);
    if (!write_into (root, folder, *name, tdad_resource_get_text (resource), error))
      return FALSE;
  }

  g_autofree char *import = kind == TDAD_RUNNER_VITEST ? format_vitest_import (root, folder) : NULL;
  return import == NULL || write_into (root, folder, "project-config.mjs", import, error);
}

static void
add_variables (const TdadProject *project, TdadRunnerKind kind, const char *run, GStrv *variables)
{
  /* A project that compiles its modules to CommonJS would lose the `jest` global to this option. */
  if (kind == TDAD_RUNNER_JEST
      && (package_mentions (project->root, "experimental-vm-modules")
          || (project->is_esm && !package_mentions (project->root, "babel|ts-jest|swc/jest"))))
    *variables
        = tdad_environment_prepend (*variables, "NODE_OPTIONS", " ", "--experimental-vm-modules");
  /* Otherwise it records a missing snapshot, and passes. */
  if (kind == TDAD_RUNNER_VITEST)
    *variables = g_environ_setenv (*variables, "CI", "true", TRUE);
  if (kind == TDAD_RUNNER_PYTEST)
    *variables = tdad_environment_prepend (*variables, "PYTHONPATH", ":", run);
}

GStrv
tdad_runner_prepare (const TdadProject *project, const char *folder, const char *file,
                     const char *covered_tests, GStrv *variables, GError **error)
{
  TdadRunnerKind kind = tdad_config_get_runner (project->config);
  g_auto (GStrv) command = tdad_runner_find_command (project, error);
  g_autofree char *plan = format_plan (project->root, file, covered_tests);
  g_autofree char *run = g_build_filename (project->root, folder, NULL);
  g_autofree char *report = g_build_filename (run, TDAD_JUNIT_FILE, NULL);

  if (command == NULL || !write_into (project->root, folder, "plan.json", plan, error)
      || !write_scripts (project->root, kind, folder, error))
    return NULL;

  GPtrArray *argv = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (char **part = command; *part != NULL; part++)
    if (kind != TDAD_RUNNER_NODE || !g_str_equal (*part, "--test"))
      g_ptr_array_add (argv, tdad_text_fill (*part, "file", file, "report", report, NULL));
  for (const char *const *option = runners[kind].options; *option != NULL; option++)
    g_ptr_array_add (argv,
                     tdad_text_fill (*option, "file", file, "run", run, "folder", folder, NULL));
  add_variables (project, kind, run, variables);
  return (GStrv)g_ptr_array_free (argv, FALSE);
}
