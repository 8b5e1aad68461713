#include "../support/scratch.h"
#include "guard/tdad-glob.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-runner-choice.h"
#include "guard/tdad-source-kind.h"
#include "project/tdad-problem.h"

static TdadConfig *
load_config (void)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  TdadConfig *config = tdad_config_load (scratch_root (), problems);

  g_assert_cmpuint (problems->len, ==, 0);
  return config;
}

static void
assert_pairs (const char *source, const char *expected)
{
  g_autoptr (TdadConfig) config = load_config ();
  g_autoptr (GPtrArray) tests = tdad_pairing_find_tests (scratch_root (), config, source);
  g_autofree char *found = g_strjoinv (" ", (GStrv)tests->pdata);

  g_assert_cmpstr (found, ==, expected);
}

static void
assert_suggests (const char *source, const char *expected)
{
  g_autoptr (TdadConfig) config = load_config ();
  g_autofree char *test = tdad_pairing_suggest_test (scratch_root (), config, source);

  g_assert_cmpstr (test, ==, expected);
  scratch_write (test, "");
  assert_pairs (source, expected);
}

static void
test_conventions (void)
{
  static const char *const pairs[][2] = {
    { "src/a.js", "src/a.test.js" },
    { "src/deep/er/b.js", "src/deep/er/b.spec.js" },
    { "src/c.js", "src/__tests__/c.test.js" },
    { "src/components/Hero.tsx", "src/__tests__/Hero.test.tsx" },
    { "src/Card.vue", "src/Card.spec.ts" },
    { "src/cart/d.js", "test/cart/d.test.js" },
    { "lib/e.mjs", "test/e.test.mjs" },
    { "packages/ui/src/x/f.ts", "packages/ui/tests/x/f.test.ts" },
    { "src/tool/src/g.js", "src/tool/test/g.test.js" },
    { "src/[id]/h (1).js", "src/[id]/h (1).test.js" },
    { "features/step_definitions/checkout.steps.js", "features/checkout.feature" },
    { "apps/a/features/step_definitions/pay/card.steps.ts", "apps/a/features/pay/card.feature" },
    { "shop/i.py", "shop/test_i.py" },
    { "shop/j.py", "shop/j_test.py" },
    { "src/shop/sub/k.py", "tests/test_k.py" },
    { "src/shop/sub/l.py", "tests/unit/sub/test_l.py" },
    { "pkg/m.go", "pkg/m_test.go" },
    { "lib/n.rb", "spec/n_spec.rb" },
    { "src/main/java/shop/O.java", "src/test/java/shop/OTest.java" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    assert_pairs (pairs[i][0], "");
    scratch_write (pairs[i][1], "");
    assert_pairs (pairs[i][0], pairs[i][1]);
  }
}

static void
test_namesakes (void)
{
  scratch_write ("src/a/util.test.js", "");
  scratch_write ("test/util.test.js", "");
  scratch_write ("src/util.js", "");
  scratch_write ("packages/one/package.json", "{}");
  scratch_write ("packages/two/test/util.test.js", "");

  assert_pairs ("src/util.js", "test/util.test.js");
  assert_pairs ("src/b/util.js", "");
  assert_pairs ("packages/one/util.js", "");
  assert_pairs ("src/tool/src/util.js", "");
}

static void
test_plain_names (void)
{
  scratch_write ("test/cart.js", "describe('cart', () => {\n  it('adds', () => {});\n});");
  scratch_write ("test/dates.js", "exports.today = () => 1;");

  assert_pairs ("lib/cart.js", "test/cart.js");
  assert_pairs ("lib/dates.js", "");
}

static void
test_suggestions (void)
{
  assert_suggests ("src/a.tsx", "src/a.test.tsx");
  assert_suggests ("src/B.vue", "src/B.test.js");
  assert_suggests ("pkg/c.go", "pkg/c_test.go");
  assert_suggests ("features/step_definitions/d.steps.js", "features/d.feature");
  assert_suggests ("src/main/java/E.java", "src/test/java/ETest.java");
  assert_suggests ("shop/f.py", "tests/test_f.py");
  assert_suggests ("src/cart/g.js", "tests/cart/g.test.js");
  assert_suggests ("src/build/i.js", "tests/build/i.test.js");
  scratch_write ("src/j.js", "");
  assert_suggests ("lib/j.js", "tests/lib/j.test.js");
  scratch_write ("web/src/__tests__/other.test.js", "");
  assert_suggests ("web/src/h.js", "web/src/__tests__/h.test.js");
}

static void
assert_kinds (TdadSourceKind kind, const char *paths)
{
  g_autoptr (TdadConfig) config = load_config ();
  g_auto (GStrv) each = g_strsplit (paths, " ", -1);

  for (char **path = each; *path != NULL; path++)
    if (tdad_source_kind_of (scratch_root (), config, *path) != kind)
      g_test_fail_printf ("%s is not of the kind %d", *path, kind);
}

static void
test_kinds (void)
{
  assert_kinds (TDAD_SOURCE_IMPLEMENTATION,
                "index.js src/config.js src/latest.js src/contest/a.ts src/build/a.js src/A.JS "
                "src/pages/Å/tests/index.tsx shop/testing.py main.go packages/a/src/docs/b.js "
                "features/step_definitions/a.steps.js");
  assert_kinds (TDAD_SOURCE_TEST,
                "a.test.js src/a.spec.tsx tests/test_a.py a_test.go features/a.feature");
  assert_kinds (TDAD_SOURCE_FREE,
                "README.md docs/conf.py package.json vite.config.ts .eslintrc.js src/a.css "
                "src/a.d.ts test/helpers.js src/__mocks__/a.js conftest.py shop/__init__.py "
                "dist/a.js packages/a/dist/b.js node_modules/a/a.test.js .github/a.js Makefile "
                ".tdad/workflows/a/a.test.js features/support/world.js");
}

static void
test_projects_own (void)
{
  scratch_write_json (TDAD_CONFIG_FILE,
                      "{'guard': {'pairs': {'app/**/*.js': 'checks/**/*Check.js', 'db/*.sql': "
                      "'checks/db.test.js'}, 'exempt': ['scripts/', '*.gen.ts', 'src/old/**']}}");

  assert_kinds (TDAD_SOURCE_FREE, "scripts/a/b.js scripts/Å.js src/x/api.gen.ts src/old/a/b.js");
  assert_kinds (TDAD_SOURCE_IMPLEMENTATION, "src/older/b.js db/a.sql");
  assert_suggests ("app/a/b/cart.js", "checks/a/b/cartCheck.js");
  assert_suggests ("app/top.js", "checks/topCheck.js");
  assert_suggests ("db/a.sql", "checks/db.test.js");
  g_assert_false (tdad_glob_matches ("a/*.js", "a/b/c.js"));
  g_assert_true (tdad_glob_matches ("[id]/*.js", "[id]/c.js"));
}

static void
assert_runner (const char *test, const char *expected)
{
  g_autoptr (TdadConfig) config = load_config ();
  g_auto (TdadRunnerChoice) choice = tdad_runner_choose (scratch_root (), config, test);
  g_autofree char *found = g_strdup_printf (
      "%s in /%s", choice.kind == NULL ? "none" : choice.kind->id, choice.package);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_runners (void)
{
  assert_runner ("src/a.test.js", "none in /");
  scratch_write ("src/b.test.js", "const { test } = require('node:test');");
  assert_runner ("src/b.test.js", "node in /");

  scratch_write_json ("package.json",
                      "{'devDependencies': {'@playwright/test': '1', 'jest': '1'}}");
  scratch_write_json ("web/package.json", "{'scripts': {'test': 'vitest run'}}");
  scratch_write_json ("api/package.json", "{}");
  assert_runner ("src/a.test.js", "jest in /");
  assert_runner ("src/b.test.js", "node in /");
  assert_runner ("web/src/a.test.js", "vitest in /web");
  assert_runner ("api/src/a.test.js", "jest in /");

  scratch_write_json (TDAD_CONFIG_FILE, "{'test': {'runner': 'junit', 'command': 'x {report}'}}");
  assert_runner ("spec/a_spec.rb", "junit in /");
  assert_runner ("a_test.go", "junit in /");
  assert_runner ("test_a.py", "junit in /");
  assert_runner ("features/a.feature", "junit in /");
  assert_runner ("src/a.test.js", "jest in /");
  scratch_write ("node_modules/@cucumber/cucumber/bin/cucumber.js", "");
  assert_runner ("features/a.feature", "cucumber in /");

  scratch_write_json (TDAD_CONFIG_FILE,
                      "{'test': {'runner': 'pytest', 'command': 'uv run pytest'}}");
  assert_runner ("api/test_a.py", "pytest in /");
  assert_runner ("api/a_test.go", "go in /api");
  scratch_write ("api/.venv/bin/python", "");
  scratch_write_json (TDAD_CONFIG_FILE, "{'test': {'runner': 'pytest'}}");
  assert_runner ("api/test_a.py", "pytest in /api");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/pairing/conventions", test_conventions);
  g_test_add_func ("/pairing/namesakes", test_namesakes);
  g_test_add_func ("/pairing/plain-names", test_plain_names);
  g_test_add_func ("/pairing/suggestions", test_suggestions);
  g_test_add_func ("/pairing/kinds", test_kinds);
  g_test_add_func ("/pairing/projects-own", test_projects_own);
  g_test_add_func ("/pairing/runners", test_runners);
  return g_test_run ();
}
