#include "proof/tdad-app-use.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "stack/tdad-file-role.h"

#define SEARCH_DEPTH 3
#define INDIRECT_USE                                                                               \
  "['\"`](node:)?(child_process|fs|fs/promises|module|vm|worker_threads|execa)['\"`]"              \
  "|\\b(require|import|requireActual|importActual)\\((?!\\s*['\"][^.])"                            \
  "|\\b(subprocess|importlib|runpy|ctypes|pathlib|sys\\.path|os\\.(system|popen))\\b|\\bopen\\("
#define NODE_MODULES                                                                               \
  "^(node:.*|assert|buffer|crypto|events|https?|os|path|process|stream|url|util)$"

/* A workspace's own packages are linked into node_modules from outside it. */
static gboolean
is_npm_dependency (const char *root, const char *name)
{
  g_autofree char *path = g_build_filename ("node_modules", name, NULL);
  g_autofree char *home = tdad_file_find_upwards (root, path);
  g_autofree char *installed = home != NULL ? g_build_filename (home, path, NULL) : NULL;
  g_autofree char *real = installed != NULL ? realpath (installed, NULL) : NULL;

  return real != NULL ? strstr (real, "/node_modules/") != NULL
                      : g_regex_match_simple (NODE_MODULES, name, 0, 0);
}

/* pytest's `pythonpath`, or an editable install, may make any folder a source of modules. */
static gboolean
has_python_module (const char *root, const char *folder, const char *name, guint depth)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);
  g_autofree char *file = g_strconcat (name, ".", NULL);

  for (guint i = 0; i < names->len; i++) {
    const char *child = names->pdata[i];
    g_autofree char *path = g_build_filename (folder, child, NULL);

    if (g_regex_match_simple ("^(\\.|venv$|node_modules$)", child, G_REGEX_RAW, 0)
        || tdad_path_is_test_side (path))
      continue;
    if (g_str_equal (child, name) || g_str_has_prefix (child, file)
        || (depth > 0 && has_python_module (root, path, name, depth - 1)))
      return TRUE;
  }
  return FALSE;
}

/* The fixtures in a conftest.py reach a test without any import. */
static gboolean
has_outer_conftest (const TdadProject *project, const TdadTestSources *sources, const char *test)
{
  g_autofree char *folder = g_strdup (test);

  while (folder[0] != '\0') {
    char *slash = strrchr (folder, '/');

    *(slash != NULL ? slash : folder) = '\0';

    g_autofree char *path = g_build_filename (folder, "conftest.py", NULL);
    g_autofree char *text = tdad_file_read_text (project->root, path, NULL);
    if (!tdad_text_is_blank (text) && !g_hash_table_contains (sources->files, path))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_tests_may_use_app (const TdadProject *project, const TdadNode *feature,
                        const TdadTestSources *sources)
{
  g_autofree char *test = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *indirect = tdad_test_sources_search (sources, project, INDIRECT_USE);
  g_autoptr (GPtrArray) packages = tdad_text_set_list (sources->packages);
  gboolean is_python = g_str_has_suffix (test, ".py");

  if (sources->imports_app || sources->imports_features || indirect != NULL
      || !g_regex_match_simple ("\\.(py|[cm]?[jt]sx?)$", test, G_REGEX_RAW, 0)
      || (is_python && has_outer_conftest (project, sources, test)))
    return TRUE;
  for (guint i = 0; i < packages->len; i++)
    if (is_python ? has_python_module (project->root, "", packages->pdata[i], SEARCH_DEPTH)
                  : !is_npm_dependency (project->root, packages->pdata[i]))
      return TRUE;
  return FALSE;
}
