#pragma once
#include "slack/tdad-slack-post.h"
#include "slack/tdad-slack-run.h"
#include "slack/views/tdad-slack-scene.h"

/* Decides what to post about each run: its summary, its failures and its questions. Call
 * tdad_slack_progress_update() with each new status. It reads only the project's status, so it also
 * follows a run of another process. Only one thread may use it at a time. */
typedef struct TdadSlackProgress TdadSlackProgress;

TdadSlackProgress *tdad_slack_progress_new (gboolean sends_screenshots);
void tdad_slack_progress_free (TdadSlackProgress *self);

/* Blocks. The TdadSlackPosts for what has changed since the last call. @run may be NULL; once it is
 * over, it must not be given again. */
GPtrArray *tdad_slack_progress_update (TdadSlackProgress *self, const TdadSlackScene *scene,
                                       const TdadSlackRun *run);
