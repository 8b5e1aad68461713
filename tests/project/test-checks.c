#include "project/tdad-checks.h"
#include "proof/tdad-check-config.h"
#include "stack/tdad-makefile.h"
#include "stack/tdad-scripts.h"

#include "../support/scratch.h"
#include "base/tdad-json.h"

static char *
describe (const char *folder, GPtrArray *(*list) (const TdadProject *))
{
  g_autofree char *root = g_build_filename (scratch_root (), folder, NULL);
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GPtrArray) checks = list (project);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++) {
    g_autofree char *line = tdad_check_dup_line (checks->pdata[i]);
    g_string_append_printf (text, "%s=%s; ", ((TdadCheck *)checks->pdata[i])->name, line);
  }
  return g_string_free (text, FALSE);
}

#define assert_checks(folder, list, wanted)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *found = describe (folder, list);                                              \
    g_assert_cmpstr (found, ==, wanted);                                                           \
  }                                                                                                \
  G_STMT_END

static void
test_side_effects (void)
{
  static const char *const unsafe[] = { "jest --watch",
                                        "jest --watchAll",
                                        "vitest watch",
                                        "tsc -w",
                                        "eslint . --fix",
                                        "prettier --write .",
                                        "prettier -w src",
                                        "biome check --apply .",
                                        "jest -u",
                                        "black .",
                                        "ruff format src",
                                        "cargo fmt",
                                        "vite build && gh-pages -d dist",
                                        "prisma migrate deploy && next build",
                                        "prisma db push && jest",
                                        "docker compose up -d",
                                        "tdad verify" };
  static const char *const safe[] = { "vitest",
                                      "jest --watchAll=false",
                                      "eslint . --fix-dry-run",
                                      "ruff check --no-fix .",
                                      "prettier -c src && tsc",
                                      "black --check .",
                                      "cargo fmt -- --check",
                                      "node --test test/deploy.test.js test/migrate/",
                                      "playwright test -c .tdad/playwright.config.js" };

  for (guint i = 0; i < G_N_ELEMENTS (unsafe); i++)
    if (!tdad_command_has_side_effects (unsafe[i]))
      g_test_fail_printf ("taken for safe: %s", unsafe[i]);
  for (guint i = 0; i < G_N_ELEMENTS (safe); i++)
    if (tdad_command_has_side_effects (safe[i]))
      g_test_fail_printf ("taken for unsafe: %s", safe[i]);
}

static void
test_steps (void)
{
  static const char *const cases[][2] = {
    { "pnpm test", "eslint .|prettier -c src|vitest run" },
    { "npm run unit", "npm run unit" },
    { "npm run alias", "npm run unit" },
    { "npm run hooked", "npm run hooked" },
    { "npm run moves", "npm run moves" },
    { "npm run quoted", "npm run quoted" },
    { "npm run unit -- --ci", "npm run unit -- --ci" },
    { "bun test", "bun test" },
    { "a && b || c", "a && b || c" },
    { "npm run circle", "npm run circle" },
  };
  g_autoptr (JsonObject) scripts = tdad_json_parse (
      "{\"test\": \"pnpm lint && vitest run\", \"lint\": \"eslint . && prettier -c src\","
      " \"unit\": \"jest\", \"alias\": \"npm run unit\", \"hooked\": \"a && b\","
      " \"prehooked\": \"c\", \"moves\": \"cd a && b\", \"quoted\": \"sh -c 'a && b'\","
      " \"circle\": \"npm run circle\"}",
      NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) steps = tdad_scripts_list_steps (scripts, cases[i][0]);
    g_autofree char *joined = g_strjoinv ("|", (GStrv)steps->pdata);
    g_assert_cmpstr (joined, ==, cases[i][1]);
  }
}

static void
test_scripts (void)
{
  scratch_write_json ("package.json", "{'scripts': {'test': 'jest --watch', 'test:ci': 'jest',"
                                      " 'lint': 'run-s lint:*', 'lint:js': 'eslint --fix .',"
                                      " 'typecheck': 'tsc', 'build': 'tsc', 'postbuild': 'vercel',"
                                      " 'dev': 'vite', 'format': 'prettier -w .'}}");
  assert_checks (NULL, tdad_checks_list,
                 "types=npm run typecheck; format=npx --no-install prettier --check .; test=npm "
                 "run test:ci; ");
  assert_checks (NULL, tdad_checks_list_left_out,
                 "build=npm run build; lint=npm run lint; test=npm test; ");

  scratch_write_json ("package.json", "{'scripts': {'test': 'echo Error: no test specified'}}");
  assert_checks (NULL, tdad_checks_list, "");
}

static void
test_read_only (void)
{
  static const char *const cases[][2] = {
    { "eslint --fix . && prettier -w src", "X eslint . && X prettier --check src" },
    { "biome lint --write --unsafe", "X biome lint" },
    { "jest --watchAll --silent", "X jest --silent" },
    { "vitest watch", "X vitest" },
    { "mocha -w test", "X mocha test" },
    { "jest --watch -w 2", "X jest -w 2" },
    { "jest --watch -u", NULL },
    { "eslint --fix . && git add .", NULL },
    { "sh lint.sh --fix", NULL },
    { "eslint --fix --watch .", NULL },
    { "prettier --write $FILES", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *command = tdad_command_dup_read_only (cases[i][0], "X");
    g_assert_cmpstr (command, ==, cases[i][1]);
  }

  scratch_write ("pnpm-lock.yaml", "");
  scratch_write_json ("package.json",
                      "{'scripts': {'types': 'tsc', 'lint': 'biome lint --write'}}");
  assert_checks (NULL, tdad_checks_list, "types=pnpm run types; lint=pnpm exec biome lint; ");
  assert_checks (NULL, tdad_checks_list_left_out, "");

  scratch_write_json ("package.json", "{'scripts': {'test': 'jest --watchAll'}}");
  assert_checks (NULL, tdad_checks_list, "test=pnpm exec jest; ");

  /* The check would vanish with its script, so agents may not change the script. */
  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_auto (GStrv) protected = tdad_check_config_list_parts (project);
  g_assert_true (g_strv_contains ((const char *const *)protected, "script:test"));
}

static void
test_setting (void)
{
  scratch_write_json ("package.json", "{'scripts': {'test': 'jest'}}");
  scratch_write_json (".tdad/config.json", "{'checks': {'mine': 'A=1 sh check', 'lint': 'x'}}");
  assert_checks (NULL, tdad_checks_list, "mine=A=1 sh check; lint=x; ");
  scratch_write_json (".tdad/config.json", "{'checks': {}}");
  assert_checks (NULL, tdad_checks_list, "");
  scratch_write_json (".tdad/config.json", "{'checks': null}");
  assert_checks (NULL, tdad_checks_list, "test=npm test; ");
}

static void
test_monorepo (void)
{
  scratch_write (".git/HEAD", "");
  scratch_write ("pnpm-lock.yaml", "");
  scratch_write (
      "pnpm-workspace.yaml",
      "packages:\r\n  - 'apps/*' # ours\r\n  - libs/**\r\n  - '!libs/old'\r\ncatalog:\r\n");
  scratch_write_json ("package.json",
                      "{'scripts': {'test': 'pnpm -r test', 'lint': 'turbo lint'}}");
  scratch_write_json ("apps/web/package.json",
                      "{'name': 'web', 'dependencies': {'ui': 'workspace:*'},"
                      " 'scripts': {'build': 'vite build', 'lint': 'sh lint.sh --fix'}}");
  scratch_write_json ("libs/a b/ui/package.json",
                      "{'name': 'ui', 'scripts': {'build': 'tsc', 'lint': 'eslint'}}");
  scratch_write_json ("libs/old/package.json", "{'scripts': {'build': 'tsc'}}");

  assert_checks ("apps/web", tdad_checks_list,
                 "build (libs/a b/ui)=cd '../../libs/a b/ui' && pnpm run build; "
                 "build (apps/web)=pnpm run build; "
                 "lint (libs/a b/ui)=cd '../../libs/a b/ui' && pnpm run lint; "
                 "test=cd ../.. && pnpm run test; ");
}

static void
test_makefile (void)
{
  const char *text = "TEST := x\n.PHONY: test lint\ntest check: unit build/app.o # all\n"
                     "\t$(MAKE) slow\n\nunit:\n# why\n\tgo test \\\n./...\nslow: ; sh slow\n"
                     "build/app.o:\n\tcc\nlint:\n\tgofmt -w .\n";
  g_autoptr (GPtrArray) recipes = tdad_makefile_list_recipes (text, "test");
  g_autofree char *joined = g_strjoinv ("|", (GStrv)recipes->pdata);

  g_assert_cmpstr (joined, ==, "go test  ./...|sh slow|$(MAKE) slow");
  g_assert_null (tdad_makefile_list_recipes (text, "TEST"));

  scratch_write ("Makefile", text);
  scratch_write ("go.mod", "module a\n");
  assert_checks (NULL, tdad_checks_list,
                 "build=go build -o /dev/null ./...; lint=go vet ./...; test=make test; ");
}

static void
test_python_and_rust (void)
{
  scratch_write (".venv/pyvenv.cfg", "");
  scratch_write (".venv/bin/ruff", "");
  scratch_write (".venv/bin/mypy", "");
  scratch_write ("pyproject.toml",
                 "[tool.ruff.lint]\n[tool.mypy]\r\nstrict = true\r\nfiles = []\n");
  assert_checks (NULL, tdad_checks_list,
                 "types=.venv/bin/python -m mypy; lint=.venv/bin/python -m ruff check --no-fix .; "
                 "test=.venv/bin/python -m pytest; ");

  scratch_write ("rust/Cargo.toml", "[workspace]\n");
  assert_checks ("rust", tdad_checks_list,
                 "build=cargo build; lint=cargo clippy --all-targets; format=cargo fmt --check; "
                 "test=cargo test --workspace --no-fail-fast; ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/checks/side-effects", test_side_effects);
  g_test_add_func ("/checks/steps", test_steps);
  g_test_add_func ("/checks/scripts", test_scripts);
  g_test_add_func ("/checks/read-only", test_read_only);
  g_test_add_func ("/checks/setting", test_setting);
  g_test_add_func ("/checks/monorepo", test_monorepo);
  g_test_add_func ("/checks/makefile", test_makefile);
  g_test_add_func ("/checks/python-and-rust", test_python_and_rust);
  return g_test_run ();
}
