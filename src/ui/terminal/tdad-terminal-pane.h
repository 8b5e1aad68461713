#pragma once
#include "ui/model/tdad-feed.h"
#include <adwaita.h>

/* A terminal with its scrollbar, search bar, menu and keys. It shows a feed, and passes keys and
 * its size to that feed's agent. */
#define TDAD_TYPE_TERMINAL_PANE (tdad_terminal_pane_get_type ())
G_DECLARE_FINAL_TYPE (TdadTerminalPane, tdad_terminal_pane, TDAD, TERMINAL_PANE, AdwBin)

/* Starts afresh, unless it shows @feed already. */
void tdad_terminal_pane_set_feed (TdadTerminalPane *self, TdadFeed *feed);

/* For screen readers. */
void tdad_terminal_pane_set_name (TdadTerminalPane *self, const char *name);
