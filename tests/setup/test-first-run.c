#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "setup/tdad-first-run.h"
#include <glib/gstdio.h>

#define NONE G_MAXUINT

/* The whole PATH, so that no program of this machine is found. */
static void
install (const char *const *programs)
{
  const char *folder = g_get_user_runtime_dir ();

  g_mkdir_with_parents (folder, 0700);
  for (guint i = 0; programs[i] != NULL; i++) {
    g_autofree char *path = g_build_filename (folder, programs[i], NULL);

    g_assert_true (g_file_set_contents (path, "#!/bin/sh\nexit 1\n", -1, NULL));
    g_chmod (path, 0755);
  }
  g_setenv ("PATH", folder, TRUE);
}

static TdadFirstRun *
look (void)
{
  g_autoptr (GError) error = NULL;
  TdadFirstRun *run = tdad_first_run_new (scratch_root (), &error);

  g_assert_no_error (error);
  g_assert_false (tdad_file_exists (scratch_root (), TDAD_FOLDER));
  return run;
}

/* Returns config.json on one line, with ' for ", and leaves the project as it was. */
static char *
save (const TdadFirstRun *run, TdadFirstRunAnswers answers)
{
  g_autoptr (GError) error = NULL;

  tdad_first_run_save (run, &answers, &error);
  g_assert_no_error (error);

  g_autoptr (JsonNode) config = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (config, tdad_json_read (scratch_root (), TDAD_CONFIG_FILE, NULL));
  json_object_remove_member (json_node_get_object (config), "version");
  tdad_file_remove_tree (scratch_root (), TDAD_FOLDER);
  return g_strdelimit (json_to_string (config, FALSE), "\"", '\'');
}

static char *
list_missing (const TdadFirstRun *run, TdadFirstRunAnswers answers)
{
  g_auto (GStrv) missing = tdad_first_run_list_missing (run, &answers);

  return g_strjoinv ("\n", missing);
}

static void
test_answers (void)
{
  static const struct {
    TdadFirstRunAnswers answers;
    const char *config;
  } cases[] = {
    { { 0 }, "{'test':{'runner':'node'},'agent':{'preset':'claude'}}" },
    { { .agent = 1, .agent_command = "unused", .own_check = "unused" },
      "{'test':{'runner':'node'},'agent':{'preset':'codex'}}" },
    { { .agent = NONE, .agent_command = "codex {file}" },
      "{'test':{'runner':'node'},'agent':{'command':'codex {file}'}}" },
    { { .agent = NONE, .agent_command = " ", .runner = 2 }, "{'test':{'runner':'jest'}}" },
    { { .agent = NONE, .skips_checks = TRUE, .skips_sandbox = TRUE },
      "{'test':{'runner':'node'},'checks':{},'sandbox':{'enabled':false}}" },
  };

  install ((const char *[]){ "node", "codex", "claude", NULL });
  scratch_write_json ("package.json", "{'scripts': {'test': 'node --test'}}");

  g_autoptr (TdadFirstRun) run = look ();
  g_assert_cmpstr (run->checks, ==, "test: npm test");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *config = save (run, cases[i].answers);

    g_assert_cmpstr (config, ==, cases[i].config);
  }
}

static void
test_servers_only_for_end_to_end_tests (void)
{
  install ((const char *[]){ "node", NULL });
  scratch_write ("server.js", "listen (process.env.PORT)");

  g_autoptr (TdadFirstRun) run = look ();
  g_autofree char *usual = save (run, (TdadFirstRunAnswers){ 0 });
  g_autofree char *other = save (run, (TdadFirstRunAnswers){ .runner = 1, .own_check = "make" });
  assert_contains (usual, "'servers':{'ui':{'command':'node server.js'}}");
  g_assert_cmpstr (other, ==, "{'test':{'runner':'jest'},'checks':{'test':'make'}}");
}

static void
test_extensions_settings_stay (void)
{
  install ((const char *[]){ "node", "claude", "mine", NULL });
  scratch_write ("server.js", "listen (process.env.PORT)");
  scratch_write_json (".vscode/settings.json", "{'tdad.agent.cli.command': 'mine {file}', "
                                               "'tdad.test.urls': {'ui': 'http://localhost:1'}}");

  g_autoptr (TdadFirstRun) run = look ();
  g_autofree char *usual = save (run, (TdadFirstRunAnswers){ 0 });
  g_autofree char *other = save (run, (TdadFirstRunAnswers){ .agent = 1 });
  g_assert_cmpstr (
      usual, ==,
      "{'servers':{'ui':{'url':'http://localhost:1'}},'agent':{'command':'mine {file}'}}");
  assert_contains (other, "'agent':{'preset':'claude'}");
}

static void
test_missing (void)
{
  install ((const char *[]){ "python3", NULL });
  scratch_write ("pytest.ini", "");

  g_autoptr (TdadFirstRun) run = look ();
  g_autofree char *usual = list_missing (run, (TdadFirstRunAnswers){ 0 });
  g_autofree char *other = list_missing (
      run, (TdadFirstRunAnswers){ .agent_command = "python3 agent.py", .skips_sandbox = TRUE });
  assert_contains (usual, "`npm install -g @anthropic-ai/claude-code`");
  assert_contains (usual, "bubblewrap");
  assert_contains (other, "pip install pytest");
  g_assert_null (strchr (other, '\n'));
}

static void
test_refusals_write_nothing (void)
{
  install ((const char *[]){ "node", NULL });

  g_autoptr (TdadFirstRun) run = look ();
  g_assert_false (
      tdad_first_run_save (run, &(TdadFirstRunAnswers){ .agent_command = "nowhere" }, NULL));
  g_assert_false (tdad_file_exists (scratch_root (), TDAD_FOLDER));

  scratch_write (TDAD_CONFIG_FILE, "{}");
  g_assert_false (tdad_first_run_save (run, &(TdadFirstRunAnswers){ 0 }, NULL));

  g_autofree char *config = scratch_read (TDAD_CONFIG_FILE);
  g_assert_cmpstr (config, ==, "{}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/first-run/answers", test_answers);
  g_test_add_func ("/first-run/servers", test_servers_only_for_end_to_end_tests);
  g_test_add_func ("/first-run/extension", test_extensions_settings_stay);
  g_test_add_func ("/first-run/missing", test_missing);
  g_test_add_func ("/first-run/refusals", test_refusals_write_nothing);
  return g_test_run ();
}
