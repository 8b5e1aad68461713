#include "agent/acp/tdad-acp-permissions.h"

#include "agent/tdad-event-format.h"
#include <glib/gi18n.h>

#define MAX_QUESTIONS 100

typedef struct {
  JsonNode *id;
  char *call_id;
  char *description;
  char *yes; /* the ids of the agent's options; each may be NULL */
  char *no;
} Request;

struct TdadAcpPermissions {
  char *root;
  GStrv commands;
  gboolean allows_all;
  gboolean asks_user;
  const TdadAcpWire *wire;
  TdadAcpUpdates *updates;
  TdadTranscript *transcript;
  GQueue questions; /* Requests; the first is on the screen */
  gboolean is_cancelled;
};

static void
free_request (Request *request)
{
  json_node_unref (request->id);
  g_free (request->call_id);
  g_free (request->description);
  g_free (request->yes);
  g_free (request->no);
  g_free (request);
}

TdadAcpPermissions *
tdad_acp_permissions_new (const TdadAcpRules *rules, const TdadAcpWire *wire,
                          TdadAcpUpdates *updates, TdadTranscript *transcript)
{
  TdadAcpPermissions *self = g_new0 (TdadAcpPermissions, 1);

  self->root = g_strdup (rules->root);
  self->commands = g_strdupv ((GStrv)rules->commands);
  self->allows_all = rules->allows_all;
  self->asks_user = rules->asks_user;
  self->wire = wire;
  self->updates = updates;
  self->transcript = transcript;
  return self;
}

void
tdad_acp_permissions_free (TdadAcpPermissions *self)
{
  g_queue_clear_full (&self->questions, (GDestroyNotify)free_request);
  g_free (self->root);
  g_strfreev (self->commands);
  g_free (self);
}

static char *
dup_option (JsonArray *options, const char *kind)
{
  for (guint i = 0; i < tdad_json_length (options); i++)
    if (tdad_event_has (tdad_json_object_at (options, i), "kind", kind))
      return g_strdup (tdad_json_get_string (tdad_json_object_at (options, i), "optionId"));
  return NULL;
}

/* Takes @request. With @option NULL, it is cancelled. */
static void
reply (TdadAcpPermissions *self, Request *request, const char *option)
{
  JsonObject *result = json_object_new ();
  JsonObject *outcome = tdad_json_ensure_object (result, "outcome");

  json_object_set_string_member (outcome, "outcome", option != NULL ? "selected" : "cancelled");
  if (option != NULL)
    json_object_set_string_member (outcome, "optionId", option);
  tdad_acp_wire_answer (self->wire, request->id, result);
  free_request (request);
}

/* Takes @request. */
static void
decide (TdadAcpPermissions *self, Request *request, gboolean allows)
{
  if (!allows)
    tdad_acp_updates_refuse (self->updates, request->call_id);
  reply (self, request, allows ? request->yes : request->no);
}

static void
ask_first (TdadAcpPermissions *self)
{
  const Request *request = g_queue_peek_head (&self->questions);

  if (request == NULL)
    return;
  tdad_transcript_add_heading (self->transcript, _("The agent asks for permission"));
  tdad_transcript_add_message (self->transcript, request->description);
  /* Translators: the keys stay y and n. */
  tdad_transcript_add_question (self->transcript,
                                _("Press y to allow this once, or n to refuse."));
}

void
tdad_acp_permissions_read_request (TdadAcpPermissions *self, JsonNode *id, JsonObject *params)
{
  JsonArray *options = tdad_json_get_array (params, "options");
  const TdadAcpCall *call
      = tdad_acp_updates_read_request (self->updates, tdad_json_get_object (params, "toolCall"));
  Request *request = g_new0 (Request, 1);

  *request = (Request){ json_node_copy (id), g_strdup (call->id),
                        tdad_acp_call_describe (call, self->root),
                        dup_option (options, "allow_once"), dup_option (options, "reject_once") };
  if (self->is_cancelled) {
    reply (self, request, NULL);
  } else if (request->yes != NULL
             && (self->allows_all
                 || tdad_acp_call_is_allowed (call, self->root,
                                              (const char *const *)self->commands))) {
    decide (self, request, TRUE);
  } else if (request->yes == NULL || !self->asks_user || self->questions.length >= MAX_QUESTIONS) {
    decide (self, request, FALSE);
  } else {
    g_queue_push_tail (&self->questions, request);
    if (self->questions.length == 1)
      ask_first (self);
  }
}

gboolean
tdad_acp_permissions_need_user (const TdadAcpPermissions *self)
{
  return self->questions.length > 0;
}

void
tdad_acp_permissions_press (TdadAcpPermissions *self, const char *keys, gsize length)
{
  char key = length == 1 ? g_ascii_tolower (keys[0]) : '\0';

  if (self->questions.length == 0 || (key != 'y' && key != 'n'))
    return;
  if (key == 'y')
    tdad_transcript_add_notice (self->transcript, _("You allowed it."));
  decide (self, g_queue_pop_head (&self->questions), key == 'y');
  ask_first (self);
}

void
tdad_acp_permissions_cancel (TdadAcpPermissions *self)
{
  self->is_cancelled = TRUE;
  while (self->questions.length > 0)
    reply (self, g_queue_pop_head (&self->questions), NULL);
}
