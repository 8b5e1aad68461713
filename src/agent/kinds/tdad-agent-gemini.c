#include "agent/tdad-agent-kind.h"

#include "agent/tdad-failure.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include <glib/gi18n.h>

#define EXIT_NO_LOGIN 41
/* Other failures exit with the HTTP status, of which a byte is left. */
#define LOST_STATUS 256

static void
read_tool_result (TdadTranscript *transcript, JsonObject *event)
{
  JsonObject *error = tdad_json_get_object (event, "error");
  TdadCallEnd end = error == NULL                                        ? TDAD_CALL_WORKED
                    : tdad_event_has (error, "type", "policy_violation") ? TDAD_CALL_REFUSED
                                                                         : TDAD_CALL_FAILED;

  tdad_transcript_end_call (transcript, tdad_json_get_string (event, "tool_id"), end,
                            tdad_json_get_string (event, "output"));
}

static void
read_result (TdadTranscript *transcript, JsonObject *event)
{
  JsonObject *stats = tdad_json_get_object (event, "stats");
  const char *message = tdad_json_get_string (tdad_json_get_object (event, "error"), "message");

  transcript->input_tokens = tdad_event_get_count (stats, "input_tokens");
  transcript->output_tokens = tdad_event_get_count (stats, "output_tokens");
  transcript->turn_ended = TRUE;
  if (message != NULL)
    tdad_event_fail (transcript, NULL, 0, message);
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  if (g_str_equal (type, "message") && tdad_event_has (event, "role", "assistant"))
    tdad_transcript_add_piece (transcript, tdad_json_get_string (event, "content"));
  else if (g_str_equal (type, "tool_use"))
    tdad_transcript_start_call (
        transcript, tdad_json_get_string (event, "tool_id"),
        tdad_json_get_string (event, "tool_name"),
        tdad_event_get_subject (tdad_json_get_object (event, "parameters")));
  else if (g_str_equal (type, "tool_result"))
    read_tool_result (transcript, event);
  else if (g_str_equal (type, "error"))
    tdad_transcript_add_notice (transcript, tdad_json_get_string (event, "message"));
  else if (g_str_equal (type, "result"))
    read_result (transcript, event);
}

/* Its stack traces would bury the error. */
static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  return g_str_has_prefix (line, "    at ");
}

static void
read_exit (TdadTranscript *transcript, int exit_code, const char *folder)
{
  TdadAnswerKind kind = tdad_failure_classify (NULL, LOST_STATUS + exit_code, transcript->reason);

  if (exit_code == EXIT_NO_LOGIN)
    transcript->failure = TDAD_ANSWER_NOT_LOGGED_IN;
  else if (transcript->failure != TDAD_ANSWER_DONE && exit_code != 0)
    transcript->failure = kind;
}

static gboolean
has_tool_hook (const char *folder, const char *path)
{
  g_autofree char *file = g_canonicalize_filename (path, folder);
  g_autofree char *text = NULL;

  return g_file_test (file, G_FILE_TEST_IS_REGULAR) && g_file_get_contents (file, &text, NULL, NULL)
         && tdad_text_matches ("\"(Before|After)Tool\"", text);
}

static const char *
get_variable (const char *name, const char *fallback)
{
  const char *value = tdad_host_getenv (name);

  return tdad_text_is_blank (value) ? fallback : value;
}

/* Through ACP, Gemini CLI can edit build files but runs no hooks for tools. Those hooks may be the
 * user's safeguards, so a user who has any gets the other mode. */
static gboolean
has_tool_hooks (const char *root)
{
  const char *home = get_variable ("GEMINI_CLI_HOME", get_variable ("HOME", g_get_home_dir ()));
  const char *settings[] = {
    ".gemini/settings.json",
    get_variable ("GEMINI_CLI_SYSTEM_SETTINGS_PATH", "/etc/gemini-cli/settings.json"),
    get_variable ("GEMINI_CLI_SYSTEM_DEFAULTS_PATH", "/etc/gemini-cli/system-defaults.json"),
  };
  g_autofree char *folder = g_build_filename (home, ".gemini", "extensions", NULL);
  g_autoptr (GDir) extensions = g_dir_open (folder, 0, NULL);
  gboolean found = has_tool_hook (root, settings[0]);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    found |= has_tool_hook (home, settings[i]);
  for (const char *name; extensions != NULL && (name = g_dir_read_name (extensions)) != NULL;) {
    g_autofree char *path = g_build_filename (name, "hooks", "hooks.json", NULL);

    found |= has_tool_hook (folder, path);
  }
  return found;
}

const TdadAgentKind tdad_agent_gemini = {
  .events = {
    .name = "gemini",
    .read_event = read_event,
    .read_line = read_line,
    .read_exit = read_exit,
    .is_needed = has_tool_hooks,
  },
  .hooks = {
    .id = "gemini",
    .label = "Gemini CLI",
    .caveat = N_("Runs hooks only in a folder that you have trusted."),
    .events = { "SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", NULL, "AfterAgent",
                "SessionEnd" },
    .project_variable = "GEMINI_PROJECT_DIR",
    .settings_file = ".gemini/settings.json",
    /* Its tool for reading would refuse the task, traces and screenshots. */
    .lent_settings = "{\"context\": {\"fileFiltering\": {\"respectGitIgnore\": false}}}",
    .tools = "write_file|replace|run_shell_command",
    .counts_milliseconds = TRUE,
    .allow = { "tools", "allowed", "run_shell_command({command})" },
    .editing_tools = { "write_file", "replace" },
    .shell_tools = { "run_shell_command" },
    .denies_by_decision = TRUE,
  },
};
