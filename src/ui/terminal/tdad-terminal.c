#include "ui/terminal/tdad-terminal.h"
#include "ui/model/tdad-feed.h"
#include "ui/tdad-direction.h"
#include "ui/terminal/tdad-links.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define SCROLLBACK_LINES 10000
#define N_COLORS 16

/* VTE buffers all that it is fed, so a flood of output would block the main thread. It therefore
 * gets a limited number of bytes each tick. A long backlog loses its start, which the scrollback
 * would drop anyway. */
#define TICK_MS 25
#define RATION_IN_VIEW (32 * 1024)
#define RATION_OUT_OF_VIEW (4 * 1024)

struct _TdadTerminal {
  VteTerminal parent_instance;
  glong columns, rows;
  GString *backlog;
  guint tick_source;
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
feed_ration (gpointer data)
{
  TdadTerminal *self = data;
  gsize ration = gtk_widget_get_mapped (data) ? RATION_IN_VIEW : RATION_OUT_OF_VIEW;
  gsize length = MIN (self->backlog->len, ration);

  if (length == 0) {
    self->tick_source = 0;
    return G_SOURCE_REMOVE;
  }
  vte_terminal_feed (VTE_TERMINAL (self), self->backlog->str, length);
  g_string_erase (self->backlog, 0, length);
  return G_SOURCE_CONTINUE;
}

static void
shorten_backlog (TdadTerminal *self)
{
  g_autofree char *remark = g_strdup_printf ("\033[0;2m\r\n%s\033[0m\r\n", _("(output skipped)"));

  g_string_erase (self->backlog, 0, self->backlog->len - TDAD_FEED_BYTES);
  g_string_prepend (self->backlog, remark);
}

void
tdad_terminal_feed (TdadTerminal *self, const char *bytes, gssize length)
{
  g_string_append_len (self->backlog, bytes, length);
  if (self->backlog->len > 2 * TDAD_FEED_BYTES)
    shorten_backlog (self);
  if (!self->tick_source && feed_ration (self))
    self->tick_source
        = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, TICK_MS, feed_ration, self, NULL);
}

void
tdad_terminal_clear (TdadTerminal *self)
{
  g_string_truncate (self->backlog, 0);
  /* vte_terminal_reset() does nothing while input is off. CAN ends a sequence that was cut off. */
  vte_terminal_feed (VTE_TERMINAL (self), "\030\033c\033[3J" TDAD_HIDE_CURSOR, -1);
}

static void
tdad_terminal_finalize (GObject *object)
{
  g_clear_handle_id (&TDAD_TERMINAL (object)->tick_source, g_source_remove);
  g_string_free (TDAD_TERMINAL (object)->backlog, TRUE);
  G_OBJECT_CLASS (tdad_terminal_parent_class)->finalize (object);
}

static void
tdad_terminal_class_init (TdadTerminalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_terminal_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = tdad_terminal_size_allocate;
  grid_changed_signal = g_signal_new ("grid-changed", TDAD_TYPE_TERMINAL, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_terminal_init (TdadTerminal *self)
{
  VteTerminal *terminal = VTE_TERMINAL (self);

  self->backlog = g_string_new (NULL);
  tdad_links_enable (terminal);
  tdad_keep_left_to_right (self);
  vte_terminal_set_scrollback_lines (terminal, SCROLLBACK_LINES);
  vte_terminal_set_cursor_blink_mode (terminal, VTE_CURSOR_BLINK_OFF);
  vte_terminal_set_cursor_shape (terminal, VTE_CURSOR_SHAPE_UNDERLINE);
  vte_terminal_set_audible_bell (terminal, FALSE);
  vte_terminal_set_font_scale (terminal, 0.9);
  apply_colors (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (apply_colors), self, G_CONNECT_SWAPPED);
}
