#include "agent/tdad-agent-kind.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define TOOL_SUFFIX "ToolCall"

/* A call is `{"readToolCall": {"args": {…}}}`. */
static void
read_call (TdadTranscript *transcript, JsonObject *call)
{
  g_autoptr (GList) names = call != NULL ? json_object_get_members (call) : NULL;

  for (GList *name = names; name != NULL; name = name->next) {
    if (!g_str_has_suffix (name->data, TOOL_SUFFIX))
      continue;

    g_autofree char *tool = g_strndup (name->data, strlen (name->data) - strlen (TOOL_SUFFIX));
    JsonObject *arguments = tdad_json_get_object (tdad_json_get_object (call, name->data), "args");
    tdad_transcript_start_call (transcript, NULL, tool, tdad_event_get_subject (arguments));
  }
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonArray *blocks = tdad_json_get_array (tdad_json_get_object (event, "message"), "content");

  transcript->turn_ended |= g_str_equal (type, "result");
  if (g_str_equal (type, "result") && tdad_json_get_boolean (event, "is_error"))
    tdad_event_fail (transcript, NULL, 0, tdad_json_get_string (event, "result"));
  if (g_str_equal (type, "tool_call") && tdad_event_has (event, "subtype", "started"))
    read_call (transcript, tdad_json_get_object (event, "tool_call"));
  for (guint i = 0; g_str_equal (type, "assistant") && i < tdad_json_length (blocks); i++)
    tdad_transcript_add_message (transcript,
                                 tdad_json_get_string (tdad_json_object_at (blocks, i), "text"));
}

/* It reports errors only on stderr. */
static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  if (tdad_text_matches ("^(?:\\w+: )?Authentication required", line))
    tdad_transcript_fail (transcript, TDAD_ANSWER_NOT_LOGGED_IN, line);
  else if (tdad_text_matches ("^(?:\\w+: )?You\\S+ve hit your usage limit", line))
    tdad_transcript_fail (transcript, TDAD_ANSWER_LIMITED, line);
  else
    return FALSE;
  return TRUE;
}

/* Cursor takes a response without a permission for a denial. */
static void
write_response (TdadHookEvent event, const TdadHookResponse *response, JsonObject *json)
{
  if (event == TDAD_HOOK_BEFORE_TOOL) {
    json_object_set_string_member (json, "permission", response->refuses ? "deny" : "allow");
    if (response->refuses) {
      json_object_set_string_member (json, "user_message", response->text);
      json_object_set_string_member (json, "agent_message", response->text);
    }
  } else if (event == TDAD_HOOK_PROMPT) {
    json_object_set_boolean_member (json, "continue", TRUE);
  } else if (response->refuses) {
    json_object_set_string_member (json, "followup_message", response->text);
  } else if (response->text != NULL && event != TDAD_HOOK_STOP) {
    json_object_set_string_member (json, "additional_context", response->text);
  }
}

const TdadAgentKind tdad_agent_cursor = {
  .events = {
    .name = "cursor",
    .read_event = read_event,
    .read_line = read_line,
  },
  .hooks = {
    .id = "cursor",
    .label = "Cursor",
    .caveat = N_("Follows its documentation, and has not been tried on the program."),
    .events = { "sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", NULL, "stop",
                "sessionEnd" },
    .project_variable = "CURSOR_PROJECT_DIR",
    .settings_file = ".cursor/hooks.json",
    .has_flat_settings = TRUE,
    .editing_tools = { "write", "strreplace", "delete" },
    .shell_tools = { "shell" },
    .omits_tool_name = TRUE,
    .takes_no_prompt_context = TRUE,
    .write_response = write_response,
  },
};
