#pragma once
#include "status/tdad-status.h"
#include <gio/gio.h>

/* Loads a project's status in a thread, and again whenever a file changes that it depends on. Main
 * thread only. Signals:
 *
 *   loaded (TdadStatus *status)
 */
#define TDAD_TYPE_LIVE_STATUS (tdad_live_status_get_type ())
G_DECLARE_FINAL_TYPE (TdadLiveStatus, tdad_live_status, TDAD, LIVE_STATUS, GObject)

TdadLiveStatus *tdad_live_status_new (const char *root);

/* The next status to arrive will have been read after this call. */
void tdad_live_status_refresh (TdadLiveStatus *self);

/* Loads again soon, as if a file had changed. */
void tdad_live_status_queue_refresh (TdadLiveStatus *self);
