#include "agent/tdad-typist.h"

#include "agent/tdad-screen.h"
#include "base/tdad-text.h"

#define REDRAW_US (300 * G_TIME_SPAN_MILLISECOND)
/* An Enter that comes any sooner counts as part of the paste. */
#define ENTER_DELAY_MS 500

struct TdadTypist {
  TdadProcess *process;
  TdadScreen *screen;
  GRegex *dialog;
  gboolean needs_paste;
  gboolean has_changed;
  gboolean shows_dialog;
  gint64 dialog_gone_at;
  guint enter_id;
};

TdadTypist *
tdad_typist_new (TdadProcess *process, const char *dialog, gboolean needs_paste)
{
  TdadTypist *self = g_new0 (TdadTypist, 1);

  self->process = process;
  self->screen = tdad_screen_new (TDAD_PTY_COLUMNS, TDAD_PTY_ROWS);
  self->dialog = g_regex_new (dialog, G_REGEX_MULTILINE, 0, NULL);
  self->needs_paste = needs_paste;
  return self;
}

void
tdad_typist_free (TdadTypist *self)
{
  g_clear_handle_id (&self->enter_id, g_source_remove);
  tdad_screen_free (self->screen);
  g_regex_unref (self->dialog);
  g_free (self);
}

void
tdad_typist_watch (TdadTypist *self, GBytes *output)
{
  tdad_screen_feed (self->screen, g_bytes_get_data (output, NULL), g_bytes_get_size (output));
  self->has_changed = TRUE;
}

void
tdad_typist_resize (TdadTypist *self, guint columns, guint rows)
{
  tdad_screen_resize (self->screen, columns, rows);
}

gboolean
tdad_typist_sees_dialog (TdadTypist *self)
{
  if (self->has_changed) {
    g_autofree char *text = tdad_screen_dup_text (self->screen);

    if (self->shows_dialog)
      self->dialog_gone_at = g_get_monotonic_time () + REDRAW_US;
    self->shows_dialog = g_regex_match (self->dialog, text, 0, NULL);
    self->has_changed = FALSE;
  }
  return self->shows_dialog || g_get_monotonic_time () < self->dialog_gone_at;
}

/* A dialog may have opened since the paste, and Enter would answer it. */
static gboolean
press_enter (gpointer data)
{
  TdadTypist *self = data;

  if (tdad_typist_sees_dialog (self))
    return G_SOURCE_CONTINUE;
  tdad_process_send (self->process, "\r", 1);
  self->enter_id = 0;
  return G_SOURCE_REMOVE;
}

gboolean
tdad_typist_type (TdadTypist *self, const char *text)
{
  gboolean pastes = tdad_screen_takes_paste (self->screen);

  if (tdad_typist_sees_dialog (self) || (self->needs_paste && !pastes))
    return FALSE;

  g_autofree char *line = tdad_text_to_line (text, G_MAXINT);
  g_autofree char *keys
      = pastes ? g_strconcat ("\033[200~", self->enter_id != 0 ? "\n" : "", text, "\033[201~", NULL)
               : g_strconcat (line, "\r", NULL);
  tdad_process_send (self->process, keys, strlen (keys));
  g_clear_handle_id (&self->enter_id, g_source_remove);
  /* Its priority is below that of reading, so that the screen is up to date when Enter is pressed.
   */
  if (pastes)
    self->enter_id = g_timeout_add_full (G_PRIORITY_LOW, ENTER_DELAY_MS, press_enter, self, NULL);
  return TRUE;
}
