#include "stack/tdad-file-role.h"

static void
test_tests_and_helpers (void)
{
  enum { APP, HELPER, TEST };
  static const struct {
    const char *path;
    int role;
  } cases[] = {
    { "src/cart.js", APP },
    { "src/latest/contest.js", APP },
    { "src/cart.test.tsx", TEST },
    { "types/cart.test-d.ts", TEST },
    { "shop/test_cart.py", TEST },
    { "cart_test.go", TEST },
    { "src/test/java/CartTest.java", TEST },
    { "spec/models/cart_spec.rb", TEST },
    { "test/helpers.js", HELPER },
    { "../../tests/golden/sum.txt", HELPER },
    { "src/test/cases.js", HELPER },
    { "src/test/resources/cart.json", HELPER },
    { "app/tests/factories.py", HELPER },
    { "lib/cart/__fixtures__/a.json", HELPER },
    { "pkg/testdata/a.txt", HELPER },
    { "e2e/pages/login.ts", HELPER },
    { "spec/support/login.rb", HELPER },
    { "spec/fixtures/carts.yml", HELPER },
    { ".tdad/workflows/a/a.action.js", HELPER },
    { "spec/openapi.yaml", APP },
    { "specs/001-cart/spec.md", APP },
    { "src/spec/parser.ts", APP },
    { "app/tests/page.tsx", APP },
    { "src/app/api/test/route.ts", APP },
    { "pages/tests/index.vue", APP },
    { "public/test/index.html", APP },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (tdad_path_is_test_side (cases[i].path) + tdad_path_is_test_file (cases[i].path)
        != cases[i].role)
      g_test_fail_printf ("%s", cases[i].path);
}

static void
test_what_is_no_source (void)
{
  enum { SOURCE, DOCUMENT, TOOLING, LITTER };
  static const struct {
    const char *path;
    int role;
  } cases[] = {
    { "lib/Readme.TXT", DOCUMENT },
    { "LICENCE", DOCUMENT },
    { "guide/start.adoc", DOCUMENT },
    { "src/pages/about.md", SOURCE },
    { "todo.js", SOURCE },
    { "notes.txt.in", SOURCE },
    { ".editorconfig", TOOLING },
    { "../../.gitlab-ci.yml", TOOLING },
    { "Jenkinsfile", TOOLING },
    { ".github/workflows/ci.yml", TOOLING },
    { ".vscode/launch.json", TOOLING },
    { ".github/scripts/release.sh", SOURCE },
    { ".github/labels.json", SOURCE },
    { "templates/.editorconfig", SOURCE },
    { ".babelrc", SOURCE },
    { ".gitignore", SOURCE },
    { "a.js~", LITTER },
    { "src/.a.js.swp", LITTER },
    { "a.swift", SOURCE },
    { "a.swz", SOURCE },
    { "x/.DS_Store", LITTER },
    { "x/__pycache__/y", LITTER },
    { "cache/a.py", SOURCE },
    { ".tdad/.tdad-draft-12ab", LITTER },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].path);
    g_assert_cmpint (tdad_path_is_documentation (cases[i].path, NULL), ==,
                     cases[i].role == DOCUMENT);
    g_assert_cmpint (tdad_path_is_tooling (cases[i].path), ==, cases[i].role == TOOLING);
    g_assert_cmpint (tdad_path_is_litter (cases[i].path), ==, cases[i].role == LITTER);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sides/tests-and-helpers", test_tests_and_helpers);
  g_test_add_func ("/file-role/what-is-no-source", test_what_is_no_source);
  return g_test_run ();
}
