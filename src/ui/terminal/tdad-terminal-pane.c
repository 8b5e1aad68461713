#include "ui/terminal/tdad-terminal-pane.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-links.h"

#define PCRE2_CODE_UNIT_WIDTH 0
#include <pcre2.h>

struct _TdadTerminalPane {
  AdwBin parent_instance;
  VteTerminal *terminal;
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

/* Not with the pane: GTK 4.8 never frees all of a menu, and a long run makes many terminals. */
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

TdadTerminal *
tdad_terminal_pane_get_terminal (TdadTerminalPane *self)
{
  return TDAD_TERMINAL (self->terminal);
}

GtkWidget *
tdad_terminal_pane_new_log (const char *accessible_name)
{
  TdadTerminalPane *self = g_object_new (TDAD_TYPE_TERMINAL_PANE, NULL);

  vte_terminal_set_input_enabled (self->terminal, FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->terminal), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  accessible_name, -1);
  vte_terminal_feed (self->terminal, TDAD_HIDE_CURSOR, -1);
  return GTK_WIDGET (self);
}

static void
tdad_terminal_pane_dispose (GObject *object)
{
  TdadTerminalPane *self = TDAD_TERMINAL_PANE (object);

  if (self->menu)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  g_clear_pointer (&self->link, g_free);
  G_OBJECT_CLASS (tdad_terminal_pane_parent_class)->dispose (object);
}

static void
tdad_terminal_pane_class_init (TdadTerminalPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_terminal_pane_dispose;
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
}
