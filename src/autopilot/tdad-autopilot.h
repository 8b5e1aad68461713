#pragma once
#include "agent/tdad-agent.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-summary.h"
#include <gio/gio.h>

/* Takes features to green in dependency order. What each is doing shows in its TdadStatus, in
 * every process. Main thread only. Signals:
 *
 *   agent-started (TdadAgent *agent)                      before any of its output
 *   test-output (const char *feature_key, GBytes *bytes)  with colours and LF; the key is "" for
 * the whole run progress (const char *feature_key, const char *line)  the key is NULL for the whole
 * run
 */
#define TDAD_TYPE_AUTOPILOT (tdad_autopilot_get_type ())
G_DECLARE_FINAL_TYPE (TdadAutopilot, tdad_autopilot, TDAD, AUTOPILOT, GObject)

TdadAutopilot *tdad_autopilot_new (const char *root, const TdadAutopilotOptions *options);

/* Runs once. Cancelling stops it: it still ends with a summary, once nothing that it started is
 * left. An error means that it could not begin. */
void tdad_autopilot_run_async (TdadAutopilot *self, GCancellable *cancel,
                               GAsyncReadyCallback callback, gpointer data);
TdadSummary *tdad_autopilot_run_finish (TdadAutopilot *self, GAsyncResult *result, GError **error);
