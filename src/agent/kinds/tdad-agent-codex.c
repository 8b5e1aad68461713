#include "agent/tdad-agent-kind.h"
#include "agent/tdad-task-extras.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define MONTHS "JanFebMarAprMayJunJulAugSepOctNovDec"

static int
fetch_number (GMatchInfo *match, int group, int fallback)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return *digits != '\0' ? (int)g_ascii_strtoll (digits, NULL, 10) : fallback;
}

/* "try again at Jan 2nd, 2027 2:49 PM", in local time, and without the date if that is today. */
static gint64
parse_reset (const char *message)
{
  g_autoptr (GRegex) pattern = g_regex_new (
      "again at (?:(\\w{3}) (\\d\\d?)\\w\\w, (\\d{4}) )?(\\d\\d?):(\\d\\d) ([AP])M", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (pattern, message, 0, &match))
    return 0;

  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *month_name = g_match_info_fetch (match, 1);
  g_autofree char *half = g_match_info_fetch (match, 6);
  const char *months = MONTHS;
  const char *month = *month_name != '\0' ? strstr (months, month_name) : NULL;
  g_autoptr (GDateTime) reset = g_date_time_new_local (
      fetch_number (match, 3, g_date_time_get_year (now)),
      month != NULL ? (int)(month - months) / 3 + 1 : g_date_time_get_month (now),
      fetch_number (match, 2, g_date_time_get_day_of_month (now)),
      fetch_number (match, 4, 0) % 12 + (*half == 'P' ? 12 : 0), fetch_number (match, 5, 0), 0);
  /* It leaves out the seconds. */
  return reset != NULL ? g_date_time_to_unix (reset) + 60 : 0;
}

static void
read_failure (TdadTranscript *transcript, const char *message)
{
  /* Its events have no code for an error. */
  g_autofree char *status = tdad_text_capture ("\\bstatus:? (\\d{3})\\b", message);

  tdad_event_fail (transcript, NULL, status != NULL ? g_ascii_strtoll (status, NULL, 10) : 0,
                   message);
  transcript->resets_at = parse_reset (transcript->reason);
}

static void
read_error (TdadTranscript *transcript, const char *message)
{
  /* The first retry may come with a renewed token. */
  if (tdad_text_matches ("^Reconnecting\\.+ (?!1/).*401 Unauthorized", message)) {
    read_failure (transcript, message);
    transcript->is_hopeless = TRUE;
  } else {
    tdad_transcript_add_notice (transcript, message);
  }
}

static void
read_completed_item (TdadTranscript *transcript, JsonObject *item)
{
  JsonArray *changes = tdad_json_get_array (item, "changes");

  for (guint i = 0; i < tdad_json_length (changes); i++)
    tdad_transcript_start_call (transcript, NULL,
                                tdad_json_get_string (tdad_json_object_at (changes, i), "kind"),
                                tdad_json_get_string (tdad_json_object_at (changes, i), "path"));
  if (tdad_event_has (item, "type", "agent_message"))
    tdad_transcript_add_message (transcript, tdad_json_get_string (item, "text"));
  else if (tdad_event_has (item, "type", "error"))
    tdad_transcript_add_notice (transcript, tdad_json_get_string (item, "message"));
  else if (tdad_event_has (item, "type", "command_execution"))
    tdad_transcript_end_call (transcript, tdad_json_get_string (item, "id"),
                              tdad_event_has (item, "status", "declined") ? TDAD_CALL_REFUSED
                              : tdad_event_has (item, "status", "failed") ? TDAD_CALL_FAILED
                                                                          : TDAD_CALL_WORKED,
                              tdad_json_get_string (item, "aggregated_output"));
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonObject *item = tdad_json_get_object (event, "item");
  JsonObject *usage = tdad_json_get_object (event, "usage");

  transcript->input_tokens += tdad_event_get_count (usage, "input_tokens");
  transcript->output_tokens += tdad_event_get_count (usage, "output_tokens");
  transcript->turn_ended
      |= g_str_equal (type, "turn.completed") || g_str_equal (type, "turn.failed");
  if (g_str_equal (type, "item.started") && tdad_event_has (item, "type", "command_execution"))
    tdad_transcript_start_call (transcript, tdad_json_get_string (item, "id"), "shell",
                                tdad_json_get_string (item, "command"));
  else if (g_str_equal (type, "item.completed"))
    read_completed_item (transcript, item);
  else if (g_str_equal (type, "error"))
    read_error (transcript, tdad_json_get_string (event, "message"));
  else if (g_str_equal (type, "turn.failed"))
    read_failure (transcript,
                  tdad_json_get_string (tdad_json_get_object (event, "error"), "message"));
}

/* Codex runs hooks once the user has accepted them, so they are the same for every task. */
static void
give_hooks (const TdadDialect *self, TdadTask *task, const TdadTaskHooks *hooks)
{
  for (TdadHookEvent event = 0; event < TDAD_N_HOOK_EVENTS; event++) {
    if (hooks->commands[event] == NULL)
      continue;

    g_autofree char *quoted = tdad_json_quote (hooks->commands[event]);
    g_autofree char *setting = g_strdup_printf (
        "hooks.%s=[{hooks=[{type=\"command\",command=%s}]}]", self->events[event], quoted);
    tdad_task_add_option (task, "-c", setting);
  }
}

const TdadAgentKind tdad_agent_codex = {
  .events = {
    .name = "codex",
    .read_event = read_event,
  },
  .hooks = {
    .id = "codex",
    .label = "Codex",
    .caveat = N_("Skips hooks until you have started it here and accepted them."),
    .events = { "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", NULL, "Stop",
                "SessionEnd" },
    .settings_file = ".codex/hooks.json",
    .give_hooks = give_hooks,
    .editing_tools = { "apply_patch" },
    .shell_tools = { "bash", "shell" },
  },
};
