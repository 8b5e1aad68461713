#include "slack/tdad-slack-setup.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "tdad-build-info.h"
#include <glib/gi18n.h>
#include <libsecret/secret.h>

#define DEFAULT_API_URL "https://slack.com/api"
#define MAX_USERS 20

static const SecretSchema schema = {
  .name = TDAD_APP_ID ".Slack",
  .attributes = { { "token", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

static const char *const prefixes[TDAD_N_TOKENS] = { "xapp", "xoxb" };

static const char *
get_token_name (TdadTokenKind kind)
{
  return kind == TDAD_TOKEN_APP ? _("Slack app-level token") : _("Slack bot token");
}

/* The error does not quote @text, which may be the other token. */
static gboolean
check_token (TdadTokenKind kind, const char *text, GError **error)
{
  g_autofree char *pattern = g_strdup_printf ("^%s-[A-Za-z0-9._-]{1,500}\\z", prefixes[kind]);

  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0)
         || tdad_fail_invalid (error,
                               _("that is not a %s, which starts with “%s-” and has no spaces"),
                               get_token_name (kind), prefixes[kind]);
}

char *
tdad_slack_token_look_up (TdadTokenKind kind, GError **error)
{
  if (tdad_token_get_withdrawn (kind) != NULL)
    return g_strstrip (g_strdup (tdad_token_get_withdrawn (kind)));

  char *stored = secret_password_lookup_sync (&schema, NULL, error, "token", prefixes[kind], NULL);
  char *token = g_strdup (stored);
  secret_password_free (stored);
  return token;
}

gboolean
tdad_slack_token_store (TdadTokenKind kind, const char *text, GError **error)
{
  g_autofree char *token = g_strstrip (g_strdup (text));
  g_autofree char *label = g_strconcat ("TDAD: ", get_token_name (kind), NULL);
  g_autoptr (GError) cause = NULL;

  if (*token == '\0')
    secret_password_clear_sync (&schema, NULL, &cause, "token", prefixes[kind], NULL);
  else if (check_token (kind, token, error))
    secret_password_store_sync (&schema, SECRET_COLLECTION_DEFAULT, label, token, NULL, &cause,
                                "token", prefixes[kind], NULL);
  else
    return FALSE;
  return cause == NULL
         || tdad_fail_cannot_run (error, _("the keyring cannot be used (%s); set %s instead"),
                                  cause->message, tdad_token_get_variable (kind));
}

static char *
load_token (TdadTokenKind kind, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *token = tdad_slack_token_look_up (kind, &cause);

  if (token == NULL) {
    tdad_fail_invalid (error, _("there is no %s: paste it in Preferences, or set %s"),
                       get_token_name (kind), tdad_token_get_variable (kind));
    if (cause != NULL)
      g_prefix_error (error, _("the keyring cannot be used (%s); "), cause->message);
  } else if (check_token (kind, token, error)) {
    return g_steal_pointer (&token);
  } else {
    g_prefix_error (error, "%s: ", tdad_token_get_variable (kind));
  }
  return NULL;
}

GStrv
tdad_slack_parse_users (const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, ", \t\n", -1);
  g_autoptr (GHashTable) users = tdad_text_set_new ();

  for (guint i = 0; words[i] != NULL; i++) {
    if (g_regex_match_simple ("^[UW][A-Z0-9_]{1,30}\\z", words[i], G_REGEX_RAW, 0)) {
      g_hash_table_add (users, g_strdup (words[i]));
    } else if (*words[i] != '\0') {
      /* Short, because a token that was pasted in the wrong place must not show. */
      g_autofree char *start = tdad_text_to_line (words[i], 12);
      tdad_fail_invalid (error,
                         _("“%s” is not a member ID such as U012AB3CD; copy it from the "
                           "person's profile in Slack"),
                         start);
      return NULL;
    }
  }
  if (g_hash_table_size (users) > MAX_USERS) {
    tdad_fail_invalid (error, _("at most %d members can be allowed"), MAX_USERS);
    return NULL;
  }

  g_autoptr (GPtrArray) sorted = tdad_text_set_list (users);
  return sorted->len > 0 ? g_strdupv ((GStrv)sorted->pdata) : g_new0 (char *, 1);
}

gboolean
tdad_slack_check_url (const char *url, GError **error)
{
  g_autoptr (GUri) uri = url != NULL ? g_uri_parse (url, G_URI_FLAGS_ENCODED, NULL) : NULL;
  const char *host = uri != NULL ? g_uri_get_host (uri) : NULL;

  if (host != NULL && *host != '\0') {
    g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);
    gboolean is_local = address != NULL ? g_inet_address_get_is_loopback (address)
                                        : g_str_equal (host, "localhost");
    const char *schemes[] = { "https", "wss", is_local ? "http" : NULL, "ws", NULL };

    if (g_strv_contains (schemes, g_uri_get_scheme (uri)))
      return TRUE;
  }
  return tdad_fail_invalid (error, "%s",
                            _("the address is neither encrypted nor on this computer"));
}

TdadSlackSetup *
tdad_slack_setup_load (const char *users, gboolean sends_screenshots, GError **error)
{
  g_autoptr (TdadSlackSetup) self = g_atomic_rc_box_new0 (TdadSlackSetup);
  const char *api_url = g_getenv ("TDAD_SLACK_API_URL");

  self->sends_screenshots = sends_screenshots;
  self->api_url = g_strdup (tdad_text_is_blank (api_url) ? DEFAULT_API_URL : api_url);
  self->users = tdad_slack_parse_users (users, error);
  if (self->users == NULL)
    return NULL;
  if (self->users[0] == NULL) {
    tdad_fail_invalid (
        error, "%s", _("nobody is allowed to use the Slack app yet; give at least one member ID"));
    return NULL;
  }
  if (!tdad_slack_check_url (self->api_url, error)) {
    g_prefix_error (error, "TDAD_SLACK_API_URL: ");
    return NULL;
  }
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++) {
    self->tokens[kind] = load_token (kind, error);
    if (self->tokens[kind] == NULL)
      return NULL;
  }
  return g_steal_pointer (&self);
}

TdadSlackSetup *
tdad_slack_setup_ref (TdadSlackSetup *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_setup (gpointer data)
{
  TdadSlackSetup *self = data;

  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++)
    g_free (self->tokens[kind]);
  g_free (self->api_url);
  g_strfreev (self->users);
}

void
tdad_slack_setup_unref (TdadSlackSetup *self)
{
  g_atomic_rc_box_release_full (self, clear_setup);
}
