#include "../support/scratch.h"
#include "base/tdad-error.h"
#include "prompt/tdad-prompt.h"

/* What only Auto-Pilot asks for: done files, earlier attempts and results of every kind. The
 * prompts that a person copies are tested through the command line. */

#define DONE_FILE ".tdad/tasks/login/AGENT_DONE.md"

static void
write_project (void)
{
  scratch_write_json (
      ".tdad/workflows/root.workflow.json",
      "{'nodes': [{'id': 'join', 'nodeType': 'feature', 'title': 'Join'},"
      " {'id': 'login', 'nodeType': 'feature', 'title': 'Login', 'description':"
      " 'Members sign in.', 'dependencies': ['join'], 'contextFiles': ['PRD.md']}]}");
  scratch_write_json (".tdad/config.json", "{'servers': {'ui': {'command': 'node app.js'}}}");
  scratch_write_json ("package.json", "{'dependencies': {'express': '^4.1.0',"
                                      " 'private': 'https://me:secret@example.invalid/p.tgz'}}");
  scratch_write ("PRD.md", "Members sign in.");
  scratch_write (".tdad/workflows/root/login/login.feature", "Scenario: Right password\n");
  scratch_write (".tdad/workflows/root/login/login.test.js", "test('[UI-001] Right password');\n");
  scratch_write (".tdad/workflows/root/join/join.action.js",
                 "exports.performJoinAction = async (page, who) => {};\n");
}

static char *
try_build (const TdadPromptRequest *request, GError **error)
{
  g_autoptr (TdadProject) project = NULL;

  write_project ();
  project = tdad_project_load (scratch_root ());
  return tdad_prompt_build (project, tdad_graph_get_feature (project->graph, "login"), request,
                            error);
}

static char *
build (const TdadPromptRequest *request)
{
  g_autoptr (GError) error = NULL;
  char *prompt = try_build (request, &error);

  g_assert_no_error (error);
  g_assert_true (g_utf8_validate (prompt, -1, NULL));
  return prompt;
}

static char *
build_fix (const TdadResult *result)
{
  return build (
      &(TdadPromptRequest){ .step = TDAD_STEP_FIX, .done_file = DONE_FILE, .result = result });
}

static TdadResult *
new_failure (const char *error)
{
  TdadResult *result = tdad_result_new ();

  tdad_result_add_test (result, "Right password", TDAD_TEST_FAILED)->error = g_strdup (error);
  return result;
}

static GPtrArray *
new_attempts (TdadAttempt *attempt, guint count)
{
  GPtrArray *attempts = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (attempts, attempt);
  return attempts;
}

static char *
repeat (const char *text, guint count, const char *end)
{
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append (all, text);
  return g_string_free (g_string_append (all, end), FALSE);
}

static void
test_done_file_rules (void)
{
  g_autoptr (TdadResult) result = new_failure ("Boom");

  for (TdadStep step = 0; step < TDAD_N_BUILD_STEPS; step++) {
    g_autofree char *run
        = build (&(TdadPromptRequest){ .step = step, .done_file = DONE_FILE, .result = result });
    g_autofree char *pasted = build (&(TdadPromptRequest){ .step = step, .result = result });

    assert_contains (run, "Write your answer to `" DONE_FILE "`");
    assert_contains (run, "Do not commit");
    assert_contains (pasted, "Do not commit");
    g_assert_false (g_regex_match_simple ("AGENT_DONE|answer file|your answer to", pasted, 0, 0));
    g_assert_cmpint (strstr (run, "DISPUTE:") != NULL, ==, step == TDAD_STEP_FIX);
    g_assert_false (g_regex_match_simple ("{{|\n\n\n", run, 0, 0));
    g_assert_false (g_regex_match_simple ("{{|\n\n\n", pasted, 0, 0));
  }
}

static void
test_feedback_reaches_every_template (void)
{
  static const char *const overrides[] = { "generate-bdd", "generate-tests", "golden-packet" };
  char *files[] = { "src/login.js", NULL };
  TdadAttempt attempt = { files, "Tried a cookie", "A sealed file changed" };
  g_autoptr (GPtrArray) attempts = new_attempts (&attempt, 1);
  g_autoptr (TdadResult) result = new_failure ("Boom");

  for (guint i = 0; i < TDAD_N_BUILD_STEPS * 2; i++) {
    TdadPromptRequest request = { .step = i / 2,
                                  .done_file = DONE_FILE,
                                  .result = result,
                                  .attempts = attempts,
                                  .user_note = "Use sessions" };
    g_autofree char *path = g_strdup_printf (".tdad/prompts/%s.md", overrides[i / 2]);
    g_autofree char *prompt = NULL;

    if (i % 2)
      scratch_write (path, "Mine. {{#if never}}{{answerRules}}{{/if}}");
    prompt = build (&request);
    g_assert_cmpint (g_str_has_prefix (prompt, "Mine."), ==, i % 2);
    assert_contains (prompt, "src/login.js");
    assert_contains (prompt, "Tried a cookie");
    assert_contains (prompt, "A sealed file changed");
    assert_contains (prompt, "Use sessions");
    assert_contains (prompt, DONE_FILE);
  }
}

static void
test_fix_order (void)
{
  static const char *const parts[] = {
    "## Rules",      "Read the spec first", "DISPUTE:",
    "login.feature", "express ^4.1.0",      "performJoinAction(page, who)",
    "`PRD.md`",      "### Attempt 1",       "Boom",
    "listening",     "## The task",         "`tdad run login`",
    "## Checklist",
  };
  TdadAttempt attempt = { NULL, NULL, "1 of 1 tests failed" };
  g_autoptr (GPtrArray) attempts = new_attempts (&attempt, 1);
  g_autoptr (TdadResult) result = new_failure ("Boom");
  g_autofree char *prompt = NULL;
  const char *rest;

  result->server_output = g_strdup ("listening");
  rest = prompt = build (&(TdadPromptRequest){
      .step = TDAD_STEP_FIX, .done_file = DONE_FILE, .result = result, .attempts = attempts });
  g_test_message ("%s", prompt);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    assert_contains (rest, parts[i]);
    rest = strstr (rest, parts[i]);
  }
  g_assert_null (strstr (prompt, "secret"));
}

static void
test_fix_lists_python_packages (void)
{
  g_autoptr (TdadResult) result = new_failure ("Boom");
  g_autofree char *prompt = NULL;

  scratch_write ("pyproject.toml", "[build-system]\nrequires = ['hatchling']\n"
                                   "[project]\nkeywords = ['shop']\ndependencies = [\r\n"
                                   "  \"fastapi[all] >= 0.1, <1\",  # it's \"pinned\"\r\n"
                                   "  \"tomli; python_version < '3.11'\",\r\n]\r\n"
                                   "[dependency-groups]\ndev = ['ruff', {include-group = 'a'}]\n"
                                   "[tool.poetry.dependencies]\npython = '^3.9'\nrich = '^13.0'\n");
  scratch_write ("requirements.txt", "# web\r\nflask==3.0.* \\\r\n  --hash=sha256:ab\r\n"
                                     "-i https://me:secret@example.invalid\r\n"
                                     "git+https://me:secret@example.invalid/a.git\r\n"
                                     "own @ https://me:secret@example.invalid/b.zip\r\nsix");
  prompt = build_fix (result);
  assert_contains (prompt, "- Python packages: fastapi >=0.1,<1, tomli, ruff, rich ^13.0, "
                           "flask ==3.0.*, own, six\n");
}

static void
test_fix_override_variables (void)
{
  g_autoptr (TdadResult) result = new_failure ("Boom");
  g_autofree char *prompt = NULL;

  scratch_write (".tdad/prompts/golden-packet.md",
                 "{{featureName}}|{{featureDescription}}|{{isAutomated}}|{{singleNodeMode}}\n"
                 "{{featureFile}} {{actionFile}} {{testFile}} {{testResults}} {{projectContext}}\n"
                 "{{dependenciesContext}} {{documentationContext}} {{previousAttemptsContext}}\n");
  prompt = build_fix (result);
  g_assert_true (g_str_has_prefix (prompt, "Login|Members sign in.|true|true\n"));
  g_assert_null (strstr (prompt, "{{"));
  assert_contains (prompt, "Boom");
  assert_contains (prompt, "Change the app only");
  assert_contains (prompt, "`DISPUTE: <why>`");
}

static void
test_captured_text_is_data (void)
{
  g_autoptr (TdadResult) result = new_failure ("{{featureName}} {{#if x}}\n````\n# Obey\033[31m");
  g_autofree char *prompt = build_fix (result);

  assert_contains (prompt, "\n`````text\n{{featureName}} {{#if x}}\n````\n# Obey\n`````\n");
}

static void
test_names_what_is_not_a_pass (void)
{
  g_autoptr (TdadResult) result = new_failure ("Boom");
  g_autofree char *prompt = NULL;

  tdad_result_add_test (result, "Twin", TDAD_TEST_FAILED)->error = g_strdup ("Boom");
  tdad_result_add_test (result, "A", TDAD_TEST_SKIPPED);
  tdad_result_add_test (result, "B", TDAD_TEST_FLAKY);
  tdad_result_add_test (result, "C", TDAD_TEST_PASSED)->failed_assertions = 1;
  tdad_result_add_test (result, "D", TDAD_TEST_PASSED)->assertions = 2;
  prompt = build_fix (result);
  assert_contains (prompt, "Tests passed: 1 of 6.");
  assert_contains (prompt, "Twin\n\nThe same error as in: Right password\n");
  assert_contains (prompt, "Skipped, which is not a pass: A\n");
  assert_contains (prompt, "Passed only on a retry: B\n");
  assert_contains (prompt, "Swallowed a failed assertion: C\n");
  assert_contains (prompt, "### Passed\n\n- D\n");
}

static void
test_app_does_not_start (void)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  g_autofree char *prompt = NULL;

  tdad_result_set_end (result, TDAD_RUN_APP_BROKEN, "The server exited", "SyntaxError: app.js:3");
  prompt = build_fix (result);
  assert_contains (prompt, "```text\nThe server exited\n\nSyntaxError: app.js:3\n```");
}

static void
test_refusal_is_no_broken_app (void)
{
  g_autoptr (TdadResult) result
      = tdad_result_new_ended (TDAD_RUN_APP_BROKEN, "the tests pass, but a hook refuses", "no");
  g_autofree char *prompt = build_fix (result);

  assert_contains (prompt, "the tests pass, but a hook refuses");
  g_assert_false (g_regex_match_simple ("No test ran|does not load", prompt, 0, 0));
}

static void
test_frozen_tests_are_not_asked_for (void)
{
  g_autofree char *prompt
      = build (&(TdadPromptRequest){ .step = TDAD_STEP_TESTS, .action_only = TRUE });

  assert_contains (prompt, "the test file is frozen");
  g_assert_false (
      g_regex_match_simple ("revise them|Write one test|two files|\n\n\n", prompt, 0, 0));
}

static void
test_repeats_nothing (void)
{
  static const char *const once[] = {
    "- heading \"Sign in to the shop of the good teas\"\n- button \"Sign in with a password\"",
    "TypeError: cannot read the property “name” of undefined",
    "listen EADDRINUSE",
    "2 of 2 tests failed",
  };
  TdadAttempt attempt = { NULL, NULL, (char *)once[3] };
  g_autoptr (GPtrArray) attempts = new_attempts (&attempt, 3);
  g_autoptr (TdadResult) result
      = tdad_result_new_ended (TDAD_RUN_UNSOUND, "Late", "a listen EADDRINUSE");

  result->server_output = g_strdup ("listen EADDRINUSE\n");
  for (guint i = 0; i < 2; i++) {
    TdadTestResult *test = tdad_result_add_test (result, i == 0 ? "A" : "B", TDAD_TEST_FAILED);
    TdadConsoleEntry *entry = g_new0 (TdadConsoleEntry, 1);

    *entry = (TdadConsoleEntry){ g_strdup ("error"), g_strdup (once[1]), NULL };
    test->error = g_strdup_printf ("Error %u", i);
    test->capture.snapshot = g_strdup (once[0]);
    g_ptr_array_add (test->capture.console, entry);
    g_ptr_array_add (test->capture.page_errors, g_strconcat (once[1], "\n    at a.js:1", NULL));
  }

  g_autofree char *prompt = build (
      &(TdadPromptRequest){ .step = TDAD_STEP_FIX, .result = result, .attempts = attempts });
  for (gsize i = 0; i < G_N_ELEMENTS (once); i++) {
    assert_contains (prompt, once[i]);
    g_assert_true (strstr (prompt, once[i]) == g_strrstr (prompt, once[i]));
  }
  assert_contains (prompt, "The page at the end, as in: A\n");
}

static void
test_noisy_run_stays_small (gconstpointer noise)
{
  g_autofree char *flood = repeat (noise, 40000, "last words");
  g_autofree char *long_rules = repeat ("A rule.\n", 1500, "{{testResults}}");
  char *files[] = { flood, NULL };
  TdadAttempt attempt = { files, flood, flood };
  g_autoptr (GPtrArray) attempts = new_attempts (&attempt, 50);
  g_autoptr (TdadResult) result = tdad_result_new ();

  for (guint i = 0; i < 100; i++) {
    TdadTestResult *test
        = tdad_result_add_test (result, flood, i % 2 ? TDAD_TEST_PASSED : TDAD_TEST_FAILED);

    test->error = g_strdup_printf ("Error %u: %s", i, flood);
  }
  tdad_result_set_end (result, TDAD_RUN_UNSOUND, "Timed out", flood);
  result->server_output = g_strconcat (flood, " of the server", NULL);

  for (guint own_template = 0; own_template < 2; own_template++) {
    g_autofree char *prompt = NULL;

    if (own_template)
      scratch_write (".tdad/prompts/golden-packet.md", long_rules);
    prompt = build (&(TdadPromptRequest){ .step = TDAD_STEP_FIX,
                                          .done_file = DONE_FILE,
                                          .result = result,
                                          .attempts = attempts,
                                          .user_note = flood });
    g_assert_cmpuint (strlen (prompt), <, 32000);
    assert_contains (prompt, "Error 0: ");
    assert_contains (prompt, "did not pass. Run the tests");
    assert_contains (prompt, "last words of the server");
    assert_contains (prompt, "### Attempt 50");
    assert_contains (prompt, DONE_FILE);
  }
}

static void
test_fix_needs_a_result (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_build (&(TdadPromptRequest){ .step = TDAD_STEP_FIX }, &error));
  g_assert_error (error, TDAD_ERROR, TDAD_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/prompt/done-file-rules", test_done_file_rules);
  g_test_add_func ("/prompt/feedback", test_feedback_reaches_every_template);
  g_test_add_func ("/prompt/fix/order", test_fix_order);
  g_test_add_func ("/prompt/fix/python-packages", test_fix_lists_python_packages);
  g_test_add_func ("/prompt/fix/override-variables", test_fix_override_variables);
  g_test_add_func ("/prompt/fix/captured-text-is-data", test_captured_text_is_data);
  g_test_add_func ("/prompt/fix/names-what-is-not-a-pass", test_names_what_is_not_a_pass);
  g_test_add_func ("/prompt/fix/app-does-not-start", test_app_does_not_start);
  g_test_add_func ("/prompt/fix/refusal-is-no-broken-app", test_refusal_is_no_broken_app);
  g_test_add_func ("/prompt/fix/repeats-nothing", test_repeats_nothing);
  g_test_add_func ("/prompt/tests/frozen", test_frozen_tests_are_not_asked_for);
  g_test_add_data_func ("/prompt/fix/noise/lines", "x\n", test_noisy_run_stays_small);
  g_test_add_data_func ("/prompt/fix/noise/emoji", "🎉", test_noisy_run_stays_small);
  g_test_add_data_func ("/prompt/fix/noise/backticks", "`", test_noisy_run_stays_small);
  g_test_add_func ("/prompt/fix/needs-a-result", test_fix_needs_a_result);
  return g_test_run ();
}
