#include "agent/formats/tdad-event-format.h"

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
        transcript, NULL,
        tdad_event_text_matches (error, REFUSAL) ? TDAD_CALL_REFUSED : TDAD_CALL_FAILED, error);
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
  const char *message = tdad_json_get_string (data, "message");

  tdad_transcript_fail (
      transcript,
      tdad_event_has (error, "name", "ProviderAuthError")
          ? TDAD_ANSWER_NOT_LOGGED_IN
          : tdad_event_classify_status (tdad_event_get_count (data, "statusCode")),
      message != NULL ? message : tdad_json_get_string (error, "name"));
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonObject *part = tdad_json_get_object (event, "part");

  if (g_str_equal (type, "text"))
    tdad_transcript_add_message (transcript, tdad_json_get_string (part, "text"));
  else if (g_str_equal (type, "tool_use"))
    read_call (transcript, part);
  else if (g_str_equal (type, "step_finish"))
    read_usage (transcript, part);
  else if (g_str_equal (type, "error"))
    read_error (transcript, tdad_json_get_object (event, "error"));
}

/* It waits out a limit with no event, for hours if the provider says so. Only its log tells. */
static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  const char *cause = tdad_event_text_matches (line, FAILED_REQUEST) ? strstr (line, CAUSE) : NULL;

  if (cause != NULL
      && tdad_event_text_matches (cause, "(?i)usage limit|exceeded your current quota")) {
    tdad_transcript_fail (transcript, TDAD_ANSWER_LIMITED, cause + strlen (CAUSE));
    transcript->is_hopeless = TRUE;
  } else if (cause != NULL) {
    tdad_transcript_add_notice (transcript, cause + strlen (CAUSE));
  }
  return tdad_event_text_matches (line, LOG_ENTRY);
}

const TdadEventFormat tdad_format_opencode = {
  .name = "opencode",
  .read_event = read_event,
  .read_line = read_line,
};
