#include "ui/tdad-application.h"
#include "tdad-build-info.h"
#include "ui/model/tdad-window-state.h"
#include "ui/tdad-look.h"
#include "ui/tdad-style.h"
#include "ui/tdad-window.h"
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP };

struct _TdadApplication {
  AdwApplication parent_instance;
  GSettings *state; /* may be NULL */
  guint signal_sources[G_N_ELEMENTS (ending_signals)];
};

G_DEFINE_FINAL_TYPE (TdadApplication, tdad_application, ADW_TYPE_APPLICATION)

static GList *
list_windows (gpointer self)
{
  return g_list_copy (gtk_application_get_windows (self));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = list_windows (self);

  for (GList *each = windows; each; each = each->next)
    gtk_window_close (each->data);
}

static gboolean
on_ending_signal (gpointer self)
{
  g_autoptr (GList) windows = list_windows (self);

  for (GList *each = windows; each; each = each->next)
    tdad_window_stop_and_close (each->data);
  return G_SOURCE_CONTINUE;
}

static void
open_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_activate (self);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "TDAD",
                         "application-icon", TDAD_APP_ID, "version", TDAD_VERSION, "comments",
                         _("Drives your coding agents through spec, tests, run and fix."),
                         "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void
tdad_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "about", .activate = show_about },
    { .name = "new-window", .activate = open_window },
    { .name = "quit", .activate = quit },
  };
  TdadApplication *self = TDAD_APPLICATION (application);

  G_APPLICATION_CLASS (tdad_application_parent_class)->startup (application);
  gtk_source_init ();
  gtk_source_language_manager_prepend_search_path (gtk_source_language_manager_get_default (),
                                                   "resource://" TDAD_RESOURCE_BASE "/languages");
  gtk_window_set_default_icon_name (TDAD_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  self->state = tdad_window_state_open ();
  tdad_style_install (application, self->state);
  for (guint i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    self->signal_sources[i] = g_unix_signal_add (ending_signals[i], on_ending_signal, self);
}

static void
tdad_application_shutdown (GApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    g_clear_handle_id (&TDAD_APPLICATION (application)->signal_sources[i], g_source_remove);
  g_clear_object (&TDAD_APPLICATION (application)->state);
  g_settings_sync ();
  G_APPLICATION_CLASS (tdad_application_parent_class)->shutdown (application);
}

static void
tdad_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (tdad_window_new (GTK_APPLICATION (application))));
}

static void
tdad_application_open (GApplication *application, GFile **folders, int n_folders, const char *hint)
{
  for (int i = 0; i < n_folders; i++)
    tdad_window_open (tdad_window_new (GTK_APPLICATION (application)), folders[i]);
}

static int
tdad_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("tdad-desktop %s\n", TDAD_VERSION);
  return 0;
}

static void
tdad_application_class_init (TdadApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = tdad_application_startup;
  application_class->shutdown = tdad_application_shutdown;
  application_class->activate = tdad_application_activate;
  application_class->open = tdad_application_open;
  application_class->handle_local_options = tdad_application_handle_local_options;
}

static void
tdad_application_init (TdadApplication *self)
{
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _("[DIR]"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _("Print the version"), NULL);
}

GApplication *
tdad_application_new (void)
{
  /* Not unique: tests and agents must get the environment of the shell that opened their project,
   * not of the one that opened the first. */
  return g_object_new (TDAD_TYPE_APPLICATION, "application-id", TDAD_APP_ID, "resource-base-path",
                       TDAD_RESOURCE_BASE, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
