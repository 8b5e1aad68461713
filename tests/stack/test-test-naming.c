#include "stack/tdad-test-naming.h"

static void
test_folder (void)
{
  static const struct {
    const char *paths[5];
    const char *folder;
  } cases[] = {
    { { NULL }, NULL },
    { { "index.test.js" }, "." },
    { { "test/a.test.ts", "test/b.test.ts", "scripts/c.test.ts" }, "test" },
    { { "tests/unit/test_a.py", "tests/unit/test_b.py", "tests/slow/test_c.py" }, "tests/unit" },
    { { "tests/x/y/test_a.py", "tests/x/y/test_b.py", "tests/test_c.py" }, "tests" },
    { { "test/a.test.js", "test/b.test.js", "c.test.js" }, "test" },
    { { "src/b/b.test.js", "src/a/a.test.js" }, "src/a" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *folder = tdad_test_naming_choose_folder (cases[i].paths);

    g_assert_cmpstr (folder, ==, cases[i].folder);
  }
}

static void
test_name (void)
{
  static const struct {
    const char *samples[4];
    const char *name;
  } cases[] = {
    { { NULL }, NULL },
    { { "query.test.ts" }, "add-to-cart.test.ts" },
    { { "a.spec.js", "b.test.ts", "c.spec.js" }, "add-to-cart.spec.js" },
    { { "parseQuery.test.mjs", "url.test.mjs" }, "addToCart.test.mjs" },
    { { "Button.test.tsx" }, "AddToCart.test.tsx" },
    { { "parse_query.test.js" }, "add_to_cart.test.js" },
    { { "res.json.js", "Router.js", "app.js" }, "add-to-cart.js" },
    { { "test-parse.js" }, "test-add-to-cart.js" },
    { { "test_signer.py" }, "test_add_to_cart.py" },
    { { "cart_test.go" }, "add_to_cart_test.go" },
    { { "cart_spec.rb" }, "add_to_cart_spec.rb" },
    { { "CartTest.java" }, "AddToCartTest.java" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = tdad_test_naming_follow (cases[i].samples, "add-to-cart");

    g_assert_cmpstr (name, ==, cases[i].name);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/test-naming/folder", test_folder);
  g_test_add_func ("/test-naming/name", test_name);
  return g_test_run ();
}
