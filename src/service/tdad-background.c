#include "service/tdad-background.h"

#include "base/tdad-text.h"
#include "process/tdad-child-environment.h"
#include "process/tdad-command.h"
#include "process/tdad-leftovers.h"
#include "process/tdad-program.h"
#include "tdad-build-info.h"
#include <gio/gio.h>
#include <glib/gi18n.h>

#define LONGEST_BODY 200
#define CALL_TIMEOUT_MS 2000
#define INHIBIT_SUSPEND 4

/* In place of a feature's key. */
#define WHOLE_RUN ""

#define GNOME "org.gnome.SessionManager"
#define GNOME_PATH "/org/gnome/SessionManager"
#define PORTAL "org.freedesktop.portal.Desktop"

struct TdadBackground {
  char *root;
  gboolean is_active;
  gboolean is_working;
  GHashTable *failed; /* the keys of the queue's features that wait for the user */
  GHashTable *sent;   /* the keys whose notification may still show */

  GApplication *application; /* NULL until it is needed */
  GDBusConnection *bus;      /* NULL without a desktop */
  char *action;              /* that opens a window on this project */
  guint name_id;
  gboolean is_inhibiting;
  GVariant *inhibitor; /* GNOME's cookie or the portal's request, as a tuple; or NULL */
};

TdadBackground *
tdad_background_new (const char *root)
{
  TdadBackground *self = g_new0 (TdadBackground, 1);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, root, -1);

  self->root = g_strdup (root);
  self->action = g_strdup_printf ("open-%.16s", hash);
  self->is_working = TRUE;
  self->failed = tdad_text_set_new ();
  self->sent = tdad_text_set_new ();
  return self;
}

/* The shell detaches the window from this process, because the engine refuses connections from its
 * own descendants. */
static void
open_window (TdadBackground *self)
{
  g_autofree char *tdad = tdad_program_find_own_for_host ("tdad", NULL);
  g_autofree char *script = g_strdup_printf ("unset %s; \"$0\" open > /dev/null 2>&1 &",
                                             tdad_child_environment_get_mark ());
  G_GNUC_UNUSED g_autoptr (TdadCommand) command = NULL;

  if (tdad != NULL)
    command = tdad_command_run (self->root, (const char *[]){ "sh", "-c", script, tdad, NULL },
                                NULL, NULL);
}

/* Without an address, GLib would start a bus of its own, which shows nothing. */
static gboolean
has_session_bus (void)
{
  const char *runtime = g_getenv ("XDG_RUNTIME_DIR");
  g_autofree char *socket = runtime != NULL ? g_build_filename (runtime, "bus", NULL) : NULL;

  return g_getenv ("DBUS_SESSION_BUS_ADDRESS") != NULL
         || (socket != NULL && g_file_test (socket, G_FILE_TEST_EXISTS));
}

static void
connect_once (TdadBackground *self)
{
  if (self->application != NULL || !has_session_bus ())
    return;

  g_autoptr (GSimpleAction) action = g_simple_action_new (self->action, NULL);
  g_set_application_name ("TDAD");
  self->application = g_application_new (TDAD_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_signal_connect_swapped (action, "activate", G_CALLBACK (open_window), self);
  g_action_map_add_action (G_ACTION_MAP (self->application), G_ACTION (action));
  if (g_application_register (self->application, NULL, NULL))
    self->bus = g_application_get_dbus_connection (self->application);
  /* The run may continue after the user has logged out. */
  if (self->bus != NULL)
    g_dbus_connection_set_exit_on_close (self->bus, FALSE);
}

static gboolean
has_desktop (const TdadBackground *self)
{
  return self->bus != NULL && !g_dbus_connection_is_closed (self->bus);
}

static GVariant *
call (TdadBackground *self, const char *name, const char *path, const char *interface,
      const char *method, GVariant *arguments)
{
  return g_dbus_connection_call_sync (self->bus, name, path, interface, method, arguments, NULL,
                                      G_DBUS_CALL_FLAGS_NONE, CALL_TIMEOUT_MS, NULL, NULL);
}

/* As GTK does it: through GNOME's session manager, else through the portal. */
static void
inhibit (TdadBackground *self)
{
  const char *reason = _("Agents or tests are running");

  self->inhibitor = call (self, GNOME, GNOME_PATH, GNOME, "Inhibit",
                          g_variant_new ("(susu)", TDAD_APP_ID, 0, reason, INHIBIT_SUSPEND));
  if (self->inhibitor == NULL)
    self->inhibitor = call (
        self, PORTAL, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Inhibit",
        "Inhibit", g_variant_new_parsed ("('', %u, {'reason': <%s>})", INHIBIT_SUSPEND, reason));
}

static void
uninhibit (TdadBackground *self)
{
  g_autoptr (GVariant) inhibitor = g_steal_pointer (&self->inhibitor);
  G_GNUC_UNUSED g_autoptr (GVariant) answer = NULL;
  const char *request = NULL;

  if (inhibitor != NULL && g_variant_is_of_type (inhibitor, G_VARIANT_TYPE ("(o)"))) {
    g_variant_get (inhibitor, "(&o)", &request);
    answer = call (self, PORTAL, request, "org.freedesktop.portal.Request", "Close", NULL);
  } else if (inhibitor != NULL) {
    answer = call (self, GNOME, GNOME_PATH, GNOME, "Uninhibit", inhibitor);
  }
}

/* A run that only waits for the user has no reason to keep the computer awake. */
static void
update_inhibitor (TdadBackground *self)
{
  gboolean is_wanted = self->is_active && self->is_working && has_desktop (self);

  if (is_wanted && !self->is_inhibiting)
    inhibit (self);
  else if (!is_wanted)
    uninhibit (self);
  self->is_inhibiting = is_wanted;
}

static char *
dup_id (const TdadBackground *self, const char *key)
{
  return g_strconcat (self->action, "/", key, NULL);
}

static void
notify (TdadBackground *self, const char *key, const char *title, const char *detail,
        gboolean opens_window)
{
  if (!self->is_active || !has_desktop (self))
    return;

  g_autoptr (GNotification) notification = g_notification_new (title);
  g_autofree char *project = g_filename_display_basename (self->root);
  g_autofree char *line = tdad_text_to_line (detail != NULL ? detail : "", LONGEST_BODY);
  g_autofree char *body = g_strdup_printf ("%s: %s", project, line);
  g_autofree char *action = g_strconcat ("app.", self->action, NULL);
  g_autofree char *id = dup_id (self, key);

  g_notification_set_body (notification, body);
  if (opens_window) {
    g_notification_set_default_action (notification, action);
    /* GNOME passes a click to whoever has the application's name. */
    g_clear_handle_id (&self->name_id, g_bus_unown_name);
    self->name_id = g_bus_own_name_on_connection (self->bus, TDAD_APP_ID,
                                                  G_BUS_NAME_OWNER_FLAGS_ALLOW_REPLACEMENT
                                                      | G_BUS_NAME_OWNER_FLAGS_REPLACE,
                                                  NULL, NULL, NULL, NULL);
    g_hash_table_add (self->sent, g_strdup (key));
  }
  g_application_send_notification (self->application, id, notification);
}

static void
withdraw (TdadBackground *self, const char *key)
{
  g_autofree char *id = dup_id (self, key);

  if (g_hash_table_remove (self->sent, key) && has_desktop (self))
    g_application_withdraw_notification (self->application, id);
}

static void
withdraw_all (TdadBackground *self)
{
  g_autoptr (GPtrArray) sent = tdad_text_set_list (self->sent);

  for (guint i = 0; i < sent->len; i++)
    withdraw (self, sent->pdata[i]);
  g_clear_handle_id (&self->name_id, g_bus_unown_name);
}

void
tdad_background_take_over (TdadBackground *self, gboolean has_lost_window)
{
  if (self->is_active)
    return;
  self->is_active = TRUE;
  connect_once (self);
  update_inhibitor (self);
  if (has_lost_window)
    notify (self, WHOLE_RUN, _("Auto-Pilot Is Still Running"),
            _("Open the project again to watch or stop the run."), TRUE);
}

void
tdad_background_hand_back (TdadBackground *self)
{
  self->is_active = FALSE;
  update_inhibitor (self);
  withdraw_all (self);
}

static void
notify_of_question (TdadBackground *self, const char *key, const char *feature,
                    const char *question)
{
  g_autofree char *title = g_strdup_printf (_("“%s” Needs You"), feature);

  notify (self, key, title, question, TRUE);
}

void
tdad_background_show_queue (TdadBackground *self, const TdadQueue *queue)
{
  self->is_working = !tdad_queue_is_idle (queue);
  update_inhibitor (self);
  for (guint i = 0; i < queue->items->len; i++) {
    const TdadQueueItem *item = queue->items->pdata[i];

    if (item->status != TDAD_ITEM_FAILED) {
      if (g_hash_table_remove (self->failed, item->key))
        withdraw (self, item->key);
    } else if (g_hash_table_add (self->failed, g_strdup (item->key))) {
      notify_of_question (self, item->key, item->title, item->error);
    }
  }
}

void
tdad_background_show_attention (TdadBackground *self, const char *key, const char *title,
                                gboolean needs_user)
{
  if (needs_user)
    notify_of_question (self, key, title, _("its agent asks a question in its terminal"));
  else
    withdraw (self, key);
}

void
tdad_background_show_end (TdadBackground *self, const TdadSummary *summary, const GError *error)
{
  g_autofree char *headline = summary != NULL ? tdad_summary_dup_headline (summary) : NULL;

  /* A click on an earlier notification would do nothing once the engine has ended. */
  withdraw_all (self);
  if (summary == NULL)
    notify (self, WHOLE_RUN, _("Auto-Pilot Cannot Run"), error->message, FALSE);
  else if (summary->stop_reason != NULL)
    notify (self, WHOLE_RUN, _("Auto-Pilot Stopped"), summary->stop_reason, FALSE);
  else if (!summary->was_stopped)
    notify (self, WHOLE_RUN, _("Auto-Pilot Finished"), headline, FALSE);
}

void
tdad_background_free (TdadBackground *self)
{
  tdad_background_hand_back (self);
  if (has_desktop (self))
    g_dbus_connection_flush_sync (self->bus, NULL, NULL);
  g_clear_object (&self->application);
  g_hash_table_unref (self->failed);
  g_hash_table_unref (self->sent);
  g_free (self->action);
  g_free (self->root);
  g_free (self);
}
