#include "slack/tdad-slack-connection-test.h"

#include "base/tdad-text.h"
#include "process/tdad-wait.h"
#include "slack/tdad-slack-api.h"
#include <glib/gi18n.h>

static void
keep_result (GObject *api, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref (result);
}

static JsonObject *
call (TdadSlackApi *api, const char *method, JsonObject *arguments, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  tdad_slack_api_call (api, method, arguments, TDAD_SLACK_TRY_ONCE, NULL, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  return tdad_slack_api_finish (result, error);
}

static gboolean
greet (TdadSlackApi *api, const char *user, GError **error)
{
  g_autoptr (JsonObject) whom = tdad_slack_object_new ("users", user, NULL);
  g_autoptr (JsonObject) opened = call (api, "conversations.open", whom, error);
  g_autoptr (JsonObject) message = tdad_slack_object_new (
      "channel", tdad_json_get_string (tdad_json_get_object (opened, "channel"), "id"), "text",
      _("TDAD can reach you here."), NULL);
  g_autoptr (JsonObject) posted
      = opened != NULL ? call (api, "chat.postMessage", message, error) : NULL;

  g_prefix_error (error, "%s: ", user);
  return posted != NULL;
}

char *
tdad_slack_test_connection (TdadSlackSetup *setup, GError **error)
{
  G_GNUC_UNUSED g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadSlackApi) api = tdad_slack_api_new (setup);
  g_autoptr (JsonObject) identity = call (api, "auth.test", NULL, error);
  g_autoptr (JsonObject) address
      = identity != NULL ? call (api, TDAD_SLACK_CONNECT, NULL, error) : NULL;
  const char *team = tdad_json_get_string (identity, "team");

  if (address == NULL)
    return NULL;
  for (guint i = 0; setup->users[i] != NULL; i++)
    if (!greet (api, setup->users[i], error))
      return NULL;

  g_autofree char *name = tdad_text_to_line (team != NULL ? team : "Slack", 80);
  return g_strdup_printf (
      _("Both tokens work in “%s”. TDAD has sent each allowed member a message."), name);
}
