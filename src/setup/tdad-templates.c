#include "setup/tdad-templates.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-trash.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-override.h"
#include "prompt/tdad-project-prompt.h"
#include "prompt/tdad-prompt.h"
#include "store/tdad-store-refactors.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

enum {
  SPEC,
  TESTS,
  UNIT_TESTS,
  FIX,
  CHALLENGE,
  MERGE,
  REVERT,
  REFACTOR,
  RULES,
  DOCS,
  SCAFFOLD,
  BLUEPRINT,
  MEND,
  REPLAN,
  N_TEMPLATES
};

static const TdadTemplate templates[N_TEMPLATES + 1] = {
  [SPEC] = { "generate-bdd.md", N_("BDD"), N_("Step 1 writes a feature’s scenarios") },
  [TESTS] = { "generate-tests.md", N_("Tests"), N_("Step 2 writes a test for each scenario") },
  [UNIT_TESTS] = { "generate-unit-tests.md", N_("Unit Tests"),
                   N_("Step 2, with another runner than Playwright") },
  [FIX] = { "golden-packet.md", N_("Fix"), N_("Step 4 makes the tests pass") },
  [CHALLENGE] = { "challenge.md", N_("Challenge"), N_("Adds tests that the fix has not seen") },
  [MERGE] = { "resolve-conflicts.md", N_("Merge"), N_("Resolves conflicts between features") },
  [REVERT] = { "revert.md", N_("Revert"), N_("Resolves conflicts when a feature is reverted") },
  [REFACTOR] = { "refactor.md", N_("Refactor"), N_("Proposes tidier code for a green feature") },
  [RULES] = { "agent-system-prompt.md", N_("House Rules"), N_("Part of every prompt") },
  [DOCS] = { "generate-project-docs.md", N_("Project Documents"), N_("Writes up an idea") },
  [SCAFFOLD] = { "generate-project-scaffold.md", N_("Empty App"), N_("Sets up a new project") },
  [BLUEPRINT] = { "generate-blueprint.md", N_("Plan"), N_("Plans the features") },
  [MEND] = { "mend-graph.md", N_("Fix the Plan"), N_("Fixes the problems in a plan") },
  [REPLAN]
  = { "replan.md", N_("Update the Plan"), N_("Proposes changes after app_spec.md has changed") },
};

const TdadTemplate *
tdad_templates_get_all (void)
{
  return templates;
}

char *
tdad_template_dup_path (const TdadTemplate *self)
{
  return g_strconcat (TDAD_PROMPTS_FOLDER "/", self->name, NULL);
}

const char *
tdad_template_get_built_in (const TdadTemplate *self)
{
  g_autofree char *path = g_strconcat ("prompts/", self->name, NULL);

  return tdad_resource_get_text (path);
}

char *
tdad_templates_read (const char *root, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  GError *cause = NULL;
  char *own = tdad_override_read (root, name, &cause);

  if (cause != NULL) {
    g_propagate_error (error, cause);
    return NULL;
  }
  return own != NULL ? own
                     : g_strdup (tdad_template_get_built_in (&(TdadTemplate){ .name = name }));
}

gboolean
tdad_template_reset (const TdadTemplate *self, const char *root, GError **error)
{
  g_autofree char *path = tdad_template_dup_path (self);
  TdadTrashed *trashed = NULL;

  if (!tdad_file_exists (root, path))
    return TRUE;
  trashed = tdad_trash_move (root, path, error);
  if (trashed == NULL)
    return FALSE;
  tdad_trashed_free (trashed);
  return TRUE;
}

static char *
preview_for_project (const char *root, TdadProjectPrompt kind, GError **error)
{
  g_autoptr (JsonObject) inputs = json_object_new ();

  json_object_set_string_member (inputs, "mode", "idea");
  json_object_set_string_member (inputs, "ideaDescription", "(your idea)");
  json_object_set_string_member (inputs, "docPaths", "- docs/PRD.md");
  return tdad_project_prompt_build (root, kind, inputs, NULL, error);
}

/* For the templates that are filled in from neither a feature nor an idea. */
static char *
preview_with_examples (const TdadTemplate *self, const char *root, GError **error)
{
  static const char *const examples[][2] = {
    { "faults", "(the faults)" },       { "featureName", "(a feature)" },
    { "commit", "(its commit)" },       { "conflictFiles", "- (a file)" },
    { "quotedPatch", "(its diff)" },    { "proposalFile", "(a file)" },
    { "featureList", "- (a feature)" }, { "specDifference", "(the diff)" },
  };
  g_autoptr (JsonObject) variables = json_object_new ();

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    tdad_variables_set (variables, examples[i][0], examples[i][1]);
  json_object_set_int_member (variables, "moreFaults", 0);
  return tdad_compose (root, self->name, variables, NULL, error);
}

static TdadResult *
find_or_make_up_result (const TdadProject *project, const TdadNode *feature)
{
  TdadResult *result = tdad_store_read_result (project->root, feature->key, NULL);

  if (result == NULL) {
    result = tdad_result_new ();
    tdad_result_add_test (result, "(a test)", TDAD_TEST_FAILED)->error = g_strdup ("(its error)");
  }
  return result;
}

static char *
preview_for_feature (const TdadProject *project, const TdadNode *feature, TdadStep step,
                     GError **error)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  tdad_node_collect_features (feature != NULL ? feature : project->graph->root, features);
  if (features->len == 0) {
    tdad_fail_invalid (error, "%s", _("Add a feature to see this prompt filled in."));
    return NULL;
  }

  g_autoptr (TdadResult) result
      = step == TDAD_STEP_FIX ? find_or_make_up_result (project, features->pdata[0]) : NULL;
  const char *files[] = { "(a file)", NULL };
  g_autoptr (GPtrArray) refactors = tdad_store_read_earlier_refactors (
      project->root, ((TdadNode *)features->pdata[0])->key, NULL);
  return tdad_prompt_build (project, features->pdata[0],
                            &(TdadPromptRequest){ .step = step,
                                                  .result = result,
                                                  .is_preview = TRUE,
                                                  .changed = files,
                                                  .conflicts = files,
                                                  .refactors = refactors },
                            error);
}

static gboolean
is_template_of (const TdadTemplate *self, const TdadRunnerKind *runner)
{
  return runner->tests.prompt != NULL ? g_str_equal (runner->tests.prompt, self->name)
                                      : self == &templates[UNIT_TESTS];
}

/* The runner picks the template, so another template is shown as if the project had a runner for
 * it: by preference one that needs nothing installed. */
static char *
preview_for_tests (const TdadTemplate *self, const TdadProject *project, const TdadNode *feature,
                   GError **error)
{
  TdadConfig config = *project->config;
  TdadProject supposed = *project;

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds;
       *kind != NULL && !is_template_of (self, tdad_config_get_runner (project->config)); kind++) {
    if (!is_template_of (self, *kind))
      continue;
    config.runner = (char *)(*kind)->id;
    if ((*kind)->package == NULL)
      break;
  }
  supposed.config = &config;
  return preview_for_feature (&supposed, feature, TDAD_STEP_TESTS, error);
}

static char *
preview (const TdadTemplate *self, const TdadProject *project, const TdadNode *feature,
         GError **error)
{
  switch (self - templates) {
  case TESTS:
  case UNIT_TESTS:
    return preview_for_tests (self, project, feature, error);
  case FIX:
    return preview_for_feature (project, feature, TDAD_STEP_FIX, error);
  case CHALLENGE:
    return preview_for_feature (project, feature, TDAD_STEP_CHALLENGE, error);
  case MERGE:
    return preview_for_feature (project, feature, TDAD_STEP_MERGE, error);
  case REFACTOR:
    return preview_for_feature (project, feature, TDAD_STEP_REFACTOR, error);
  case DOCS:
    return preview_for_project (project->root, TDAD_PROJECT_PROMPT_DOCS, error);
  case SCAFFOLD:
    return preview_for_project (project->root, TDAD_PROJECT_PROMPT_SCAFFOLD, error);
  case BLUEPRINT:
    return preview_for_project (project->root, TDAD_PROJECT_PROMPT_BLUEPRINT, error);
  case MEND:
  case REVERT:
  case REPLAN:
    return preview_with_examples (self, project->root, error);
  default:
    return preview_for_feature (project, feature, TDAD_STEP_BDD, error);
  }
}

char *
tdad_template_preview (const TdadTemplate *self, const char *text, const TdadProject *project,
                       const TdadNode *feature, GError **error)
{
  TdadOverrideDraft draft = { self->name, text };
  char *prompt;

  tdad_override_set_draft (&draft);
  prompt = preview (self, project, feature, error);
  tdad_override_set_draft (NULL);
  return prompt;
}
