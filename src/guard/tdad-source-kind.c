#include "guard/tdad-source-kind.h"

#include "base/tdad-file.h"
#include "guard/tdad-glob.h"
#include "guard/tdad-test-text.h"
#include "stack/tdad-file-role.h"

static gboolean
matches (const char *pattern, const char *path)
{
  return g_regex_match_simple (pattern, path, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

TdadLanguage
tdad_language_of (const char *path)
{
  static const char *const endings[TDAD_N_LANGUAGES] = {
    [TDAD_LANGUAGE_JAVASCRIPT] = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte ",
    [TDAD_LANGUAGE_PYTHON] = ".py ",
    [TDAD_LANGUAGE_GO] = ".go ",
    [TDAD_LANGUAGE_GHERKIN] = ".feature ",
    [TDAD_LANGUAGE_CLASSES] = ".java .kt .scala .cs .php .swift ",
    [TDAD_LANGUAGE_OTHER] = ".rb .rs .c .cc .cpp .ex .exs .dart ",
  };
  const char *dot = strrchr (path, '.');
  g_autofree char *ending = dot != NULL ? g_strconcat (dot, " ", NULL) : NULL;

  for (TdadLanguage language = 1; ending != NULL && language < TDAD_N_LANGUAGES; language++)
    if (strcasestr (endings[language], ending) != NULL)
      return language;
  return TDAD_LANGUAGE_NONE;
}

gboolean
tdad_source_is_foreign (const char *path)
{
  /* Below the source or its tests, `build` or `vendor` is as good a name for a module as any. */
  return matches ("(^|/)(\\.[^/]+|node_modules|venv|site-packages|__pycache__)(/|$)"
                  "|^((?!(src|lib|app|tests?|__tests__|spec)/)[^/]+/"
                  ")*(dist|build|out|target|coverage|vendor)(/|$)",
                  path);
}

gboolean
tdad_source_is_step_definition (const char *path)
{
  return strstr (path, "step") != NULL
         && matches ("(^|/)features/(.*/)?step[-_]definitions/.*[._-]steps\\.\\w+$", path);
}

static gboolean
is_config (const char *path)
{
  return matches ("^config/|(^|/)([^/]*\\.(config|conf|d|stories)(\\.\\w+)?\\.[cm]?[jt]sx?"
                  "|(gulpfile|Gruntfile|cucumber|knexfile)\\.[cm]?[jt]s"
                  "|(setup|noxfile|manage|settings|__init__)\\.py|build\\.rs|Package\\.swift)$",
                  path)
         || tdad_path_is_runner_config (path);
}

/* Cucumber's tests are its feature files. */
static gboolean
is_test (const char *path)
{
  return tdad_path_is_test_file (path)
         || (tdad_language_of (path) == TDAD_LANGUAGE_GHERKIN && matches ("(^|/)features/", path));
}

static gboolean
declares_tests (const char *root, const char *path)
{
  g_autofree char *text = tdad_file_read_text (root, path, NULL);
  g_autoptr (GHashTable) titles = tdad_test_text_list_titles (path, text);

  return g_hash_table_size (titles) > 0;
}

static gboolean
is_in_a_pair (const TdadConfig *config, const char *path, TdadSourceKind side)
{
  for (guint i = 0; config->guard_pairs[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (config->guard_pairs[i], "=", 2);
    if (tdad_glob_matches (pair[side == TDAD_SOURCE_TEST], path))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_exempt (const TdadConfig *config, const char *path)
{
  for (guint i = 0; config->guard_exempt[i] != NULL; i++)
    if (tdad_glob_covers (config->guard_exempt[i], path))
      return TRUE;
  return FALSE;
}

TdadSourceKind
tdad_source_kind_of (const char *root, const TdadConfig *config, const char *path)
{
  TdadLanguage language = tdad_language_of (path);

  if (is_exempt (config, path))
    return TDAD_SOURCE_FREE;
  if (is_in_a_pair (config, path, TDAD_SOURCE_TEST))
    return TDAD_SOURCE_TEST;
  if (tdad_source_is_foreign (path))
    return TDAD_SOURCE_FREE;
  if (is_test (path))
    return TDAD_SOURCE_TEST;
  if (is_in_a_pair (config, path, TDAD_SOURCE_IMPLEMENTATION)
      || tdad_source_is_step_definition (path))
    return TDAD_SOURCE_IMPLEMENTATION;
  if (language == TDAD_LANGUAGE_NONE || language == TDAD_LANGUAGE_GHERKIN || is_config (path)
      || (config->docs_folder[0] != '\0' && tdad_path_is_within (path, config->docs_folder)))
    return TDAD_SOURCE_FREE;
  if (!tdad_path_is_test_side (path))
    return TDAD_SOURCE_IMPLEMENTATION;
  return language == TDAD_LANGUAGE_JAVASCRIPT && declares_tests (root, path) ? TDAD_SOURCE_TEST
                                                                             : TDAD_SOURCE_FREE;
}
