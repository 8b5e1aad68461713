#include "agent/formats/tdad-event-format.h"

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
  if (tdad_event_text_matches (line, "^(?:\\w+: )?Authentication required"))
    tdad_transcript_fail (transcript, TDAD_ANSWER_NOT_LOGGED_IN, line);
  else if (tdad_event_text_matches (line, "^(?:\\w+: )?You\\S+ve hit your usage limit"))
    tdad_transcript_fail (transcript, TDAD_ANSWER_LIMITED, line);
  else
    return FALSE;
  return TRUE;
}

const TdadEventFormat tdad_format_cursor = {
  .name = "cursor",
  .read_event = read_event,
  .read_line = read_line,
};
