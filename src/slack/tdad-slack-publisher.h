#pragma once
#include "slack/tdad-slack-api.h"
#include "slack/tdad-slack-post.h"
#include "slack/tdad-slack-run.h"
#include "status/tdad-live-status.h"

/* Keeps each allowed member's Home tab, and each run's Slack thread, up to date with the project's
 * status. Views are made in a thread, one update at a time, with pauses for Slack's rate limit.
 * Main thread only. A @user is a member ID. */

#define TDAD_TYPE_SLACK_PUBLISHER (tdad_slack_publisher_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackPublisher, tdad_slack_publisher, TDAD, SLACK_PUBLISHER, GObject)

TdadSlackPublisher *tdad_slack_publisher_new (TdadSlackApi *api, TdadSlackSetup *setup,
                                              TdadLiveStatus *live_status);

/* Tabs are shown only while their buttons would work. */
void tdad_slack_publisher_set_connected (TdadSlackPublisher *self, gboolean is_connected);

/* Starts no further update. */
void tdad_slack_publisher_fail (TdadSlackPublisher *self);

/* Brings the tabs and threads up to date, without the usual pause. */
void tdad_slack_publisher_refresh (TdadSlackPublisher *self);

gboolean tdad_slack_publisher_has_user (TdadSlackPublisher *self, const char *user);

/* Removes the project from the tab of a user who is no longer allowed. */
void tdad_slack_publisher_clear_old_tab (TdadSlackPublisher *self, const char *user);

/* These three take only allowed users. */
void tdad_slack_publisher_post (TdadSlackPublisher *self, const char *user, TdadSlackPost *post);
void tdad_slack_publisher_browse (TdadSlackPublisher *self, const char *user, const char *folder_id,
                                  guint page);
/* Redraws the tab now. @notice, which may be NULL, must be masked. */
void tdad_slack_publisher_show_tab (TdadSlackPublisher *self, const char *user, const char *notice);

/* The run that has not ended, or NULL. */
TdadSlackRun *tdad_slack_publisher_get_run (TdadSlackPublisher *self);
void tdad_slack_publisher_open_run (TdadSlackPublisher *self, const char *title, gboolean is_own);

/* Does nothing unless the open run has this @is_own. */
void tdad_slack_publisher_close_run (TdadSlackPublisher *self, gboolean is_own);

/* To stop, call the next three functions in order. After the first, no tab is updated. */
void tdad_slack_publisher_begin_stop (TdadSlackPublisher *self);

/* Removes the project from the tabs. Returns whether all has been sent; call it until then. */
gboolean tdad_slack_publisher_flush (TdadSlackPublisher *self);

/* Drops what is unsent. Returns whether its thread has ended; call it until then. */
gboolean tdad_slack_publisher_close (TdadSlackPublisher *self);
