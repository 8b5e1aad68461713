#include "slack/tdad-slack-private.h"

#include "slack/tdad-slack-errand.h"
#include "slack/tdad-slack-pace.h"

/* Slack's last retry comes after about six minutes. */
#define REMEMBER_MS (30L * 60 * 1000)

static gboolean
is_old (gpointer id, gpointer came_at, gpointer data)
{
  return tdad_slack_now () - *(gint64 *)came_at > REMEMBER_MS;
}

static gboolean
is_repeated (TdadSlack *self, const TdadSlackRequest *request)
{
  gint64 now = tdad_slack_now ();

  g_hash_table_foreach_remove (self->seen, is_old, NULL);
  return request->id != NULL
         && !g_hash_table_insert (self->seen, g_strdup (request->id), g_memdup2 (&now, sizeof now));
}

/* Slack keeps a tab as it was last published, which may be from when they were allowed. */
static void
turn_away (TdadSlack *self, const TdadSlackRequest *request)
{
  if (g_strcmp0 (request->view_kind, TDAD_SLACK_PROJECT_TAB) != 0)
    return;

  TdadSlackTab *tab = tdad_slack_tab_new (self->api, request->user);
  g_hash_table_insert (self->old_tabs, g_strdup (request->user), tab);
  tdad_slack_tab_clear (tab);
}

static gboolean
move_tab (TdadSlack *self, TdadSlackUser *user, const TdadSlackRequest *request)
{
  const char *moves[] = { TDAD_SLACK_BROWSE, TDAD_SLACK_PREVIOUS, TDAD_SLACK_NEXT, NULL };

  if (g_strv_contains (moves, request->action)) {
    g_free (user->folder_id);
    user->folder_id = g_strdup (request->subject);
    user->page = g_ascii_strtoull (request->argument, NULL, 10);
  } else if (!g_str_equal (request->action, TDAD_SLACK_OPEN_HOME)) {
    return FALSE;
  }
  tdad_slack_show_tab (self, user, NULL);
  return TRUE;
}

/* Everything from Slack passes here, and only an allowed user's gets any further. */
void
tdad_slack_take_envelope (TdadSlack *self, JsonObject *payload, TdadSlackAck *ack)
{
  g_autoptr (TdadSlackRequest) request = self->host != NULL && self->state != TDAD_SLACK_FAILED
                                             ? tdad_slack_request_parse (payload, self->team)
                                             : NULL;
  TdadSlackUser *user = request != NULL ? g_hash_table_lookup (self->users, request->user) : NULL;

  if (request != NULL && user == NULL)
    turn_away (self, request);
  if (user == NULL || is_repeated (self, request) || move_tab (self, user, request))
    tdad_slack_ack_send (ack, NULL);
  else
    tdad_slack_errand_start (self, g_steal_pointer (&request), ack);
}
