#include "slack/tdad-slack-api.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "slack/tdad-slack-pace.h"
#include <glib/gi18n.h>

#define TIMEOUT_SECONDS 30
#define MAX_CONNECTIONS 32 /* so that a dialog never waits for other calls */
#define STATUS_TOO_MANY_REQUESTS 429
#define LONGEST_RETRY_AFTER 3600
/* A call's own arguments may cause Slack's internal error. Endless retries of such a call would
 * block the calls behind it. */
#define MAX_INTERNAL_ERRORS 5

struct _TdadSlackApi {
  GObject parent_instance;
  TdadSlackSetup *setup;
  SoupSession *session;
  GHashTable *rates; /* method → TdadSlackRate */
};

typedef struct {
  const char *method;
  char *url;
  GBytes *body;
  gboolean is_upload;
  TdadSlackPatience patience;
  TdadSlackRate *rate;
  SoupMessage *message;
  gboolean is_in_doubt;
  guint n_failures;
  guint n_internal_errors;
} Call;

G_DEFINE_FINAL_TYPE (TdadSlackApi, tdad_slack_api, G_TYPE_OBJECT)

enum { TROUBLED, REVOKED, N_SIGNALS };
static guint signals[N_SIGNALS];

static const char *const token_errors[] = {
  "invalid_auth",           "not_authed", "account_inactive", "token_revoked", "token_expired",
  "not_allowed_token_type", NULL
};
static const char *const outage_errors[]
    = { "ratelimited", "service_unavailable", "request_timeout", NULL };
static const char *const internal_errors[] = { "internal_error", "fatal_error", NULL };

static void send_at (GTask *task, gint64 time);

static void
free_call (gpointer data)
{
  Call *call = data;

  g_free (call->url);
  g_bytes_unref (call->body);
  g_clear_object (&call->message);
  g_free (call);
}

static TdadTokenKind
get_token_kind (const Call *call)
{
  return g_str_equal (call->method, TDAD_SLACK_CONNECT) ? TDAD_TOKEN_APP : TDAD_TOKEN_BOT;
}

/* Takes @message. */
static void
fail (GTask *task, guint signal, gboolean can_retry, char *message)
{
  g_autofree char *owned = message;
  Call *call = g_task_get_task_data (task);

  g_signal_emit (g_task_get_source_object (task), signals[signal], 0, owned);
  if (can_retry && call->patience != TDAD_SLACK_TRY_ONCE)
    send_at (task, tdad_slack_now () + tdad_slack_back_off (++call->n_failures));
  else
    g_task_return_new_error (task, TDAD_ERROR, TDAD_ERROR_CANNOT_RUN, "%s", owned);
}

static void
fail_as_held (GTask *task)
{
  const Call *call = g_task_get_task_data (task);

  fail (task, TROUBLED, TRUE,
        g_strdup_printf (_("Slack's rate limit delays the next call of %s"), call->method));
}

static gboolean
can_retry_after (Call *call, const char *code)
{
  if (g_strv_contains (internal_errors, code))
    return g_bytes_get_size (call->body) == 0 || ++call->n_internal_errors < MAX_INTERNAL_ERRORS;
  return g_strv_contains (outage_errors, code);
}

static void
take_refusal (GTask *task, JsonObject *response)
{
  Call *call = g_task_get_task_data (task);
  const char *named = tdad_json_get_string (response, "error");
  g_autofree char *code = tdad_text_to_line (named != NULL ? named : "?", 60);
  gboolean is_app = get_token_kind (call) == TDAD_TOKEN_APP;

  if (g_strv_contains (token_errors, code) || (is_app && g_str_equal (code, "missing_scope")))
    fail (task, REVOKED, FALSE,
          g_strdup_printf (is_app ? _("Slack does not accept the app-level token (%s); make a new "
                                      "token with the scope connections:write")
                                  : _("Slack does not accept the bot token (%s); install the "
                                      "Slack app again, and give TDAD the new token"),
                           code));
  else if (g_str_equal (code, "not_found") || g_str_equal (code, "hash_conflict"))
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, _("Slack refused %s: %s"),
                             call->method, code);
  else
    fail (task, TROUBLED, can_retry_after (call, code),
          g_strdup_printf (_("Slack refused %s: %s"), call->method, code));
}

static void
hold_method (Call *call)
{
  const char *header = soup_message_headers_get_one (
      soup_message_get_response_headers (call->message), "Retry-After");
  gint64 seconds = header != NULL ? g_ascii_strtoll (header, NULL, 10) : 1;

  call->rate->held_until = tdad_slack_now () + CLAMP (seconds, 1, LONGEST_RETRY_AFTER) * 1000;
}

static JsonObject *
parse_response (const Call *call, GBytes *body)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (body, NULL), g_bytes_get_size (body));

  if (call->is_upload)
    return json_object_new ();
  return text != NULL && g_utf8_validate (text, -1, NULL) ? tdad_json_parse (text, NULL) : NULL;
}

static void
on_responded (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) body
      = soup_session_send_and_read_finish (SOUP_SESSION (session), result, &error);
  Call *call = g_task_get_task_data (task);
  guint status = soup_message_get_status (call->message);
  g_autoptr (JsonObject) response
      = body != NULL && status == SOUP_STATUS_OK ? parse_response (call, body) : NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (status == STATUS_TOO_MANY_REQUESTS)
    hold_method (call);
  else
    call->is_in_doubt = call->patience == TDAD_SLACK_TRY_UNTIL_IN_DOUBT;
  if (body == NULL)
    fail (task, TROUBLED, TRUE,
          g_strdup_printf (_("Slack cannot be reached: %s"), error->message));
  else if (status == STATUS_TOO_MANY_REQUESTS)
    fail_as_held (task);
  else if (response == NULL)
    /* This may be a hotel network's log-in page, so the call is worth retrying. */
    fail (
        task, TROUBLED, !SOUP_STATUS_IS_CLIENT_ERROR (status),
        g_strdup_printf (_("Slack gave no usable answer to %s (HTTP %u)"), call->method, status));
  else if (!call->is_upload && !tdad_json_get_boolean (response, "ok"))
    take_refusal (task, response);
  else
    g_task_return_pointer (task, g_steal_pointer (&response), (GDestroyNotify)json_object_unref);
}

static void
send_now (GTask *task)
{
  TdadSlackApi *self = g_task_get_source_object (task);
  Call *call = g_task_get_task_data (task);
  g_autofree char *bearer
      = g_strconcat ("Bearer ", self->setup->tokens[get_token_kind (call)], NULL);

  g_clear_object (&call->message);
  call->message = soup_message_new (SOUP_METHOD_POST, call->url);
  /* A redirect would send the token to another address. */
  soup_message_add_flags (call->message, SOUP_MESSAGE_NO_REDIRECT);
  if (!call->is_upload)
    soup_message_headers_replace (soup_message_get_request_headers (call->message), "Authorization",
                                  bearer);
  soup_message_set_request_body_from_bytes (
      call->message, call->is_upload ? "application/octet-stream" : SOUP_FORM_MIME_TYPE_URLENCODED,
      call->body);
  soup_session_send_and_read_async (self->session, call->message, G_PRIORITY_DEFAULT,
                                    g_task_get_cancellable (task), on_responded,
                                    g_object_ref (task));
}

static gboolean
on_due (gpointer task)
{
  Call *call = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return G_SOURCE_REMOVE;
  /* The caller will look for the call's effect. After the back-off, Slack has had time to show it.
   */
  if (call->is_in_doubt)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s", call->method);
  else if (call->rate->held_until <= tdad_slack_now ())
    send_now (task);
  else if (call->patience != TDAD_SLACK_TRY_ONCE)
    send_at (task, call->rate->held_until);
  else
    fail_as_held (task);
  return G_SOURCE_REMOVE;
}

static void
send_at (GTask *task, gint64 time)
{
  Call *call = g_task_get_task_data (task);
  gint64 booked = tdad_slack_rate_book (call->rate, call->method);
  gint64 wait = MAX (time, booked) - tdad_slack_now ();
  g_autoptr (GSource) timer = g_timeout_source_new (MAX (wait, 0));
  g_autoptr (GSource) cancelled = g_cancellable_source_new (g_task_get_cancellable (task));

  g_source_set_dummy_callback (cancelled);
  g_source_add_child_source (timer, cancelled);
  g_task_attach_source (task, timer, on_due);
}

static void
start (TdadSlackApi *self, Call call, GCancellable *cancel, GAsyncReadyCallback callback,
       gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, cancel, callback, data);
  g_autoptr (GError) error = NULL;

  if (!g_hash_table_contains (self->rates, call.method))
    g_hash_table_insert (self->rates, (gpointer)call.method, g_new0 (TdadSlackRate, 1));
  call.rate = g_hash_table_lookup (self->rates, call.method);
  g_task_set_task_data (task, g_memdup2 (&call, sizeof call), free_call);
  if (tdad_slack_check_url (call.url, &error))
    send_at (task, 0);
  else
    fail (task, TROUBLED, FALSE, g_strdup_printf ("%s: %s", call.method, error->message));
}

static void
add_to_form (JsonObject *arguments, const char *name, JsonNode *value, gpointer form)
{
  const char *text = tdad_json_as_string (value);

  g_hash_table_insert (form, (gpointer)name,
                       text != NULL ? g_strdup (text) : json_to_string (value, FALSE));
}

void
tdad_slack_api_call (TdadSlackApi *self, const char *method, JsonObject *arguments,
                     TdadSlackPatience patience, GCancellable *cancel, GAsyncReadyCallback callback,
                     gpointer data)
{
  g_autoptr (GHashTable) form = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  if (arguments != NULL)
    json_object_foreach_member (arguments, add_to_form, form);

  char *encoded = soup_form_encode_hash (form);
  start (self,
         (Call){ .method = method,
                 .url = g_build_path ("/", self->setup->api_url, method, NULL),
                 .body = g_bytes_new_take (encoded, strlen (encoded)),
                 .patience = patience },
         cancel, callback, data);
}

void
tdad_slack_api_repeat (GAsyncResult *result, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = G_TASK (result);
  Call call = *(Call *)g_task_get_task_data (task);

  call.url = g_strdup (call.url);
  call.body = g_bytes_ref (call.body);
  call.message = NULL;
  call.is_in_doubt = FALSE;
  start (g_task_get_source_object (task), call, g_task_get_cancellable (task), callback, data);
}

void
tdad_slack_api_upload (TdadSlackApi *self, const char *url, GBytes *content, GCancellable *cancel,
                       GAsyncReadyCallback callback, gpointer data)
{
  start (self,
         (Call){ .method = "upload",
                 .url = g_strdup (url),
                 .body = g_bytes_ref (content),
                 .is_upload = TRUE },
         cancel, callback, data);
}

JsonObject *
tdad_slack_api_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
tdad_slack_is_cancelled (GAsyncResult *result)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));
}

SoupSession *
tdad_slack_api_get_session (TdadSlackApi *self)
{
  return self->session;
}

TdadSlackApi *
tdad_slack_api_new (TdadSlackSetup *setup)
{
  TdadSlackApi *self = g_object_new (TDAD_TYPE_SLACK_API, NULL);

  self->setup = tdad_slack_setup_ref (setup);
  return self;
}

static void
tdad_slack_api_finalize (GObject *object)
{
  TdadSlackApi *self = TDAD_SLACK_API (object);

  g_object_unref (self->session);
  g_hash_table_unref (self->rates);
  tdad_slack_setup_unref (self->setup);
  G_OBJECT_CLASS (tdad_slack_api_parent_class)->finalize (object);
}

static void
tdad_slack_api_class_init (TdadSlackApiClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_api_finalize;
  signals[TROUBLED] = g_signal_new ("troubled", TDAD_TYPE_SLACK_API, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[REVOKED] = g_signal_new ("revoked", TDAD_TYPE_SLACK_API, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_slack_api_init (TdadSlackApi *self)
{
  self->rates = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->session = soup_session_new_with_options ("timeout", TIMEOUT_SECONDS, "max-conns",
                                                 MAX_CONNECTIONS, "max-conns-per-host",
                                                 MAX_CONNECTIONS, "user-agent", "TDAD", NULL);
}
