#include "guard/tdad-dialect.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include <glib/gi18n.h>

static const TdadDialect dialects[TDAD_N_DIALECTS] = {
  { TDAD_DIALECT_CLAUDE, "claude", "Claude Code", ".claude/settings.json",
    .events = { "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse",
                "PostToolUseFailure", "Stop", "SessionEnd" },
    .tools = "Write|Edit|MultiEdit|NotebookEdit|Bash", .project_variable = "CLAUDE_PROJECT_DIR" },
  { TDAD_DIALECT_GEMINI, "gemini", "Gemini CLI", ".gemini/settings.json",
    .events = { "SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", NULL, "AfterAgent",
                "SessionEnd" },
    .tools = "write_file|replace|run_shell_command", .project_variable = "GEMINI_PROJECT_DIR",
    .caveat = N_("Runs hooks only in a folder that you have trusted.") },
  { TDAD_DIALECT_CODEX, "codex", "Codex", ".codex/hooks.json",
    .events = { "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", NULL, "Stop",
                "SessionEnd" },
    .caveat = N_("Skips hooks until you have started it here and accepted them.") },
  { TDAD_DIALECT_COPILOT, "copilot", "Copilot CLI", ".github/hooks/tdad.json",
    .events = { "sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", NULL,
                "agentStop", "sessionEnd" },
    .caveat = N_("Runs hooks only in a folder that you have trusted.") },
  { TDAD_DIALECT_CURSOR, "cursor", "Cursor", ".cursor/hooks.json",
    .events = { "sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", NULL, "stop",
                "sessionEnd" },
    .project_variable = "CURSOR_PROJECT_DIR",
    .caveat = N_("Follows its documentation, and has not been tried on the program.") },
  { TDAD_DIALECT_OPENCODE, "opencode", "OpenCode", ".opencode/plugins/tdad-guard.js",
    .events = { "session.created", "chat.message", "tool.execute.before", "tool.execute.after",
                NULL, "session.idle", "session.deleted" },
    .caveat = N_("“opencode run” cannot be kept from stopping while tests are red.") },
};

/* We install none of these, but people who write their own settings may. */
static const struct {
  const char *name;
  TdadHookEvent event;
} other_events[] = {
  { "beforeShellExecution", TDAD_HOOK_BEFORE_TOOL },
  { "afterShellExecution", TDAD_HOOK_AFTER_TOOL },
  { "afterFileEdit", TDAD_HOOK_AFTER_TOOL },
  { "StopFailure", TDAD_HOOK_IGNORED },
  { "SubagentStart", TDAD_HOOK_IGNORED },
  { "SubagentStop", TDAD_HOOK_IGNORED },
  { "Notification", TDAD_HOOK_IGNORED },
  { "PermissionRequest", TDAD_HOOK_IGNORED },
  { "PreCompact", TDAD_HOOK_IGNORED },
};

const TdadDialect *
tdad_dialect_get (TdadDialectKind kind)
{
  return &dialects[kind];
}

static void
append_name (GString *names, const char *name)
{
  g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
}

const TdadDialect *
tdad_dialect_find (const char *id, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < TDAD_N_DIALECTS; i++) {
    if (g_str_equal (dialects[i].id, id))
      return &dialects[i];
    append_name (ids, dialects[i].id);
  }
  tdad_fail_invalid (error, _("the guard has no hooks for “%s”; it has them for %s"), id,
                     ids->str);
  return NULL;
}

gboolean
tdad_dialect_find_event (const TdadDialect *self, const char *name, TdadHookEvent *event,
                         GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (*event = 0; *event < TDAD_N_HOOK_EVENTS; (*event)++) {
    if (g_strcmp0 (self->events[*event], name) == 0)
      return TRUE;
    if (self->events[*event] != NULL)
      append_name (names, self->events[*event]);
  }
  for (guint i = 0; i < G_N_ELEMENTS (other_events); i++) {
    *event = other_events[i].event;
    if (g_str_equal (other_events[i].name, name))
      return TRUE;
  }
  return tdad_fail_invalid (error, _("“%s” is not an event of %s; it has %s"), name, self->label,
                            names->str);
}

void
tdad_hook_response_clear (TdadHookResponse *self)
{
  g_clear_pointer (&self->text, g_free);
}

/* Where Claude Code, and the two that follow it, read all but a decision. */
static JsonObject *
open_output (const TdadDialect *self, TdadHookEvent event, JsonObject *json)
{
  if (self->kind == TDAD_DIALECT_COPILOT || self->kind == TDAD_DIALECT_OPENCODE)
    return json;

  JsonObject *output = tdad_json_ensure_object (json, "hookSpecificOutput");
  json_object_set_string_member (output, "hookEventName", self->events[event]);
  return output;
}

/* Consent is silence: "allow" would also skip the agent's own question for permission. */
static void
add_response (const TdadDialect *self, TdadHookEvent event, const TdadHookResponse *response,
              JsonObject *json)
{
  gboolean denies_by_decision
      = self->kind == TDAD_DIALECT_GEMINI || self->kind == TDAD_DIALECT_OPENCODE;

  if (response->refuses && (event == TDAD_HOOK_STOP || denies_by_decision)) {
    json_object_set_string_member (json, "decision", event == TDAD_HOOK_STOP ? "block" : "deny");
    json_object_set_string_member (json, "reason", response->text);
  } else if (response->refuses) {
    JsonObject *output = open_output (self, event, json);
    json_object_set_string_member (output, "permissionDecision", "deny");
    json_object_set_string_member (output, "permissionDecisionReason", response->text);
  } else if (response->text != NULL && event == TDAD_HOOK_STOP) {
    json_object_set_string_member (json, "systemMessage", response->text);
  } else if (response->text != NULL) {
    json_object_set_string_member (open_output (self, event, json), "additionalContext",
                                   response->text);
  }
}

/* Cursor takes a response without a permission for a denial. */
static void
add_cursor_response (TdadHookEvent event, const TdadHookResponse *response, JsonObject *json)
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

char *
tdad_dialect_format_response (const TdadDialect *self, TdadHookEvent event,
                              const TdadHookResponse *response)
{
  g_autoptr (JsonObject) json = json_object_new ();

  if (self->kind == TDAD_DIALECT_CURSOR)
    add_cursor_response (event, response, json);
  else if (response->text == NULL)
    return NULL;
  else
    add_response (self, event, response, json);

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), json);
  return json_to_string (node, FALSE);
}
