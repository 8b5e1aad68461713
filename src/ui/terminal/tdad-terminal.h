#pragma once
#include <vte/vte.h>

#define TDAD_HIDE_CURSOR "\033[?25l"

/* A terminal in the window's colours. It has no pty: it is fed, and its "commit" signal carries
 * the keys. Signals:
 *
 *   grid-changed ()    it has other rows or columns than before
 */
#define TDAD_TYPE_TERMINAL (tdad_terminal_get_type ())
G_DECLARE_FINAL_TYPE (TdadTerminal, tdad_terminal, TDAD, TERMINAL, VteTerminal)

/* One that only shows, and takes no keys. */
TdadTerminal *tdad_terminal_new_log (const char *accessible_name);

/* The terminal in a scrolled window, which owns it. */
GtkWidget *tdad_terminal_wrap (TdadTerminal *self);

/* For output that did not come through a pty, and so has LF line endings. */
void tdad_terminal_feed_lines (TdadTerminal *self, const char *bytes, gsize length);

/* Our own words on one line, with @lead in bold. Control characters in them have no effect. */
void tdad_terminal_feed_remark (TdadTerminal *self, const char *lead, const char *text);
