#include "process/tdad-environment.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

static gboolean
prepare (const TdadRunnerStart *start, GStrv *variables, GError **error)
{
  g_autofree char *home = g_build_filename (start->root, start->home, NULL);
  const char *compilers = "babel|ts-jest|swc/jest";

  /* A project that compiles its modules to CommonJS would lose the `jest` global to this option. */
  if (tdad_node_package_mentions (home, "experimental-vm-modules")
      || (start->is_esm && !tdad_node_package_mentions (home, compilers)
          && !tdad_node_package_mentions (start->root, compilers)))
    *variables
        = tdad_environment_prepend (*variables, "NODE_OPTIONS", " ", "--experimental-vm-modules");
  return TRUE;
}

static const char *
find_coverage_provider (const char *root)
{
  return "jest";
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return tdad_node_package_depends_on (package, "react-native")
             ? _("React Native's tools are made for it")
             : NULL;
}

const TdadRunnerKind tdad_runner_jest = {
  .id = "jest",
  .label = "Jest",
  .language = &tdad_language_javascript,
  .package = "jest",
  .signs = { .command = "\\bjest\\b", .files = "^jest\\.config\\.", .module = "@jest/globals" },
  .tests = {
    .skeleton = "resources/skeletons/test-unit.in",
    .preamble = "/* global describe, expect, it */",
    .assertion = TDAD_ASSERTION_EXPECT,
  },
  .command = {
    .find = tdad_node_package_find_runner,
    .script = "bin/jest.js",
    .name = "jest",
    .options = { "--config={run}/jest-config.cjs", "--ci", "--runInBand", "--forceExit",
                 "--no-watchman", "--runTestsByPath", "{path}" },
    .shares_process = TRUE,
    .resources = { "report.cjs", "jest-config.cjs", "jest-reporter.cjs", "jest-sequencer.cjs",
                   "jest-setup.cjs", "canary.cjs" },
    .prepare = prepare,
    .find_coverage_provider = find_coverage_provider,
  },
  .files = {
    .config = "jest\\.[^/]*\\.([cm]?[jt]sx?|json)",
    .package_section = "jest",
    .npm_packages = { "jest", "jest-cli", "jest-circus", "expect" },
  },
  .collection = {
    .configs = "^(jest\\.config\\.|package\\.json$)",
    .narrows = "\\b(roots|rootDir|testMatch|testRegex|projects)\\b",
    .remedy = "testPathIgnorePatterns: ['/node_modules/', '/\\\\.tdad/']",
  },
  .guard = {
    .recommend = recommend,
    .commands = { "{manager} test", "npx jest" },
    .script = "jest --bail --silent --verbose=false",
    .coverage_script = "jest --coverage --coverageThreshold="
                       "'{\"global\":{\"lines\":{percent},\"branches\":{percent}}}'",
    .example_path = "test/example.test.js",
    .example = "// Replace this with a test that imports your code, calls it and checks the "
               "result.\n"
               "test('the test runner works', () => {\n"
               "  expect([3, 1, 2].sort()).toEqual([1, 2, 3]);\n"
               "});\n",
  },
};
