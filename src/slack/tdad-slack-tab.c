#include "slack/tdad-slack-tab.h"

#include "slack/views/tdad-slack-page.h"
#include <glib/gi18n.h>

struct TdadSlackTab {
  TdadSlackApi *api;
  GCancellable *cancel;
  char *user;
  char *latest; /* the view, as text */
  gboolean is_sending;
  gboolean has_changed;
};

static void publish (TdadSlackTab *self);

static void
on_published (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackTab *self = data;

  if (tdad_slack_is_cancelled (result))
    return;
  self->is_sending = FALSE;
  publish (self);
}

static void
publish (TdadSlackTab *self)
{
  if (self->is_sending || !self->has_changed)
    return;

  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("user_id", self->user, "view", self->latest, NULL);
  self->is_sending = TRUE;
  self->has_changed = FALSE;
  tdad_slack_api_call (self->api, "views.publish", arguments, TDAD_SLACK_KEEP_TRYING, self->cancel,
                       on_published, self);
}

void
tdad_slack_tab_show (TdadSlackTab *self, JsonObject *view)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), view);
  g_autofree char *earlier = self->latest;

  self->latest = json_to_string (node, FALSE);
  self->has_changed |= g_strcmp0 (earlier, self->latest) != 0;
  publish (self);
}

void
tdad_slack_tab_clear (TdadSlackTab *self)
{
  g_autoptr (TdadSlackPage) page = tdad_slack_page_new (NULL, "TDAD");

  tdad_slack_page_add_text (page, _("TDAD is not connected."));

  g_autoptr (JsonObject) view = tdad_slack_page_to_home (page, NULL);
  tdad_slack_tab_show (self, view);
}

void
tdad_slack_tab_forget (TdadSlackTab *self)
{
  if (!self->has_changed)
    g_clear_pointer (&self->latest, g_free);
}

gboolean
tdad_slack_tab_is_idle (const TdadSlackTab *self)
{
  return !self->is_sending;
}

TdadSlackTab *
tdad_slack_tab_new (TdadSlackApi *api, const char *user)
{
  TdadSlackTab *self = g_new0 (TdadSlackTab, 1);

  self->api = g_object_ref (api);
  self->cancel = g_cancellable_new ();
  self->user = g_strdup (user);
  return self;
}

void
tdad_slack_tab_free (TdadSlackTab *self)
{
  g_cancellable_cancel (self->cancel);
  g_object_unref (self->cancel);
  g_object_unref (self->api);
  g_free (self->user);
  g_free (self->latest);
  g_free (self);
}
