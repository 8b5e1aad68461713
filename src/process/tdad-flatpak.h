#pragma once
#include <glib.h>

/* If this is TDAD's Flatpak, connects tdad-host.h to the host. Else does nothing. */
gboolean tdad_flatpak_init (GError **error);

/* The host's path of the folder with the programs that run there. It stays the same when the
 * Flatpak is updated. NULL outside the Flatpak. */
const char *tdad_flatpak_get_host_folder (void);

/* Whether Flatpak has dropped the PATH of whoever started us, so that the host's is the bus's. */
gboolean tdad_flatpak_has_lost_path (void);
