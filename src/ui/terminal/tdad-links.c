#include "ui/terminal/tdad-links.h"

#define PCRE2_CODE_UNIT_WIDTH 0
#include <pcre2.h>

/* Punctuation at the end belongs to the sentence around it. */
#define ADDRESS "https?://[^\\s<>\"'`]*[^\\s<>\"'`.,;:!?)\\]]"

char *
tdad_links_dup_at (VteTerminal *terminal, double x, double y)
{
  g_autofree char *address = vte_terminal_check_hyperlink_at (terminal, x, y);
  const char *scheme;

  if (!address)
    address = vte_terminal_check_match_at (terminal, x, y, NULL);
  scheme = address ? g_uri_peek_scheme (address) : NULL;
  if (g_strcmp0 (scheme, "http") != 0 && g_strcmp0 (scheme, "https") != 0)
    return NULL;
  return g_steal_pointer (&address);
}

void
tdad_links_open (GtkWidget *widget, const char *address)
{
  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (widget)), address, GDK_CURRENT_TIME);
}

static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, VteTerminal *terminal)
{
  GdkModifierType held
      = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click));
  g_autofree char *address = held & GDK_CONTROL_MASK ? tdad_links_dup_at (terminal, x, y) : NULL;

  if (address) {
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
    tdad_links_open (GTK_WIDGET (terminal), address);
  }
}

/* A hyperlink's text need not say where it leads. */
static void
on_hover_changed (VteTerminal *terminal)
{
  g_autofree char *address = NULL;

  g_object_get (terminal, "hyperlink-hover-uri", &address, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (terminal), address);
}

void
tdad_links_enable (VteTerminal *terminal)
{
  g_autoptr (VteRegex) regex = vte_regex_new_for_match (ADDRESS, -1, PCRE2_MULTILINE, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  vte_terminal_match_set_cursor_name (terminal, vte_terminal_match_add_regex (terminal, regex, 0),
                                      "pointer");
  vte_terminal_set_allow_hyperlink (terminal, TRUE);
  g_signal_connect (terminal, "notify::hyperlink-hover-uri", G_CALLBACK (on_hover_changed), NULL);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), terminal);
  gtk_widget_add_controller (GTK_WIDGET (terminal), click);
}
