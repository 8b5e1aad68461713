#include "stack/tdad-language.h"

#include "base/tdad-file.h"

const TdadLanguage tdad_language_javascript = {
  .id = "javascript",
  .endings = { ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte" },
  .manifests = { "package.json" },
  .test_names = { "{name}.test{ending}", "{name}.spec{ending}", "{name}{ending}" },
  .test_endings = { ".js", ".ts", ".jsx", ".tsx", ".mjs", ".cjs", ".mts", ".cts" },
  .test_place = TDAD_TESTS_BESIDE,
  .test_paths = "[._-](test|spec|e2e)\\.[cm]?[jt]sx?$|(^|/)(__tests__|test)/[^/]*\\.[cm]?[jt]sx?$",
  .test_titles = "(?:^|[;{])\\s*(?:await )?(?:test|it|specify)\\s*\\(\\s*(['\"`])"
                 "\\K(?:(?!\\1|\\$\\{)[^\\\\\\n])+(?=\\1\\s*,(?!\\s*\\{\\s*skip))",
  .has_plainly_named_tests = TRUE,
};

const TdadLanguage tdad_language_python = {
  .id = "python",
  .endings = { ".py" },
  .manifests = { "pyproject.toml", "setup.py", "pytest.ini" },
  .test_names = { "test_{name}.py", "{name}_test.py" },
  .test_place = TDAD_TESTS_FLAT,
  .test_paths = "(^|/)test_[^/]*\\.py$|_test\\.py$",
  .test_titles = "^\\s*(?:async )?def \\Ktest\\w*",
};

const TdadLanguage tdad_language_go = {
  .id = "go",
  .endings = { ".go" },
  .manifests = { "go.mod" },
  .test_names = { "{name}_test.go" },
  .test_place = TDAD_TESTS_ONLY_BESIDE,
  .test_paths = "_test\\.go$",
  .test_titles = "^func \\K(?!TestMain\\b)(?:Test|Example|Fuzz)\\w*",
};

const TdadLanguage tdad_language_rust = {
  .id = "rust",
  .endings = { ".rs" },
  .manifests = { "Cargo.toml" },
  .test_names = { "{name}.rs", "{name}_test.rs", "{name}_spec.rs", "test_{name}.rs",
                  "test-{name}.rs", "{name}.test.rs" },
  .test_place = TDAD_TESTS_FLAT,
  .test_paths = "(^|/)tests/([^/]*|[^/]*/main)\\.rs$",
  .test_titles
  = "^\\s*#\\[(?:\\w+::)*test\\b.*?\\]\\s*(?:#\\[(?!ignore).*\\]\\s*)*(?:async )?fn \\K\\w+",
  .module_roots = { "lib.rs", "main.rs", "mod.rs" },
  .has_plainly_named_tests = TRUE,
};

const TdadLanguage tdad_language_gherkin = {
  .id = "gherkin",
  .endings = { ".feature" },
  .is_prose = TRUE,
};

/* The languages whose tests are classes, named like CartTest. */
static const TdadLanguage with_test_classes = {
  .id = "classes",
  .endings = { ".java", ".kt", ".scala", ".cs", ".php", ".swift" },
  .test_names = { "{name}Test{ending}", "{name}Tests{ending}" },
  .test_place = TDAD_TESTS_MAVEN,
};

static const TdadLanguage others = {
  .id = "other",
  .endings = { ".rb", ".c", ".cc", ".cpp", ".ex", ".exs", ".dart" },
  .test_names = { "{name}_test{ending}", "{name}_spec{ending}", "test_{name}{ending}",
                  "test-{name}{ending}", "{name}.test{ending}" },
};

const TdadLanguage *const tdad_languages[] = {
  &tdad_language_javascript, &tdad_language_python, &tdad_language_go, &tdad_language_rust,
  &tdad_language_gherkin,    &with_test_classes,    &others,           NULL,
};

const TdadLanguage *
tdad_language_of (const char *path)
{
  const char *ending = strrchr (path, '.');

  for (guint i = 0; ending != NULL && tdad_languages[i] != NULL; i++)
    for (const char *const *known = tdad_languages[i]->endings; *known != NULL; known++)
      if (g_ascii_strcasecmp (*known, ending) == 0)
        return tdad_languages[i];
  return NULL;
}

gboolean
tdad_language_is_program (const char *path)
{
  const TdadLanguage *language = tdad_language_of (path);

  return language != NULL && !language->is_prose;
}

gboolean
tdad_language_has_manifest (const TdadLanguage *self, const char *folder)
{
  for (const char *const *name = self->manifests; *name != NULL; name++)
    if (tdad_file_exists (folder, *name))
      return TRUE;
  return FALSE;
}
