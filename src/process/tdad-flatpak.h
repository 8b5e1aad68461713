#pragma once
#include "process/tdad-mounts.h"

/* Lets TDAD's Flatpak start the user's programs on the host. Outside the Flatpak, these
 * functions do nothing. */

/* If this is TDAD's Flatpak, connects tdad-host.h to the host. Else does nothing. */
gboolean tdad_flatpak_init (GError **error);

/* The host's path of the folder with the programs that run there. It stays the same when the
 * Flatpak is updated. NULL outside the Flatpak. */
const char *tdad_flatpak_get_host_folder (void);

/* Lets a sandbox run the Flatpak's `tdad` and supervisor without Flatpak. Only in the Flatpak. */
void tdad_flatpak_add_mounts (TdadMounts *mounts);

/* The folder of this program if it runs from those mounts, where /proc/self/exe is only its loader.
 * Else NULL. It may be called before tdad_flatpak_init(). */
const char *tdad_flatpak_get_mounted_folder (void);

/* Whether Flatpak has dropped the PATH of whoever started us, so that the host's is the bus's. */
gboolean tdad_flatpak_has_lost_path (void);
