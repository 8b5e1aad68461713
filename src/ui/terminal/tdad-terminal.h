#pragma once
#include <vte/vte.h>

/* A terminal in the window's colours. It has no pty: it is fed, and its "commit" signal carries
 * the keys. Signals:
 *
 *   grid-changed ()    it has other rows or columns than before
 */
#define TDAD_TYPE_TERMINAL (tdad_terminal_get_type ())
G_DECLARE_FINAL_TYPE (TdadTerminal, tdad_terminal, TDAD, TERMINAL, VteTerminal)

/* Shows output, at a pace that leaves the window responsive. @length may be -1. */
void tdad_terminal_feed (TdadTerminal *self, const char *bytes, gssize length);

void tdad_terminal_clear (TdadTerminal *self);
