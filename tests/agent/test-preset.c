#include "../support/scratch.h"
#include "agent/tdad-preset.h"
#include "setup/tdad-trust.h"
#include <glib/gstdio.h>
#include <unistd.h>

/* Empty programs are all that PATH holds. */
static TdadProject *
load (const char *config)
{
  static const char *const programs[]
      = { "claude", "codex", "cursor-agent", "aider", "gemini", "opencode" };

  for (guint i = 0; i < G_N_ELEMENTS (programs); i++) {
    g_autofree char *path = g_build_filename (scratch_root (), programs[i], NULL);

    scratch_write (programs[i], "");
    g_assert_cmpint (g_chmod (path, 0700), ==, 0);
  }
  g_setenv ("PATH", scratch_root (), TRUE);
  g_setenv ("GEMINI_CLI_HOME", scratch_root (), TRUE);
  scratch_write_json (".tdad/config.json", config);
  return tdad_project_load (scratch_root ());
}

static void
assert_command (const TdadProject *project, TdadAgentChoice choice, TdadStep step,
                const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadPreset) preset = tdad_preset_choose_for_step (project, &choice, step, &error);
  g_assert_no_error (error);

  g_autofree char *command = g_strjoinv (" ", preset->argv);
  if (!g_pattern_match_simple (pattern, command))
    g_assert_cmpstr (command, ==, pattern);
}

static void
test_agent_for_tests (void)
{
  g_autoptr (TdadProject) project = load ("{'agent': {'preset': 'claude', 'model': 'big',"
                                          " 'testsPreset': 'codex', 'testsModel': 'small'}}");
  TdadAgentChoice none = { 0 };
  TdadAgentChoice other = { .id = "aider", .model = "mine" };

  assert_command (project, none, TDAD_STEP_BDD, "claude * --model big");
  assert_command (project, none, TDAD_STEP_TESTS, "codex * --model small");
  assert_command (project, none, TDAD_STEP_FIX, "claude * --model big");
  assert_command (project, other, TDAD_STEP_TESTS, "codex * --model small");
  assert_command (project, other, TDAD_STEP_FIX, "aider * --model mine");
}

static void
test_choices (void)
{
  g_autoptr (TdadProject) project = load ("{'agent': {'preset': 'claude', 'model': 'big'}}");

  assert_command (project, (TdadAgentChoice){ .interactive = TRUE, .permissions = "auto" },
                  TDAD_STEP_FIX, "claude {prompt} --permission-mode auto --model big");
  assert_command (project, (TdadAgentChoice){ .id = "codex" }, TDAD_STEP_FIX,
                  "codex exec * --sandbox workspace-write");
  assert_command (project, (TdadAgentChoice){ .id = "cursor", .interactive = TRUE }, TDAD_STEP_FIX,
                  "cursor-agent {prompt}");
  assert_command (project, (TdadAgentChoice){ .id = "aider", .interactive = TRUE }, TDAD_STEP_FIX,
                  "aider --message-file *");
}

static void
test_protocol (void)
{
  g_autoptr (TdadProject) plain = load ("{}");
  g_autoptr (TdadProject) acp = load ("{'agent': {'protocol': 'acp', 'model': 'big'}}");

  assert_command (plain, (TdadAgentChoice){ .id = "gemini", .model = "big" }, TDAD_STEP_FIX,
                  "gemini --acp --model big");
  assert_command (plain, (TdadAgentChoice){ .id = "opencode" }, TDAD_STEP_FIX, "opencode run *");
  assert_command (acp, (TdadAgentChoice){ .id = "opencode" }, TDAD_STEP_FIX, "opencode acp");
}

static void
test_gemini_keeps_the_users_hooks (void)
{
  static const char *const files[] = { ".gemini/settings.json", "home/.gemini/settings.json",
                                       "home/.gemini/extensions/mine/hooks/hooks.json" };
  g_autoptr (TdadProject) project = load ("{}");
  g_autofree char *home = g_build_filename (scratch_root (), "home", NULL);

  g_setenv ("GEMINI_CLI_HOME", home, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    scratch_write_json (files[i], "{'hooks': {'BeforeTool': []}}");
    assert_command (project, (TdadAgentChoice){ .id = "gemini" }, TDAD_STEP_FIX, "* stream-json *");
    scratch_write (files[i], "{}");
    assert_command (project, (TdadAgentChoice){ .id = "gemini" }, TDAD_STEP_FIX, "gemini --acp");
  }
}

static void
test_gemini_keeps_the_users_policies (void)
{
  g_autoptr (TdadProject) project = load ("{'agent': {'allow': ['echo \\'a\\\\b\\'']}}");
  TdadAgentChoice choice = { .id = "gemini", .interactive = TRUE };
  g_autoptr (TdadPreset) preset
      = tdad_preset_choose_for_step (project, &choice, TDAD_STEP_FIX, NULL);

  assert_command (project, choice, TDAD_STEP_FIX, "*/policy.toml --policy ~/.gemini/policies");
  assert_contains (preset->rules, "commandPrefix = \"echo \\\"a\\\\b\\\"\"\n");
  assert_contains (preset->rules, "commandPrefix = \"ls\"\n");
}

static void
test_cursor_is_called_agent (void)
{
  g_autoptr (TdadProject) project = load ("{}");
  g_autofree char *bin = g_build_filename (scratch_root (), "bin", NULL);
  g_autofree char *link = g_build_filename (bin, "agent", NULL);

  g_mkdir (bin, 0700);
  g_setenv ("PATH", bin, TRUE);
  g_assert_cmpint (symlink ("../aider", link), ==, 0);
  g_assert_null (tdad_preset_choose (project, "cursor", NULL));

  g_unlink (link);
  g_assert_cmpint (symlink ("../cursor-agent", link), ==, 0);
  assert_command (project, (TdadAgentChoice){ .id = "cursor" }, TDAD_STEP_FIX,
                  "/*/cursor-agent -p *");
}

static guint
count_available (const TdadProject *project)
{
  g_autoptr (GPtrArray) available = tdad_preset_list_available (project);

  return available->len;
}

static void
test_namesake_is_not_offered (void)
{
  g_autoptr (TdadProject) project = load ("{}");
  g_autoptr (TdadProject) chosen = load ("{'agent': {'preset': 'goose'}}");
  g_autofree char *goose = g_build_filename (scratch_root (), "goose", NULL);
  guint others = count_available (project);

  g_setenv ("HOME", scratch_root (), TRUE);
  g_unsetenv ("GOOSE_PROVIDER");
  g_assert_cmpint (symlink ("aider", goose), ==, 0);
  g_assert_cmpuint (count_available (project), ==, others);
  g_assert_cmpuint (count_available (chosen), ==, others + 1);

  scratch_write (".config/goose/config.yaml", "");
  g_assert_cmpuint (count_available (project), ==, others + 1);
}

static void
test_defaults_yield_to_the_user (void)
{
  g_autoptr (TdadProject) project = load ("{}");

  g_unsetenv ("BASH_DEFAULT_TIMEOUT_MS");
  g_setenv ("BASH_MAX_TIMEOUT_MS", "5", TRUE);

  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, "claude", NULL);
  g_assert_cmpstr (g_environ_getenv (preset->variables, "BASH_DEFAULT_TIMEOUT_MS"), ==, "600000");
  g_assert_null (g_environ_getenv (preset->variables, "BASH_MAX_TIMEOUT_MS"));
}

static void
test_more_permissions_need_consent (void)
{
  static const char *const changes[]
      = { "{'agent': {'permissions': 'bypass'}}", "{'agent': {'allow': ['rm']}}",
          "{'agent': {'testsPreset': 'codex'}}" };
  g_autoptr (TdadProject) agreed = load ("{}");

  g_assert_true (tdad_trust_grant (agreed, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (TdadProject) changed = load (changes[i]);
    g_assert_cmpint (tdad_trust_check (changed), ==, TDAD_TRUST_CHANGED);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/preset/agent-for-tests", test_agent_for_tests);
  g_test_add_func ("/preset/choices", test_choices);
  g_test_add_func ("/preset/protocol", test_protocol);
  g_test_add_func ("/preset/gemini-keeps-the-users-policies", test_gemini_keeps_the_users_policies);
  g_test_add_func ("/preset/gemini-keeps-the-users-hooks", test_gemini_keeps_the_users_hooks);
  g_test_add_func ("/preset/cursor-is-called-agent", test_cursor_is_called_agent);
  g_test_add_func ("/preset/namesake-is-not-offered", test_namesake_is_not_offered);
  g_test_add_func ("/preset/defaults-yield-to-the-user", test_defaults_yield_to_the_user);
  g_test_add_func ("/preset/more-permissions-need-consent", test_more_permissions_need_consent);
  return g_test_run ();
}
