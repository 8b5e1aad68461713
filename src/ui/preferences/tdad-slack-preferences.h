#pragma once
#include "ui/model/tdad-navigator.h"
#include "ui/model/tdad-slack-link.h"
#include <adwaita.h>

/* Sets up the user's Slack app, and turns it on for this project. */
#define TDAD_TYPE_SLACK_PREFERENCES (tdad_slack_preferences_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackPreferences, tdad_slack_preferences, TDAD, SLACK_PREFERENCES,
                      AdwPreferencesPage)

void tdad_slack_preferences_bind (TdadSlackPreferences *self, TdadNavigator *navigator,
                                  TdadSlackLink *link);
