#include "agent/tdad-dialect.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include <glib/gi18n.h>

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

static void
append_name (GString *names, const char *name)
{
  g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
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

/* The object in which the agent reads all but a decision. */
static JsonObject *
open_output (const TdadDialect *self, TdadHookEvent event, JsonObject *json)
{
  if (self->has_flat_responses)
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
  if (response->refuses && (event == TDAD_HOOK_STOP || self->denies_by_decision)) {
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

char *
tdad_dialect_format_response (const TdadDialect *self, TdadHookEvent event,
                              const TdadHookResponse *response)
{
  g_autoptr (JsonObject) json = json_object_new ();

  if (self->write_response != NULL)
    self->write_response (event, response, json);
  else if (response->text == NULL)
    return NULL;
  else
    add_response (self, event, response, json);

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), json);
  return json_to_string (node, FALSE);
}
