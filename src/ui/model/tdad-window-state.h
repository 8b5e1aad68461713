#pragma once
#include <gio/gio.h>

/* The sizes and panes that a new window takes from the last one. NULL if the schema is missing
 * from the installation; nothing is remembered then. */
GSettings *tdad_window_state_open (void);
