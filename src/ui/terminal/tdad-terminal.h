#pragma once
#include <vte/vte.h>

#define TDAD_HIDE_CURSOR "\033[?25l"

/* So many bytes can be fed at once and none is skipped. */
#define TDAD_TERMINAL_BACKLOG (512L * 1024)

/* A terminal in the window's colours. It has no pty: it is fed, and its "commit" signal carries
 * the keys. Signals:
 *
 *   grid-changed ()    it has other rows or columns than before
 */
#define TDAD_TYPE_TERMINAL (tdad_terminal_get_type ())
G_DECLARE_FINAL_TYPE (TdadTerminal, tdad_terminal, TDAD, TERMINAL, VteTerminal)

/* Shows output, at a pace that leaves the window responsive. @length may be -1. */
void tdad_terminal_feed (TdadTerminal *self, const char *bytes, gssize length);

/* For output that did not come through a pty, and so has LF line endings. */
void tdad_terminal_feed_lines (TdadTerminal *self, const char *bytes, gsize length);

/* Our own words on one line, with @lead in bold. Control characters in them have no effect. */
void tdad_terminal_feed_remark (TdadTerminal *self, const char *lead, const char *text);
