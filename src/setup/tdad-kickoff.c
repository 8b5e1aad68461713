#include "setup/tdad-kickoff.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "chat/tdad-chat-prompt.h"
#include "edit/tdad-graph-faults.h"
#include "edit/tdad-own-tests.h"
#include "project/tdad-config-runner.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-project-prompt.h"
#include "prompt/tdad-quote.h"
#include "setup/tdad-kickoff-survey.h"
#include <glib/gi18n.h>

#define MOST_FAULTS 50
#define MOST_TESTS 300

/* The titles name an agent's terminal. */
static const struct {
  const char *id;
  const char *title;
} steps[] = {
  [TDAD_KICKOFF_DOCS] = { "docs", N_("Documents") },
  [TDAD_KICKOFF_SCAFFOLD] = { "scaffold", N_("Scaffold") },
  [TDAD_KICKOFF_BLUEPRINT] = { "blueprint", N_("Plan") },
  [TDAD_KICKOFF_MAP] = { "map", N_("Map Codebase") },
  [TDAD_KICKOFF_MEND] = { "mend", N_("Fix the Plan") },
};

const char *
tdad_kickoff_step_get_id (TdadKickoffStep step)
{
  return steps[step].id;
}

gboolean
tdad_kickoff_step_parse (const char *id, TdadKickoffStep *step)
{
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    if (g_str_equal (steps[i].id, id)) {
      *step = i;
      return TRUE;
    }
  }
  return FALSE;
}

/* A path in backticks is what a chat's prompt takes for a file to include. */
static void
set_paths (JsonObject *inputs, const char *name, const char *const *paths)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    g_string_append_printf (list, "- `%s`\n", paths[i]);
  tdad_variables_set (inputs, name, list->str);
}

static gboolean
add_idea (const TdadProject *project, JsonObject *brief, JsonObject *inputs, GError **error)
{
  static const char *const members[]
      = { TDAD_BRIEF_IDEA, TDAD_BRIEF_TYPE, TDAD_BRIEF_STACK, TDAD_BRIEF_DATABASE };
  g_auto (GStrv) targets = tdad_kickoff_dup_targets (project);

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    tdad_variables_set (inputs, members[i], tdad_json_get_string (brief, members[i]));
  set_paths (inputs, "targetFiles", (const char *const *)targets);
  return !tdad_text_is_blank (tdad_json_get_string (brief, TDAD_BRIEF_IDEA))
         || tdad_fail_invalid (error, "%s", _("describe the idea first"));
}

/* The chosen ones, or all if @brief chooses none. */
static gboolean
add_documents (const TdadProject *project, JsonObject *brief, JsonObject *inputs, const char *name,
               GError **error)
{
  g_autoptr (TdadKickoffSurvey) survey = tdad_kickoff_survey (project);
  gboolean is_chosen = tdad_json_get_array (brief, TDAD_BRIEF_DOCUMENTS) != NULL;
  g_auto (GStrv) chosen = tdad_json_dup_strings (brief, TDAD_BRIEF_DOCUMENTS);
  GStrv paths = is_chosen ? chosen : (GStrv)survey->documents->pdata;

  if (paths[0] == NULL && is_chosen)
    return tdad_fail_invalid (error, "%s", _("choose at least one document"));
  if (paths[0] == NULL)
    return tdad_fail_invalid (error, _("there are no documents in “%s”; write them first"),
                              project->config->docs_folder);
  for (guint i = 0; paths[i] != NULL; i++)
    if (!tdad_file_exists (project->root, paths[i]))
      return tdad_fail_invalid (error, _("“%s” is not a file in the project"), paths[i]);
  set_paths (inputs, name, (const char *const *)paths);
  return TRUE;
}

static gboolean
add_plan_documents (const TdadProject *project, JsonObject *brief, JsonObject *inputs,
                    GError **error)
{
  const char *file = tdad_json_get_string (brief, TDAD_BRIEF_PLAN_FILE);
  g_autoptr (JsonObject) choice = json_object_new ();

  if (file != NULL)
    tdad_json_set_strings (choice, TDAD_BRIEF_DOCUMENTS, (const char *[]){ file, NULL });
  return add_documents (project, choice, inputs, "documentationContext", error);
}

static void
add_test_settings (const TdadConfig *config, JsonObject *inputs)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (config);
  const char *package = runner->package;
  const char *const *layers = (const char *const *)config->test_layers;
  gboolean has_layers = runner->is_end_to_end;

  if (package != NULL)
    tdad_variables_take (inputs, "testFramework",
                         g_strdup_printf ("%s (`%s`)", runner->label, package));
  else
    tdad_variables_set (inputs, "testFramework",
                        tdad_runner_kind_needs_command (runner)
                            ? "the stack's own, which must write JUnit XML"
                            : runner->label);
  tdad_variables_take (
      inputs, "testTypes",
      g_strconcat (has_layers && g_strv_contains (layers, "ui") ? "- `ui`: in a browser\n" : "",
                   has_layers && g_strv_contains (layers, "api") ? "- `api`: over HTTP\n" : "",
                   has_layers ? "" : "- unit tests, which call the code directly", NULL));
}

static char *
dup_source_folder (const TdadProject *project, JsonObject *brief, GError **error)
{
  const char *typed = tdad_json_get_string (brief, TDAD_BRIEF_SOURCE);
  g_autofree char *folder = tdad_path_normalize (typed != NULL ? typed : "");
  g_autofree char *absolute = g_build_filename (project->root, folder, NULL);

  if (folder == NULL || !g_file_test (absolute, G_FILE_TEST_IS_DIR)) {
    tdad_fail_invalid (error, _("“%s” is not a folder in the project"), typed);
    return NULL;
  }
  return tdad_file_check_inside (project->root, folder, error) ? g_steal_pointer (&folder) : NULL;
}

static gboolean
add_source (const TdadProject *project, const char *folder, JsonObject *inputs, GError **error)
{
  g_autoptr (GPtrArray) tests = tdad_own_tests_find (project, error);

  if (tests == NULL)
    return FALSE;
  g_ptr_array_set_size (tests, MIN (tests->len, MOST_TESTS));
  tdad_json_set_strings (inputs, "existingTests", (const char *const *)tests->pdata);
  tdad_variables_take (inputs, "refactorContext",
                       folder[0] != '\0' ? g_strdup_printf ("- `%s/`", folder)
                                         : g_strdup ("- the whole project"));
  return TRUE;
}

static char *
build_mend_prompt (const TdadProject *project, const char *done_file, GError **error)
{
  g_autoptr (GPtrArray) faults = tdad_graph_faults_find (project);
  g_autoptr (JsonObject) variables = json_object_new ();
  g_autoptr (GString) list = g_string_new (NULL);

  if (faults->len == 0) {
    tdad_fail_invalid (error, "%s", _("there is nothing to fix: the plan has no problems"));
    return NULL;
  }
  for (guint i = 0; i < MIN (faults->len, MOST_FAULTS); i++) {
    const TdadProblem *fault = faults->pdata[i];
    g_string_append_printf (list, "%s: %s\n", fault->file, fault->message);
  }
  tdad_variables_take (variables, "faults", tdad_fence (list->str, "text"));
  json_object_set_int_member (variables, "moreFaults",
                              faults->len - MIN (faults->len, MOST_FAULTS));
  return tdad_compose (project->root, "mend-graph.md", variables, done_file, error);
}

/* Sets @source to the folder whose code the step needs, if it needs any. */
static char *
build_prompt (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
              const char *done_file, char **source, GError **error)
{
  g_autoptr (JsonObject) inputs = json_object_new ();
  TdadProjectPrompt kind = TDAD_PROJECT_PROMPT_BLUEPRINT;
  gboolean is_ready = FALSE;

  add_test_settings (project->config, inputs);
  switch (step) {
  case TDAD_KICKOFF_DOCS:
    kind = TDAD_PROJECT_PROMPT_DOCS;
    is_ready = add_idea (project, brief, inputs, error);
    break;
  case TDAD_KICKOFF_SCAFFOLD:
    kind = TDAD_PROJECT_PROMPT_SCAFFOLD;
    *source = g_strdup ("");
    is_ready = add_documents (project, brief, inputs, "docPaths", error);
    break;
  case TDAD_KICKOFF_BLUEPRINT:
    tdad_variables_set (inputs, "mode", "architecture");
    is_ready = add_plan_documents (project, brief, inputs, error);
    break;
  case TDAD_KICKOFF_MAP:
    tdad_variables_set (inputs, "mode", "refactor");
    *source = dup_source_folder (project, brief, error);
    is_ready = *source != NULL && add_source (project, *source, inputs, error);
    break;
  case TDAD_KICKOFF_MEND:
    return build_mend_prompt (project, done_file, error);
  }
  return is_ready ? tdad_project_prompt_build (project->root, kind, inputs, done_file, error)
                  : NULL;
}

char *
tdad_kickoff_prompt (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                     gboolean for_chat, GError **error)
{
  g_autofree char *source = NULL;
  g_autofree char *prompt = build_prompt (project, step, brief, NULL, &source, error);
  TdadChatNeeds needs
      = { .source_folder = source, .with_workflows = step >= TDAD_KICKOFF_BLUEPRINT };

  if (prompt == NULL || !for_chat)
    return g_steal_pointer (&prompt);
  return tdad_chat_prompt_wrap (project, prompt, &needs, error);
}

TdadTask *
tdad_kickoff_assign (const TdadProject *project, TdadKickoffStep step, JsonObject *brief,
                     GError **error)
{
  g_autoptr (TdadTask) task = tdad_task_new_for_project (project, TDAD_STEP_BLUEPRINT, 1);
  g_autofree char *source = NULL;
  g_autofree char *prompt = build_prompt (project, step, brief, task->done_file, &source, error);

  g_free (task->feature_title);
  task->feature_title = g_strdup (_ (steps[step].title));
  return prompt != NULL && tdad_task_write (task, prompt, error) ? g_steal_pointer (&task) : NULL;
}
