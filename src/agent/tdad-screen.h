#pragma once
#include <glib.h>

/* The text that a terminal would show, without colours or history. Agents redraw only what changes,
 * so their output alone cannot tell whether a dialog is still there. */
typedef struct TdadScreen TdadScreen;

TdadScreen *tdad_screen_new (guint columns, guint rows);
void tdad_screen_free (TdadScreen *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScreen, tdad_screen_free)

/* A character or an escape sequence may be split between two calls. */
void tdad_screen_feed (TdadScreen *self, const char *bytes, gsize length);
void tdad_screen_resize (TdadScreen *self, guint columns, guint rows);

/* A line for each row, without spaces at its end. */
char *tdad_screen_dup_text (const TdadScreen *self);

/* Whether the program has asked for bracketed paste. */
gboolean tdad_screen_takes_paste (const TdadScreen *self);
