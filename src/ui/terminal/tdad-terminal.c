#include "ui/terminal/tdad-terminal.h"
#include "base/tdad-text.h"
#include <adwaita.h>

#define SCROLLBACK_LINES 10000
#define LONGEST_REMARK 1000
#define N_COLORS 16

struct _TdadTerminal {
  VteTerminal parent_instance;
  glong columns, rows;
};

G_DEFINE_FINAL_TYPE (TdadTerminal, tdad_terminal, VTE_TYPE_TERMINAL)

static guint grid_changed_signal;

static void
apply_colors (TdadTerminal *self)
{
  static const char *const palettes[2][N_COLORS] = {
    { "#241f31", "#c01c28", "#1b7f4c", "#986a00", "#1a5fb4", "#813d9c", "#0a7c8c", "#77767b",
      "#5e5c64", "#e01b24", "#208a54", "#b05c00", "#1c71d8", "#9141ac", "#0e8a9c", "#3d3846" },
    { "#3d3846", "#ff7b72", "#57e389", "#f8e45c", "#78aeed", "#dc8add", "#5bd0e0", "#deddda",
      "#9a9996", "#ff9a91", "#8ff0a4", "#f9f06b", "#99c1f1", "#e8a8e9", "#93e3ee", "#ffffff" },
  };
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA palette[N_COLORS], text, background;

  for (guint i = 0; i < N_COLORS; i++)
    gdk_rgba_parse (&palette[i], palettes[is_dark][i]);
  gdk_rgba_parse (&text, is_dark ? "#eeeeec" : "#2e2e33");
  gdk_rgba_parse (&background, is_dark ? "#1e1e1e" : "#ffffff");
  vte_terminal_set_colors (VTE_TERMINAL (self), &text, &background, palette, N_COLORS);
}

static void
tdad_terminal_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadTerminal *self = TDAD_TERMINAL (widget);
  glong columns, rows;

  GTK_WIDGET_CLASS (tdad_terminal_parent_class)->size_allocate (widget, width, height, baseline);
  columns = vte_terminal_get_column_count (VTE_TERMINAL (self));
  rows = vte_terminal_get_row_count (VTE_TERMINAL (self));
  if (columns != self->columns || rows != self->rows) {
    self->columns = columns;
    self->rows = rows;
    g_signal_emit (self, grid_changed_signal, 0);
  }
}

static gboolean
copy (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  vte_terminal_copy_clipboard_format (VTE_TERMINAL (widget), VTE_FORMAT_TEXT);
  return GDK_EVENT_STOP;
}

static gboolean
paste (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  vte_terminal_paste_clipboard (VTE_TERMINAL (widget));
  return GDK_EVENT_STOP;
}

static void
add_shortcut (GtkEventController *shortcuts, guint key, GtkShortcutFunc callback)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (key, GDK_CONTROL_MASK | GDK_SHIFT_MASK),
                        gtk_callback_action_new (callback, NULL, NULL)));
}

static void
tdad_terminal_class_init (TdadTerminalClass *klass)
{
  GTK_WIDGET_CLASS (klass)->size_allocate = tdad_terminal_size_allocate;
  grid_changed_signal = g_signal_new ("grid-changed", TDAD_TYPE_TERMINAL, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_terminal_init (TdadTerminal *self)
{
  VteTerminal *terminal = VTE_TERMINAL (self);
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  /* Before VTE, which would send these keys to the agent. */
  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  add_shortcut (shortcuts, GDK_KEY_c, copy);
  add_shortcut (shortcuts, GDK_KEY_v, paste);
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);

  vte_terminal_set_scrollback_lines (terminal, SCROLLBACK_LINES);
  vte_terminal_set_cursor_blink_mode (terminal, VTE_CURSOR_BLINK_OFF);
  vte_terminal_set_cursor_shape (terminal, VTE_CURSOR_SHAPE_UNDERLINE);
  vte_terminal_set_audible_bell (terminal, FALSE);
  vte_terminal_set_font_scale (terminal, 0.9);
  apply_colors (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (apply_colors), self, G_CONNECT_SWAPPED);
}

TdadTerminal *
tdad_terminal_new_log (const char *accessible_name)
{
  TdadTerminal *self = g_object_new (TDAD_TYPE_TERMINAL, "input-enabled", FALSE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  accessible_name, -1);
  vte_terminal_feed (VTE_TERMINAL (self), TDAD_HIDE_CURSOR, -1);
  return self;
}

GtkWidget *
tdad_terminal_wrap (TdadTerminal *self)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

void
tdad_terminal_feed_lines (TdadTerminal *self, const char *bytes, gsize length)
{
  g_autoptr (GString) text = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++) {
    if (bytes[i] == '\n')
      g_string_append_c (text, '\r');
    g_string_append_c (text, bytes[i]);
  }
  vte_terminal_feed (VTE_TERMINAL (self), text->str, (gssize)text->len);
}

void
tdad_terminal_feed_remark (TdadTerminal *self, const char *lead, const char *text)
{
  g_autofree char *safe_lead = tdad_text_to_line (lead, LONGEST_REMARK);
  g_autofree char *safe_text = tdad_text_to_line (text, LONGEST_REMARK);
  g_autofree char *line = g_strdup_printf ("\033[0;1;34m%s\033[0m%s%s\r\n", safe_lead,
                                           *safe_lead ? "  " : "", safe_text);

  vte_terminal_feed (VTE_TERMINAL (self), line, -1);
}
