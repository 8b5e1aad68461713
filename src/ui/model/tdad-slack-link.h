#pragma once
#include "ui/model/tdad-control.h"

/* The user's own settings, which every window follows. */
#define TDAD_SLACK_PROJECT_KEY "slack-project"
#define TDAD_SLACK_USERS_KEY "slack-users"
#define TDAD_SLACK_SCREENSHOTS_KEY "slack-screenshots"
#define TDAD_SLACK_TOKENS_KEY "slack-tokens-changed"

/* Serves a window's project in Slack while the settings name it. What Slack starts goes through the
 * window's control. Signals:
 *
 *   changed ()
 *   failed (const char *heading, const char *message)   unless something is following `changed`
 */
#define TDAD_TYPE_SLACK_LINK (tdad_slack_link_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackLink, tdad_slack_link, TDAD, SLACK_LINK, GObject)

TdadSlackLink *tdad_slack_link_new (const char *root, TdadLiveStatus *live_status,
                                    TdadControl *control);

/* NULL if the installation has no schema; Slack is off then. */
GSettings *tdad_slack_link_get_settings (TdadSlackLink *self);

gboolean tdad_slack_link_is_on (TdadSlackLink *self);

/* What has happened last, or NULL while it is off. */
const char *tdad_slack_link_get_news (TdadSlackLink *self);
