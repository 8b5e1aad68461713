#include "guard/tdad-guard-overview.h"

#include "agent/tdad-agent-kinds.h"
#include "base/tdad-json.h"
#include "guard/tdad-guard-install.h"

TdadGuardOverview *
tdad_guard_overview_load (const char *root)
{
  TdadGuardOverview *self = g_new0 (TdadGuardOverview, 1);

  self->is_installed = g_new0 (gboolean, tdad_dialect_count ());
  for (guint i = 0; i < tdad_dialect_count (); i++)
    self->is_installed[i] = tdad_guard_is_installed (root, tdad_dialect_get (i));
  self->conversations = tdad_conversation_list (root);
  return self;
}

void
tdad_guard_overview_free (TdadGuardOverview *self)
{
  g_free (self->is_installed);
  g_ptr_array_unref (self->conversations);
  g_free (self);
}

static void
describe_conversation (const TdadConversation *conversation, JsonObject *json)
{
  json_object_set_string_member (json, "agent", conversation->dialect->id);
  json_object_set_string_member (json, "id", conversation->id);

  JsonArray *tests = tdad_json_ensure_array (json, "tests");
  for (guint i = 0; i < conversation->tests->len; i++) {
    const TdadTrackedTest *test = conversation->tests->pdata[i];
    JsonObject *entry = tdad_json_append_object (tests);

    json_object_set_string_member (entry, "file", test->path);
    json_object_set_string_member (entry, "state", tdad_guard_state_get_id (test->state));
    json_object_set_string_member (entry, "summary", test->summary);
  }
}

char *
tdad_guard_overview_format (const TdadGuardOverview *self)
{
  g_autoptr (JsonObject) json = json_object_new ();
  JsonArray *agents = tdad_json_ensure_array (json, "agents");
  JsonArray *conversations = tdad_json_ensure_array (json, "conversations");

  for (guint i = 0; i < tdad_dialect_count (); i++) {
    JsonObject *agent = tdad_json_append_object (agents);

    json_object_set_string_member (agent, "agent", tdad_dialect_get (i)->id);
    json_object_set_string_member (agent, "file", tdad_dialect_get (i)->settings_file);
    json_object_set_boolean_member (agent, "installed", self->is_installed[i]);
  }
  for (guint i = 0; i < self->conversations->len; i++)
    describe_conversation (self->conversations->pdata[i], tdad_json_append_object (conversations));
  return tdad_json_format (json);
}
