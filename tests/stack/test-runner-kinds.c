#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-kinds.h"

static const char *
get_id (const TdadRunnerKind *kind)
{
  return kind != NULL ? kind->id : "none";
}

static void
test_detection (void)
{
  static const struct {
    const char *package; /* package.json, with ' for "; may be NULL */
    const char *file;    /* an empty file; may be NULL */
    const char *for_features;
    const char *for_unit_tests; /* in JavaScript */
  } cases[] = {
    { NULL, NULL, "playwright", "none" },
    { "{}", NULL, "playwright", "none" },
    { "not JSON", "jest.config.js", "jest", "jest" },
    { "{'devDependencies': {'vitest': '1'}}", NULL, "vitest", "vitest" },
    { "{'dependencies': {'mocha': '1'}}", NULL, "mocha", "mocha" },
    { "{'peerDependencies': {'mocha': '1'}}", NULL, "playwright", "none" },
    { NULL, ".mocharc.yml", "mocha", "mocha" },
    /* The script shows what is in use. */
    { "{'scripts': {'test': 'vitest run'}, 'devDependencies': {'jest': '1'}}", NULL, "vitest",
      "vitest" },
    { "{'scripts': {'test': 'tsx --test'}}", "jest.config.js", "node", "node" },
    { "{'scripts': {'test': 'make check'}}", "vitest.config.ts", "vitest", "vitest" },
    { "{'scripts': {'test': 'pytest'}}", "jest.config.js", "pytest", "jest" },
    /* Features get Playwright wherever it is, but unit tests never do. */
    { "{'scripts': {'test': 'jest'}, 'devDependencies': {'@playwright/test': '1'}}", NULL,
      "playwright", "jest" },
    { "{'scripts': {'test': 'playwright test'}}", "vitest.config.ts", "playwright", "vitest" },
    { "{'scripts': {'test': 'jest'}}", ".tdad/tdad-fixtures.js", "playwright", "jest" },
    { NULL, "requirements-dev.txt", "pytest", "none" },
    { "{'devDependencies': {'jest': '1'}}", "pyproject.toml", "jest", "jest" },
    { NULL, "cart_test.py", "pytest", "none" },
    { NULL, "go.mod", "go", "none" },
    { NULL, "go.work", "go", "none" },
    { NULL, "Cargo.toml", "cargo", "none" },
    /* Only the guard can run Cucumber by itself. */
    { "{'devDependencies': {'@cucumber/cucumber': '1'}}", NULL, "playwright", "none" },
    { NULL, "Shop.csproj", "junit", "none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *folder = g_strdup_printf ("case-%u", i);
    g_autofree char *root = g_build_filename (scratch_root (), folder, NULL);
    g_autofree char *package = g_build_filename (folder, "package.json", NULL);
    g_autofree char *file = g_build_filename (folder, cases[i].file, NULL);

    g_test_message ("%s", folder);
    if (cases[i].package != NULL)
      scratch_write_json (package, cases[i].package);
    if (cases[i].file != NULL)
      scratch_write (file, "");
    g_assert_cmpstr (get_id (tdad_runner_detect (root)), ==, cases[i].for_features);
    g_assert_cmpstr (get_id (tdad_runner_detect_in_package (root, &tdad_language_javascript)), ==,
                     cases[i].for_unit_tests);
  }
}

static void
test_commands (void)
{
  static const char *const cases[][2] = {
    { "npx playwright test", "playwright" },
    { "cross-env CI=1 jest --coverage", "jest" },
    { "nyc _mocha", "mocha" },
    { "node --import tsx --test", "node" },
    { "node build.js && check --test", "none" },
    { "uv run pytest -x", "pytest" },
    { "jester", "none" },
    { "go test ./...", "go" },
    { "cargo test --workspace", "cargo" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (get_id (tdad_runner_detect_in_command (cases[i][0])), ==, cases[i][1]);
}

static void
test_imports (void)
{
  static const char *const cases[][2] = {
    { NULL, "none" },
    { "import { test } from '@playwright/test';", "playwright" },
    { "const { test } = require(\"node:test\");", "node" },
    { "import { jest } from '@jest/globals';", "jest" },
    { "import { defineConfig } from 'vitest/config';", "none" },
    { "// Ported from `vitest`", "none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (get_id (tdad_runner_detect_in_test (cases[i][0])), ==, cases[i][1]);
}

static void
test_languages (void)
{
  static const char *const cases[][3] = {
    { "src/Cart.TSX", "javascript", "none" },
    { "cart.py", "python", "pytest" },
    { "cart.go", "go", "go" },
    { "features/cart.feature", "gherkin", "cucumber" },
    { "Cart.kt", "classes", "none" },
    { "cart.rs", "rust", "cargo" },
    { "cart.json", NULL, "none" },
    { "lib.js/README", NULL, "none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const TdadLanguage *language = tdad_language_of (cases[i][0]);

    g_assert_cmpstr (language != NULL ? language->id : NULL, ==, cases[i][1]);
    g_assert_cmpstr (get_id (tdad_runner_kinds_get_usual (language)), ==, cases[i][2]);
  }
}

static void
assert_compiles (const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = g_regex_new (pattern != NULL ? pattern : "", 0, 0, &error);

  g_assert_no_error (error);
}

static void
assert_resource (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (TDAD_RESOURCE_PREFIX, folder, name, NULL);

  if (name != NULL && !g_resources_get_info (path, 0, NULL, NULL, NULL))
    g_test_fail_printf ("%s is not built in", path);
}

#define assert_ends_with_null(list) g_assert_null ((list)[G_N_ELEMENTS (list) - 1])

/* What the code that reads a descriptor takes for granted. */
static void
test_descriptors (void)
{
  for (const TdadRunnerKind *const *each = tdad_runner_kinds; *each != NULL; each++) {
    const TdadRunnerKind *kind = *each;

    g_test_message ("%s", kind->id);
    g_assert_true (tdad_runner_kinds_find (kind->id) == kind);
    g_assert_nonnull (kind->label);
    g_assert_cmpint (g_strv_contains (tdad_runner_kinds_get_choices (), kind->id), ==,
                     !kind->is_guard_only);
    /* It is the last resort of each search. */
    g_assert_cmpint (kind == tdad_runner_kinds_get_generic (), ==, each[1] == NULL);
    assert_compiles (kind->signs.command);
    assert_compiles (kind->signs.files);
    assert_compiles (kind->signs.tdad_files);
    assert_compiles (kind->signs.test_text);
    assert_compiles (kind->files.config);
    assert_compiles (kind->tests.check);
    assert_compiles (kind->tests.reserved_names);
    assert_ends_with_null (kind->command.options);
    assert_ends_with_null (kind->command.resources);
    assert_ends_with_null (kind->probe.version_argv);
    assert_ends_with_null (kind->files.npm_packages);
    assert_ends_with_null (kind->guard.commands);
    assert_resource ("", kind->tests.skeleton);
    assert_resource ("", kind->tests.fixtures);
    assert_resource ("prompts", kind->tests.prompt);
    for (const char *const *name = kind->command.resources; *name != NULL; name++)
      assert_resource ("resources/runners", *name);
    g_assert_true (kind->tests.file == NULL || strchr (kind->tests.file, '.') != NULL);
    g_assert_true (kind->guard.script == NULL || kind->guard.coverage_script != NULL);
    g_assert_true (kind->guard.recommend == NULL || kind->guard.script != NULL
                   || kind->guard.set_up != NULL);
    g_assert_true (kind->package == NULL || kind->is_guard_only
                   || tdad_runner_kinds_own_package (kind->package));
  }
  for (const TdadLanguage *const *language = tdad_languages; *language != NULL; language++) {
    assert_compiles ((*language)->test_paths);
    assert_compiles ((*language)->test_titles);
    assert_ends_with_null ((*language)->endings);
    assert_ends_with_null ((*language)->manifests);
    assert_ends_with_null ((*language)->test_names);
    assert_ends_with_null ((*language)->module_roots);
    assert_ends_with_null ((*language)->test_endings);
  }
}

static void
test_config_files (void)
{
  static const struct {
    const char *path;
    gboolean is_runner_config;
  } cases[] = {
    { "playwright.config.ts", TRUE },  { "web/jest.setup.js", TRUE },
    { "vitest.workspace.json", TRUE }, { ".mocharc.yml", TRUE },
    { "tests/conftest.py", TRUE },     { ".pytest.toml", TRUE },
    { "src/jest.js", FALSE },          { "myjest.config.js", FALSE },
    { "vite.config.ts", FALSE },       { "src/", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].path);
    g_assert_cmpint (tdad_path_is_runner_config (cases[i].path), ==, cases[i].is_runner_config);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/runner-kinds/detection", test_detection);
  g_test_add_func ("/runner-kinds/commands", test_commands);
  g_test_add_func ("/runner-kinds/imports", test_imports);
  g_test_add_func ("/runner-kinds/languages", test_languages);
  g_test_add_func ("/runner-kinds/descriptors", test_descriptors);
  g_test_add_func ("/runner-kinds/config-files", test_config_files);
  return g_test_run ();
}
