#include "ui/preferences/tdad-slack-preferences.h"
#include "base/tdad-file.h"
#include "slack/tdad-slack-connection-test.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-field.h"
#include "ui/tdad-inner-buttons.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/tdad-toasts.h"
#include <glib/gi18n.h>

struct _TdadSlackPreferences {
  AdwPreferencesPage parent_instance;
  AdwActionRow *serve_row;
  GtkSwitch *serve;
  GtkSwitch *screenshots;
  GtkWidget *app_token;
  GtkWidget *bot_token;
  GtkWidget *users;
  AdwActionRow *test_result_row;
  TdadNavigator *navigator;
  TdadSlackLink *link;
  GSettings *settings; /* the link's */
  guint n_storing;
  gboolean awaits_test; /* once the tokens are stored */
};

G_DEFINE_FINAL_TYPE (TdadSlackPreferences, tdad_slack_preferences, ADW_TYPE_PREFERENCES_PAGE)

static GtkWidget *
get_token_row (TdadSlackPreferences *self, TdadTokenKind kind)
{
  return kind == TDAD_TOKEN_APP ? self->app_token : self->bot_token;
}

static void
show_sentence (AdwActionRow *row, const char *message)
{
  g_autofree char *sentence = tdad_feedback_dup_sentence (message);

  tdad_row_set_subtitle (row, sentence);
}

static void
show_link (TdadSlackPreferences *self)
{
  g_autofree char *served = g_settings_get_string (self->settings, TDAD_SLACK_PROJECT_KEY);
  g_autofree char *users = g_settings_get_string (self->settings, TDAD_SLACK_USERS_KEY);
  g_autofree char *name = g_filename_display_basename (served);
  g_autofree char *elsewhere = g_strdup_printf (_("Off. Slack controls the project “%s”."), name);
  const char *news = tdad_slack_link_get_news (self->link);

  gtk_switch_set_active (self->serve, tdad_slack_link_is_on (self->link));
  show_sentence (self->serve_row, news ? news : *served ? elsewhere : _("Off"));
  tdad_field_follow (tdad_field_get_for (self->users), users);
}

static void
serve_trusted (GtkWidget *widget, TdadProject *project, gpointer settings)
{
  g_settings_set_string (settings, TDAD_SLACK_PROJECT_KEY, project->root);
}

/* Asks for trust now, because nobody will be at the computer when Slack starts a run. */
static void
on_serve_switched (TdadSlackPreferences *self)
{
  if (gtk_switch_get_active (self->serve) == tdad_slack_link_is_on (self->link))
    return;
  if (gtk_switch_get_active (self->serve))
    tdad_trust_dialog_ask (GTK_WIDGET (self), self->navigator, serve_trusted,
                           g_object_ref (self->settings), g_object_unref);
  else
    g_settings_reset (self->settings, TDAD_SLACK_PROJECT_KEY);
  show_link (self);
}

static void
copy_manifest (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                          tdad_resource_get_text (TDAD_SLACK_MANIFEST));
  tdad_toasts_add_to_preferences (ADW_PREFERENCES_WINDOW (gtk_widget_get_root (widget)),
                                  adw_toast_new (_("Manifest copied")));
}

static gpointer
try_setup (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadSlackSetup) setup = tdad_slack_setup_load (call->text, FALSE, error);

  return setup ? tdad_slack_test_connection (setup, error) : NULL;
}

static void
on_tried (gpointer owner, TdadBackgroundCall *call)
{
  TdadSlackPreferences *self = owner;

  if (!self->link)
    return;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "slack.test", TRUE);
  show_sentence (self->test_result_row, call->error ? call->error->message : call->result);
}

static void
start_test_if_due (TdadSlackPreferences *self)
{
  g_autofree char *users = g_settings_get_string (self->settings, TDAD_SLACK_USERS_KEY);

  if (!self->awaits_test || self->n_storing > 0)
    return;
  self->awaits_test = FALSE;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){
                .work = try_setup, .done = on_tried, .free_result = g_free, .text = users });
}

static void
try_connection (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadSlackPreferences *self = TDAD_SLACK_PREFERENCES (widget);
  GtkWidget *fields[] = { self->app_token, self->bot_token, self->users };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    tdad_field_commit (tdad_field_get_for (fields[i]));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "slack.test", FALSE);
  show_sentence (self->test_result_row, _("Testing…"));
  self->awaits_test = TRUE;
  start_test_if_due (self);
}

static gpointer
look_up_token (const TdadBackgroundCall *call, GError **error)
{
  return tdad_slack_token_look_up (call->option, NULL);
}

static void
on_token_found (gpointer owner, TdadBackgroundCall *call)
{
  TdadSlackPreferences *self = owner;

  if (self->link && call->result)
    tdad_field_follow (tdad_field_get_for (get_token_row (self, call->option)), call->result);
}

/* The thread itself records the change, so that the Slack link reconnects even if the page has
 * closed. */
static gpointer
store_token (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GSettings) settings = (GSettings *)call->constant;

  if (tdad_slack_token_store (call->option, call->text, error))
    g_settings_set_int64 (settings, TDAD_SLACK_TOKENS_KEY, g_get_real_time ());
  return NULL;
}

static void
mark (TdadSlackPreferences *self, GtkWidget *row, const char *heading, const GError *error)
{
  if (error) {
    gtk_widget_add_css_class (row, "error");
    tdad_feedback_error (GTK_WIDGET (self), heading, error->message);
  } else {
    gtk_widget_remove_css_class (row, "error");
  }
}

static void
on_token_stored (gpointer owner, TdadBackgroundCall *call)
{
  TdadSlackPreferences *self = owner;

  if (!self->link)
    return;
  self->n_storing--;
  mark (self, get_token_row (self, call->option), _("The Token Was Not Saved"), call->error);
  start_test_if_due (self);
}

/* The keyring may wait for its password, so this call must not hold up the shared queue. */
static void
on_token_typed (TdadSlackPreferences *self, const char *text, TdadField *field)
{
  self->n_storing++;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = store_token,
                                   .done = on_token_stored,
                                   .constant = g_object_ref (self->settings),
                                   .text = text,
                                   .option = field == tdad_field_get_for (self->app_token)
                                                 ? TDAD_TOKEN_APP
                                                 : TDAD_TOKEN_BOT });
}

static void
on_users_typed (TdadSlackPreferences *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) users = tdad_slack_parse_users (text, &error);
  g_autofree char *list = users ? g_strjoinv (", ", users) : NULL;

  if (list)
    g_settings_set_string (self->settings, TDAD_SLACK_USERS_KEY, list);
  mark (self, self->users, _("The Members Were Not Saved"), error);
}

/* The keyring is left alone until the page is looked at. */
static void
on_mapped (TdadSlackPreferences *self)
{
  g_signal_connect_object (self->link, "changed", G_CALLBACK (show_link), self, G_CONNECT_SWAPPED);
  show_link (self);
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++)
    tdad_background_call_start (self, &(TdadBackgroundCall){ .work = look_up_token,
                                                             .done = on_token_found,
                                                             .free_result = g_free,
                                                             .option = kind });
}

static void
on_unmapped (TdadSlackPreferences *self)
{
  g_signal_handlers_disconnect_by_data (self->link, self);
}

void
tdad_slack_preferences_bind (TdadSlackPreferences *self, TdadNavigator *navigator,
                             TdadSlackLink *link)
{
  self->settings = tdad_slack_link_get_settings (link);
  gtk_widget_set_sensitive (GTK_WIDGET (self), self->settings != NULL);
  if (!self->settings)
    return;
  self->navigator = g_object_ref (navigator);
  self->link = g_object_ref (link);
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++) {
    GtkWidget *row = get_token_row (self, kind);

    g_signal_connect_object (tdad_field_attach (row), "committed", G_CALLBACK (on_token_typed),
                             self, G_CONNECT_SWAPPED);
    if (tdad_token_get_withdrawn (kind)) {
      gtk_widget_set_sensitive (row, FALSE);
      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), tdad_token_get_variable (kind));
    }
  }
  g_signal_connect_object (tdad_field_attach (self->users), "committed",
                           G_CALLBACK (on_users_typed), self, G_CONNECT_SWAPPED);
  g_settings_bind (self->settings, TDAD_SLACK_SCREENSHOTS_KEY, self->screenshots, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (self->serve, "notify::active", G_CALLBACK (on_serve_switched), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (on_mapped), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmapped), NULL);
}

static void
tdad_slack_preferences_dispose (GObject *object)
{
  TdadSlackPreferences *self = TDAD_SLACK_PREFERENCES (object);

  g_clear_object (&self->navigator);
  g_clear_object (&self->link);
  G_OBJECT_CLASS (tdad_slack_preferences_parent_class)->dispose (object);
}

static void
tdad_slack_preferences_class_init (TdadSlackPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_slack_preferences_dispose;
  gtk_widget_class_install_action (widget_class, "slack.copy-manifest", NULL, copy_manifest);
  gtk_widget_class_install_action (widget_class, "slack.test", NULL, try_connection);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("slack-preferences"));
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, serve_row);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, serve);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, screenshots);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, app_token);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, bot_token);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, users);
  gtk_widget_class_bind_template_child (widget_class, TdadSlackPreferences, test_result_row);
}

static void
tdad_slack_preferences_init (TdadSlackPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++)
    tdad_name_inner_buttons (get_token_row (self, kind), "flat", _("Show or Hide the Token"));
}
