#include "ops/tdad-kickoff.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "ops/tdad-graph-faults.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-workflow-orphans.h"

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
  return tdad_file_write_text (root, BRIEF_FILE, text, error);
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

static char *
find_manifest (const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, "");

  for (guint i = 0; i < names->len; i++)
    if (g_regex_match_simple (MANIFEST, names->pdata[i], G_REGEX_RAW, 0))
      return g_filename_display_name (names->pdata[i]);
  return NULL;
}

TdadKickoffSurvey *
tdad_kickoff_survey (const TdadProject *project)
{
  TdadKickoffSurvey *self = g_new0 (TdadKickoffSurvey, 1);
  const char *docs = project->config->docs_folder;
  g_auto (GStrv) targets = tdad_kickoff_dup_targets (project);
  g_autoptr (GPtrArray) strays = tdad_workflows_find_orphans (project->root, project->graph);

  self->documents = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->awaited = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  if (tdad_file_check_inside (project->root, docs, NULL))
    add_documents (project->root, docs, docs[0] != '\0' ? DOCUMENT_DEPTH : 0, self->documents);
  if (docs[0] != '\0' && tdad_file_exists (project->root, README))
    g_ptr_array_add (self->documents, g_strdup (README));
  for (guint i = 0; targets[i] != NULL; i++)
    if (!tdad_file_exists (project->root, targets[i]))
      g_ptr_array_add (self->awaited, g_strdup (targets[i]));
  self->manifest = find_manifest (project->root);
  self->faults = tdad_graph_faults_find (project);
  self->n_strays = strays->len;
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
  g_free (self->manifest);
  g_free (self);
}
