#include "proof/tdad-test-sources.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "stack/compiled/tdad-go-source.h"
#include "stack/compiled/tdad-rust-source.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-imports.h"

#define PYTHON_HELPERS TDAD_FOLDER "/helpers"

typedef struct {
  TdadTestSources *sources;
  const TdadProject *project;
  const TdadNode *feature;
} Search;

static void add_file (Search *search, const char *path);

gboolean
tdad_path_bears_on_tests (const char *path)
{
  return !tdad_path_is_proof (path) && !tdad_path_is_workflow (path) && !tdad_path_is_litter (path)
         && (!g_str_has_suffix (path, ".md") || g_str_has_suffix (path, ".feature.md"));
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
  search->sources->imports_features |= owner != NULL && owner != search->feature;
  if (!tdad_path_is_test_side (path) || (owner != NULL && owner != search->feature))
    return;
  /* Every file that it could mean, so that a new one cannot take a sealed one's place. */
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *candidate = g_strconcat (stem, endings[i], NULL);
    if (tdad_file_exists (root, candidate) && !tdad_file_is_folder (root, candidate)
        && !g_str_equal (candidate, TDAD_FIXTURES_FILE))
      add_file (search, candidate);
  }
}

/* `a.b` runs `a/__init__.py`, then `a/b.py`. Returns whether @folder has any of it. */
static gboolean
add_python_module_in (Search *search, const char *folder, const char *module)
{
  static const char *const endings[] = { ".py", "/__init__.py" };
  g_auto (GStrv) names = g_strsplit (module, ".", -1);
  g_autoptr (GString) stem = g_string_new (folder);
  gboolean is_found = FALSE;

  for (guint i = 0; names[i] != NULL; i++) {
    g_string_append_printf (stem, "%s%s", stem->len > 0 ? "/" : "", names[i]);
    for (guint j = 0; j < G_N_ELEMENTS (endings); j++) {
      g_autofree char *joined = g_strconcat (stem->str, endings[j], NULL);
      g_autofree char *path = tdad_path_normalize (joined);

      if (path != NULL && tdad_file_exists (search->project->root, path)) {
        add_imported (search, path);
        is_found = TRUE;
      }
    }
  }
  return is_found;
}

static void
add_python_module (Search *search, const char *folder, const char *module)
{
  const char *const places[] = { folder, (PYTHON_HELPERS), "", "src", "tests" };
  gsize dots = strspn (module, ".");

  if (dots > 0) {
    g_autoptr (GString) package = g_string_new (folder);

    for (gsize i = 1; i < dots; i++)
      g_string_append (package, "/..");
    add_python_module_in (search, package->str, module + dots);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (add_python_module_in (search, places[i], module))
      return;
  g_hash_table_add (search->sources->packages, g_strndup (module, strcspn (module, ".")));
}

static void
add_python_imports (Search *search, const char *folder, const char *text)
{
  g_autoptr (GPtrArray) modules = tdad_imports_list_python (text);

  for (guint i = 0; i < modules->len; i++)
    add_python_module (search, folder, modules->pdata[i]);
}

static void
add_relative_import (Search *search, const char *folder, const char *specifier)
{
  g_autofree char *joined = g_build_filename (folder, specifier, NULL);
  g_autofree char *imported = tdad_path_normalize (joined);

  if (imported != NULL)
    add_imported (search, imported);
  else
    search->sources->imports_app = TRUE;
}

static void
add_script_imports (Search *search, const char *folder, const char *text)
{
  g_autoptr (GPtrArray) imports = tdad_imports_list_script (text);
  /* An end-to-end test reaches the app through its servers, whatever packages it imports. */
  gboolean lists_packages = !tdad_config_get_runner (search->project->config)->is_end_to_end;

  for (guint i = 0; i < imports->len; i++) {
    const TdadImport *import = imports->pdata[i];
    char *package = lists_packages ? tdad_import_dup_package (import) : NULL;

    if (package != NULL)
      g_hash_table_add (search->sources->packages, package);
    else if (import->is_relative)
      add_relative_import (search, folder, import->specifier);
  }
}

/* Takes @paths. */
static void
add_all_imported (Search *search, GPtrArray *paths)
{
  g_autoptr (GPtrArray) taken = paths;

  for (guint i = 0; i < taken->len; i++)
    add_imported (search, taken->pdata[i]);
}

static void
add_go_helpers (Search *search, const char *path, const char *text)
{
  const TdadProject *project = search->project;
  g_autoptr (GPtrArray) siblings = tdad_go_list_siblings (project->root, path);
  g_autoptr (GHashTable) of_features = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->stored_test != NULL)
      g_hash_table_add (of_features, node->stored_test);
  }
  for (guint i = siblings->len; i-- > 0;)
    if (g_hash_table_contains (of_features, siblings->pdata[i]))
      g_ptr_array_remove_index (siblings, i);
  add_all_imported (search, tdad_go_list_helpers (project->root, text, siblings));
}

static void
add_file (Search *search, const char *path)
{
  if (!g_hash_table_add (search->sources->files, g_strdup (path)) || !tdad_path_is_code (path))
    return;

  g_autofree char *text = tdad_file_read_text (search->project->root, path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  if (text == NULL)
    return;

  const TdadLanguage *language = tdad_language_of (path);
  /* Only its own runner says which files a compiled test is built with. */
  gboolean is_runners = language == tdad_config_get_runner (search->project->config)->language;
  if (language == &tdad_language_python)
    add_python_imports (search, folder, text);
  else if (language == &tdad_language_go && is_runners)
    add_go_helpers (search, path, text);
  else if (language == &tdad_language_rust && is_runners)
    add_all_imported (search, tdad_rust_list_included (search->project->root, path, text));
  else
    add_script_imports (search, folder, text);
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
    if (tdad_file_is_folder (search->project->root, path))
      add_folder (search, path);
    else if (tdad_path_bears_on_tests (path))
      add_file (search, path);
  }
}

TdadTestSources *
tdad_test_sources_find (const TdadProject *project, const TdadNode *feature)
{
  Search search = { g_new0 (TdadTestSources, 1), project, feature };

  search.sources->packages = tdad_text_set_new ();
  search.sources->files = tdad_text_set_new ();
  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++) {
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
  g_hash_table_unref (self->packages);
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
