#include "agent/tdad-agent-kind.h"
#include "agent/tdad-failure.h"
#include "agent/tdad-task-extras.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include <glib/gi18n.h>

#define REFUSAL "^The user (?:has specified a rule which prevents|rejected permission)"
#define LOG_ENTRY "^timestamp=\\S+ level=ERROR "
#define FAILED_REQUEST LOG_ENTRY "run=\\S+ message=\"stream error\" .* small=false "
#define CAUSE "error.error="

/* A call is reported once, when it is over. */
static void
read_call (TdadTranscript *transcript, JsonObject *part)
{
  JsonObject *state = tdad_json_get_object (part, "state");
  const char *error = tdad_json_get_string (state, "error");

  tdad_transcript_start_call (transcript, NULL, tdad_json_get_string (part, "tool"),
                              tdad_event_get_subject (tdad_json_get_object (state, "input")));
  if (error == NULL)
    tdad_transcript_end_call (transcript, NULL, TDAD_CALL_WORKED,
                              tdad_json_get_string (state, "output"));
  else
    tdad_transcript_end_call (
        transcript, NULL, tdad_text_matches (REFUSAL, error) ? TDAD_CALL_REFUSED : TDAD_CALL_FAILED,
        error);
}

static void
read_usage (TdadTranscript *transcript, JsonObject *part)
{
  JsonObject *tokens = tdad_json_get_object (part, "tokens");
  JsonObject *cache = tdad_json_get_object (tokens, "cache");

  transcript->input_tokens += tdad_event_get_count (tokens, "input")
                              + tdad_event_get_count (cache, "read")
                              + tdad_event_get_count (cache, "write");
  transcript->output_tokens
      += tdad_event_get_count (tokens, "output") + tdad_event_get_count (tokens, "reasoning");
  transcript->cost_usd += tdad_json_get_number (part, "cost", 0);
}

static void
read_error (TdadTranscript *transcript, JsonObject *error)
{
  JsonObject *data = tdad_json_get_object (error, "data");
  const char *text = tdad_json_get_string (data, "responseBody");
  g_autoptr (JsonObject) body = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  const char *code = tdad_json_get_string (tdad_json_get_object (body, "error"), "code");

  tdad_event_fail (transcript, code != NULL ? code : tdad_json_get_string (error, "name"),
                   tdad_event_get_count (data, "statusCode"),
                   tdad_json_get_string (data, "message"));
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonObject *part = tdad_json_get_object (event, "part");

  if (g_str_has_prefix (type, "step_"))
    transcript->turn_ended = tdad_event_has (part, "reason", "stop");
  if (g_str_equal (type, "text"))
    tdad_transcript_add_message (transcript, tdad_json_get_string (part, "text"));
  else if (g_str_equal (type, "tool_use"))
    read_call (transcript, part);
  else if (g_str_equal (type, "step_finish"))
    read_usage (transcript, part);
  else if (g_str_equal (type, "error"))
    read_error (transcript, tdad_json_get_object (event, "error"));
}

/* OpenCode waits for a usage limit to end without sending an event, for hours if the provider says
 * so. Only its log shows the wait. */
static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  const char *cause = tdad_text_matches (FAILED_REQUEST, line) ? strstr (line, CAUSE) : NULL;
  gboolean has_no_credit = tdad_failure_classify (NULL, 0, cause) == TDAD_ANSWER_NO_CREDIT;

  if (cause != NULL
      && (has_no_credit
          || tdad_text_matches ("(?i)usage limit|exceeded your current quota", cause))) {
    tdad_transcript_fail (transcript, has_no_credit ? TDAD_ANSWER_NO_CREDIT : TDAD_ANSWER_LIMITED,
                          cause + strlen (CAUSE));
    transcript->is_hopeless = TRUE;
  } else if (cause != NULL) {
    tdad_transcript_add_notice (transcript, cause + strlen (CAUSE));
  }
  return tdad_text_matches (LOG_ENTRY, line);
}

static void
give_hooks (const TdadDialect *self, TdadTask *task, const TdadTaskHooks *hooks)
{
  const char *variable = "OPENCODE_CONFIG_CONTENT";
  const char *own = g_environ_getenv (task->variables, variable);
  const char *old = own != NULL ? own : tdad_host_getenv (variable);
  g_autoptr (JsonObject) config = old != NULL ? tdad_json_parse (old, NULL) : json_object_new ();
  g_autofree char *file = tdad_task_add_file (task, "tdad-guard.js", hooks->plugin);
  g_autofree char *address = file != NULL ? g_filename_to_uri (file, NULL, NULL) : NULL;

  if (config == NULL || address == NULL)
    return;
  json_array_add_string_element (tdad_json_ensure_array (config, "plugin"), address);
  /* Unattended, it rejects whatever the user's rules would ask about, and that would end the step.
   */
  json_object_set_boolean_member (tdad_json_ensure_object (config, "experimental"),
                                  "continue_loop_on_deny", TRUE);

  g_autofree char *text = tdad_json_format (config);
  task->variables = g_environ_setenv (task->variables, variable, text, TRUE);
}

const TdadAgentKind tdad_agent_opencode = {
  .events = {
    .name = "opencode",
    .read_event = read_event,
    .read_line = read_line,
  },
  .hooks = {
    .id = "opencode",
    .label = "OpenCode",
    .caveat = N_("“opencode run” cannot be kept from stopping while tests are red."),
    .events = { "session.created", "chat.message", "tool.execute.before", "tool.execute.after",
                NULL, "session.idle", "session.deleted" },
    .settings_file = ".opencode/plugins/tdad-guard.js",
    .plugin = "resources/guard/opencode-plugin.mjs",
    .give_hooks = give_hooks,
    .editing_tools = { "write", "edit", "multiedit", "patch", "apply_patch" },
    .shell_tools = { "bash" },
    .has_flat_responses = TRUE,
    .denies_by_decision = TRUE,
  },
};
