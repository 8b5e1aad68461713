#include "../support/scratch.h"
#include "agent/tdad-preset.h"
#include "setup/tdad-trust.h"
#include <glib/gstdio.h>

/* Empty programs are all that PATH holds. */
static TdadProject *
load (const char *config)
{
  static const char *const programs[] = { "claude", "codex", "cursor-agent", "aider" };

  for (guint i = 0; i < G_N_ELEMENTS (programs); i++) {
    g_autofree char *path = g_build_filename (scratch_root (), programs[i], NULL);

    scratch_write (programs[i], "");
    g_assert_cmpint (g_chmod (path, 0700), ==, 0);
  }
  g_setenv ("PATH", scratch_root (), TRUE);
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
  g_test_add_func ("/preset/more-permissions-need-consent", test_more_permissions_need_consent);
  return g_test_run ();
}
