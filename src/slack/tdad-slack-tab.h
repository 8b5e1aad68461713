#pragma once
#include "slack/tdad-slack-api.h"

/* The callback_id of a Home tab that shows a project. */
#define TDAD_SLACK_PROJECT_TAB "project"

/* One user's Home tab. Views that are replaced before Slack can take them are never sent. */
typedef struct TdadSlackTab TdadSlackTab;

TdadSlackTab *tdad_slack_tab_new (TdadSlackApi *api, const char *user);
void tdad_slack_tab_free (TdadSlackTab *self);

/* Does nothing if it shows the same already. */
void tdad_slack_tab_show (TdadSlackTab *self, JsonObject *view);

/* Takes the project off it. */
void tdad_slack_tab_clear (TdadSlackTab *self);

/* Has the next view sent even if it is the same: another program may have replaced it. */
void tdad_slack_tab_forget (TdadSlackTab *self);

gboolean tdad_slack_tab_is_idle (const TdadSlackTab *self);
