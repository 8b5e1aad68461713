#include "ui/terminal/tdad-terminal-pane.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-links.h"
#include "ui/terminal/tdad-terminal.h"

#define PCRE2_CODE_UNIT_WIDTH 0
#include <pcre2.h>

/* On a feed: the pane that showed it last. If two panes answered an agent's questions to its
 * terminal, the second answer would arrive as typed text. */
#define SPEAKER_KEY "tdad-speaker"

struct _TdadTerminalPane {
  AdwBin parent_instance;
  VteTerminal *terminal;
  TdadFeed *feed; /* NULL at first */
  GtkWidget *search_bar;
  GtkWidget *search_entry;
  GMenuModel *menu_model;
  GtkPopover *menu; /* NULL until it is wanted */
  char *link;       /* where the menu was opened */
};

G_DEFINE_FINAL_TYPE (TdadTerminalPane, tdad_terminal_pane, ADW_TYPE_BIN)

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  VteTerminal *terminal = TDAD_TERMINAL_PANE (widget)->terminal;

  if (vte_terminal_get_has_selection (terminal))
    vte_terminal_copy_clipboard_format (terminal, VTE_FORMAT_TEXT);
}

static void
paste (GtkWidget *widget, const char *action, GVariant *parameter)
{
  vte_terminal_paste_clipboard (TDAD_TERMINAL_PANE (widget)->terminal);
}

static void
select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  vte_terminal_select_all (TDAD_TERMINAL_PANE (widget)->terminal);
}

static void
open_link (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_links_open (widget, TDAD_TERMINAL_PANE (widget)->link);
}

static void
begin_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_set_visible (TDAD_TERMINAL_PANE (widget)->search_bar, TRUE);
  gtk_widget_grab_focus (TDAD_TERMINAL_PANE (widget)->search_entry);
}

static void
end_search (TdadTerminalPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->terminal));
  gtk_widget_set_visible (self->search_bar, FALSE);
}

static void
find_older (TdadTerminalPane *self)
{
  tdad_look_set_class (self->search_entry, "error",
                       vte_terminal_search_get_regex (self->terminal)
                           && !vte_terminal_search_find_previous (self->terminal));
}

static void
find_newer (TdadTerminalPane *self)
{
  vte_terminal_search_find_next (self->terminal);
}

static void
on_search_changed (TdadTerminalPane *self)
{
  g_autofree char *pattern
      = g_regex_escape_string (gtk_editable_get_text (GTK_EDITABLE (self->search_entry)), -1);
  g_autoptr (VteRegex) regex
      = *pattern ? vte_regex_new_for_search (pattern, -1, PCRE2_MULTILINE | PCRE2_CASELESS, NULL)
                 : NULL;

  vte_terminal_unselect_all (self->terminal);
  vte_terminal_search_set_regex (self->terminal, regex, 0);
  find_older (self);
}

static void
on_menu_closed (TdadTerminalPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->terminal));
}

/* The menu is made on first use: GTK 4.8 never frees all of a menu, and a long run makes many
 * terminals. */
static void
make_menu (TdadTerminalPane *self)
{
  self->menu = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", self->menu_model, "has-arrow",
                             FALSE, "halign", GTK_ALIGN_START, NULL);
  g_signal_connect_object (self->menu, "closed", G_CALLBACK (on_menu_closed), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_set_parent (GTK_WIDGET (self->menu), GTK_WIDGET (self));
}

static void
show_menu (TdadTerminalPane *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  g_free (self->link);
  self->link = tdad_links_dup_at (self->terminal, x, y);
  gtk_widget_action_set_enabled (widget, "terminal.open-link", self->link != NULL);
  gtk_widget_action_set_enabled (widget, "terminal.paste",
                                 vte_terminal_get_input_enabled (self->terminal));
  gtk_widget_translate_coordinates (GTK_WIDGET (self->terminal), widget, x, y, &x, &y);
  if (!self->menu)
    make_menu (self);
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  gtk_popover_popup (self->menu);
}

/* The feed's agent. NULL if another pane sends that agent its input; see SPEAKER_KEY. */
static TdadAgentTerminal *
get_agent (TdadTerminalPane *self)
{
  gpointer speaker = self->feed ? g_object_get_data (G_OBJECT (self->feed), SPEAKER_KEY) : NULL;

  return self->feed && (!speaker || speaker == self) ? tdad_feed_get_agent (self->feed) : NULL;
}

static void
on_commit (TdadTerminalPane *self, const char *bytes, guint length)
{
  if (get_agent (self))
    tdad_agent_terminal_send (get_agent (self), bytes, length);
}

static void
send_size (TdadTerminalPane *self)
{
  if (get_agent (self))
    tdad_agent_terminal_resize (get_agent (self), vte_terminal_get_column_count (self->terminal),
                                vte_terminal_get_row_count (self->terminal));
}

static void
on_feed_changed (TdadTerminalPane *self)
{
  vte_terminal_set_input_enabled (self->terminal, tdad_feed_get_agent (self->feed) != NULL);
  send_size (self);
}

static void
become_speaker (TdadTerminalPane *self)
{
  if (self->feed)
    g_object_set_data (G_OBJECT (self->feed), SPEAKER_KEY, self);
  send_size (self);
}

static void
on_output (TdadTerminalPane *self, GBytes *bytes)
{
  if (g_bytes_get_size (bytes) > 0)
    tdad_terminal_feed (TDAD_TERMINAL (self->terminal), g_bytes_get_data (bytes, NULL),
                        (gssize)g_bytes_get_size (bytes));
}

static void
release_feed (TdadTerminalPane *self)
{
  if (!self->feed)
    return;
  g_object_replace_data (G_OBJECT (self->feed), SPEAKER_KEY, self, NULL, NULL, NULL);
  g_signal_handlers_disconnect_by_data (self->feed, self);
  g_clear_object (&self->feed);
}

void
tdad_terminal_pane_set_feed (TdadTerminalPane *self, TdadFeed *feed)
{
  if (self->feed == feed)
    return;

  g_autoptr (GBytes) recent = tdad_feed_dup_recent (feed);
  release_feed (self);
  tdad_terminal_clear (TDAD_TERMINAL (self->terminal));
  self->feed = g_object_ref (feed);
  on_output (self, recent);
  g_signal_connect_swapped (feed, "output", G_CALLBACK (on_output), self);
  g_signal_connect_swapped (feed, "changed", G_CALLBACK (on_feed_changed), self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      || !g_object_get_data (G_OBJECT (feed), SPEAKER_KEY))
    become_speaker (self);
  on_feed_changed (self);
}

void
tdad_terminal_pane_set_name (TdadTerminalPane *self, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->terminal), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

static gboolean
tdad_terminal_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_TERMINAL_PANE (widget)->terminal));
}

static void
tdad_terminal_pane_dispose (GObject *object)
{
  TdadTerminalPane *self = TDAD_TERMINAL_PANE (object);

  if (self->menu)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  g_clear_pointer (&self->link, g_free);
  release_feed (self);
  G_OBJECT_CLASS (tdad_terminal_pane_parent_class)->dispose (object);
}

static void
tdad_terminal_pane_class_init (TdadTerminalPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_terminal_pane_dispose;
  widget_class->grab_focus = tdad_terminal_pane_grab_focus;
  g_type_ensure (TDAD_TYPE_TERMINAL);
  gtk_widget_class_install_action (widget_class, "terminal.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "terminal.paste", NULL, paste);
  gtk_widget_class_install_action (widget_class, "terminal.select-all", NULL, select_all);
  gtk_widget_class_install_action (widget_class, "terminal.open-link", NULL, open_link);
  gtk_widget_class_install_action (widget_class, "terminal.search", NULL, begin_search);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("terminal-pane"));
  gtk_widget_class_bind_template_child (widget_class, TdadTerminalPane, terminal);
  gtk_widget_class_bind_template_child (widget_class, TdadTerminalPane, search_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadTerminalPane, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TdadTerminalPane, menu_model);
  gtk_widget_class_bind_template_callback (widget_class, end_search);
  gtk_widget_class_bind_template_callback (widget_class, find_older);
  gtk_widget_class_bind_template_callback (widget_class, find_newer);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
}

static void
tdad_terminal_pane_init (TdadTerminalPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  vte_terminal_search_set_wrap_around (self->terminal, TRUE);
  g_signal_connect_object (self->terminal, "commit", G_CALLBACK (on_commit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->terminal, "grid-changed", G_CALLBACK (send_size), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (become_speaker), NULL);
}
