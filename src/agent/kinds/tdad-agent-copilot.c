#include "agent/tdad-agent-kind.h"

#include "agent/tdad-task-extras.h"
#include "base/tdad-file.h"
#include <glib/gi18n.h>

/* The preset asks for it, because the events hold no tokens. */
#define USAGE_FILE "usage.json"

static void
read_call_end (TdadTranscript *transcript, JsonObject *data)
{
  JsonObject *error = tdad_json_get_object (data, "error");
  const char *id = tdad_json_get_string (data, "toolCallId");

  if (error == NULL)
    tdad_transcript_end_call (
        transcript, id, TDAD_CALL_WORKED,
        tdad_json_get_string (tdad_json_get_object (data, "result"), "content"));
  else
    tdad_transcript_end_call (transcript, id,
                              tdad_event_has (error, "code", "denied") ? TDAD_CALL_REFUSED
                                                                       : TDAD_CALL_FAILED,
                              tdad_json_get_string (error, "message"));
}

static void
read_result (TdadTranscript *transcript, JsonObject *event)
{
  transcript->turn_ended = TRUE;
  if (tdad_event_get_count (event, "exitCode") == 0)
    transcript->failure = TDAD_ANSWER_DONE;
  else if (transcript->failure == TDAD_ANSWER_DONE)
    transcript->failure = TDAD_ANSWER_CRASHED;
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonObject *data = tdad_json_get_object (event, "data");

  if (g_str_equal (type, "assistant.message"))
    tdad_transcript_add_message (transcript, tdad_json_get_string (data, "content"));
  else if (g_str_equal (type, "tool.execution_start"))
    tdad_transcript_start_call (transcript, tdad_json_get_string (data, "toolCallId"),
                                tdad_json_get_string (data, "toolName"),
                                tdad_event_get_subject (tdad_json_get_object (data, "arguments")));
  else if (g_str_equal (type, "tool.execution_complete"))
    read_call_end (transcript, data);
  else if (g_str_equal (type, "session.error"))
    tdad_event_fail (transcript, tdad_json_get_string (data, "errorType"),
                     tdad_event_get_count (data, "statusCode"),
                     tdad_json_get_string (data, "message"));
  else if (g_str_equal (type, "result"))
    read_result (transcript, event);
}

static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  if (!g_str_has_prefix (line, "Error: No authentication information found"))
    return FALSE;
  tdad_transcript_fail (transcript, TDAD_ANSWER_NOT_LOGGED_IN, line);
  return TRUE;
}

static void
read_exit (TdadTranscript *transcript, int exit_code, const char *folder)
{
  g_autoptr (JsonObject) file = tdad_json_read (folder, USAGE_FILE, NULL);
  JsonObject *models = tdad_json_get_object (file, "modelMetrics");
  g_autoptr (GList) names = models != NULL ? json_object_get_members (models) : NULL;

  for (GList *name = names; name != NULL; name = name->next) {
    JsonObject *usage = tdad_json_get_object (tdad_json_get_object (models, name->data), "usage");

    transcript->input_tokens += tdad_event_get_count (usage, "inputTokens");
    transcript->output_tokens += tdad_event_get_count (usage, "outputTokens");
  }
  /* The next step has the same folder. */
  tdad_file_remove_tree (folder, USAGE_FILE);
}

static void
give_hooks (const TdadDialect *self, TdadTask *task, const TdadTaskHooks *hooks)
{
  g_autofree char *text = tdad_json_format (hooks->settings);
  g_autofree char *file = tdad_task_add_file (task, "plugin/hooks.json", text);
  g_autofree char *manifest = tdad_task_add_file (
      task, "plugin/plugin.json", "{\"name\": \"tdad\", \"hooks\": \"hooks.json\"}");
  g_autofree char *folder = file != NULL && manifest != NULL ? g_path_get_dirname (file) : NULL;

  if (folder != NULL)
    tdad_task_add_option (task, "--plugin-dir", folder);
}

const TdadAgentKind tdad_agent_copilot = {
  .events = {
    .name = "copilot",
    .read_event = read_event,
    .read_line = read_line,
    .read_exit = read_exit,
  },
  .hooks = {
    .id = "copilot",
    .label = "Copilot CLI",
    .caveat = N_("Runs hooks only in a folder that you have trusted."),
    .events = { "sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", NULL,
                "agentStop", "sessionEnd" },
    .settings_file = ".github/hooks/tdad.json",
    .has_flat_settings = TRUE,
    .command_key = "bash",
    .timeout_key = "timeoutSec",
    .give_hooks = give_hooks,
    .editing_tools = { "create", "edit", "str_replace", "str_replace_editor", "apply_patch" },
    .shell_tools = { "bash" },
    .has_flat_responses = TRUE,
  },
};
