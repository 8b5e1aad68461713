#pragma once
#include "service/tdad-agent-terminal.h"

/* Shows one feature's agents, one after another, on this process's own terminal, and passes keys
 * and the size on to them. Ctrl+C stays a signal to this process. Where stdin and stdout are not
 * both a terminal, it prints plain lines and reads nothing. */
typedef struct TdadTerminalView TdadTerminalView;

TdadTerminalView *tdad_terminal_view_new (void);

/* Restores the terminal's modes. */
void tdad_terminal_view_free (TdadTerminalView *self);

void tdad_terminal_view_show (TdadTerminalView *self, TdadAgentTerminal *terminal);
gboolean tdad_terminal_view_is_live (const TdadTerminalView *self);

/* Prints a line of our own, unless that would draw over an agent's interface. */
void tdad_terminal_view_remark (TdadTerminalView *self, const char *line);
