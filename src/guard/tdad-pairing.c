#include "guard/tdad-pairing.h"

#include "base/tdad-file.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "guard/tdad-glob.h"
#include "guard/tdad-source-kind.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-language.h"

/* For a file that only guard.pairs makes a source. */
static const TdadLanguage unknown_language = { .id = "unknown" };

static const char *const test_folders[]
    = { "__tests__", "test", "tests", "spec", "test/unit", "tests/unit", NULL };

typedef struct {
  const char *root;
  const TdadConfig *config;
  const char *path;
  const TdadLanguage *language;
  char *folder;
  char *top; /* its tests are not above this */
  char *name;
  const char *ending;
} Source;

static void
clear_source (Source *self)
{
  g_free (self->folder);
  g_free (self->top);
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Source, clear_source)

char *
tdad_pairing_find_package (const char *root, const char *path)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autofree char *absolute = g_build_filename (root, folder, NULL);

  for (guint i = 0; tdad_languages[i] != NULL; i++)
    if (folder[0] == '\0' || tdad_language_has_manifest (tdad_languages[i], absolute))
      return g_steal_pointer (&folder);
  return tdad_pairing_find_package (root, folder);
}

/* What follows @folder in @path, which is within it. */
static const char *
get_rest (const char *path, const char *folder)
{
  const char *rest = path + strlen (folder);

  return rest + (rest[0] == '/');
}

static const char *
skip_segment (const char *path)
{
  return strchr (path, '/') != NULL ? strchr (path, '/') + 1 : "";
}

/* Its package, or the folder that holds its last `src`, whichever is nearer. */
static char *
find_top (const char *root, const char *path)
{
  g_autofree char *package = tdad_pairing_find_package (root, path);
  const char *src = g_strrstr (path, "/src/");

  return src != NULL && (gsize)(src - path) > strlen (package) ? g_strndup (path, src - path)
                                                               : g_steal_pointer (&package);
}

static void
describe_source (Source *self)
{
  const TdadLanguage *language = tdad_language_of (self->path);

  self->language = language != NULL ? language : &unknown_language;
  self->folder = tdad_path_dup_folder (self->path);
  self->top = find_top (self->root, self->path);

  const char *file_name = get_rest (self->path, self->folder);
  self->ending = strrchr (file_name, '.') != NULL ? strrchr (file_name, '.') : "";
  self->name = g_strndup (file_name, strlen (file_name) - strlen (self->ending));
}

static void
add_if_test (const Source *source, const char *path, GHashTable *found)
{
  if (tdad_file_exists (source->root, path)
      && tdad_source_kind_of (source->root, source->config, path) == TDAD_SOURCE_TEST)
    g_hash_table_add (found, g_strdup (path));
}

static char *
dup_test_path (const char *folder, const char *pattern, const char *name, const char *ending)
{
  g_autofree char *file_name = tdad_text_fill (pattern, "name", name, "ending", ending, NULL);

  return g_build_filename (folder, file_name, NULL);
}

static void
look_in (const Source *source, const char *folder, GHashTable *found)
{
  const char *const own_ending[]
      = { g_str_equal (source->ending, ".ex") ? ".exs" : source->ending, NULL };
  const char *const *endings
      = source->language->test_endings[0] != NULL ? source->language->test_endings : own_ending;

  if (!tdad_file_exists (source->root, folder))
    return;
  for (const char *const *pattern = source->language->test_names; *pattern != NULL; pattern++) {
    for (const char *const *ending = endings; *ending != NULL; ending++) {
      g_autofree char *path = dup_test_path (folder, *pattern, source->name, *ending);
      if (!g_str_equal (path, source->path))
        add_if_test (source, path, found);
    }
  }
}

/* `test/util.test.js` is for `src/cart/util.js` only if there is no `src/util.js`. */
static gboolean
has_nearer_namesake (const Source *source, const char *above, const char *tail)
{
  const char *file_name = get_rest (source->path, source->folder);
  g_autofree char *beside = g_build_filename (above, tail, file_name, NULL);
  g_autofree char *in_src = g_build_filename (above, "src", tail, file_name, NULL);

  if (g_str_equal (beside, source->path) || g_str_equal (in_src, source->path))
    return FALSE;
  return tdad_file_exists (source->root, beside) || tdad_file_exists (source->root, in_src);
}

/* A folder of tests may repeat the source's folders, or the last few of them, or none. */
static void
look_in_test_folders (const Source *source, const char *above, GHashTable *found)
{
  for (const char *const *name = test_folders; *name != NULL; name++) {
    g_autofree char *tests = g_build_filename (above, *name, NULL);

    if (!tdad_file_exists (source->root, tests))
      continue;
    for (const char *tail = get_rest (source->folder, above);; tail = skip_segment (tail)) {
      g_autofree char *folder = g_build_filename (tests, tail, NULL);

      if (!has_nearer_namesake (source, above, tail))
        look_in (source, folder, found);
      if (tail[0] == '\0')
        break;
    }
  }
  if (!g_str_equal (above, source->top)) {
    g_autofree char *higher = tdad_path_dup_folder (above);
    look_in_test_folders (source, higher, found);
  }
}

static void
add_all_of_package (const Source *source, GHashTable *found)
{
  g_autofree char *folder = g_build_filename (source->top, "tests", NULL);
  g_autoptr (GPtrArray) names = tdad_file_list (source->root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

    if (tdad_language_of (path) == source->language)
      add_if_test (source, path, found);
  }
}

static char *
dup_feature_file (const Source *source, gboolean keeps_folders)
{
  g_autoptr (GRegex) regex
      = g_regex_new ("step[-_]definitions/(.*/)?([^/]*)[._-]steps\\.\\w+$", 0, 0, NULL);

  return g_regex_replace (regex, source->path, -1, 0,
                          keeps_folders ? "\\1\\2.feature" : "\\2.feature", 0, NULL);
}

static GPtrArray *
list_projects_pairs (const TdadConfig *config, const char *path)
{
  GPtrArray *tests = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; config->guard_pairs[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (config->guard_pairs[i], "=", 2);
    g_autofree char *test = tdad_glob_map (pair[0], pair[1], path);
    char *normal = test != NULL ? tdad_path_normalize (test) : NULL;

    if (normal != NULL)
      g_ptr_array_add (tests, normal);
  }
  return tests;
}

GPtrArray *
tdad_pairing_find_tests (const char *root, const TdadConfig *config, const char *path)
{
  g_auto (Source) source = { .root = root, .config = config, .path = path };
  g_autoptr (GHashTable) found = tdad_text_set_new ();
  g_autoptr (GPtrArray) named = list_projects_pairs (config, path);

  describe_source (&source);
  if (tdad_path_is_cucumber_steps (path)) {
    g_ptr_array_add (named, dup_feature_file (&source, TRUE));
    g_ptr_array_add (named, dup_feature_file (&source, FALSE));
  }
  for (guint i = 0; i < named->len; i++)
    add_if_test (&source, named->pdata[i], found);
  look_in (&source, source.folder, found);
  if (g_strv_contains (source.language->module_roots, get_rest (path, source.folder)))
    add_all_of_package (&source, found);
  if (source.language->test_place != TDAD_TESTS_ONLY_BESIDE)
    look_in_test_folders (&source, source.folder, found);
  return tdad_text_set_list (found);
}

static char *
dup_mirror (const Source *source, const char *tests)
{
  const char *rest = get_rest (source->folder, source->top);

  if (source->language->test_place == TDAD_TESTS_FLAT
      && !has_nearer_namesake (source, source->top, ""))
    rest = "";
  else if ((tdad_path_is_within (rest, "src") || tdad_path_is_within (rest, "lib"))
           && !has_nearer_namesake (source, source->top, skip_segment (rest)))
    rest = skip_segment (rest);
  return g_build_filename (source->top, tests, rest, NULL);
}

static char *
suggest_folder (const Source *source)
{
  static const char *const habits[] = { "src/__tests__", "__tests__", "test", "tests", "spec" };
  g_autofree char *top = g_build_filename (source->root, source->top, NULL);
  g_autofree char *beside = g_build_filename (source->folder, "__tests__", NULL);
  const char *rest = get_rest (source->folder, source->top);

  if (source->language->test_place == TDAD_TESTS_ONLY_BESIDE)
    return g_strdup (source->folder);
  if (tdad_path_is_within (rest, "src/main") && source->language->test_place == TDAD_TESTS_MAVEN)
    return g_build_filename (source->top, "src/test", get_rest (rest, "src/main"), NULL);
  if (tdad_file_exists (source->root, beside))
    return g_steal_pointer (&beside);
  for (guint i = 0; i < G_N_ELEMENTS (habits); i++)
    if (tdad_file_exists (top, habits[i]) && (i > 0 || tdad_path_is_within (rest, "src")))
      return dup_mirror (source, habits[i]);
  return source->language->test_place == TDAD_TESTS_BESIDE ? g_strdup (source->folder)
                                                           : dup_mirror (source, "tests");
}

char *
tdad_pairing_suggest_test (const char *root, const TdadConfig *config, const char *path)
{
  g_auto (Source) source = { .root = root, .config = config, .path = path };
  g_autoptr (GPtrArray) named = list_projects_pairs (config, path);

  describe_source (&source);
  if (named->len > 0)
    return g_ptr_array_steal_index (named, 0);
  if (tdad_path_is_cucumber_steps (path))
    return dup_feature_file (&source, TRUE);

  g_autofree char *folder = suggest_folder (&source);
  const char *pattern = source.language->test_names[0];
  const char *const *endings = source.language->test_endings;
  gboolean is_component = endings[0] != NULL && !g_strv_contains (endings, source.ending);
  const char *ending = is_component                         ? endings[0]
                       : g_str_equal (source.ending, ".ex") ? ".exs"
                                                            : source.ending;
  return dup_test_path (folder, pattern != NULL ? pattern : "{name}.test{ending}", source.name,
                        ending);
}
