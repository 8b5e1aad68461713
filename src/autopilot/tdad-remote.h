#pragma once
#include <gio/gio.h>

/* How other processes reach a running Auto-Pilot: a socket in a folder that only the user can open,
 * which its lock file names. A request and its answer are one line of JSON each. */

/* Blocks until the run has ended. */
gboolean tdad_remote_stop (const char *root, GError **error);

/* Blocks. Sets @was_delivered to whether the agent got it now, rather than with its next step. */
gboolean tdad_remote_say (const char *root, const char *key, const char *text,
                          gboolean *was_delivered, GError **error);

/* The run's end of it. Main thread only. Signals:
 *
 *   stop ()
 *   gboolean say (const char *key, const char *text)
 */
#define TDAD_TYPE_REMOTE (tdad_remote_get_type ())
G_DECLARE_FINAL_TYPE (TdadRemote, tdad_remote, TDAD, REMOTE, GObject)

TdadRemote *tdad_remote_listen (GError **error);
const char *tdad_remote_get_path (TdadRemote *self);
