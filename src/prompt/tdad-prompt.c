#include "prompt/tdad-prompt.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "project/tdad-checks.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "prompt/tdad-change-context.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-evidence.h"
#include "prompt/tdad-prerequisites.h"
#include "prompt/tdad-quote.h"
#include "prompt/tdad-refactor-context.h"
#include "prompt/tdad-regression-context.h"
#include "prompt/tdad-surroundings.h"
#include "prompt/tdad-test-numbers.h"

#include <glib/gi18n.h>
#include <string.h>

/* The fix prompt's limit. All else in it is bounded, and the results take what room is left. */
#define PACKET_BYTES 32000
#define MAX_RESULT_BYTES 24000
#define MIN_RESULT_BYTES 2000
#define DESCRIPTION_BYTES 3000

/* For the test writer the last run is only a hint. */
#define HINT_RESULT_BYTES 8000
#define TITLE_CHARS 200
#define COMMAND_CHARS 300
#define MAX_CHECKS 20

#define NO_SPEC_FOR_BUG "There is none. Work from the bug report under “What the user asks for”."
#define MAX_SURVIVORS 30
#define FILE_LIST_BYTES 4000
#define REFUSED_TESTS_BYTES 8000

/* How many numbers a writer gets when no spec says how many tests it will write. */
#define UNKNOWN_TEST_COUNT 20

static char *
dup_run_command (const TdadNode *feature)
{
  g_autofree char *target = tdad_node_dup_target (feature);
  g_autofree char *word = tdad_quote_word (target);

  return g_strconcat ("tdad run ", *target == '-' ? "-- " : "", word, NULL);
}

/* Each file has the two names that the VS Code extension's templates know it by. */
static void
add_files (JsonObject *variables, const TdadProject *project, const TdadNode *feature)
{
  static const char *const names[TDAD_N_FEATURE_FILES][3] = {
    [TDAD_FILE_SPEC] = { "featureFile", "targetFilePath", "hasSpec" },
    [TDAD_FILE_TEST] = { "testFile", "testFilePath", "hasTests" },
    [TDAD_FILE_ACTION] = { "actionFile", "actionFilePath", "hasAction" },
  };

  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++) {
    g_autofree char *path = tdad_feature_find_file (project, feature, role);

    tdad_variables_set (variables, names[role][0], path);
    tdad_variables_set (variables, names[role][1], path);
    json_object_set_boolean_member (variables, names[role][2],
                                    tdad_feature_has_real (project, feature, role));
  }
}

static char *
dup_user_text (const char *text, TdadStep step, gsize limit_for_fix)
{
  return text ? tdad_clip (text, step == TDAD_STEP_FIX ? limit_for_fix : G_MAXINT, TDAD_KEEP_START)
              : NULL;
}

static char *
dup_test_skeleton (const TdadProject *project, const TdadNode *feature)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *sample
      = kind->tests.dup_sample != NULL ? kind->tests.dup_sample (project->root, path) : NULL;

  return sample != NULL ? tdad_fence (g_strchomp (sample), kind->language->id) : NULL;
}

static void
add_runner (JsonObject *variables, const TdadProject *project)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);

  tdad_variables_set (variables, "runnerName", kind->label);
  for (const TdadRunnerKind *const *each = tdad_runner_kinds; *each != NULL; each++) {
    const char *flag = (*each)->tests.prompt_flag;

    if (flag != NULL)
      json_object_set_boolean_member (variables, flag,
                                      g_strcmp0 (flag, kind->tests.prompt_flag) == 0);
  }
}

static void
add_checks (JsonObject *variables, const TdadProject *project, const TdadPromptRequest *request)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  g_autoptr (TdadMask) mask = checks->len > 0 ? tdad_mask_new (project->root) : NULL;
  GString *approved = g_string_new (NULL);

  for (guint i = 0; i < MIN (checks->len, MAX_CHECKS); i++) {
    const TdadCheck *check = checks->pdata[i];
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (variables, "checks"));
    g_autofree char *line = tdad_check_dup_line (check);
    g_autofree char *masked = tdad_mask_text (mask, line);
    g_autofree char *command = tdad_text_to_line (masked, COMMAND_CHARS);

    tdad_variables_take (entry, "name", tdad_text_to_line (check->name, TITLE_CHARS));
    tdad_variables_set (entry, "command", command);
    tdad_variables_take (entry, "quotedCommand",
                         g_strdup_printf (strchr (command, '`') ? "`` %s ``" : "`%s`", command));
  }
  for (guint i = 0; request->approved_files != NULL && request->approved_files[i] != NULL; i++)
    g_string_append_printf (approved, "%s`%s`", i > 0 ? ", " : "", request->approved_files[i]);
  tdad_variables_take (variables, "approvedFiles", g_string_free (approved, FALSE));
  json_object_set_boolean_member (variables, "isTestWriter",
                                  request->step == TDAD_STEP_TESTS
                                      || request->step == TDAD_STEP_CHALLENGE);
}

static JsonObject *
new_variables (const TdadProject *project, const TdadNode *feature,
               const TdadPromptRequest *request)
{
  JsonObject *variables = json_object_new ();
  g_autofree char *title = tdad_text_to_line (feature->title, TITLE_CHARS);

  tdad_variables_set (variables, "featureTitle", title);
  tdad_variables_set (variables, "featureName", title);
  tdad_variables_set (variables, "featureKey", feature->key);
  tdad_variables_take (variables, "featureDescription",
                       dup_user_text (feature->description, request->step, DESCRIPTION_BYTES));
  tdad_variables_take (variables, "userNote",
                       dup_user_text (request->user_note, request->step, TDAD_MAX_NOTE_BYTES));
  tdad_variables_take (variables, "runCommand", dup_run_command (feature));
  tdad_variables_take (variables, "previousAttemptsContext",
                       tdad_evidence_describe_attempts (request->attempts));
  tdad_variables_take (
      variables, "documentationContext",
      tdad_surroundings_list_documents (project, feature, request->step != TDAD_STEP_FIX));
  json_object_set_boolean_member (variables, "isESM", project->is_esm);
  tdad_surroundings_add_test_settings (variables, project, feature);
  add_files (variables, project, feature);
  add_runner (variables, project);
  if (request->step != TDAD_STEP_BDD)
    add_checks (variables, project, request);
  return variables;
}

static char *
list_test_titles (const TdadResult *result)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; result && i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    g_autofree char *title = tdad_text_to_line (test->title, TITLE_CHARS);

    g_string_append_printf (list, "- %s\n", title);
  }
  return g_string_free (list, FALSE);
}

static char *
build_spec_prompt (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                   const TdadPromptRequest *request, GError **error)
{
  tdad_prerequisites_add_specs (variables, project, feature);
  tdad_variables_take (variables, "testMessages", list_test_titles (request->result));
  return tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                       request->done_file, error);
}

static gboolean
add_spec (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
          GError **error)
{
  GError *cause = NULL;
  char *spec = tdad_feature_read_real (project, feature, TDAD_FILE_SPEC, &cause);

  if (cause) {
    g_propagate_error (error, cause);
    return FALSE;
  }
  if (!spec && feature->is_bug) {
    tdad_variables_set (variables, "quotedSpec", NO_SPEC_FOR_BUG);
    tdad_variables_set (variables, "gherkinSpec", NO_SPEC_FOR_BUG);
    tdad_variables_set (variables, "testCount", NULL);
    return TRUE;
  }
  if (!spec)
    return tdad_fail_invalid (error, _("%s: write this spec before its tests"),
                              tdad_json_get_string (variables, "featureFile"));

  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec);
  guint count = gherkin->problem == NULL ? tdad_gherkin_count_needed_tests (gherkin) : 0;
  tdad_variables_take (variables, "testCount", count > 0 ? g_strdup_printf ("%u", count) : NULL);
  tdad_variables_take (variables, "quotedSpec", tdad_fence (spec, "gherkin"));
  tdad_variables_take (variables, "gherkinSpec", spec);
  return TRUE;
}

static char *
dup_way_up (const char *folder)
{
  char *path = tdad_path_for_import (folder, "package.json");

  strrchr (path, '/')[1] = '\0';
  return path;
}

static void
add_module_names (JsonObject *variables, const TdadProject *project, const TdadNode *feature)
{
  const char *action_file = tdad_json_get_string (variables, "actionFile");
  g_autofree char *folder = g_path_get_dirname (tdad_json_get_string (variables, "testFile"));
  g_autofree char *function = tdad_feature_dup_action_name (feature);
  g_autoptr (TdadMask) mask
      = project->config->test_command != NULL ? tdad_mask_new (project->root) : NULL;
  g_autofree char *command = tdad_mask_text (mask, project->config->test_command);

  tdad_variables_set (variables, "nodeName", feature->name);
  tdad_variables_set (variables, "workflowName",
                      *feature->parent->key ? feature->parent->key : "root");
  tdad_variables_set (variables, "actionFunctionName", function);
  tdad_variables_take (variables, "actionFileName", g_path_get_basename (action_file));
  tdad_variables_take (variables, "actionImport",
                       tdad_project_dup_import (project, folder, function, action_file));
  tdad_variables_take (variables, "fixturesImport",
                       tdad_project_dup_test_preamble (project, folder));
  tdad_variables_set (variables, "featureFolder", feature->dir);
  json_object_set_boolean_member (variables, "isAmongProjectTests",
                                  !tdad_path_is_within (folder, TDAD_FOLDER));
  tdad_variables_take (variables, "testSkeleton", dup_test_skeleton (project, feature));
  tdad_variables_take (variables, "rootFromTest", dup_way_up (folder));
  tdad_variables_take (variables, "quotedTestCommand",
                       command != NULL ? tdad_fence (command, "sh") : NULL);
}

static void
add_remit (JsonObject *variables, const TdadProject *project, const TdadPromptRequest *request)
{
  GString *folders = g_string_new (NULL);

  for (guint i = 0; request->unlocked != NULL && request->unlocked[i] != NULL; i++) {
    const TdadNode *other = tdad_graph_get_feature (project->graph, request->unlocked[i]);
    if (other != NULL)
      g_string_append_printf (folders, "%s`%s/`", folders->len > 0 ? ", " : "", other->dir);
  }
  tdad_variables_take (variables, "unlockedFolders", g_string_free (folders, FALSE));
  tdad_variables_set (variables, "revisionCause", request->cause);
  json_object_set_boolean_member (variables, "actionOnly", request->action_only);
  json_object_set_boolean_member (variables, "hasChallengeTests", request->has_challenge_tests);
}

static char *
list_files (const char *const *paths)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    g_string_append_printf (list, "- `%s`\n", paths[i]);
  return g_string_free (list, FALSE);
}

static char *
build_merge_prompt (JsonObject *variables, const TdadProject *project,
                    const TdadPromptRequest *request, GError **error)
{
  tdad_variables_take (variables, "conflictFiles", list_files (request->conflicts));
  return tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                       request->done_file, error);
}

static char *
build_refactor_prompt (JsonObject *variables, const TdadProject *project,
                       const TdadPromptRequest *request, GError **error)
{
  tdad_variables_take (variables, "executedFiles",
                       request->result ? tdad_refactor_context_list_executed (request->result)
                                       : NULL);
  tdad_variables_take (variables, "earlierRefactors",
                       tdad_refactor_context_list_earlier (request->refactors));
  json_object_set_boolean_member (variables, "isRefactor", TRUE);
  return tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                       request->done_file, error);
}

static void
add_test_numbers (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                  const TdadPromptRequest *request)
{
  const char *needed = tdad_json_get_string (variables, "testCount");
  guint count = request->step == TDAD_STEP_TESTS && needed != NULL ? strtoul (needed, NULL, 10)
                                                                   : UNKNOWN_TEST_COUNT;
  TdadTestNumbers next
      = request->is_preview
            ? tdad_test_numbers_find_next (project)
            : tdad_test_numbers_reserve (request->home != NULL ? request->home : project->root,
                                         project, feature, count);

  tdad_variables_take (variables, "nextUiNumber", g_strdup_printf ("UI-%03u", next.ui));
  tdad_variables_take (variables, "nextApiNumber", g_strdup_printf ("API-%03u", next.api));
}

/* For both steps that write tests. */
static gboolean
add_test_writing (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                  const TdadPromptRequest *request, GError **error)
{
  if (!add_spec (variables, project, feature, error))
    return FALSE;
  add_module_names (variables, project, feature);
  tdad_prerequisites_add_actions (variables, project, feature);
  add_test_numbers (variables, project, feature, request);
  return TRUE;
}

static void
add_survivors (JsonObject *variables, const TdadProject *project, const TdadStrength *strength)
{
  JsonArray *list = tdad_json_ensure_array (variables, "survivors");
  guint count = strength != NULL ? MIN (strength->survivors->len, MAX_SURVIVORS) : 0;
  g_autoptr (TdadMask) mask = count > 0 ? tdad_mask_new (project->root) : NULL;

  for (guint i = 0; i < count; i++) {
    const TdadSurvivor *survivor = strength->survivors->pdata[i];
    JsonObject *entry = tdad_json_append_object (list);
    g_autofree char *reason = tdad_survivor_dup_change (survivor);
    g_autofree char *change = tdad_reason_word_in_english (reason);

    tdad_variables_set (entry, "file", survivor->file);
    json_object_set_int_member (entry, "line", survivor->line);
    tdad_variables_take (entry, "change", tdad_mask_text (mask, change));
  }
}

static char *
build_challenge_prompt (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                        const TdadPromptRequest *request, GError **error)
{
  g_autofree char *changed = list_files (request->changed);
  GString *refused = g_string_new (NULL);

  if (request->refused_tests != NULL)
    tdad_quote_append (refused, request->refused_tests, REFUSED_TESTS_BYTES, TDAD_KEEP_START);
  tdad_variables_take (variables, "refusedTests", g_string_free (refused, FALSE));
  tdad_variables_take (variables, "changedFiles",
                       tdad_clip (changed, FILE_LIST_BYTES, TDAD_KEEP_START));
  tdad_variables_set (variables, "approvedFiles", NULL);
  add_survivors (variables, project, request->strength);
  json_object_set_boolean_member (variables, "hasCaught", request->has_caught);
  return add_test_writing (variables, project, feature, request, error)
             ? tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                             request->done_file, error)
             : NULL;
}

static char *
build_tests_prompt (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                    const TdadPromptRequest *request, GError **error)
{
  gboolean has_run = request->result && tdad_json_get_boolean (variables, "hasTests");

  if (!add_test_writing (variables, project, feature, request, error))
    return NULL;
  add_remit (variables, project, request);
  tdad_variables_take (variables, "testResults",
                       has_run ? tdad_evidence_describe_result (request->result, HINT_RESULT_BYTES)
                               : NULL);

  const char *template = tdad_config_get_runner (project->config)->tests.prompt;
  return tdad_compose (project->root,
                       template != NULL ? template : tdad_step_get_template (request->step),
                       variables, request->done_file, error);
}

static char *
build_fix_prompt (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                  const TdadPromptRequest *request, GError **error)
{
  if (!request->result) {
    tdad_fail_invalid (error, _("%s: run its tests before asking for a fix"), feature->key);
    return NULL;
  }
  tdad_prerequisites_add_actions (variables, project, feature);
  tdad_variables_take (variables, "projectContext", tdad_surroundings_describe_stack (project));
  tdad_variables_take (
      variables, "regressionContext",
      tdad_regression_context_describe (request->home != NULL ? request->home : project->root,
                                        project, feature));
  json_object_set_boolean_member (variables, "singleNodeMode", TRUE);
  json_object_set_boolean_member (variables, "canDispute", TRUE);
  json_object_set_boolean_member (variables, "failsChallenge", request->fails_challenge);

  /* Only rendering tells how much room a project's own template leaves. */
  for (gsize room = MAX_RESULT_BYTES;; room = room * 4 / 5) {
    g_autofree char *prompt = NULL;

    tdad_variables_take (variables, "testResults",
                         tdad_evidence_describe_result (request->result, room));
    prompt = tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                           request->done_file, error);
    if (!prompt || strlen (prompt) < PACKET_BYTES || room <= MIN_RESULT_BYTES)
      return g_steal_pointer (&prompt);
  }
}

char *
tdad_prompt_build (const TdadProject *project, const TdadNode *feature,
                   const TdadPromptRequest *request, GError **error)
{
  g_autoptr (JsonObject) variables = new_variables (project, feature, request);

  if (!tdad_change_context_add (variables, project, feature, request->step, request->change, error))
    return NULL;
  switch (request->step) {
  case TDAD_STEP_BDD:
    return build_spec_prompt (variables, project, feature, request, error);
  case TDAD_STEP_TESTS:
    return build_tests_prompt (variables, project, feature, request, error);
  case TDAD_STEP_CHALLENGE:
    return build_challenge_prompt (variables, project, feature, request, error);
  case TDAD_STEP_MERGE:
    return build_merge_prompt (variables, project, request, error);
  case TDAD_STEP_REFACTOR:
    return build_refactor_prompt (variables, project, request, error);
  case TDAD_STEP_FIX:
    return build_fix_prompt (variables, project, feature, request, error);
  default:
    return tdad_compose (project->root, tdad_step_get_template (request->step), variables,
                         request->done_file, error);
  }
}
