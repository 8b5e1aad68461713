#pragma once
#include "autopilot/tdad-options.h"
#include "slack/tdad-slack-request.h"
#include "slack/tdad-slack-run.h"
#include "slack/views/tdad-slack-scene.h"

/* Carries out what a member has clicked or typed. Call tdad_slack_command_run() in a thread, and
 * then pass its outcome to tdad_slack_host_follow_up() on the main thread. A command always has an
 * outcome; a failure is in the outcome's `error`. */

/* The part of a command that must happen on the main thread. */
typedef enum {
  TDAD_SLACK_DO_NOTHING,
  TDAD_SLACK_DO_AUTOPILOT,
  TDAD_SLACK_DO_TESTS,
  TDAD_SLACK_DO_STOP,
} TdadSlackFollowUp;

/* The result of a request. */
typedef struct {
  TdadSlackScene *scene;
  const TdadNode *node; /* the feature or folder; NULL if it is gone */
  char *notice;         /* what was done, or NULL */
  GError *error;        /* why it failed, or NULL */
  const char *field;    /* the input that the error is about, or NULL */
  TdadSlackPage *page;  /* never NULL, but empty if there is only a notice */
  TdadSlackFollowUp follow_up;
  TdadAutopilotOptions options; /* for that follow-up, without targets */
} TdadSlackOutcome;

/* Whether a click with this action opens a dialog. */
gboolean tdad_slack_command_opens_dialog (const char *action);

/* Blocks. Does what an allowed user has asked for. @run is what is running, or NULL. */
TdadSlackOutcome *tdad_slack_command_run (const TdadSlackRequest *request, const char *root,
                                          const TdadSlackSetup *setup, const TdadSlackRun *run);
void tdad_slack_outcome_free (TdadSlackOutcome *self);

/* Sets @error to say that a button is out of date, and returns FALSE. */
gboolean tdad_slack_fail_outdated (GError **error);
