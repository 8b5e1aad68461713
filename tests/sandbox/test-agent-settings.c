#include "sandbox/tdad-agent-settings.h"

static void
test_command_paths (void)
{
  static const char *const cases[][2] = {
    { "{\"command\": \"~/bin/check --strict\"}", "~/bin/check" },
    { "{\"command\": \"python3 \\\"$HOME/a.py\\\" | ${HOME}/b; /opt/c\"}", "~/a.py ~/b /opt/c" },
    { "{\"command\": \"\\\"$HOME\\\"/a.sh\"}", "~/a.sh" },
    { "{\"command\": \"node\", \"args\": [\n  \"--quiet\",\n  \"/srv/mcp.js\"]}", "/srv/mcp.js" },
    { "notify = ['python3', '/srv/notify.py']", "/srv/notify.py" },
    { "{\"apiKeyHelper\": \"~/key.sh\"}", "~/key.sh" },
    { "{\"command\": \"$PROJECT/a.sh ${ROOT}/b.sh ./c.sh d/e.sh https://f/g.sh\"}", "" },
    { "{\"command\": \"true\", \"deny\": [\"Read(~/.ssh/id)\", \"/srv/a.sh\"]}", "" },
    { "commandPrefix = \"/srv/deploy.sh\"", "" },
    { "{\"command\": \"/never/closed", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) paths = tdad_agent_settings_list_command_paths (cases[i][0]);

    g_ptr_array_add (paths, NULL);

    g_autofree char *joined = g_strjoinv (" ", (GStrv)paths->pdata);
    g_assert_cmpstr (joined, ==, cases[i][1]);
  }
}

static void
test_variables (void)
{
  static const char *const uses[] = {
    "env_key = \"MY_KEY\"",           "bearer_token_env_var = 'MY_KEY'",
    "env_vars = [\"A\", \"MY_KEY\"]", "\"{env:MY_KEY}\"",
    "\"Bearer ${MY_KEY}\"",           "echo $MY_KEY",
  };
  static const char *const others[]
      = { "exclude = [\"MY_KEY\"]", "$MY_KEY_2", "env_key = \"NOT_MY_KEY\"", "" };

  for (guint i = 0; i < G_N_ELEMENTS (uses); i++)
    g_assert_true (tdad_agent_settings_use_variable (uses[i], "MY_KEY"));
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (tdad_agent_settings_use_variable (others[i], "MY_KEY"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/agent-settings/command-paths", test_command_paths);
  g_test_add_func ("/agent-settings/variables", test_variables);
  return g_test_run ();
}
