#include "slack/tdad-slack-request.h"

#include "base/tdad-text.h"
#include "slack/views/tdad-slack-scene.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

/* A command that costs money has two words, so that a casual “test” starts no agent. */
static const struct {
  const char *pattern;
  const char *action;
} phrases[] = {
  { "status", TDAD_SLACK_STATUS },
  { "stop", TDAD_SLACK_STOP },
  { "run(?:\\s+(.+))?", TDAD_SLACK_RUN },
  { "start\\s+plan(?:\\s+(.+))?", TDAD_SLACK_PLAN },
  { "start\\s+test(?:\\s+(.+))?", TDAD_SLACK_TEST },
  { "start\\s+fix(?:\\s+(.+))?", TDAD_SLACK_FIX },
  { "start\\s+all(?:\\s+(.+))?", TDAD_SLACK_BUILD },
  { "output\\s+(.+)", TDAD_SLACK_OUTPUT },
  { "say\\s+(\\S+)\\s+(.+)", TDAD_SLACK_SAY },
  { ".*", TDAD_SLACK_HELP },
};

const char *
tdad_slack_request_get_help (void)
{
  /* Translators: the first words of each line are commands, and stay as they are. */
  return _("The Home tab has buttons for everything. You can also type:\n"
           "status\n"
           "start plan|test|fix|all [TARGET]\n"
           "run [TARGET]\n"
           "stop\n"
           "output FEATURE\n"
           "say FEATURE TEXT");
}

static char *
dup_member (JsonObject *object, const char *name)
{
  return g_strdup (tdad_json_get_string (object, name));
}

static gboolean
has_text (JsonObject *object, const char *name, const char *text)
{
  return g_strcmp0 (tdad_json_get_string (object, name), text) == 0;
}

/* Slack names a person's own team only in some payloads. */
static gboolean
is_other_team (JsonObject *object, const char *name, const char *team)
{
  return tdad_json_get_string (object, name) != NULL && !has_text (object, name, team);
}

static void
take_phrase (TdadSlackRequest *self, const char *delivered)
{
  g_autofree char *text = g_strstrip (tdad_slack_text_decode (delivered));

  for (guint i = 0; self->action == NULL && i < G_N_ELEMENTS (phrases); i++) {
    g_autofree char *whole = g_strconcat ("^", phrases[i].pattern, "$", NULL);
    g_autoptr (GRegex) pattern = g_regex_new (whole, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_regex_match (pattern, text, 0, &match))
      continue;

    int n_parts = g_match_info_get_match_count (match);
    g_autofree char *message = n_parts > 2 ? g_match_info_fetch (match, 2) : NULL;
    self->action = g_strdup (phrases[i].action);
    self->subject = n_parts > 1 ? g_match_info_fetch (match, 1) : NULL;
    if (message != NULL)
      json_object_set_string_member (self->values, TDAD_SLACK_TEXT, message);
  }
}

static void
take_event (TdadSlackRequest *self, JsonObject *payload, const char *team)
{
  JsonObject *event = tdad_json_get_object (payload, "event");
  const char *text = tdad_json_get_string (event, "text");

  if (event == NULL || !has_text (payload, "team_id", team) || is_other_team (event, "team", team)
      || is_other_team (event, "user_team", team) || tdad_json_get_string (event, "bot_id") != NULL)
    return;
  self->id = dup_member (payload, "event_id");
  self->user = dup_member (event, "user");
  if (has_text (event, "type", "app_home_opened") && !has_text (event, "tab", "messages")) {
    self->action = g_strdup (TDAD_SLACK_OPEN_HOME);
    self->view_kind = dup_member (tdad_json_get_object (event, "view"), "callback_id");
  } else if (has_text (event, "type", "message") && has_text (event, "channel_type", "im")
             && tdad_json_get_string (event, "subtype") == NULL && text != NULL) {
    self->origin = TDAD_SLACK_FROM_TYPING;
    self->thread = dup_member (event, "thread_ts");
    take_phrase (self, text);
  }
}

static const char *
get_input (JsonObject *state)
{
  JsonObject *chosen = tdad_json_get_object (state, "selected_option");
  const char *text = tdad_json_get_string (chosen != NULL ? chosen : state, "value");

  return text != NULL ? text : "";
}

static void
take_block (JsonObject *blocks, const char *block_id, JsonNode *unused, gpointer data)
{
  TdadSlackRequest *self = data;
  JsonObject *inputs = tdad_json_get_object (blocks, block_id);
  g_autoptr (GList) names = inputs != NULL ? json_object_get_members (inputs) : NULL;

  for (GList *name = names; name != NULL; name = name->next) {
    const char *text = get_input (tdad_json_get_object (inputs, name->data));

    json_object_set_string_member (self->values, name->data, text);
    json_object_set_string_member (self->block_ids, name->data, block_id);
  }
}

static void
take_action (TdadSlackRequest *self, const char *action, const char *value)
{
  g_auto (GStrv) parts = g_strsplit (value != NULL ? value : "", " ", 2);

  if (parts[0] == NULL)
    return;
  self->action = g_strdup (action);
  self->subject = g_strdup (parts[0]);
  self->argument = g_strdup (parts[1] != NULL ? parts[1] : "");
}

static void
take_interaction (TdadSlackRequest *self, JsonObject *payload, const char *team)
{
  JsonObject *user = tdad_json_get_object (payload, "user");
  JsonObject *view = tdad_json_get_object (payload, "view");
  JsonObject *message = tdad_json_get_object (payload, "message");
  JsonObject *blocks = tdad_json_get_object (tdad_json_get_object (view, "state"), "values");
  JsonArray *clicks = tdad_json_get_array (payload, "actions");
  JsonObject *click = tdad_json_length (clicks) > 0 ? tdad_json_object_at (clicks, 0) : NULL;

  if (!has_text (tdad_json_get_object (payload, "team"), "id", team)
      || is_other_team (user, "team_id", team))
    return;
  self->user = dup_member (user, "id");
  self->trigger_id = dup_member (payload, "trigger_id");
  self->id = g_strdup (self->trigger_id);
  self->view_id = dup_member (view, "id");
  self->thread = dup_member (
      message, tdad_json_get_string (message, "thread_ts") != NULL ? "thread_ts" : "ts");
  if (blocks != NULL)
    json_object_foreach_member (blocks, take_block, self);
  if (has_text (payload, "type", "view_submission")) {
    self->origin = TDAD_SLACK_FROM_FORM;
    take_action (self, tdad_json_get_string (view, "callback_id"),
                 tdad_json_get_string (view, "private_metadata"));
  } else if (has_text (payload, "type", "block_actions")) {
    self->origin = view == NULL                      ? TDAD_SLACK_FROM_MESSAGE
                   : has_text (view, "type", "home") ? TDAD_SLACK_FROM_HOME
                                                     : TDAD_SLACK_FROM_DIALOG;
    self->view_hash = self->origin == TDAD_SLACK_FROM_DIALOG ? dup_member (view, "hash") : NULL;
    take_action (self, tdad_json_get_string (click, "action_id"),
                 tdad_json_get_string (click, "value"));
  }
}

TdadSlackRequest *
tdad_slack_request_parse (JsonObject *payload, const char *team)
{
  g_autoptr (TdadSlackRequest) self = g_new0 (TdadSlackRequest, 1);

  self->values = json_object_new ();
  self->block_ids = json_object_new ();
  if (has_text (payload, "type", "event_callback"))
    take_event (self, payload, team);
  else
    take_interaction (self, payload, team);
  return team != NULL && self->user != NULL && self->action != NULL ? g_steal_pointer (&self)
                                                                    : NULL;
}

void
tdad_slack_request_free (TdadSlackRequest *self)
{
  char *texts[]
      = { self->id,         self->user,    self->action,    self->subject,   self->argument,
          self->trigger_id, self->view_id, self->view_hash, self->view_kind, self->thread };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  json_object_unref (self->values);
  json_object_unref (self->block_ids);
  g_free (self);
}
