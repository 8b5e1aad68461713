#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

static char *
dup_config (const TdadRunnerStart *start)
{
  static const char *const names[] = { "vitest.config.", "vite.config." };
  static const char *const endings[] = { "ts", "mts", "cts", "js", "mjs", "cjs" };

  if (start->config != NULL)
    return g_strdup (start->config);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    for (guint j = 0; j < G_N_ELEMENTS (endings); j++) {
      g_autofree char *name = g_strconcat (names[i], endings[j], NULL);
      g_autofree char *path = g_build_filename (start->home, name, NULL);
      if (tdad_file_exists (start->root, path))
        return g_steal_pointer (&path);
    }
  }
  return NULL;
}

/* Vite compiles a config together with what it imports, so the import has to be spelled out. */
static char *
format_config_import (const TdadRunnerStart *start)
{
  g_autofree char *config = dup_config (start);

  if (config == NULL)
    return g_strdup ("export default {};\n");

  g_autofree char *specifier = tdad_path_for_import (start->folder, config);
  g_autofree char *quoted = tdad_json_quote (specifier);
  return g_strdup_printf ("export { default } from %s;\n", quoted);
}

static gboolean
prepare (const TdadRunnerStart *start, GStrv *variables, GError **error)
{
  g_autofree char *path = g_build_filename (start->folder, "project-config.mjs", NULL);
  g_autofree char *import = format_config_import (start);

  /* Otherwise Vitest records a missing snapshot, and passes. */
  *variables = g_environ_setenv (*variables, "CI", "true", TRUE);
  return tdad_file_write_text (start->root, path, import, error);
}

static const char *
find_coverage_provider (const char *root)
{
  g_autofree char *v8 = tdad_node_package_find (root, "@vitest/coverage-v8", NULL);
  g_autofree char *istanbul = tdad_node_package_find (root, "@vitest/coverage-istanbul", NULL);

  return v8 != NULL ? "v8" : istanbul != NULL ? "istanbul" : NULL;
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  if (tdad_node_package_depends_on (package, "vite"))
    return _("it shares the project's Vite config");
  if (needs_compiling || tdad_node_package_depends_on (package, "react")
      || tdad_node_package_depends_on (package, "typescript"))
    return _("it runs TypeScript and JSX without further tools");
  return NULL;
}

const TdadRunnerKind tdad_runner_vitest = {
  .id = "vitest",
  .label = "Vitest",
  .language = &tdad_language_javascript,
  .package = "vitest",
  .signs = { .command = "\\bvitest\\b", .files = "^vitest\\.config\\.", .module = "vitest" },
  .tests = {
    .skeleton = "resources/skeletons/test-unit.in",
    .preamble = "import { describe, expect, it } from 'vitest';",
    .assertion = TDAD_ASSERTION_EXPECT,
  },
  .command = {
    .find = tdad_node_package_find_runner,
    .script = "vitest.mjs",
    .name = "vitest",
    .options = { "--run", "--config={run}/vitest-config.mjs" },
    .shares_process = TRUE,
    .resources = { "report.cjs", "vitest-config.mjs", "vitest-reporter.cjs", "vitest-setup.mjs",
                   "vitest-projects.cjs", "canary.cjs" },
    .prepare = prepare,
    .find_coverage_provider = find_coverage_provider,
  },
  .files = {
    .config = "vitest\\.[^/]*\\.([cm]?[jt]sx?|json)",
    .npm_packages = { "vitest", "@vitest/expect", "@vitest/runner" },
  },
  .collection = {
    .configs = "^vite(st)?\\.(config|workspace)\\.",
    .narrows = "\\b(include|dir|projects)\\s*:",
    .remedy = "test: { exclude: [...configDefaults.exclude, '.tdad/**'] }",
  },
  .guard = {
    .recommend = recommend,
    .commands = { "{manager} test", "npx vitest" },
    .script = "vitest run --bail=1 --reporter=dot",
    .coverage_script = "vitest run --coverage --coverage.thresholds.lines={percent} "
                       "--coverage.thresholds.branches={percent}",
    .coverage_package = "@vitest/coverage-v8",
    .example_path = "test/example.test.mjs",
    .example = "import { expect, test } from 'vitest';\n"
               "\n"
               "// Replace this with a test that imports your code, calls it and checks the "
               "result.\n"
               "test('the test runner works', () => {\n"
               "  expect([3, 1, 2].sort()).toEqual([1, 2, 3]);\n"
               "});\n",
  },
};
