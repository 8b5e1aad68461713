#include "agent/tdad-agent-kind.h"

#include "agent/tdad-task-extras.h"
#include "process/tdad-confinement.h"
#include <glib/gi18n.h>

static const char *
get_result_text (JsonObject *block)
{
  JsonArray *parts = tdad_json_get_array (block, "content");

  if (tdad_json_length (parts) > 0)
    return tdad_json_get_string (tdad_json_object_at (parts, 0), "text");
  return tdad_json_get_string (block, "content");
}

static void
read_block (TdadTranscript *transcript, JsonObject *block, gboolean is_models)
{
  if (is_models && tdad_event_has (block, "type", "text"))
    tdad_transcript_add_message (transcript, tdad_json_get_string (block, "text"));
  else if (tdad_event_has (block, "type", "tool_use"))
    tdad_transcript_start_call (transcript, tdad_json_get_string (block, "id"),
                                tdad_json_get_string (block, "name"),
                                tdad_event_get_subject (tdad_json_get_object (block, "input")));
  else if (tdad_event_has (block, "type", "tool_result"))
    tdad_transcript_end_call (transcript, tdad_json_get_string (block, "tool_use_id"),
                              tdad_json_get_boolean (block, "is_error") ? TDAD_CALL_FAILED
                                                                        : TDAD_CALL_WORKED,
                              get_result_text (block));
}

static void
read_message (TdadTranscript *transcript, JsonObject *event, gboolean is_models)
{
  JsonArray *blocks = tdad_json_get_array (tdad_json_get_object (event, "message"), "content");
  const char *error = tdad_json_get_string (event, "error");

  /* Claude Code sends its own errors as messages of the model, with an `error` member. */
  if (error != NULL && tdad_json_length (blocks) > 0) {
    tdad_event_fail (transcript, error, 0,
                     tdad_json_get_string (tdad_json_object_at (blocks, 0), "text"));
    return;
  }
  for (guint i = 0; i < tdad_json_length (blocks); i++)
    read_block (transcript, tdad_json_object_at (blocks, i), is_models);
}

static void
read_retry (TdadTranscript *transcript, JsonObject *event)
{
  int status = (int)tdad_event_get_count (event, "error_status");
  g_autofree char *notice = g_strdup_printf (_("The request failed (%d); trying again"), status);

  /* The first retry, within a second, may come with a renewed token. The rest take minutes. */
  if (tdad_event_has (event, "error", "authentication_failed")
      && tdad_event_get_count (event, "attempt") > 1) {
    tdad_transcript_fail (transcript, TDAD_ANSWER_NOT_LOGGED_IN, _("its login was rejected"));
    transcript->is_hopeless = TRUE;
  } else {
    tdad_transcript_add_notice (transcript, notice);
  }
}

/* Both totals cover the whole session, with its subagents. */
static void
read_usage (TdadTranscript *transcript, JsonObject *event)
{
  JsonObject *models = tdad_json_get_object (event, "modelUsage");
  g_autoptr (GList) names = models != NULL ? json_object_get_members (models) : NULL;

  transcript->cost_usd = tdad_json_get_number (event, "total_cost_usd", 0);
  transcript->input_tokens = transcript->output_tokens = 0;
  for (GList *name = names; name != NULL; name = name->next) {
    JsonObject *usage = tdad_json_get_object (models, name->data);

    transcript->input_tokens += tdad_event_get_count (usage, "inputTokens")
                                + tdad_event_get_count (usage, "cacheReadInputTokens")
                                + tdad_event_get_count (usage, "cacheCreationInputTokens");
    transcript->output_tokens += tdad_event_get_count (usage, "outputTokens");
  }
}

static void
read_result (TdadTranscript *transcript, JsonObject *event)
{
  JsonArray *errors = tdad_json_get_array (event, "errors");
  gint64 status = tdad_event_get_count (event, "api_error_status");

  read_usage (transcript, event);
  transcript->turn_ended = TRUE;
  if (!tdad_json_get_boolean (event, "is_error"))
    transcript->failure = TDAD_ANSWER_DONE;
  else if (transcript->failure == TDAD_ANSWER_DONE)
    tdad_event_fail (transcript, tdad_json_get_string (event, "subtype"), status,
                     tdad_json_length (errors) > 0 ? tdad_json_string_at (errors, 0)
                                                   : tdad_json_get_string (event, "result"));
}

/* A command in the background may be a server, which never ends. A subagent does. */
static void
read_background_tasks (TdadTranscript *transcript, JsonArray *tasks)
{
  transcript->has_helpers = FALSE;
  for (guint i = 0; i < tdad_json_length (tasks); i++)
    transcript->has_helpers
        |= tdad_event_has (tdad_json_object_at (tasks, i), "task_type", "local_agent");
}

static void
read_event (TdadTranscript *transcript, const char *type, JsonObject *event)
{
  JsonObject *limit = tdad_json_get_object (event, "rate_limit_info");

  if (g_str_equal (type, "assistant") || g_str_equal (type, "user"))
    read_message (transcript, event, g_str_equal (type, "assistant"));
  else if (g_str_equal (type, "result"))
    read_result (transcript, event);
  /* A message that came late, or a subagent's end, starts another turn. */
  else if (tdad_event_has (event, "subtype", "init"))
    transcript->turn_ended = FALSE;
  else if (tdad_event_has (event, "subtype", "background_tasks_changed"))
    read_background_tasks (transcript, tdad_json_get_array (event, "tasks"));
  else if (tdad_event_has (event, "subtype", "api_retry"))
    read_retry (transcript, event);
  else if (tdad_event_has (event, "subtype", "permission_denied"))
    tdad_transcript_end_call (transcript, tdad_json_get_string (event, "tool_use_id"),
                              TDAD_CALL_REFUSED, NULL);
  /* No failure yet: with extra usage paid for, the work goes on. */
  else if (tdad_event_has (limit, "status", "rejected"))
    transcript->resets_at = tdad_event_get_count (limit, "resetsAt");
}

static void
give_hooks (const TdadDialect *self, TdadTask *task, const TdadTaskHooks *hooks)
{
  /* Without this, a setting of the project could switch the hooks off. */
  json_object_set_boolean_member (hooks->settings, "disableAllHooks", FALSE);
  /* Only the last --settings counts, so this one repeats the preset's. */
  if (tdad_confinement_is_on ())
    json_object_set_boolean_member (hooks->settings, "skipDangerousModePermissionPrompt", TRUE);

  g_autofree char *text = tdad_json_format (hooks->settings);
  g_autofree char *file = tdad_task_add_file (task, "hooks.json", text);
  if (file != NULL)
    tdad_task_add_option (task, "--settings", file);
}

const TdadAgentKind tdad_agent_claude = {
  .events = {
    .name = "claude",
    .read_event = read_event,
  },
  .hooks = {
    .id = "claude",
    .label = "Claude Code",
    .events = { "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse",
                "PostToolUseFailure", "Stop", "SessionEnd" },
    .project_variable = "CLAUDE_PROJECT_DIR",
    .settings_file = ".claude/settings.json",
    .tools = "Write|Edit|MultiEdit|NotebookEdit|Bash",
    .allow = { "permissions", "allow", "Bash({command}:*)" },
    .give_hooks = give_hooks,
    .editing_tools = { "write", "edit", "multiedit", "notebookedit" },
    .shell_tools = { "bash" },
  },
};
