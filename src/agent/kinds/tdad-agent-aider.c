#include "agent/tdad-agent-kind.h"

#include "base/tdad-text.h"

/* The number in "2.1k sent" or "$0.02 message". */
static double
find_number (const char *line, const char *unit)
{
  g_autofree char *source = g_strconcat ("([\\d.]{1,9}k?) ", unit, NULL);
  g_autoptr (GRegex) pattern = g_regex_new (source, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (pattern, line, 0, &match))
    return 0;

  g_autofree char *number = g_match_info_fetch (match, 1);
  return g_ascii_strtod (number, NULL) * (g_str_has_suffix (number, "k") ? 1000 : 1);
}

/* Aider prints its errors and the model's words as the same plain text. A count of tokens follows
 * every answer, so an apparent error before that count was either quoted by the model or overcome.
 */
static gboolean
read_line (TdadTranscript *transcript, const char *line)
{
  g_autofree char *error = tdad_text_capture ("^litellm\\.(\\w+)", line);

  if (error != NULL) {
    tdad_event_fail (transcript, error, 0, line);
  } else if (g_str_has_prefix (line, "Tokens: ") || g_str_has_prefix (line, "Cost: $")) {
    transcript->failure = TDAD_ANSWER_DONE;
    transcript->input_tokens += (gint64)find_number (line, "sent");
    transcript->output_tokens += (gint64)find_number (line, "received");
    transcript->cost_usd += find_number (line, "message");
  } else {
    tdad_transcript_add_message (transcript, line);
  }
  return TRUE;
}

const TdadAgentKind tdad_agent_aider = {
  .events = {
    .name = "aider",
    .read_line = read_line,
    .fails_with_zero = TRUE,
  },
};
