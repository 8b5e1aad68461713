#pragma once
#include "slack/tdad-slack-host.h"
#include "slack/tdad-slack-run.h"
#include "slack/tdad-slack-setup.h"
#include "status/tdad-live-status.h"

typedef enum {
  TDAD_SLACK_CONNECTING,
  TDAD_SLACK_CONNECTED,
  TDAD_SLACK_FAILED, /* final; call tdad_slack_stop_async() */
} TdadSlackState;

/* Serves one project in Slack. The window and `tdad slack` call tdad_slack_start(), and later
 * tdad_slack_stop_async(). A lost connection is retried. Only a refused token, or Socket Mode being
 * turned off, ends in TDAD_SLACK_FAILED. No run ever waits for Slack. Main thread only. Signals:
 *
 *   news (const char *line)   its state has changed, or a call has failed
 */
#define TDAD_TYPE_SLACK (tdad_slack_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlack, tdad_slack, TDAD, SLACK, GObject)

/* Fails with G_IO_ERROR_BUSY while anything else on this computer serves the same app. */
TdadSlack *tdad_slack_start (TdadSlackSetup *setup, const char *root, TdadLiveStatus *live_status,
                             const TdadSlackHost *host, gpointer host_data, GError **error);

/* Call it once, before dropping @self. The host is not used again. It takes a few seconds at most
 * to send what is left, and to remove the project from the Home tabs. */
void tdad_slack_stop_async (TdadSlack *self, GAsyncReadyCallback callback, gpointer data);

TdadSlackState tdad_slack_get_state (TdadSlack *self);

/* For an Auto-Pilot that the host has started by itself. Does nothing while a run is open. */
void tdad_slack_begin_run (TdadSlack *self);

/* The run that has not ended, or NULL. The host records the run's result in it. */
TdadSlackRun *tdad_slack_get_run (TdadSlack *self);

/* Does nothing unless a run of this process is open. */
void tdad_slack_end_run (TdadSlack *self);
