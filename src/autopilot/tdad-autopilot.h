#pragma once
#include "autopilot/tdad-listener.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-steer.h"
#include "autopilot/tdad-summary.h"
#include <gio/gio.h>

/* One run, which takes features to green in dependency order. Only the engine makes one, while it
 * holds the project's run lock. Main thread only. Signals:
 *
 *   queue-changed (TdadQueue *queue)    the first one says that the run is under way
 *   project-lost ()                     the project's folder has been moved or deleted
 */
#define TDAD_TYPE_AUTOPILOT (tdad_autopilot_get_type ())
G_DECLARE_FINAL_TYPE (TdadAutopilot, tdad_autopilot, TDAD, AUTOPILOT, GObject)

/* Cancelling @stop stops the run. The run cancels it too, on a command, a failed login or a spent
 * budget. */
TdadAutopilot *tdad_autopilot_new (const char *root, const TdadAutopilotOptions *options,
                                   const TdadListener *listener, GCancellable *stop);

/* Runs once. A run that is stopped still ends with a summary, once nothing that it started is left.
 * An error means that it could not begin. */
void tdad_autopilot_run_async (TdadAutopilot *self, GAsyncReadyCallback callback, gpointer data);
TdadSummary *tdad_autopilot_run_finish (TdadAutopilot *self, GAsyncResult *result, GError **error);

/* The functions below may be called only during the run. */

/* Calls @done once the queue shows the outcome. For TDAD_STEER_STOP_JOB the job has ended by then.
 */
void tdad_autopilot_steer (TdadAutopilot *self, const TdadSteer *steer, GSourceOnceFunc done,
                           gpointer data);

/* Returns TRUE if the feature's agent got the text now, and FALSE if it waits for the next step. */
gboolean tdad_autopilot_say (TdadAutopilot *self, const char *key, const char *text);

/* Says that an answer of the user's has been stored, so that the run continues at once. */
void tdad_autopilot_wake (TdadAutopilot *self);
