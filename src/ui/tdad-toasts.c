#include "ui/tdad-toasts.h"
#include "ui/tdad-inner-buttons.h"
#include <glib/gi18n.h>

/* The toast that is showing, which the overlay owns. */
#define TOAST_KEY "tdad-toast"

static AdwToast *
get_toast (AdwToastOverlay *overlay)
{
  return g_object_get_data (G_OBJECT (overlay), TOAST_KEY);
}

static void
forget_toast (GObject *overlay)
{
  g_object_set_data (overlay, TOAST_KEY, NULL);
}

static void
name_close_button (GtkWidget *holder)
{
  tdad_name_inner_buttons (holder, "circular", _("Dismiss"));
}

void
tdad_toasts_add_to_preferences (AdwPreferencesWindow *window, AdwToast *toast)
{
  adw_preferences_window_add_toast (window, toast);
  name_close_button (GTK_WIDGET (window));
}

void
tdad_toasts_replace (AdwToastOverlay *overlay, AdwToast *toast)
{
  if (get_toast (overlay))
    adw_toast_dismiss (get_toast (overlay));
  g_object_set_data (G_OBJECT (overlay), TOAST_KEY, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), overlay,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (overlay, toast);
  name_close_button (gtk_widget_get_last_child (GTK_WIDGET (overlay)));
}

static void
replace_toast (AdwToastOverlay *overlay, const char *text, TdadEditor *undoer)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (undoer) {
    g_object_set (toast, "button-label", _("Undo"), "timeout", 0, NULL);
    g_signal_connect_object (toast, "button-clicked", G_CALLBACK (tdad_editor_undo), undoer,
                             G_CONNECT_SWAPPED);
  }
  tdad_toasts_replace (overlay, toast);
}

void
tdad_toasts_show (AdwToastOverlay *overlay, const char *text)
{
  replace_toast (overlay, text, NULL);
}

/* A new edit dismisses an older toast, whose Undo button would now undo the wrong edit. */
static void
on_announced (AdwToastOverlay *overlay, const char *news, gboolean offers_undo, TdadEditor *editor)
{
  AdwToast *older = get_toast (overlay);

  if (news)
    replace_toast (overlay, news, offers_undo ? editor : NULL);
  else if (older && adw_toast_get_button_label (older))
    adw_toast_dismiss (older);
}

void
tdad_toasts_follow (AdwToastOverlay *overlay, TdadEditor *editor)
{
  g_signal_connect_object (editor, "announced", G_CALLBACK (on_announced), overlay,
                           G_CONNECT_SWAPPED);
}
