#pragma once
#include "ui/terminal/tdad-terminal.h"
#include <adwaita.h>

/* A terminal with its scrollbar, search bar, menu and keys. */
#define TDAD_TYPE_TERMINAL_PANE (tdad_terminal_pane_get_type ())
G_DECLARE_FINAL_TYPE (TdadTerminalPane, tdad_terminal_pane, TDAD, TERMINAL_PANE, AdwBin)

/* One that only shows, and takes no input. */
GtkWidget *tdad_terminal_pane_new_log (const char *accessible_name);

TdadTerminal *tdad_terminal_pane_get_terminal (TdadTerminalPane *self);
