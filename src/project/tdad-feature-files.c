#include "project/tdad-feature-files.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-naming.h"
#include "project/tdad-skeleton.h"

/* The conventional one first. */
static const char *const endings[TDAD_N_FEATURE_FILES][5] = {
  [TDAD_FILE_SPEC] = { ".feature", ".feature.md" },
  [TDAD_FILE_TEST] = { ".test.js", ".test.ts", ".spec.js", ".spec.ts" },
  [TDAD_FILE_ACTION] = { ".action.js", ".action.ts" },
};

static const char *
get_stored (const TdadNode *feature, TdadFeatureFile role)
{
  const char *stored[] = { feature->stored_spec, feature->stored_test, feature->stored_action };

  return stored[role];
}

static char *
find_named (const char *root, const char *dir, const char *name, TdadFeatureFile role)
{
  for (const char *const *ending = endings[role]; *ending != NULL; ending++) {
    g_autofree char *path = g_strconcat (dir, "/", name, *ending, NULL);
    if (tdad_file_exists (root, path))
      return g_steal_pointer (&path);
  }
  return NULL;
}

/* Without a fileName, parts of the extension name the files after the id. */
static char *
find_named_by_id (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role)
{
  g_autofree char *name = tdad_name_from_file_name (feature->id);
  g_autofree char *home = g_path_get_dirname (feature->dir);
  g_autofree char *dir = g_strconcat (home, "/", name, NULL);
  g_autofree char *path = find_named (project->root, dir, name, role);

  for (guint i = 0; path != NULL && i < feature->parent->children->len; i++)
    if (g_str_equal (((TdadNode *)feature->parent->children->pdata[i])->dir, dir))
      return NULL;
  return g_steal_pointer (&path);
}

/* `<name>.test.c`, `test_<name>.py`, `<name>_test.go` or `<Name>Test.java` */
static gboolean
is_named_like_test (const char *file, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autoptr (GString) words = g_string_new (escaped);

  g_string_replace (words, "-", "[-_]?", 0);

  g_autofree char *pattern = g_strdup_printf (
      "^(test[-_]%s|%s[-_.]?(tests?|spec))\\.(?!(md|txt|json|xml|log|o|class|pyc)$)\\w+$",
      words->str, words->str);
  return g_regex_match_simple (pattern, file, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static char *
find_test_by_ending (const TdadProject *project, const TdadNode *feature, const char *ending)
{
  g_autoptr (GPtrArray) names = tdad_file_list (project->root, feature->dir);

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], ending)
        && is_named_like_test (names->pdata[i], feature->name))
      return g_build_filename (feature->dir, names->pdata[i], NULL);
  return NULL;
}

static char *
find_existing (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role)
{
  const char *stored = get_stored (feature, role);
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);
  char *path = NULL;

  if (stored != NULL && tdad_file_exists (project->root, stored))
    return g_strdup (stored);
  if (role == TDAD_FILE_TEST && runner->tests.file != NULL)
    return find_test_by_ending (project, feature, strrchr (runner->tests.file, '.'));
  path = find_named (project->root, feature->dir, feature->name, role);
  if (path == NULL && !feature->has_file_name)
    path = find_named_by_id (project, feature, role);
  if (path == NULL && role == TDAD_FILE_TEST && !runner->is_end_to_end)
    path = find_test_by_ending (project, feature, "");
  return path;
}

char *
tdad_feature_find_file (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role)
{
  char *path = find_existing (project, feature, role);

  if (path != NULL)
    return path;
  if (role == TDAD_FILE_TEST && feature->owns_test_file)
    return g_strdup (feature->stored_test);

  const char *pattern = tdad_config_get_runner (project->config)->tests.file;
  if (role == TDAD_FILE_TEST && pattern != NULL) {
    g_autofree char *name = tdad_text_fill (pattern, "name", feature->name, NULL);
    return g_strconcat (feature->dir, "/", name, NULL);
  }
  return g_strconcat (feature->dir, "/", feature->name, endings[role][0], NULL);
}

static char *
read_written (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role,
              GError **error)
{
  g_autofree char *path = find_existing (project, feature, role);
  g_autofree char *text = NULL;

  if (path == NULL || !tdad_file_read_optional (project->root, path, &text, error))
    return NULL;
  if (tdad_text_is_blank (text))
    return NULL;

  g_autofree char *plain = tdad_text_with_lf (text);
  return tdad_skeleton_is_unwritten (feature, role, plain) ? NULL : g_steal_pointer (&plain);
}

char *
tdad_feature_read_real (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role,
                        GError **error)
{
  g_autofree char *text = read_written (project, feature, role, error);

  return text != NULL && role == TDAD_FILE_SPEC ? tdad_skeleton_strip_spec (text)
                                                : g_steal_pointer (&text);
}

TdadGherkin *
tdad_feature_read_spec (const TdadProject *project, const TdadNode *feature, GError **error)
{
  g_autofree char *text = read_written (project, feature, TDAD_FILE_SPEC, error);

  return text != NULL ? tdad_skeleton_parse_spec (text) : NULL;
}

gboolean
tdad_feature_has_bare_skeleton (const TdadProject *project, const TdadNode *feature,
                                TdadFeatureFile role)
{
  g_autofree char *path = find_existing (project, feature, role);
  g_autofree char *text = path != NULL ? tdad_file_read_text (project->root, path, NULL) : NULL;
  g_autofree char *plain = text != NULL ? tdad_text_with_lf (text) : NULL;
  g_autoptr (GPtrArray) typed = plain != NULL && tdad_skeleton_is_unwritten (feature, role, plain)
                                    ? tdad_skeleton_list_typed (feature, plain)
                                    : NULL;

  return typed != NULL && typed->len == 0;
}

gboolean
tdad_feature_has_real (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role)
{
  g_autofree char *text = tdad_feature_read_real (project, feature, role, NULL);

  return text != NULL;
}

char *
tdad_feature_dup_action_name (const TdadNode *feature)
{
  GString *name = g_string_new ("perform");
  gboolean starts_word = TRUE;

  for (const char *p = feature->name; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);
    gboolean is_letter = g_unichar_isalpha (c) || g_unichar_isdigit (c);

    if (is_letter)
      g_string_append_unichar (name, starts_word ? g_unichar_toupper (c) : c);
    starts_word = !is_letter;
  }
  g_string_append (name, "Action");
  return g_string_free (name, FALSE);
}

char *
tdad_project_dup_import (const TdadProject *project, const char *from_folder, const char *names,
                         const char *path)
{
  g_autofree char *relative = tdad_path_for_import (from_folder, path);
  g_autoptr (GString) specifier = g_string_new (relative);

  g_string_replace (specifier, "'", "\\'", 0);
  if (!project->is_esm) {
    /* As the extension writes it. */
    if (g_str_equal (path, TDAD_FIXTURES_FILE))
      g_string_truncate (specifier, specifier->len - strlen (".js"));
    return g_strdup_printf ("const { %s } = require('%s');", names, specifier->str);
  }
  /* An ES module is named by a URL. */
  g_string_replace (specifier, "%", "%25", 0);
  g_string_replace (specifier, "#", "%23", 0);
  g_string_replace (specifier, "?", "%3F", 0);
  return g_strdup_printf ("import { %s } from '%s';", names, specifier->str);
}

char *
tdad_project_dup_test_preamble (const TdadProject *project, const char *from_folder)
{
  const TdadRunnerTests *tests = &tdad_config_get_runner (project->config)->tests;

  if (tests->fixtures != NULL)
    return tdad_project_dup_import (project, from_folder, "test, expect", TDAD_FIXTURES_FILE);
  if (!project->is_esm && tests->commonjs_preamble != NULL)
    return g_strdup (tests->commonjs_preamble);
  return g_strdup (tests->preamble != NULL ? tests->preamble : "");
}
