#include "../support/scratch.h"
#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "project/tdad-project.h"
#include "prompt/tdad-project-prompt.h"

static char *
try_build (TdadProjectPrompt kind, const char *inputs_json, GError **error)
{
  g_autofree char *json = g_strdelimit (g_strdup (inputs_json), "'", '"');
  g_autoptr (JsonObject) inputs = tdad_json_parse (json, NULL);

  return tdad_project_prompt_build (scratch_root (), kind, inputs, ".tdad/AGENT_DONE.md", error);
}

static char *
build (TdadProjectPrompt kind, const char *inputs_json)
{
  g_autoptr (GError) error = NULL;
  char *prompt = try_build (kind, inputs_json, &error);

  g_assert_no_error (error);
  g_test_message ("%s", prompt);
  g_assert_null (strstr (prompt, "{{"));
  g_assert_null (strstr (prompt, "\n\n\n"));
  assert_contains (prompt, "`.tdad/AGENT_DONE.md`");
  return prompt;
}

static void
test_docs (void)
{
  g_autofree char *prompt
      = build (TDAD_PROJECT_PROMPT_DOCS, "{'ideaDescription': 'A bird log', 'database': 'SQLite'}");

  assert_contains (prompt, "\nA bird log\n");
  assert_contains (prompt, "- Database: SQLite\n");
  assert_contains (prompt, "- Stack: your choice");
  assert_contains (prompt, "- docs/PRD.md\n");
  assert_contains (prompt, "Do not commit");
}

static void
test_scaffold (void)
{
  g_autofree char *prompt
      = build (TDAD_PROJECT_PROMPT_SCAFFOLD,
               "{'docPaths': ['a.md', 'b.md'], 'testTypes': '- API', 'testFramework': 'Vitest'}");

  assert_contains (prompt, "- a.md\n- b.md\n");
  assert_contains (prompt, "\n- API\n");
  assert_contains (prompt, "dependency: Vitest.");
}

static void
test_blueprint_uses_the_source_of_its_mode (void)
{
  static const char *const modes[] = { "idea", "architecture", "refactor" };
  static const char *const sources[] = { "A bird log", "- PRD.md", "- birds/" };

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++) {
    g_autofree char *inputs
        = g_strdup_printf ("{'mode': '%s', 'ideaDescription': '%s', 'documentationContext': '%s', "
                           "'refactorContext': '%s'}",
                           modes[i], sources[0], sources[1], sources[2]);
    g_autofree char *prompt = build (TDAD_PROJECT_PROMPT_BLUEPRINT, inputs);

    for (gsize j = 0; j < G_N_ELEMENTS (sources); j++)
      g_assert_cmpint (strstr (prompt, sources[j]) != NULL, ==, i == j);
  }
}

static void
test_blueprint_example_loads (void)
{
  g_autofree char *prompt
      = build (TDAD_PROJECT_PROMPT_BLUEPRINT, "{'mode': 'idea', 'ideaDescription': 'Notes'}");
  g_auto (GStrv) parts = g_regex_split_simple ("`([^`\n]+)`:\n\n```json\n([^`]+)```", prompt, 0, 0);
  g_autoptr (TdadProject) project = NULL;
  const TdadNode *node;

  for (guint i = 1; i + 1 < g_strv_length (parts); i += 3)
    scratch_write (parts[i], parts[i + 1]);
  project = tdad_project_load (scratch_root ());

  g_assert_cmpuint (project->problems->len, ==, 0);
  node = tdad_graph_get_feature (project->graph, "write-note");
  node = node->prerequisites->pdata[0];
  g_assert_cmpstr (node->key, ==, "account/sign-in");
  node = node->prerequisites->pdata[0];
  g_assert_cmpstr (node->key, ==, "account/register");
}

static void
test_override (void)
{
  g_autofree char *prompt = NULL;

  scratch_write (".tdad/prompts/generate-blueprint.md",
                 "{{mode}} {{refactorContext}} [{{ideaDescription}}] {{timestamp}}");
  prompt = build (TDAD_PROJECT_PROMPT_BLUEPRINT, "{'mode': 'refactor', 'refactorContext': 'src/'}");
  g_assert_true (g_str_has_prefix (prompt, "refactor src/ [] 2"));
}

static void
test_missing_input (void)
{
  g_autoptr (GError) no_idea = NULL;
  g_autoptr (GError) no_mode = NULL;

  g_assert_null (try_build (TDAD_PROJECT_PROMPT_DOCS, "{'ideaDescription': ' '}", &no_idea));
  assert_contains (no_idea->message, "ideaDescription");
  g_assert_null (try_build (TDAD_PROJECT_PROMPT_BLUEPRINT, "{'mode': 'guess'}", &no_mode));
  g_assert_error (no_mode, TDAD_ERROR, TDAD_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/project-prompt/docs", test_docs);
  g_test_add_func ("/project-prompt/scaffold", test_scaffold);
  g_test_add_func ("/project-prompt/blueprint-modes", test_blueprint_uses_the_source_of_its_mode);
  g_test_add_func ("/project-prompt/blueprint-example-loads", test_blueprint_example_loads);
  g_test_add_func ("/project-prompt/override", test_override);
  g_test_add_func ("/project-prompt/missing-input", test_missing_input);
  return g_test_run ();
}
