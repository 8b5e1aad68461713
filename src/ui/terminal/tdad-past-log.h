#pragma once
#include "ui/terminal/tdad-terminal-pane.h"

/* Logs that are kept on disk. @path is relative to the project's @root. */

/* Shows the end of the log in @pane once it is read, or why it cannot be. */
void tdad_past_log_show (TdadTerminalPane *pane, const char *root, const char *path);

/* The same in a window of its own, above that of @parent. */
void tdad_past_log_open_window (GtkWidget *parent, const char *root, const char *path,
                                const char *title);
