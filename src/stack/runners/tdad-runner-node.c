#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the code is plain JavaScript, and it comes with Node.js");
}

const TdadRunnerKind tdad_runner_node = {
  .id = "node",
  .label = "node --test",
  .language = &tdad_language_javascript,
  .signs = { .command = "\\b(node|tsx)\\b[^&|;]* --test\\b", .module = "node:test" },
  .tests = {
    .skeleton = "resources/skeletons/test-unit.in",
    .preamble = "import assert from 'node:assert/strict';\n"
                "import { describe, it } from 'node:test';",
    .commonjs_preamble = "const assert = require('node:assert/strict');\n"
                         "const { describe, it } = require('node:test');",
    .assertion = TDAD_ASSERTION_ASSERT,
    .hides_missing_assertions = TRUE,
  },
  .command = {
    .find = tdad_node_package_find_runner,
    .dropped = "--test",
    .options = { "--require={run}/node-reporter.cjs",
                 "--test-reporter=./{folder}/node-reporter.cjs",
                 "--test-reporter-destination=stderr", "--test-reporter=spec",
                 "--test-reporter-destination=stdout", "--enable-source-maps", "./{file}" },
    .resources = { "report.cjs", "node-reporter.cjs", "canary.cjs" },
  },
  .guard = {
    .recommend = recommend,
    .name = "node --test",
    .commands = { "{manager} test", "node --test" },
    .script = "node --test --test-reporter=dot",
    .coverage_script = "c8 --check-coverage --lines {percent} --branches {percent} node --test",
    .coverage_package = "c8",
    .example_path = "test/example.test.mjs",
    .example = "import assert from 'node:assert/strict';\n"
               "import { test } from 'node:test';\n"
               "\n"
               "// Replace this with a test that imports your code, calls it and checks the "
               "result.\n"
               "test('the test runner works', () => {\n"
               "  assert.deepEqual([3, 1, 2].sort(), [1, 2, 3]);\n"
               "});\n",
  },
};
