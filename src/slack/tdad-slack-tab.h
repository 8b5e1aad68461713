#pragma once
#include "slack/tdad-slack-api.h"

/* The callback_id of a Home tab that shows a project. */
#define TDAD_SLACK_PROJECT_TAB "project"

/* One member's Home tab. tdad_slack_tab_show() returns at once. If a newer view comes before Slack
 * can take the last one, only the newer view is sent. */
typedef struct TdadSlackTab TdadSlackTab;

TdadSlackTab *tdad_slack_tab_new (TdadSlackApi *api, const char *user);
void tdad_slack_tab_free (TdadSlackTab *self);

/* Does nothing if the tab shows this view already. */
void tdad_slack_tab_show (TdadSlackTab *self, JsonObject *view);

/* Replaces the project with “TDAD is not connected.” */
void tdad_slack_tab_clear (TdadSlackTab *self);

/* The next view is sent even if it is unchanged, because another program may have replaced it. */
void tdad_slack_tab_forget (TdadSlackTab *self);

gboolean tdad_slack_tab_is_idle (const TdadSlackTab *self);
