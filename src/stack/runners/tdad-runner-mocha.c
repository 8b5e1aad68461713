#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kind.h"

const TdadRunnerKind tdad_runner_mocha = {
  .id = "mocha",
  .label = "Mocha",
  .language = &tdad_language_javascript,
  .package = "mocha",
  .signs = { .command = "\\b_?mocha\\b", .files = "^\\.mocharc\\.", .module = "mocha" },
  .tests = {
    .skeleton = "resources/skeletons/test-unit.in",
    .preamble = "import assert from 'node:assert/strict';",
    .commonjs_preamble = "const assert = require('node:assert/strict');",
    .assertion = TDAD_ASSERTION_ASSERT,
    .hides_missing_assertions = TRUE,
  },
  .command = {
    .find = tdad_node_package_find_runner,
    .script = "bin/mocha.js",
    .name = "mocha",
    /* Unlike the last argument, `--file` is not subject to the config's `ignore`. */
    .options = { "--require={run}/mocha-reporter.cjs", "--reporter={run}/mocha-reporter.cjs",
                 "--config={config}", "--forbid-only", "--exit", "--no-bail", "--no-parallel", "--no-watch",
                 "--full-trace",
                 "--file=./{file}", "./{file}" },
    .resources = { "report.cjs", "mocha-reporter.cjs", "canary.cjs" },
  },
  .files = { .config = "\\.mocharc[^/]*", .package_section = "mocha", .npm_packages = { "mocha" } },
  .guard = {
    .commands = { "{manager} test", "npx mocha" },
    .script = "mocha --bail --reporter dot --ignore 'node_modules/**' "
              "'**/*.{test,spec}.{js,mjs,cjs}'",
    .coverage_script = "c8 --check-coverage --lines {percent} --branches {percent} npm test",
    .coverage_package = "c8",
    .example_path = "test/example.test.mjs",
    .example = "import assert from 'node:assert/strict';\n"
               "\n"
               "// Replace this with a test that imports your code, calls it and checks the "
               "result.\n"
               "it('the test runner works', () => {\n"
               "  assert.deepEqual([3, 1, 2].sort(), [1, 2, 3]);\n"
               "});\n",
  },
};
