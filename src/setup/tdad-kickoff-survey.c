#include "setup/tdad-kickoff-survey.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-graph-faults.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-own-files.h"
#include "project/tdad-scaffold.h"
#include "runner/tdad-playwright-setup.h"
#include "runner/tdad-runner.h"

#define BRIEF_FILE TDAD_STATE_FOLDER "/brief.json"
#define BRIEF_VERSION 1
#define README "README.md"
#define MOST_DOCUMENTS 100
#define DOCUMENT_DEPTH 2
#define MANIFEST                                                                                   \
  "^(package\\.json|pyproject\\.toml|requirements\\.txt|Cargo\\.toml|go\\.mod|Gemfile|"            \
  "composer\\.json|pom\\.xml|build\\.gradle(\\.kts)?|meson\\.build|CMakeLists\\.txt|mix\\.exs|"    \
  ".*\\.(sln|csproj))$"

JsonObject *
tdad_brief_read (const char *root)
{
  JsonObject *brief = tdad_json_read (root, BRIEF_FILE, NULL);

  return brief != NULL ? brief : json_object_new ();
}

gboolean
tdad_brief_write (const char *root, JsonObject *brief, GError **error)
{
  json_object_set_int_member (brief, "version", BRIEF_VERSION);

  g_autofree char *text = tdad_json_format (brief);
  return tdad_own_files_ignore_local (root, error)
         && tdad_file_write_text (root, BRIEF_FILE, text, error);
}

GStrv
tdad_kickoff_dup_targets (const TdadProject *project)
{
  const char *folder = project->config->docs_folder;
  char *targets[] = { g_build_filename (folder, "PRD.md", NULL),
                      g_build_filename (folder, "ARCHITECTURE.md", NULL), g_strdup (README), NULL };

  return g_memdup2 (targets, sizeof targets);
}

static void
add_documents (const char *root, const char *folder, guint depth, GPtrArray *documents)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len && documents->len < MOST_DOCUMENTS; i++) {
    const char *name = names->pdata[i];
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (name[0] == '.' || g_str_equal (name, "node_modules") || !g_utf8_validate (name, -1, NULL))
      continue;
    if (g_regex_match_simple ("\\.(mdx?|txt|rst|adoc)$", name, G_REGEX_CASELESS, 0))
      g_ptr_array_add (documents, g_steal_pointer (&path));
    else if (depth > 0)
      add_documents (root, path, depth - 1, documents);
  }
}

char *
tdad_kickoff_find_manifest (const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, "");

  for (guint i = 0; i < names->len; i++)
    if (g_regex_match_simple (MANIFEST, names->pdata[i], G_REGEX_RAW, 0))
      return g_filename_display_name (names->pdata[i]);
  return NULL;
}

/* A config of Playwright's own may start the app, or name its address. */
static gboolean
can_run (const TdadProject *project)
{
  g_autofree char *own_config = tdad_playwright_find_config (project->root);

  return tdad_runner_check (project, NULL)
         && (!tdad_config_get_runner (project->config)->is_end_to_end
             || project->config->servers->len > 0 || own_config != NULL);
}

/* The docs folder and those above it, as far as they exist. */
static GHashTable *
list_folders (const TdadProject *project)
{
  GHashTable *folders = tdad_text_set_new ();
  g_autofree char *folder = g_canonicalize_filename (project->config->docs_folder, project->root);

  g_hash_table_add (folders, g_strdup (project->root));
  for (; tdad_path_is_within (folder, project->root); *strrchr (folder, '/') = '\0')
    if (g_file_test (folder, G_FILE_TEST_IS_DIR))
      g_hash_table_add (folders, g_strdup (folder));
  return folders;
}

TdadKickoffSurvey *
tdad_kickoff_survey (const TdadProject *project)
{
  TdadKickoffSurvey *self = g_new0 (TdadKickoffSurvey, 1);
  const char *docs = project->config->docs_folder;
  g_auto (GStrv) targets = tdad_kickoff_dup_targets (project);

  self->documents = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->awaited = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  if (tdad_file_check_inside (project->root, docs, NULL))
    add_documents (project->root, docs, docs[0] != '\0' ? DOCUMENT_DEPTH : 0, self->documents);
  if (docs[0] != '\0' && tdad_file_exists (project->root, README))
    g_ptr_array_add (self->documents, g_strdup (README));
  for (guint i = 0; targets[i] != NULL; i++)
    if (!tdad_file_exists (project->root, targets[i]))
      g_ptr_array_add (self->awaited, g_strdup (targets[i]));
  self->manifest = tdad_kickoff_find_manifest (project->root);
  self->faults = tdad_graph_faults_find (project);
  self->can_run = can_run (project);
  self->brief = tdad_brief_read (project->root);
  self->folders = list_folders (project);
  self->n_features = g_hash_table_size (project->graph->features);
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    self->n_attached += node->stored_test != NULL && tdad_feature_has_attached_test (project, node);
  }
  return self;
}

void
tdad_kickoff_survey_free (TdadKickoffSurvey *self)
{
  g_ptr_array_unref (self->documents);
  g_ptr_array_unref (self->awaited);
  g_ptr_array_unref (self->faults);
  json_object_unref (self->brief);
  g_hash_table_unref (self->folders);
  g_free (self->manifest);
  g_free (self);
}
