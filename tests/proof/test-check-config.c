#include "proof/tdad-check-config.h"

#include "../support/scratch.h"

#define PACKAGE(scripts) "{'devDependencies': {'eslint': '9'}, 'scripts': {" scripts "}}"
#define SCRIPTS "'test': 'npm run unit', 'unit': 'jest', 'lint': 'sh tools/lint.sh src/a.js'"
#define MAKEFILE "typecheck: gen\n\ttsc\ngen:\n\tgen a\napp: a.c\n\tcc a.c\n"
#define TSCONFIG "{'compilerOptions': {'strict': true}, 'include': ['src']"
#define RUST(app, tests) "fn two() -> u8 { " app " }\n#[cfg(test)]\nmod tests {\n" tests "}\n"
#define RUST_TEST(name, value)                                                                     \
  "    #[test]\n    fn " name "() {\n        assert_eq!(two(), " value ");\n    }\n"
#define TESTED RUST ("2", RUST_TEST ("a", "2"))
#define MEMBERS(list) "[workspace]\nresolver = '2'\nmembers = [" list "]\n"

static void
test_weakening (void)
{
  static const struct {
    const char *path, *before, *after;
    gboolean is_weakened;
  } cases[] = {
    { "package.json", PACKAGE (SCRIPTS), PACKAGE (SCRIPTS ", 'dev': 'vite --watch'"), FALSE },
    { "package.json", PACKAGE ("'unit': 'jest'"), PACKAGE ("'unit': 'tsc && jest'"), FALSE },
    { "package.json", PACKAGE ("'unit': 'jest'"), PACKAGE ("'unit': 'jest || true'"), TRUE },
    { "package.json", PACKAGE ("'unit': 'jest'"), PACKAGE ("'unit': 'exit 0 && jest'"), TRUE },
    { "package.json", PACKAGE ("'unit': 'jest'"), PACKAGE ("'unit': 'jest a.test.js'"), TRUE },
    { "package.json", PACKAGE ("'unit': 'jest'"), PACKAGE (""), TRUE },
    { "package.json", PACKAGE (SCRIPTS), PACKAGE (SCRIPTS ", 'prelint': 'eslint --fix'"), TRUE },
    { "package.json", "{}", "{'eslintIgnore': ['src']}", TRUE },
    { "libs/a/package.json", PACKAGE ("'test': 'jest'"), PACKAGE ("'test': 'true'"), TRUE },
    { "libs/new/package.json", NULL, PACKAGE ("'test': 'true'"), FALSE },
    { "src/lib.rs", RUST ("2", RUST_TEST ("a", "2")), RUST ("1 + 1", RUST_TEST ("a", "2")), FALSE },
    { "src/lib.rs", RUST ("2", RUST_TEST ("a", "2")),
      RUST ("2", RUST_TEST ("a", "2") RUST_TEST ("b", "1 + 1")), FALSE },
    { "src/lib.rs", RUST ("2", RUST_TEST ("a", "2")), RUST ("4", RUST_TEST ("a", "4")), TRUE },
    { "src/lib.rs", RUST ("2", RUST_TEST ("a", "2")),
      RUST ("2", "    #[ignore]\n" RUST_TEST ("a", "2")), TRUE },
    { "src/lib.rs", RUST ("2", RUST_TEST ("a", "2")), NULL, TRUE },
    { "src/lib.rs", "fn a() {}\n", NULL, FALSE },
    { "src/lib.rs", RUST ("2", ""), "#![cfg(any())]\n" RUST ("2", ""), FALSE },
    { "src/lib.rs", TESTED, "#![cfg(any())]\n" TESTED, TRUE },
    { "src/lib.rs", "mod a;\n", "#![cfg(not(test))]\nmod a;\n", TRUE },
    { "src/lib.rs", TESTED, "#![cfg_attr(docsrs, feature(doc_cfg))]\n" TESTED, FALSE },
    { "src/lib.rs", "mod a {\n" TESTED "}", "#[cfg(windows)]\nmod a {\n" TESTED "}", TRUE },
    { "src/lib.rs", TESTED, "#[cfg(any())]\nmod off {\n" TESTED "}", TRUE },
    { "src/lib.rs", TESTED, "#[cfg(unix)]\nmod added {}\n" TESTED, FALSE },
    { "Cargo.toml", MEMBERS ("'a', 'b'"), MEMBERS ("'a'"), TRUE },
    { "Cargo.toml", MEMBERS ("'a'"), MEMBERS ("\n'a', # first\n'b',\n"), FALSE },
    { "Cargo.toml", MEMBERS ("'crates/a'"), MEMBERS ("'crates/*'"), FALSE },
    { "Cargo.toml", MEMBERS ("'crates/*'"), MEMBERS ("'crates/*'") "exclude = ['crates/a']", TRUE },
    { "Cargo.toml", MEMBERS ("'a', 'b'"), MEMBERS ("'a', 'b'") "default-members = ['a']", TRUE },
    { "tools/lint.sh", "", "", TRUE },
    { "src/a.js", "", "", FALSE },
    { "eslint.config.mjs", "", "", TRUE },
    { "src/.eslintignore", NULL, "", TRUE },
    { ".prettierrc", NULL, "", FALSE },
    { "pyproject.toml", "[tool.ruff]\na = 1\n", "[project]\nb = 1\n[tool.ruff] # x\na=1\n", FALSE },
    { "pyproject.toml", "[tool.ruff]\n", "[tool.ruff]\n[tool.ruff.lint]\nignore = ['F']\n", TRUE },
    { "Makefile", MAKEFILE, MAKEFILE "\tcc b.c\n", FALSE },
    { "Makefile", MAKEFILE, "typecheck: gen\n\t-tsc\ngen:\n\tgen a\n", TRUE },
    { "Makefile", MAKEFILE, "typecheck:\n\ttsc\ngen:\n\tgen a\n", TRUE },
    { "tsconfig.json", TSCONFIG "}",
      "{'compilerOptions': {'strict': true, 'lib': ['dom']}, 'include': ['src', 'lib']}", FALSE },
    { "tsconfig.json", TSCONFIG "}", "{'compilerOptions': {}, 'include': ['src']}", TRUE },
    { "tsconfig.json", TSCONFIG "}", TSCONFIG ", 'exclude': ['src/a.ts']}", TRUE },
    { "tsconfig.json", "{}", "{'compilerOptions': {'noImplicitAny': false}}", TRUE },
    { "tsconfig.json", "{}", "{'compilerOptions': {'noCheck': true}}", TRUE },
    { "tsconfig.json", "{}", "{'include': ['src/b.ts']}", TRUE },
  };

  scratch_write_json ("package.json", PACKAGE (SCRIPTS));
  scratch_write ("Makefile", MAKEFILE);
  scratch_write ("pyproject.toml", "[tool.ruff]\n");

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_auto (GStrv) parts = tdad_check_config_list_parts (project);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *before = g_strdup (cases[i].before);
    g_autofree char *after = g_strdup (cases[i].after);

    if (tdad_check_config_is_weakened ((const char *const *)parts, cases[i].path,
                                       before != NULL ? g_strdelimit (before, "'", '"') : NULL,
                                       after != NULL ? g_strdelimit (after, "'", '"') : NULL)
        != cases[i].is_weakened)
      g_test_fail_printf ("case %u, %s: %s", i, cases[i].path, after);
  }
}

static void
test_without_checks (void)
{
  scratch_write_json ("package.json", PACKAGE (""));

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_auto (GStrv) parts = tdad_check_config_list_parts (project);

  g_assert_false (
      tdad_check_config_is_weakened ((const char *const *)parts, "eslint.config.js", "a", "b"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/check-config/weakening", test_weakening);
  g_test_add_func ("/check-config/without-checks", test_without_checks);
  return g_test_run ();
}
