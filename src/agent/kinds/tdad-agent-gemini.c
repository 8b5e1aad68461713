#include "agent/tdad-agent-kind.h"
#include <glib/gi18n.h>

#define EXIT_NO_LOGIN 41
/* Other failures exit with the HTTP status, of which a byte is left. */
#define EXIT_UNAUTHORIZED (401 % 256)
#define EXIT_TOO_MANY_REQUESTS (429 % 256)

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
  /* Google answers a wrong key with 400, not 401. */
  gboolean is_login = tdad_event_text_matches (message, "API key not valid|API_KEY_INVALID");

  transcript->input_tokens = tdad_event_get_count (stats, "input_tokens");
  transcript->output_tokens = tdad_event_get_count (stats, "output_tokens");
  if (message != NULL)
    tdad_transcript_fail (transcript, is_login ? TDAD_ANSWER_NOT_LOGGED_IN : TDAD_ANSWER_CRASHED,
                          message);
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
  if (exit_code == EXIT_NO_LOGIN || exit_code == EXIT_UNAUTHORIZED)
    transcript->failure = TDAD_ANSWER_NOT_LOGGED_IN;
  else if (exit_code == EXIT_TOO_MANY_REQUESTS)
    transcript->failure = TDAD_ANSWER_LIMITED;
}

const TdadAgentKind tdad_agent_gemini = {
  .events = {
    .name = "gemini",
    .read_event = read_event,
    .read_line = read_line,
    .read_exit = read_exit,
  },
  .hooks = {
    .id = "gemini",
    .label = "Gemini CLI",
    .caveat = N_("Runs hooks only in a folder that you have trusted."),
    .events = { "SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", NULL, "AfterAgent",
                "SessionEnd" },
    .project_variable = "GEMINI_PROJECT_DIR",
    .settings_file = ".gemini/settings.json",
    .tools = "write_file|replace|run_shell_command",
    .counts_milliseconds = TRUE,
    .allow = { "tools", "allowed", "run_shell_command({command})" },
    .editing_tools = { "write_file", "replace" },
    .shell_tools = { "run_shell_command" },
    .denies_by_decision = TRUE,
  },
};
