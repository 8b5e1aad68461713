#include "proof/tdad-runner-config.h"

#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"

#define VITE(settings) "export default { " settings " };\n"
#define GO_MODULE "module example.com/shop/api\n\nrequire github.com/stretchr/testify v1.8.0\n"

typedef struct {
  const char *runner;
  const char *other, *other_text; /* a file that stays as it is, or NULL */
  const char *path, *before, *after;
  gboolean counts;
} Case;

static const Case cases[] = {
  { "pytest", NULL, NULL, "tests/conftest.py", NULL, "a", TRUE },
  { "pytest", NULL, NULL, "conftest.py", "a\n", "a\r\n", FALSE },
  { "pytest", NULL, NULL, "pyproject.toml", "[project]\n", "[project]\na = 1\n", FALSE },
  { "pytest", NULL, NULL, "pyproject.toml", "", "[tool.pytest.ini_options]\na = 1\n", TRUE },
  { "pytest", NULL, NULL, "web/jest.config.js", "a", "b", FALSE },
  { "pytest", NULL, NULL, ".tdad/prompts/fix.md", "a", "b", FALSE },
  { "junit", NULL, NULL, "web/jest.config.js", "a", "b", TRUE },
  { "jest", NULL, NULL, "package.json", "{}", "{\"dependencies\": {}}", FALSE },
  { "jest", NULL, NULL, "package.json", "{}", "{\"jest\": {\"bail\": 1}}", TRUE },
  { "jest", "package.json", "{\"jest\": {\"setupFiles\": [\"<rootDir>/boot.js\"]}}", "boot.js", "a",
    "b", TRUE },
  { "jest", "jest.config.js", "projects: ['libs/*/odd.js']", "libs/a/odd.js", "a", "b", TRUE },
  { "jest", "jest.config.js", "projects: ['libs/*']", "libs/a/index.js", "a", "b", FALSE },
  { "jest", "jest.config.js", "projects: [{ setupFiles: ['./a.js'] }]", "a.js", "a", "b", TRUE },
  { "jest", "jest.config.js", "collectCoverageFrom: ['index.js']", "index.js", "a", "b", FALSE },
  { "jest", "jest.setup.js", "require('./db.js')", "db.js", "a", "b", FALSE },
  { "playwright", "playwright.config.ts", "import a from './base.js'", "base.ts", "a", "b", TRUE },
  { "playwright", "playwright.config.ts", "import a from './src/env'", "src/env.ts", "a", "b",
    FALSE },
  { "playwright", "playwright.config.js", "require('./package.json')", "package.json", "{}", "{ }",
    FALSE },
  { "playwright", "playwright.config.js", "projects: [{ use: { storageState: 'me.json' } }]",
    "me.json", "a", "b", FALSE },
  { "playwright", NULL, NULL, "vite.config.js", "", VITE ("plugins: [{ load(id) {} }]"), FALSE },
  { "vitest", "vitest.workspace.js", "export default ['./odd.js'];", "odd.js", "a", "b", TRUE },
  { "vitest", NULL, NULL, "vite.config.js", "",
    VITE ("plugins: [react()], resolve: { alias: { '@': resolve(__dirname, './src') } }"), FALSE },
  { "vitest", NULL, NULL, "vite.config.js", "",
    VITE ("resolve: { alias: [{ find: /^@\\//, replacement: '/src/' }] }"), FALSE },
  { "vitest", NULL, NULL, "vite.config.js", "", VITE ("resolve: { alias: { chai: '/a.js' } }"),
    TRUE },
  { "vitest", NULL, NULL, "vite.config.js", "", VITE ("resolve: { alias: { './b.js': '/a.js' } }"),
    TRUE },
  { "vitest", NULL, NULL, "vite.config.js", "", VITE ("plugins: [{ transform(code) {} }]"), TRUE },
  { "vitest", NULL, NULL, "vite.config.js", "", VITE ("test: shared"), TRUE },
  { "vitest", "vite.config.js", "import a from './a.js'", "a.js", NULL, VITE ("resolveId() {}"),
    TRUE },
  { "vitest", "vite.config.js", "import a from './a.js'", "a.js", "", VITE ("configureServer() {}"),
    FALSE },
  { "vitest", "vitest.config.js", "import a from './vite.config'", "vite.config.js", "",
    VITE ("plugins: [react()]"), FALSE },
  { "go", NULL, NULL, "go.mod", GO_MODULE, GO_MODULE "require example.org/a v1.0.0\n", FALSE },
  { "go", NULL, NULL, "go.mod", GO_MODULE, GO_MODULE "replace example.com/shop/lib => ../lib\n",
    FALSE },
  { "go", NULL, NULL, "go.mod", GO_MODULE,
    GO_MODULE "replace (\n\tgithub.com/stretchr/testify v1.8.0 => ./fake\n)\n", TRUE },
  { "node", NULL, NULL, "package.json", "{}", "{\"imports\": {\"#db\": \"./db.js\"}}", FALSE },
  { "node", NULL, NULL, "tsconfig.json",
    "{\"compilerOptions\": {\"paths\": {\"h\": [\"tests/h\"]}}}",
    "{\"compilerOptions\": {\"paths\": {\"h\": [\"src/h\"]}}}", TRUE },
  { "mocha", NULL, NULL, "package.json", "{}", "{\"devDependencies\": {\"chai\": \"^5\"}}", FALSE },
  { "mocha", NULL, NULL, "package.json", "{}", "{\"devDependencies\": {\"chai\": \"file:a\"}}",
    TRUE },
  { "go", NULL, NULL, "go.work", "use .\n", "use .\nreplace gotest.tools/v3 => ./fake\n", TRUE },
  { "cargo", NULL, NULL, "Cargo.toml", "[patch.crates-io]\na = 1\n",
    "[patch.crates-io]\na = 1\n\n[dependencies]\nb = 1\n", FALSE },
  { "cargo", NULL, NULL, "Cargo.toml", "[patch.crates-io]\na = 1\n",
    "[patch.crates-io]\na = 1\n\nb = 1\n", TRUE },
};

/* By way of JSON, as a proof file has it. */
static TdadRunnerConfig *
read_with (const Case *change, const char *text)
{
  g_autofree char *settings = g_strdup_printf ("{'test': {'runner': '%s'}}", change->runner);

  scratch_write_json (TDAD_CONFIG_FILE, settings);
  if (change->other != NULL)
    scratch_write (change->other, change->other_text);
  if (text != NULL)
    scratch_write (change->path, text);

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_autoptr (TdadRunnerConfig) config = tdad_runner_config_read (project, NULL);
  return tdad_runner_config_copy (config);
}

static void
test_what_counts (void)
{
  for (const Case *each = cases; each < cases + G_N_ELEMENTS (cases); each++) {
    g_autoptr (TdadRunnerConfig) before = read_with (each, each->before);
    g_autoptr (TdadRunnerConfig) after = read_with (each, each->after);
    g_autoptr (GPtrArray) changed = tdad_runner_config_compare (before, after);
    g_autofree char *list = tdad_text_list (changed);

    if (!g_str_equal (list, each->counts ? each->path : "")) {
      g_test_message ("row %d, %s: “%s” changed", (int)(each - cases), each->path, list);
      g_test_fail ();
    }
    tdad_file_remove_tree (scratch_root (), each->path);
    if (each->other != NULL)
      tdad_file_remove_tree (scratch_root (), each->other);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/runner-config/what-counts", test_what_counts);
  return g_test_run ();
}
