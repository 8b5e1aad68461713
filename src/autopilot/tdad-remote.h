#pragma once
#include "status/tdad-status.h"
#include <gio/gio.h>

/* How other processes reach a running Auto-Pilot: a socket in a folder that only the user can open,
 * which its lock file names. A request and its answer are one line of JSON each. */

/* Blocks until the run has ended. */
gboolean tdad_remote_stop (const char *root, GError **error);

/* Blocks. Returns a sentence on whether the agent got it now, or gets it with its next step. */
const char *tdad_remote_say (const TdadStatus *status, const TdadNode *feature, const char *text,
                             GError **error);

/* The run's end of it. Main thread only. Signals:
 *
 *   stop ()
 *   gboolean say (const char *key, const char *text)
 */
#define TDAD_TYPE_REMOTE (tdad_remote_get_type ())
G_DECLARE_FINAL_TYPE (TdadRemote, tdad_remote, TDAD, REMOTE, GObject)

TdadRemote *tdad_remote_listen (GError **error);
const char *tdad_remote_get_path (TdadRemote *self);

/* Blocks. Removes the socket at @path and its folder, if a killed run has left them behind. */
void tdad_remote_remove_dead (const char *path);
