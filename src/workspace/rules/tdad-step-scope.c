#include "workspace/rules/tdad-step-scope.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-version.h"

/* These names are stored. */
static const char *const set_names[TDAD_N_SCOPE_SETS]
    = { "writable", "frozen", "owned", "shared", "runner", "approved", "own" };
static const char *const access_names[] = { "fix", "refactor", "bdd", "tests", "challenge" };

void
tdad_step_scope_add (TdadStepScope *self, TdadScopeSet set, const char *path)
{
  if (path != NULL)
    g_hash_table_add (self->sets[set], g_strdup (path));
}

gboolean
tdad_step_scope_covers (const TdadStepScope *self, TdadScopeSet set, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *slash; !g_hash_table_contains (self->sets[set], folder); *slash = '\0')
    if ((slash = strrchr (folder, '/')) == NULL)
      return FALSE;
  return TRUE;
}

TdadStepScope *
tdad_step_scope_from_json (JsonObject *json)
{
  TdadStepScope *self = g_new0 (TdadStepScope, 1);

  for (guint i = 0; i < G_N_ELEMENTS (access_names); i++)
    if (g_strcmp0 (tdad_json_get_string (json, "step"), access_names[i]) == 0)
      self->access = i;
  for (TdadScopeSet set = 0; set < TDAD_N_SCOPE_SETS; set++)
    self->sets[set] = tdad_json_dup_set (json, set_names[set]);
  self->checks = tdad_json_dup_strings (json, "checks");
  self->runner = tdad_runner_config_from_json (tdad_json_get_object (json, "runnerConfig"));
  self->tip = g_strdup (tdad_json_get_string (json, "tip"));
  self->may_rewrite_shared = tdad_json_get_boolean (json, "mayRewriteShared");
  return self;
}

JsonObject *
tdad_step_scope_to_json (const TdadStepScope *self)
{
  JsonObject *json = json_object_new ();

  json_object_set_string_member (json, "step", access_names[self->access]);
  for (TdadScopeSet set = 0; set < TDAD_N_SCOPE_SETS; set++)
    tdad_json_set_set (json, set_names[set], self->sets[set]);
  tdad_json_set_strings (json, "checks", (const char *const *)self->checks);
  if (self->runner != NULL)
    json_object_set_object_member (json, "runnerConfig", tdad_runner_config_to_json (self->runner));
  json_object_set_string_member (json, "tip", self->tip);
  json_object_set_boolean_member (json, "mayRewriteShared", self->may_rewrite_shared);
  return json;
}

void
tdad_step_scope_free (TdadStepScope *self)
{
  for (TdadScopeSet set = 0; set < TDAD_N_SCOPE_SETS; set++)
    g_hash_table_unref (self->sets[set]);
  g_strfreev (self->checks);
  tdad_runner_config_free (self->runner);
  g_free (self->tip);
  g_free (self);
}

static void
add_file_to (TdadStepScope *scope, TdadScopeSet set, const TdadProject *project,
             const TdadNode *feature, TdadFeatureFile role)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, role);

  tdad_step_scope_add (scope, set, path);
}

static void
add_helpers (TdadStepScope *scope, TdadScopeSet set, const TdadProject *project,
             const TdadSeal *seal)
{
  g_autoptr (GPtrArray) paths
      = seal != NULL ? tdad_text_set_list (seal->files) : g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (tdad_graph_find_owner (project->graph, paths->pdata[i]) == NULL)
      tdad_step_scope_add (scope, set, paths->pdata[i]);
}

static void
add_features (TdadStepScope *scope, const TdadProject *project, const TdadNode *own)
{
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    g_autoptr (TdadSeal) seal = node->kind == TDAD_NODE_FEATURE && node != own
                                    ? tdad_proof_read (project->root, node, NULL)
                                    : NULL;

    if (node->kind != TDAD_NODE_FEATURE)
      continue;
    tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, node->dir);
    tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, node->stored_spec);
    tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, node->stored_test);
    tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, node->stored_action);
    add_helpers (scope, TDAD_SCOPE_SHARED, project, seal);
  }
}

static void
open_to_writer (TdadStepScope *scope, const TdadProject *project, const TdadNode *feature)
{
  tdad_step_scope_add (scope, TDAD_SCOPE_WRITABLE, feature->dir);
  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++)
    add_file_to (scope, TDAD_SCOPE_WRITABLE, project, feature, role);
}

void
tdad_step_scope_add_runner (TdadStepScope *scope, const TdadProject *project,
                            const TdadSnapshot *snapshot)
{
  scope->runner = tdad_runner_config_read (project, snapshot);

  g_autoptr (GPtrArray) paths = tdad_text_set_list (scope->runner->files);
  for (guint i = 0; i < paths->len; i++)
    if (tdad_runner_config_get_hash (scope->runner, paths->pdata[i]) != NULL)
      tdad_step_scope_add (scope, TDAD_SCOPE_RUNNER, paths->pdata[i]);
}

static void
add_files_of_job (TdadStepScope *scope, const TdadChangeSet *files)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, NULL);

  for (guint i = 0; i < paths->len; i++)
    if (g_str_equal (tdad_change_set_get (files, paths->pdata[i])->before, TDAD_VERSION_ABSENT))
      tdad_step_scope_add (scope, TDAD_SCOPE_JOBS_OWN, paths->pdata[i]);
}

static void
add_test_writers_files (TdadStepScope *scope, const TdadProject *project, const TdadNode *feature,
                        const TdadScopeRequest *request)
{
  const TdadGrants *grants = request->grants;

  open_to_writer (scope, project, feature);
  add_file_to (scope, TDAD_SCOPE_FROZEN, project, feature, TDAD_FILE_SPEC);
  if (grants->writer == TDAD_WRITER_ACTION_ONLY)
    add_file_to (scope, TDAD_SCOPE_FROZEN, project, feature, TDAD_FILE_TEST);
  for (guint i = 0; grants->features[i] != NULL; i++)
    if (tdad_graph_get_feature (project->graph, grants->features[i]) != NULL)
      open_to_writer (scope, project, tdad_graph_get_feature (project->graph, grants->features[i]));
  scope->may_rewrite_shared = grants->writer == TDAD_WRITER_DISPUTED;
  add_helpers (scope, TDAD_SCOPE_JOBS_OWN, project, request->seal);
}

static void
add_challengers_files (TdadStepScope *scope, const TdadProject *project, const TdadNode *feature,
                       const TdadScopeRequest *request)
{
  g_autofree char *tests = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);

  /* An attached test file may be under another feature's seal too. */
  if (!tdad_step_scope_covers (scope, TDAD_SCOPE_SHARED, tests))
    tdad_step_scope_add (scope, TDAD_SCOPE_WRITABLE, tests);
  add_helpers (scope, TDAD_SCOPE_SHARED, project, request->seal);
}

TdadStepScope *
tdad_step_scope_new (const TdadProject *project, const TdadNode *feature,
                     const TdadScopeRequest *request)
{
  TdadStepScope *scope = tdad_step_scope_from_json (NULL);

  scope->access = request->access;
  scope->tip = g_strdup (request->tip);
  g_strfreev (scope->checks);
  scope->checks = tdad_check_config_list_parts (project);
  add_features (scope, project, feature);
  add_files_of_job (scope, request->files);
  for (guint i = 0; request->grants->files[i] != NULL; i++)
    tdad_step_scope_add (scope, TDAD_SCOPE_GRANTED, request->grants->files[i]);

  if (request->access == TDAD_MAY_CHANGE_SPEC)
    add_file_to (scope, TDAD_SCOPE_WRITABLE, project, feature, TDAD_FILE_SPEC);
  else if (request->access == TDAD_MAY_CHANGE_TESTS)
    add_test_writers_files (scope, project, feature, request);
  else if (request->access == TDAD_MAY_ADD_TESTS)
    add_challengers_files (scope, project, feature, request);
  else
    add_helpers (scope, TDAD_SCOPE_SHARED, project, request->seal);
  return scope;
}
