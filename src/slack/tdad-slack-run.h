#pragma once
#include "autopilot/tdad-summary.h"

/* What a Slack thread needs to know about one Auto-Pilot run or test run. The publisher makes it,
 * and the host reports the run's end with one of the `take` functions. */
typedef struct {
  char *id;
  char *title;     /* `Auto-Pilot on Login`; NULL for one that was not started from Slack */
  gboolean is_own; /* this process runs it, and says when it ends */

  gint64 began_at; /* as far as we know, in milliseconds since 1970 */
  gboolean is_over;
  char *headline; /* how it ended, if that is known; may be NULL like the next */
  char *details;
  GStrv failed; /* keys whose failure is to be shown at the end */
} TdadSlackRun;

TdadSlackRun *tdad_slack_run_new (const char *title, gboolean is_own);

/* NULL gives NULL. */
TdadSlackRun *tdad_slack_run_copy (const TdadSlackRun *self);
void tdad_slack_run_free (TdadSlackRun *self);

/* These record how the run ended. Each does nothing if @self is NULL. */
void tdad_slack_run_take_summary (TdadSlackRun *self, const TdadSummary *summary);
void tdad_slack_run_take_failure (TdadSlackRun *self, const char *message);

/* Blocks. For a run of another process that is over: takes the summary that it left, if any. */
void tdad_slack_run_read_summary (TdadSlackRun *self, const char *root);

/* @runs holds TdadFeatureRuns, and is NULL if they were cancelled. */
void tdad_slack_run_take_tests (TdadSlackRun *self, GPtrArray *runs);
