#include "stack/tdad-imports.h"
#include <string.h>

static void
test_scripts (void)
{
  static const struct {
    const char *text;
    const char *paths;
    const char *packages;
  } cases[] = {
    { "import a from './a.js'; import \"../b\";", "./a.js ../b ", "" },
    { "const a = require ( './a' ), b = await import(`./b`);", "./a ./b ", "" },
    { "export { é } from './é';", "./é ", "" },
    { "import fp from 'lodash/fp'; import 'node:fs';", "", "lodash node:fs " },
    { "import a from '@shop/cart/sum'; import b from '@/b';", "", "@shop/cart @/b " },
    { "log ('copied from', require ('./a'));", "./a ", "" },
    { "// Taken from `lodash`, not from 'the web'", "", "" },
    { "import a from '/abs'; import b from '.'; import '';", "", "" },
    { "reimport './a'; import './b\n';", "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) imports = tdad_imports_list_script (cases[i].text);
    g_autoptr (GString) paths = g_string_new (NULL);
    g_autoptr (GString) packages = g_string_new (NULL);

    for (guint j = 0; j < imports->len; j++) {
      const TdadImport *import = imports->pdata[j];
      g_autofree char *package = tdad_import_dup_package (import);

      g_assert_true (g_str_has_prefix (cases[i].text + import->offset, import->specifier));
      if (import->is_relative)
        g_string_append_printf (paths, "%s ", import->specifier);
      if (package != NULL)
        g_string_append_printf (packages, "%s ", package);
    }
    g_assert_cmpstr (paths->str, ==, cases[i].paths);
    g_assert_cmpstr (packages->str, ==, cases[i].packages);
  }
}

static void
test_python (void)
{
  static const char *const cases[][2] = {
    { "import os, shop.cart as cart  # both", "os shop.cart" },
    { "from shop import cart, tax", "shop.cart shop.tax" },
    { "from . import cart\n    from ..shop import(\n  tax,\n)", ".cart ..shop.tax" },
    { "from shop import *", "shop.*" },
    { "important = 1\nprint ('import os')", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) modules = tdad_imports_list_python (cases[i][0]);

    g_ptr_array_add (modules, NULL);

    g_autofree char *found = g_strjoinv (" ", (GStrv)modules->pdata);
    g_assert_cmpstr (found, ==, cases[i][1]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/imports/scripts", test_scripts);
  g_test_add_func ("/imports/python", test_python);
  return g_test_run ();
}
