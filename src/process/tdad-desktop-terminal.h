#pragma once
#include <glib.h>

/* Blocks. Opens the user's own terminal program on the host, in an absolute @folder. It outlives
 * us. */
gboolean tdad_desktop_terminal_open (const char *folder, GError **error);
