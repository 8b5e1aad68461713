#include "proof/tdad-test-sources.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-sides.h"

#define RELATIVE_IMPORT "\\b(?:from|import|require)\\s*\\(?\\s*(['\"`])(\\.\\.?/[^'\"`\\n]*)\\1"

typedef struct {
  TdadTestSources *sources;
  const TdadProject *project;
  const TdadNode *feature;
  GRegex *import;
} Search;

static void add_file (Search *search, const char *path);

gboolean
tdad_path_bears_on_tests (const char *path)
{
  return !tdad_path_is_proof (path) && !tdad_path_is_workflow (path) && !tdad_path_is_litter (path)
         && (!g_str_has_suffix (path, ".md") || g_str_has_suffix (path, ".feature.md"));
}

static gboolean
is_folder (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);

  return g_file_test (file, G_FILE_TEST_IS_DIR) && !g_file_test (file, G_FILE_TEST_IS_SYMLINK);
}

static void
add_imported (Search *search, const char *path)
{
  static const char *const endings[]
      = { "", ".js", ".ts", ".mjs", ".cjs", ".jsx", ".tsx", ".json", "/index.js", "/index.ts" };
  const char *root = search->project->root;
  const TdadNode *owner = tdad_graph_find_owner (search->project->graph, path);
  /* TypeScript is imported under the name that it will have. */
  g_autofree char *stem
      = g_strndup (path, strlen (path) - (g_str_has_suffix (path, ".js") ? strlen (".js") : 0));

  if (!tdad_path_is_test_side (path))
    search->sources->imports_app |= !tdad_path_is_manifest (path);
  if (!tdad_path_is_test_side (path) || (owner != NULL && owner != search->feature))
    return;
  /* Every file that it could mean, so that a new one cannot take a sealed one's place. */
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *candidate = g_strconcat (stem, endings[i], NULL);
    if (tdad_file_exists (root, candidate) && !is_folder (root, candidate)
        && !g_str_equal (candidate, TDAD_FIXTURES_FILE))
      add_file (search, candidate);
  }
}

static void
add_file (Search *search, const char *path)
{
  if (!g_hash_table_add (search->sources->files, g_strdup (path)) || !tdad_path_is_code (path))
    return;

  g_autofree char *text = tdad_file_read_text (search->project->root, path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (search->import, text != NULL ? text : "", 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *specifier = g_match_info_fetch (match, 2);
    g_autofree char *joined = g_build_filename (folder, specifier, NULL);
    g_autofree char *imported = tdad_path_normalize (joined);

    if (imported != NULL)
      add_imported (search, imported);
    else
      search->sources->imports_app = TRUE;
  }
}

static void
add_folder (Search *search, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (search->project->root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    const TdadNode *owner = tdad_graph_find_owner (search->project->graph, path);

    if (owner != NULL && !g_str_equal (owner->dir, search->feature->dir))
      continue;
    if (is_folder (search->project->root, path))
      add_folder (search, path);
    else if (tdad_path_bears_on_tests (path))
      add_file (search, path);
  }
}

TdadTestSources *
tdad_test_sources_find (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (GRegex) import = g_regex_new (RELATIVE_IMPORT, 0, 0, NULL);
  Search search = { g_new0 (TdadTestSources, 1), project, feature, import };

  search.sources->files = tdad_text_set_new ();
  for (TdadFileRole role = 0; role < TDAD_N_FILE_ROLES; role++) {
    g_autofree char *path = tdad_feature_find_file (project, feature, role);
    g_autofree char *snapshots = g_strconcat (path, "-snapshots", NULL);

    if (tdad_file_exists (project->root, path))
      add_file (&search, path);
    add_folder (&search, snapshots);
  }
  add_folder (&search, feature->dir);
  return search.sources;
}

void
tdad_test_sources_free (TdadTestSources *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

char *
tdad_test_sources_search (const TdadTestSources *self, const TdadProject *project,
                          const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->files);

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *text = tdad_path_is_code (paths->pdata[i])
                                ? tdad_file_read_text (project->root, paths->pdata[i], NULL)
                                : NULL;
    g_autoptr (GMatchInfo) match = NULL;

    if (text != NULL && g_regex_match (regex, text, 0, &match))
      return g_match_info_fetch (match, 0);
  }
  return NULL;
}
