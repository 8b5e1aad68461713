#pragma once
#include "proof/tdad-run.h"
#include "setup/tdad-kickoff.h"
#include "status/tdad-live-status.h"
#include "ui/model/tdad-feeds.h"
#include "ui/model/tdad-live-queue.h"

typedef enum {
  TDAD_RUNNING_NOTHING,
  TDAD_RUNNING_TESTS,
  TDAD_RUNNING_AGENT,     /* one step that the user sent to it */
  TDAD_RUNNING_AUTOPILOT, /* a run that this window started */
  TDAD_RUNNING_ELSEWHERE, /* a run that was started elsewhere, which the window attaches to */
} TdadRunning;

/* Starts and stops what runs on a window's project, one thing at a time, and keeps the computer
 * awake meanwhile. Signals:
 *   changed ()                                 what is running, or whether it is stopping
 *   started ()                                 also when it has attached to a run
 *   agent-started (TdadAgentTerminal *terminal)  its feed has it already
 *   billed (const char *key, const char *notice)  the agent of a single step bills an API key
 *   tests-finished (GPtrArray *runs)           TdadFeatureRuns; NULL if they were cancelled
 *   step-finished (TdadAgent *agent)
 *   autopilot-finished (TdadSummary *summary)
 *   failed (const char *heading, const char *message)
 */
#define TDAD_TYPE_CONTROL (tdad_control_get_type ())
G_DECLARE_FINAL_TYPE (TdadControl, tdad_control, TDAD, CONTROL, GObject)

TdadControl *tdad_control_new (TdadLiveStatus *live_status);

TdadRunning tdad_control_get_running (TdadControl *self);
TdadLiveQueue *tdad_control_get_queue (TdadControl *self);
TdadFeeds *tdad_control_get_feeds (TdadControl *self);

/* Whether the window is receiving the terminals and the progress of an Auto-Pilot run. */
gboolean tdad_control_is_attached (TdadControl *self);

/* Whether something is running that this window started. */
gboolean tdad_control_is_busy (TdadControl *self);
gboolean tdad_control_is_stopping (TdadControl *self);

/* These do nothing while it is busy. */
void tdad_control_run_tests (TdadControl *self, TdadProject *project, GPtrArray *features);
void tdad_control_send_step (TdadControl *self, TdadProject *project, const TdadNode *feature,
                             TdadStep step, const char *agent_id);
void tdad_control_send_kickoff (TdadControl *self, TdadProject *project, TdadKickoffStep step,
                                const char *brief, const char *agent_id);
void tdad_control_run_autopilot (TdadControl *self, const char *root,
                                 const TdadAutopilotOptions *options);

/* Stops what this window started. The control stays busy until all of that has ended. */
void tdad_control_stop (TdadControl *self);

/* Stops the Auto-Pilot run, even if it was started elsewhere. */
void tdad_control_stop_autopilot (TdadControl *self);

/* Stops that job and nothing else, unless it is all that runs. */
void tdad_control_stop_job (TdadControl *self, const char *key);

/* Sends @text to the agent of a single step. Returns FALSE if that agent cannot take a message now.
 */
gboolean tdad_control_say (TdadControl *self, const char *text);

/* For a window that closes. The run, if there is one, goes on without it. */
void tdad_control_leave (TdadControl *self);
