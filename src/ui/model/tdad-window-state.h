#pragma once
#include <gio/gio.h>

/* Opens the user's GSettings for the window, such as its size, panes and style. Returns NULL if
 * the schema is missing from the installation. Nothing is remembered then. */
GSettings *tdad_window_state_open (void);
