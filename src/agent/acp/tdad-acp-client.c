#include "agent/acp/tdad-acp-client.h"

#include "agent/tdad-event-format.h"
#include "agent/tdad-failure.h"
#include "base/tdad-text.h"
#include "tdad-build-info.h"
#include <glib/gi18n.h>

#define PROTOCOL_VERSION 1
#define LOGIN_NEEDED (-32000)
#define QUOTA_EXCEEDED (-32003)

/* Some agents end their turn at a refusal. They are told this often to go on. */
#define MAX_REMINDERS 5
#define REMINDER                                                                                   \
  "That call was refused. Do not try it again. You may read and edit the project's files, and "    \
  "run commands that start with: %s. Go on with the task."

typedef void (*ResultFunc) (TdadAcpClient *self, JsonObject *result);

struct TdadAcpClient {
  TdadTranscript *transcript;
  TdadAcpWire wire;
  TdadAcpUpdates *updates;
  TdadAcpPermissions *permissions;
  char *root;
  char *prompt;
  char *reminder;
  char *mode; /* NULL if none is to be chosen */
  char *model;
  char *models;     /* those on offer, while the choice is unanswered */
  char *login_hint; /* may be NULL */
  char *session;

  gint64 last_id;
  ResultFunc on_result; /* for the request with that id; NULL once it is answered */
  guint n_prompts;
  gboolean allows_all;
  gboolean was_answered;
  gboolean is_cancelled;
};

/* Takes @params. */
static void
request (TdadAcpClient *self, const char *method, JsonObject *params, ResultFunc on_result)
{
  self->on_result = on_result;
  tdad_acp_wire_call (&self->wire, ++self->last_id, method, params);
}

static JsonObject *
new_session_params (const TdadAcpClient *self)
{
  JsonObject *params = json_object_new ();

  json_object_set_string_member (params, "sessionId", self->session);
  return params;
}

static void
end_turn (TdadAcpClient *self)
{
  tdad_acp_permissions_cancel (self->permissions);
  self->on_result = NULL;
  self->transcript->turn_ended = TRUE;
}

G_GNUC_PRINTF (3, 4)
static void
fail (TdadAcpClient *self, TdadAnswerKind kind, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tdad_transcript_fail (self->transcript, kind, reason);
  end_turn (self);
}

/* The steps of a conversation follow in reverse order, since each one calls the next. */

static void send_prompt (TdadAcpClient *self, const char *text);

/* Not yet a stable part of the protocol, but most agents send it. */
static void
read_usage (TdadTranscript *transcript, JsonObject *usage)
{
  gint64 output = tdad_event_get_count (usage, "outputTokens");

  /* The total counts cached tokens too. */
  transcript->input_tokens += MAX (tdad_event_get_count (usage, "totalTokens") - output,
                                   tdad_event_get_count (usage, "inputTokens"));
  transcript->output_tokens += output;
}

static void
fail_by_words (TdadAcpClient *self, const char *words)
{
  g_autofree char *status = tdad_text_capture ("(?:HTTP|^Error:) (\\d{3})\\b", words);

  fail (
      self,
      tdad_failure_classify (NULL, status != NULL ? g_ascii_strtoll (status, NULL, 10) : 0, words),
      "%s", words);
}

static void
on_turn_ended (TdadAcpClient *self, JsonObject *result)
{
  const char *words = tdad_acp_updates_get_error (self->updates);

  read_usage (self->transcript, tdad_json_get_object (result, "usage"));
  if (self->is_cancelled) {
    end_turn (self);
    return;
  }
  if (tdad_event_has (result, "stopReason", "refusal"))
    fail (self, TDAD_ANSWER_STUCK, "%s", _("its model refused the task"));
  else if (tdad_event_has (result, "stopReason", "max_tokens"))
    fail (self, TDAD_ANSWER_CRASHED, "%s", _("its model ran out of tokens for one answer"));
  else if (tdad_event_has (result, "stopReason", "max_turn_requests"))
    fail (self, TDAD_ANSWER_CRASHED, "%s", _("it reached its own limit of requests for one turn"));
  else if (tdad_acp_updates_take_refusal (self->updates) && self->n_prompts <= MAX_REMINDERS)
    send_prompt (self, self->reminder);
  else if (!tdad_event_has (result, "stopReason", "end_turn"))
    fail (self, TDAD_ANSWER_CRASHED, "%s", _("it stopped before the task was finished"));
  else if (words != NULL)
    fail_by_words (self, words);
  else
    end_turn (self);
}

static void
send_prompt (TdadAcpClient *self, const char *text)
{
  JsonObject *params = new_session_params (self);
  JsonObject *block = tdad_json_append_object (tdad_json_ensure_array (params, "prompt"));

  json_object_set_string_member (block, "type", "text");
  json_object_set_string_member (block, "text", text);
  self->n_prompts++;
  request (self, "session/prompt", params, on_turn_ended);
}

static void
on_mode_chosen (TdadAcpClient *self, JsonObject *result)
{
  send_prompt (self, self->prompt);
}

static void
choose_mode (TdadAcpClient *self)
{
  if (self->mode == NULL) {
    send_prompt (self, self->prompt);
    return;
  }

  JsonObject *params = new_session_params (self);
  json_object_set_string_member (params, "modeId", self->mode);
  request (self, "session/set_mode", params, on_mode_chosen);
}

static void
on_model_chosen (TdadAcpClient *self, JsonObject *result)
{
  g_clear_pointer (&self->models, g_free);
  choose_mode (self);
}

/* Choices may come in groups. Returns the value of the one that is called @name, or NULL. */
static const char *
list_choices (JsonArray *choices, const char *name, GPtrArray *values)
{
  const char *found = NULL;

  for (guint i = 0; i < tdad_json_length (choices); i++) {
    JsonObject *choice = tdad_json_object_at (choices, i);
    const char *value = tdad_json_get_string (choice, "value");
    const char *in_group = list_choices (tdad_json_get_array (choice, "options"), name, values);

    if (value != NULL)
      g_ptr_array_add (values, (gpointer)value);
    if (found == NULL)
      found = tdad_event_has (choice, "name", name) ? value : in_group;
  }
  return found;
}

/* Going on with another model than the user chose could cost them more. */
static void
choose_model (TdadAcpClient *self, JsonArray *options)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  JsonObject *option = NULL;

  for (guint i = 0; option == NULL && i < tdad_json_length (options); i++)
    if (tdad_event_has (tdad_json_object_at (options, i), "category", "model"))
      option = tdad_json_object_at (options, i);
  if (tdad_json_get_string (option, "id") == NULL) {
    fail (self, TDAD_ANSWER_CRASHED,
          _("it offers no choice of model, so it cannot use “%s”; choose the model in its own "
            "settings instead"),
          self->model);
    return;
  }

  const char *named = list_choices (tdad_json_get_array (option, "options"), self->model, values);
  gboolean is_value = g_ptr_array_find_with_equal_func (values, self->model, g_str_equal, NULL);
  JsonObject *params = new_session_params (self);

  self->models = tdad_text_list (values);
  json_object_set_string_member (params, "configId", tdad_json_get_string (option, "id"));
  /* An agent may accept a model that it does not list, so the name is sent anyway. */
  json_object_set_string_member (params, "value", named != NULL && !is_value ? named : self->model);
  request (self, "session/set_config_option", params, on_model_chosen);
}

static gboolean
offers_mode (JsonObject *session, const char *id)
{
  JsonArray *modes
      = tdad_json_get_array (tdad_json_get_object (session, "modes"), "availableModes");

  for (guint i = 0; i < tdad_json_length (modes); i++)
    if (tdad_event_has (tdad_json_object_at (modes, i), "id", id))
      return TRUE;
  return FALSE;
}

static void
on_session_opened (TdadAcpClient *self, JsonObject *result)
{
  gboolean lacks_mode = self->mode != NULL && !offers_mode (result, self->mode);

  /* The mode is what makes the agent ask before it runs a command. Where every answer would be yes,
   * the agent can do without it. */
  if (lacks_mode && self->allows_all)
    g_clear_pointer (&self->mode, g_free);
  self->session = g_strdup (tdad_json_get_string (result, "sessionId"));
  if (self->session == NULL)
    fail (self, TDAD_ANSWER_CRASHED, "%s", _("it opened no session"));
  else if (lacks_mode && !self->allows_all)
    fail (self, TDAD_ANSWER_CRASHED,
          _("it does not offer the permission mode “%s”, so TDAD cannot limit what it runs; use "
            "the sandbox, another agent.permissions, or another version of the agent"),
          self->mode);
  else if (self->model != NULL)
    choose_model (self, tdad_json_get_array (result, "configOptions"));
  else
    choose_mode (self);
}

static void
on_greeted (TdadAcpClient *self, JsonObject *result)
{
  JsonArray *logins = tdad_json_get_array (result, "authMethods");
  double version = tdad_json_get_number (result, "protocolVersion", 0);

  if (version != PROTOCOL_VERSION) {
    fail (self, TDAD_ANSWER_CRASHED,
          _("it speaks version %g of the Agent Client Protocol, and TDAD speaks version %d"),
          version, PROTOCOL_VERSION);
    return;
  }
  if (tdad_json_length (logins) > 0)
    self->login_hint
        = g_strdup (tdad_json_get_string (tdad_json_object_at (logins, 0), "description"));
  tdad_acp_updates_set_agent (
      self->updates, tdad_json_get_string (tdad_json_get_object (result, "agentInfo"), "name"));

  JsonObject *params = json_object_new ();
  json_object_set_string_member (params, "cwd", self->root);
  tdad_json_ensure_array (params, "mcpServers");
  request (self, "session/new", params, on_session_opened);
}

static void
greet (TdadAcpClient *self)
{
  JsonObject *params = json_object_new ();
  JsonObject *info = tdad_json_ensure_object (params, "clientInfo");

  json_object_set_int_member (params, "protocolVersion", PROTOCOL_VERSION);
  json_object_set_string_member (info, "name", "tdad");
  json_object_set_string_member (info, "version", TDAD_VERSION);
  tdad_json_ensure_object (params, "clientCapabilities");
  request (self, "initialize", params, on_greeted);
}

/* Errors. */

static gint64
get_reset (JsonObject *data)
{
  const char *text = tdad_json_get_string (data, "resetsAt");
  g_autoptr (GDateTime) time = text != NULL ? g_date_time_new_from_iso8601 (text, NULL) : NULL;

  return time != NULL ? MAX (g_date_time_to_unix (time), 0)
                      : tdad_event_get_count (data, "resetsAt");
}

/* The adapters for Claude Code and Codex name their programs' own errors. */
static const char *
get_error_name (double code, JsonObject *data)
{
  const char *name = tdad_json_get_string (data, "errorKind");

  if (code == LOGIN_NEEDED)
    return "authentication";
  if (name == NULL)
    name = tdad_json_get_string (data, "codexErrorInfo");
  return name == NULL && code == QUOTA_EXCEEDED ? "rate_limit" : name;
}

static void
read_error (TdadAcpClient *self, JsonObject *error)
{
  JsonObject *data = tdad_json_get_object (error, "data");
  const char *message = tdad_json_get_string (error, "message");
  /* "Internal error" alone says nothing. */
  const char *details = tdad_json_get_string (data, "details");
  g_autofree char *reason
      = g_strjoin (": ", message != NULL ? message : _("it gave no reason"),
                   details != NULL ? details : tdad_json_get_string (data, "message"), NULL);
  /* Gemini CLI gives the HTTP status as the code. */
  TdadAnswerKind kind
      = tdad_failure_classify (get_error_name (tdad_json_get_number (error, "code", 0), data),
                               tdad_event_get_count (error, "code"), reason);

  self->transcript->resets_at = get_reset (data);
  if (self->is_cancelled)
    end_turn (self);
  else if (kind == TDAD_ANSWER_NOT_LOGGED_IN && self->login_hint != NULL)
    fail (self, kind, "%s (%s)", reason, self->login_hint);
  else if (kind == TDAD_ANSWER_CRASHED && self->models != NULL)
    fail (self, kind, _("it cannot use the model “%s” (%s); it offers %s"), self->model, reason,
          self->models);
  else
    fail (self, kind, "%s", reason);
}

/* Messages come in. */

static gboolean
awaits (const TdadAcpClient *self, JsonObject *message)
{
  return self->on_result != NULL && tdad_event_get_count (message, "id") == self->last_id;
}

static void
read_response (TdadAcpClient *self, JsonObject *message)
{
  ResultFunc on_result = self->on_result;
  JsonObject *error = tdad_json_get_object (message, "error");

  self->on_result = NULL;
  self->was_answered = TRUE;
  if (error != NULL)
    read_error (self, error);
  else
    on_result (self, tdad_json_get_object (message, "result"));
}

/* NULL for a notification. */
static JsonNode *
get_id (JsonObject *message)
{
  JsonNode *id = json_object_get_member (message, "id");

  return tdad_json_is_number (id) || tdad_json_as_string (id) != NULL ? id : NULL;
}

gboolean
tdad_acp_client_read (TdadAcpClient *self, JsonObject *message)
{
  const char *method = tdad_json_get_string (message, "method");
  JsonObject *params = tdad_json_get_object (message, "params");

  if (!tdad_event_has (message, "jsonrpc", "2.0"))
    return FALSE;
  if (method == NULL && awaits (self, message))
    read_response (self, message);
  else if (g_strcmp0 (method, "session/update") == 0)
    tdad_acp_updates_read (self->updates, tdad_json_get_object (params, "update"));
  else if (g_strcmp0 (method, "session/request_permission") == 0 && get_id (message) != NULL)
    tdad_acp_permissions_read_request (self->permissions, get_id (message), params);
  else if (method != NULL && get_id (message) != NULL)
    tdad_acp_wire_refuse (&self->wire, get_id (message), TDAD_ACP_NO_SUCH_METHOD,
                          "Method not found");
  return TRUE;
}

void
tdad_acp_client_skip (TdadAcpClient *self, const char *start)
{
  /* The id and the method come before the body. */
  g_autofree char *members = tdad_text_capture ("^(\\{.*?),\\s*\"(?:params|result|error)\"", start);
  g_autofree char *text = g_strconcat (members, "}", NULL);
  g_autoptr (JsonObject) head = text != NULL ? tdad_json_parse (text, NULL) : NULL;

  if (head == NULL || get_id (head) == NULL)
    return;
  if (json_object_has_member (head, "method"))
    tdad_acp_wire_refuse (&self->wire, get_id (head), TDAD_ACP_INVALID_REQUEST,
                          "The request is too large");
  else if (awaits (self, head))
    fail (self, TDAD_ANSWER_CRASHED, "%s", _("its answer was too large to read"));
}

TdadAcpClient *
tdad_acp_client_new (const TdadAcpTask *task, TdadTranscript *transcript)
{
  TdadAcpClient *self = g_new0 (TdadAcpClient, 1);
  g_autofree char *commands = g_strjoinv (", ", (GStrv)task->rules.commands);

  self->transcript = transcript;
  self->allows_all = task->rules.allows_all;
  self->wire = task->wire;
  self->updates = tdad_acp_updates_new (transcript, task->rules.root);
  self->permissions
      = tdad_acp_permissions_new (&task->rules, &self->wire, self->updates, transcript);
  self->root = g_strdup (task->rules.root);
  self->prompt = g_strdup (task->prompt);
  self->reminder = g_strdup_printf (REMINDER, commands);
  self->mode = g_strdup (task->mode);
  self->model = tdad_text_is_blank (task->model) ? NULL : g_strdup (task->model);
  greet (self);
  return self;
}

void
tdad_acp_client_free (TdadAcpClient *self)
{
  tdad_acp_permissions_free (self->permissions);
  tdad_acp_updates_free (self->updates);
  g_free (self->root);
  g_free (self->prompt);
  g_free (self->reminder);
  g_free (self->mode);
  g_free (self->model);
  g_free (self->models);
  g_free (self->login_hint);
  g_free (self->session);
  g_free (self);
}

gboolean
tdad_acp_client_was_answered (const TdadAcpClient *self)
{
  return self->was_answered;
}

TdadAcpPermissions *
tdad_acp_client_get_permissions (TdadAcpClient *self)
{
  return self->permissions;
}

gboolean
tdad_acp_client_cancel (TdadAcpClient *self)
{
  if (self->on_result != on_turn_ended) {
    /* No prompt may follow an answer that is still on its way. */
    self->on_result = NULL;
    return FALSE;
  }
  if (!self->is_cancelled)
    tdad_acp_wire_call (&self->wire, 0, "session/cancel", new_session_params (self));
  self->is_cancelled = TRUE;
  tdad_acp_permissions_cancel (self->permissions);
  return TRUE;
}
